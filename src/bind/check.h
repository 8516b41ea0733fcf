/* Raising a script's mistakes at the script's own line, and reading arguments. */
#ifndef LATCH_BIND_CHECK_H
#define LATCH_BIND_CHECK_H

#include "bind/compat.h"
#include "core/base/hints.h"

/* Takes the formats of lua_pushfstring. */
LATCH_COLD _Noreturn void latch_raise(lua_State *L, const char *format, ...);

/* Raises "`name` must be `expected`, got ...", describing the value at the positive `index`. */
LATCH_COLD _Noreturn void latch_raise_argument(lua_State *L, int index, const char *name,
                                               const char *expected);

LATCH_COLD _Noreturn void latch_raise_range(lua_State *L, int index, const char *name, double least,
                                            double most);

/* Strings are not numbers here, nor numbers strings, and NaN is in no range. */
static inline double latch_check_number(lua_State *L, int index, const char *name, double least,
                                        double most) {
  double number = lua_tonumber(L, index);
  if (lua_type(L, index) != LUA_TNUMBER || !(number >= least && number <= most)) {
    latch_raise_range(L, index, name, least, most);
  }
  return number;
}

/* Refuses a method's argument too many, which Lua would drop without a word. */
void latch_check_count(lua_State *L, const char *name, int most);

int latch_check_integer(lua_State *L, int index, const char *name, int least, int most);

const char *latch_check_bytes(lua_State *L, int index, const char *name, size_t *length);

/* A string that holds no zero byte. */
const char *latch_check_text(lua_State *L, int index, const char *name);

/* Fields of the table at the positive `index`. */
double latch_number_field(lua_State *L, int index, const char *name, double least, double most);
int latch_integer_field(lua_State *L, int index, const char *name, int least, int most);
bool latch_boolean_field(lua_State *L, int index, const char *name);

/* The rectangle on top of the stack has its numbers by name, or in a row. Gives NULL, or pushes
 * what is wrong with it, in words that follow its name. */
const char *latch_read_rectangle(lua_State *L, double least_size, double most, double numbers[4]);

/* A whole number is an integer in Lua 5.4, and prints so. */
void latch_push_number(lua_State *L, double value);

/* These set a field of the table on top. */
void latch_set_string(lua_State *L, const char *field, const char *value);
void latch_set_number(lua_State *L, const char *field, double value);

/* Pushes item `position` of the list at `index`, which must be a table, and gives its index. */
int latch_push_table_item(lua_State *L, int index, int position);

/* The length of the list at the positive `index`. */
int latch_check_list(lua_State *L, int index, const char *name, int most);

/* Pushes nil and a message, for a failure of the world. Takes the formats of lua_pushfstring. */
int latch_fail(lua_State *L, const char *format, ...);

/* core.guard(f, name, most) wraps a public function that is written in Lua, so that what is raised
 * inside it points at its caller. No function of the script may be called under a guard. With
 * `most`, it is a method that refuses more arguments than that. */
int latch_guard(lua_State *L);

/* core.raise(message) */
int latch_raise_message(lua_State *L);

#endif
