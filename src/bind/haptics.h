/* How fakes and feeds tell Lua what a device has been asked to do. */
#ifndef LATCH_BIND_HAPTICS_H
#define LATCH_BIND_HAPTICS_H

#include "bind/compat.h"
#include "core/device/haptics.h"

static inline int latch_push_force(lua_State *L, latch_force force) {
  lua_pushnumber(L, force.constant + 0.0);
  lua_pushnumber(L, force.spring);
  lua_pushnumber(L, force.damper);
  return 3;
}

static inline int latch_push_effect(lua_State *L, latch_trigger_effect effect) {
  lua_pushinteger(L, effect.type);
  lua_pushnumber(L, effect.from);
  lua_pushnumber(L, effect.to);
  lua_pushnumber(L, effect.strength);
  lua_pushnumber(L, effect.hz);
  return 5;
}

#endif
