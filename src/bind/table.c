/* The core's table of devices and sources, as lua/latch reads it. */
#include <string.h>

#include "bind/functions.h"

static const char *const part_names[] = {"left", "right", "up", "down", "x", "y", "whole"};

/* core.kinds() lists the kinds of device, each with the names of its devices in its list part. */
static int kinds(lua_State *L) {
  lua_newtable(L);
  for (int index = 0; index < LATCH_KIND_COUNT; index++) {
    const latch_kind *kind = &latch_kinds[index];
    lua_newtable(L);
    latch_set_string(L, "name", kind->name);
    latch_set_string(L, "prefix", kind->prefix);
    latch_set_string(L, "family", kind->family);
    latch_set_number(L, "first_device", kind->first_device);
    latch_set_number(L, "first_source", latch_first_source(kind));
    latch_set_number(L, "last_source", kind->end_source - 1);
    lua_pushboolean(L, kind->is_pluggable);
    lua_setfield(L, -2, "is_pluggable");
    for (int slot = 0; slot < kind->slots; slot++) {
      latch_push_device_name(L, kind->first_device + slot);
      lua_rawseti(L, -2, slot + 1);
    }
    lua_rawseti(L, -2, index + 1);
  }
  return 1;
}

/* core.source(id) gives the prefix, the name, the form and the part of a source, then its dead
 * zone. */
static int source(lua_State *L) {
  static const char *const forms[] = {"button", "analog", "delta",    "notch",
                                      "group",  "any",    "position", "state"};
  int id = latch_check_integer(L, 1, "id", 0, LATCH_SOURCE_COUNT - 1);
  const latch_source *row = &latch_sources[id];
  lua_pushstring(L, latch_kind_with(id)->prefix);
  lua_pushstring(L, row->name);
  lua_pushstring(L, forms[row->form]);
  lua_pushstring(L, row->is_part ? part_names[row->part] : NULL);
  lua_pushnumber(L, latch_default_dead_zone(id));
  return 5;
}

/* core.singles(id) lists the keys, buttons and single directions that a source stands for. A role
 * stands for itself. */
static int singles(lua_State *L) {
  int id = latch_check_integer(L, 1, "id", 0, LATCH_SOURCE_COUNT - 1);
  const latch_kind *kind = latch_kind_with(id);
  int count = 0;
  lua_newtable(L);
  for (int single = latch_first_source(kind); single < kind->end_source; single++) {
    if (latch_is_role(id) ? single != id
                          : !latch_is_single(single) || !latch_sources_meet(id, single))
      continue;
    lua_pushinteger(L, single);
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

/* core.overlap(id, id) says whether one press or movement can work both sources. */
static int overlap(lua_State *L) {
  int first = latch_check_integer(L, 1, "id", 0, LATCH_SOURCE_COUNT - 1);
  int second = latch_check_integer(L, 2, "id", 0, LATCH_SOURCE_COUNT - 1);
  lua_pushboolean(L, latch_sources_overlap(first, second));
  return 1;
}

/* core.sides(id, dimensions) gives, for each direction of an action that a source pushes, the name
 * of the part that does it. */
static int sides(lua_State *L) {
  int id = latch_check_integer(L, 1, "id", 0, LATCH_SOURCE_COUNT - 1);
  int dimensions = latch_check_integer(L, 2, "dimensions", 0, 2);
  lua_newtable(L);
  for (int direction = 0; direction < 2 * dimensions; direction++) {
    int side = latch_source_towards(id, dimensions, direction);
    if (side == LATCH_NO_SOURCE) continue;
    lua_pushstring(L, part_names[latch_sources[side].part]);
    lua_rawseti(L, -2, 1 + direction);
  }
  return 1;
}

/* core.defaults() gives the release point's share of the press point, and the repeats. */
static int defaults(lua_State *L) {
  lua_pushnumber(L, LATCH_RELEASE_SHARE);
  lua_pushnumber(L, latch_to_seconds(LATCH_DEFAULT_REPEATS.delay_ns));
  lua_pushnumber(L, latch_to_seconds(LATCH_DEFAULT_REPEATS.interval_ns));
  return 3;
}

/* core.in_byte_order(first, second) compares names. Lua's `<` follows the C locale, and peers must
 * agree on the order of actions. */
static int in_byte_order(lua_State *L) {
  size_t first_bytes = 0;
  size_t second_bytes = 0;
  const char *first = luaL_checklstring(L, 1, &first_bytes);
  const char *second = luaL_checklstring(L, 2, &second_bytes);
  int order = memcmp(first, second, first_bytes < second_bytes ? first_bytes : second_bytes);
  lua_pushboolean(L, order ? order < 0 : first_bytes < second_bytes);
  return 1;
}

const latch_function latch_table_functions[] = {
    {"kinds", kinds, LATCH_PRIVATE},
    {"source", source, LATCH_PRIVATE},
    {"singles", singles, LATCH_PRIVATE},
    {"overlap", overlap, LATCH_PRIVATE},
    {"sides", sides, LATCH_PRIVATE},
    {"defaults", defaults, LATCH_PRIVATE},
    {"in_byte_order", in_byte_order, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
