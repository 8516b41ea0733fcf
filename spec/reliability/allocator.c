/* Wraps the state's allocator for the length of one call. All of latch's memory is Lua's. */
#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

typedef enum { COUNT, STARVE, COLLECT } mischief;

typedef struct {
  lua_State *L;
  lua_Alloc allocate;
  void *context;
  mischief what;
  lua_Integer turn; /* the allocation at which the mischief starts */
  lua_Integer allocations, bytes;
} watch;

static void *allocate(void *context, void *block, size_t old_bytes, size_t bytes) {
  watch *watched = context;
  size_t held_bytes = block ? old_bytes : 0;
  if (bytes > held_bytes) {
    watched->allocations++;
    watched->bytes += (lua_Integer)(bytes - held_bytes);
    /* Lua tries again after a collection, so one refusal alone would never reach latch. */
    if (watched->what == STARVE && watched->allocations >= watched->turn) return NULL;
    /* Restarting only sets the collector's debt. It runs at its next ordinary chance. */
    if (watched->what == COLLECT && watched->allocations == watched->turn) {
      lua_gc(watched->L, LUA_GCRESTART, 0);
    }
  }
  return watched->allocate(watched->context, block, old_bytes, bytes);
}

/* Calls the function at index 1. Gives the allocations and bytes it asked for, and its error. */
static int call_watched(lua_State *L, mischief what) {
  watch watched = {.L = L, .what = what, .turn = what == COUNT ? 0 : luaL_checkinteger(L, 2)};
  luaL_checktype(L, 1, LUA_TFUNCTION);
  lua_settop(L, 1);
  watched.allocate = lua_getallocf(L, &watched.context);
  lua_setallocf(L, allocate, &watched);
  bool failed = lua_pcall(L, 0, 0, 0);
  lua_setallocf(L, watched.allocate, watched.context);
  lua_pushinteger(L, watched.allocations);
  lua_pushinteger(L, watched.bytes);
  if (failed) lua_pushvalue(L, 1);
  return 2 + failed;
}

/* allocator.count(f) */
static int count(lua_State *L) {
  return call_watched(L, COUNT);
}

/* allocator.starve(f, turn) refuses that allocation and all later ones. */
static int starve(lua_State *L) {
  return call_watched(L, STARVE);
}

/* allocator.collect(f, turn) restarts a stopped collector at that allocation. */
static int collect(lua_State *L) {
  return call_watched(L, COLLECT);
}

__attribute__((visibility("default"))) int luaopen_spec_allocator(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"count", count}, {"starve", starve}, {"collect", collect}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
