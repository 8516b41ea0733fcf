#include <latch.h>
#include <lauxlib.h>
#include <lua.h>

#include "embed/scripts.h"

int luaopen_latch_core(lua_State *L);

/* A loader for require. Its upvalue is the script's place in latch_scripts. On LuaJIT, loader.lua
 * passes a function that has to see the chunk before it runs. */
static int load_script(lua_State *L) {
  const latch_script *script = &latch_scripts[lua_tointeger(L, lua_upvalueindex(1))];
  lua_settop(L, 2);
  if (luaL_loadbuffer(L, (const char *)script->text, script->bytes, script->chunk_name) != 0) {
    return lua_error(L);
  }
  if (lua_isfunction(L, 2)) {
    lua_pushvalue(L, 2);
    lua_insert(L, -2);
    lua_call(L, 1, 1);
  }
  lua_pushstring(L, script->module);
  lua_call(L, 1, 1);
  return 1;
}

/* The registry has package.preload even if a sandbox has hidden `package`, except in Lua 5.1. */
static void push_preload(lua_State *L) {
  lua_getfield(L, LUA_REGISTRYINDEX, "_PRELOAD");
  if (lua_istable(L, -1)) return;
  lua_pop(L, 1);
  lua_getglobal(L, "package");
  if (!lua_istable(L, -1)) return;
  lua_getfield(L, -1, "preload");
  lua_remove(L, -2);
}

void latch_preload(lua_State *L) {
  push_preload(L);
  if (!lua_istable(L, -1)) luaL_error(L, "latch_preload: open the standard libraries first");
  lua_pushcfunction(L, luaopen_latch_core);
  lua_setfield(L, -2, "latch.core");
  for (int i = 0; latch_scripts[i].module; i++) {
    lua_pushinteger(L, i);
    lua_pushcclosure(L, load_script, 1);
    lua_setfield(L, -2, latch_scripts[i].module);
  }
  lua_pop(L, 1);
}
