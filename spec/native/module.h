/* What the specs' Lua modules share. */
#ifndef LATCH_SPEC_MODULE_H
#define LATCH_SPEC_MODULE_H

#include <SDL.h>
#include <lauxlib.h>
#include <lua.h>

#define SPEC_EXPORT __attribute__((visibility("default")))

static inline int int_at(lua_State *L, int index) {
  return (int)luaL_checkinteger(L, index);
}

/* Raises SDL's error unless a call worked. */
static inline int check(lua_State *L, int worked) {
  return worked ? 0 : luaL_error(L, "%s", SDL_GetError());
}

/* Whether the library is sdl2-compat, whose patch numbers start at 50. */
static inline int runs_on_compat(void) {
  SDL_version version;
  SDL_GetVersion(&version);
  return version.patch >= 50;
}

static inline SDL_Window *window_at(lua_State *L, int index) {
  luaL_checktype(L, index, LUA_TLIGHTUSERDATA);
  return lua_touserdata(L, index);
}

#endif
