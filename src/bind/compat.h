/* All that differs between Lua 5.4 and LuaJIT. */
#ifndef LATCH_BIND_COMPAT_H
#define LATCH_BIND_COMPAT_H

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

#if LUA_VERSION_NUM >= 504

/* Whether a `for` loop tells when a `break` or an error leaves it. */
enum { LATCH_LOOPS_CLOSE = true };

/* lua_rawget or lua_gettable. Gives the type of the value. */
static inline int latch_get_table(lua_State *L, int index, bool is_raw) {
  return is_raw ? lua_rawget(L, index) : lua_gettable(L, index);
}

static inline void *latch_new_userdata(lua_State *L, size_t bytes, int slots) {
  return lua_newuserdatauv(L, bytes, slots);
}

static inline void latch_push_slot(lua_State *L, int index, int slot) {
  lua_getiuservalue(L, index, slot);
}

/* Pops a value into a slot of the userdata at the positive `index`, without allocating. */
static inline void latch_set_slot(lua_State *L, int index, int slot) {
  lua_setiuservalue(L, index, slot);
}

static inline int latch_return_nothing(lua_State *L, int status, lua_KContext context) {
  (void)L, (void)status, (void)context;
  return 0;
}

/* With a closer, a function and its argument on the stack: calls the function, and closes the
 * closer however that ends. Use it as the C function's return expression. */
static inline int latch_call_and_close(lua_State *L) {
  lua_toclose(L, -3);
  lua_callk(L, 1, 0, 0, latch_return_nothing);
  return 0;
}

/* Call before a weak key is given a value that has a finalizer. It may run finalizers. */
static inline void latch_allow_for_weak_key(lua_State *L) {
  (void)L;
}

#else

enum { LATCH_LOOPS_CLOSE = false };

#define lua_rawlen lua_objlen

static inline int latch_get_table(lua_State *L, int index, bool is_raw) {
  (is_raw ? lua_rawget : lua_gettable)(L, index);
  return lua_type(L, -1);
}

/* Names are found by their address, which plain Lua 5.1 does not give for a string. */
static inline const void *latch_to_pointer(lua_State *L, int index) {
  const void *address = lua_topointer(L, index);
  return address || lua_type(L, index) != LUA_TSTRING ? address : lua_tostring(L, index);
}
#define lua_topointer latch_to_pointer

static inline void *latch_new_userdata(lua_State *L, size_t bytes, int slots) {
  void *block = lua_newuserdata(L, bytes);
  if (slots == 0) return block;
  lua_createtable(L, slots, 0);
  lua_setfenv(L, -2);
  return block;
}

static inline void latch_push_slot(lua_State *L, int index, int slot) {
  lua_getfenv(L, index);
  lua_rawgeti(L, -1, slot);
  lua_replace(L, -2);
}

static inline void latch_set_slot(lua_State *L, int index, int slot) {
  lua_getfenv(L, index);
  lua_insert(L, -2);
  lua_rawseti(L, -2, slot);
  lua_pop(L, 1);
}

/* Only gives the argument: lua/latch/host/step.lua makes the call. */
static inline int latch_call_and_close(lua_State *L) {
  (void)L;
  return 1;
}

/* Here the value of a weak key outlives that key by a cycle. With a finalizer's cycle on top, each
 * of the collector's pauses would be longer than the last, so this ends the pause. */
static inline void latch_allow_for_weak_key(lua_State *L) {
  enum { IS_RUNNING = 9 }; /* only LuaJIT 2.1 can tell; the others give -1 */
  if (lua_gc(L, IS_RUNNING, 0) != 0) lua_gc(L, LUA_GCSTEP, 0);
}

#endif

#endif
