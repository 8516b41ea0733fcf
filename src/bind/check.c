#include "bind/check.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* More calls than latch's own Lua code ever nests, and enough of a value to recognise it by. */
enum { DEEPEST_GUARD = 32, QUOTED_BYTES = 60 };

static int call_guarded(lua_State *L) {
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
  return lua_gettop(L);
}

static int call_counted(lua_State *L) {
  int most = (int)lua_tointeger(L, lua_upvalueindex(3));
  latch_check_count(L, lua_tostring(L, lua_upvalueindex(2)), most);
  return call_guarded(L);
}

int latch_guard(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  bool counts = lua_toboolean(L, 3);
  if (counts) latch_check_integer(L, 3, "most", 0, LUA_MINSTACK);
  lua_settop(L, counts ? 3 : 1);
  lua_pushcclosure(L, counts ? call_counted : call_guarded, lua_gettop(L));
  return 1;
}

/* The caller of the outermost guard, or of the running function if there is no guard. */
static int script_level(lua_State *L) {
  int found = 1;
  lua_Debug frame;
  for (int level = 1; level < DEEPEST_GUARD && lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "f", &frame);
    lua_CFunction called = lua_tocfunction(L, -1);
    if (called == call_guarded || called == call_counted) found = level + 1;
    lua_pop(L, 1);
  }
  return found;
}

void latch_raise(lua_State *L, const char *format, ...) {
  va_list values;
  luaL_where(L, script_level(L));
  va_start(values, format);
  lua_pushvfstring(L, format, values);
  va_end(values);
  lua_concat(L, 2);
  lua_error(L);
  abort(); /* not reached, but Lua does not declare lua_error so */
}

int latch_raise_message(lua_State *L) {
  latch_raise(L, "%s", luaL_checkstring(L, 1));
}

int latch_fail(lua_State *L, const char *format, ...) {
  va_list values;
  lua_pushnil(L);
  va_start(values, format);
  lua_pushvfstring(L, format, values);
  va_end(values);
  return 2;
}

static const char *describe_value(lua_State *L, int index) {
  switch (lua_type(L, index)) {
  case LUA_TNONE:
  case LUA_TNIL: return "nil";
  case LUA_TBOOLEAN: return lua_toboolean(L, index) ? "true" : "false";
  case LUA_TNUMBER: return isnan(lua_tonumber(L, index)) ? "NaN" : lua_tostring(L, index);
  case LUA_TSTRING:
    if (lua_rawlen(L, index) > QUOTED_BYTES) return "a long string";
    return lua_pushfstring(L, "\"%s\"", lua_tostring(L, index));
  default: return lua_pushfstring(L, "a %s", luaL_typename(L, index));
  }
}

void latch_raise_argument(lua_State *L, int index, const char *name, const char *expected) {
  latch_raise(L, "%s must be %s, got %s", name, expected, describe_value(L, index));
}

void latch_check_count(lua_State *L, const char *name, int most) {
  for (int index = most + 2; index <= lua_gettop(L); index++) {
    if (!lua_isnil(L, index))
      latch_raise(L, "%s got an argument too many: %s", name, describe_value(L, index));
  }
}

static const char *push_bound(lua_State *L, double bound) {
  char digits[32];
  snprintf(digits, sizeof digits, "%.14g", bound);
  return lua_pushfstring(L, "%s", digits);
}

static const char *push_range_problem(lua_State *L, int index, const char *name, double least,
                                      double most) {
  const char *got = describe_value(L, index);
  const char *form = isinf(most) ? ", %s or more" : " from %s to %s";
  const char *range = lua_pushfstring(L, form, push_bound(L, least), push_bound(L, most));
  return lua_pushfstring(L, "%s must be a number%s, got %s", name, isinf(least) ? "" : range, got);
}

void latch_raise_range(lua_State *L, int index, const char *name, double least, double most) {
  latch_raise(L, "%s", push_range_problem(L, index, name, least, most));
}

const char *latch_read_rectangle(lua_State *L, double least_size, double most, double numbers[4]) {
  static const char *const fields[] = {".x", ".y", ".width", ".height"};
  int top = lua_gettop(L);
  if (!lua_istable(L, top))
    return lua_pushfstring(L, " must be a table with x, y, width and height, got %s",
                           describe_value(L, top));
  for (int place = 0; place < 4; place++, lua_settop(L, top)) {
    double least = place < 2 ? -most : least_size;
    lua_getfield(L, top, fields[place] + 1);
    if (lua_isnil(L, -1)) lua_rawgeti(L, top, place + 1);
    numbers[place] = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    if (!(numbers[place] >= least && numbers[place] <= most))
      return push_range_problem(L, lua_gettop(L), fields[place], least, most);
  }
  return NULL;
}

int latch_check_integer(lua_State *L, int index, const char *name, int least, int most) {
  double number = latch_check_number(L, index, name, least, most);
  if (number != floor(number)) latch_raise_argument(L, index, name, "a whole number");
  return (int)number;
}

const char *latch_check_bytes(lua_State *L, int index, const char *name, size_t *length) {
  if (lua_type(L, index) != LUA_TSTRING) latch_raise_argument(L, index, name, "a string");
  return lua_tolstring(L, index, length);
}

const char *latch_check_text(lua_State *L, int index, const char *name) {
  size_t length;
  const char *text = latch_check_bytes(L, index, name, &length);
  if (strlen(text) != length) latch_raise(L, "%s must not hold a zero byte", name);
  return text;
}

double latch_number_field(lua_State *L, int index, const char *name, double least, double most) {
  lua_getfield(L, index, name);
  double number = latch_check_number(L, lua_gettop(L), name, least, most);
  lua_pop(L, 1);
  return number;
}

int latch_integer_field(lua_State *L, int index, const char *name, int least, int most) {
  lua_getfield(L, index, name);
  int number = latch_check_integer(L, lua_gettop(L), name, least, most);
  lua_pop(L, 1);
  return number;
}

bool latch_boolean_field(lua_State *L, int index, const char *name) {
  lua_getfield(L, index, name);
  bool value = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return value;
}

void latch_set_string(lua_State *L, const char *field, const char *value) {
  lua_pushstring(L, value);
  lua_setfield(L, -2, field);
}

void latch_push_number(lua_State *L, double value) {
  if (value == floor(value)) {
    lua_pushinteger(L, (lua_Integer)value);
  } else {
    lua_pushnumber(L, value);
  }
}

void latch_set_number(lua_State *L, const char *field, double value) {
  latch_push_number(L, value);
  lua_setfield(L, -2, field);
}

int latch_push_table_item(lua_State *L, int index, int position) {
  lua_rawgeti(L, index, position);
  if (!lua_istable(L, -1)) latch_raise_argument(L, lua_gettop(L), "an item", "a table");
  return lua_gettop(L);
}

int latch_check_list(lua_State *L, int index, const char *name, int most) {
  if (!lua_istable(L, index)) latch_raise_argument(L, index, name, "a list");
  size_t length = lua_rawlen(L, index);
  if (length > (size_t)most) latch_raise(L, "%s must have at most %d items", name, most);
  return (int)length;
}
