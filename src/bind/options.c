#include "bind/options.h"

#include "bind/handle.h"

static void push_option(lua_State *L, const latch_option *option) {
  static const char *const kinds[] = {"boolean",   "choice", "switch",   "number",
                                      "number",    "number", "distance", "action",
                                      "rectangle", "number", "pair"};
  lua_newtable(L);
  latch_set_string(L, "kind", kinds[option->kind]);
  latch_set_string(L, "unit", option->kind == LATCH_OPTION_SHARE ? "share" : NULL);
  if (option->kind >= LATCH_OPTION_SECONDS) latch_set_string(L, "unit", "seconds");
  if (option->fallback != LATCH_DEPENDS) latch_set_number(L, "default", option->fallback);
  if (option->kind == LATCH_OPTION_WHOLE) latch_set_number(L, "step", fmax(option->step, 1));
  latch_set_number(L, "least", option->least);
  latch_set_number(L, "most", option->most);
  latch_set_string(L, "expected", option->expected);
  latch_set_string(L, "choices", option->choices);
  latch_set_string(L, "types", option->types);
  latch_set_string(L, "names", option->names);
  latch_set_string(L, "needs", option->needs);
  latch_set_string(L, "only_declared", option->only_declared);
  lua_pushboolean(L, option->per_prefix);
  lua_setfield(L, -2, "shapes");
}

#define CLASH(first, second, reason) {#first, #second, reason},
int latch_push_option_table(lua_State *L) {
  static const char *const clashes[][3] = {LATCH_OPTION_CLASHES(CLASH)};
  lua_newtable(L);
  for (const latch_option *option = latch_option_table; option->name; option++) {
    push_option(L, option);
    lua_setfield(L, -2, option->name);
  }
  lua_newtable(L);
  for (int index = 0; index < (int)(sizeof clashes / sizeof *clashes); index++) {
    lua_newtable(L);
    latch_set_string(L, "first", clashes[index][0]);
    latch_set_string(L, "second", clashes[index][1]);
    latch_set_string(L, "reason", clashes[index][2]);
    lua_rawseti(L, -2, index + 1);
  }
  return 2;
}

/* Whether `text` starts with the `length` bytes of `word`, and has `end` after them. */
static bool starts_with_word(const char *text, const char *word, size_t length, char end) {
  return strncmp(text, word, length) == 0 && (text[length] == end || !text[length]);
}

static double check_choice(lua_State *L, int index, const latch_option *option) {
  const char *word = latch_check_text(L, index, option->name);
  int place = 0;
  for (const char *choice = option->choices; choice; choice = strchr(choice, ' '), place++) {
    choice += *choice == ' ';
    if (starts_with_word(choice, word, strlen(word), ' ')) return place;
  }
  latch_raise_argument(L, index, option->name, option->choices);
}

/* The action's cell plus 1, in the Controls at index 1. While that is still being made, any number
 * but 0 will do. */
static double check_action_name(lua_State *L, int index) {
  if (!lua_toboolean(L, index)) return 0;
  const latch_handle *handle = latch_to_handle(L);
  return handle->controls ? latch_check_name(L, handle, index) + 1 : 1;
}

static void check_numbers(lua_State *L, int list, const latch_option *option, double *numbers) {
  bool is_rectangle = option->kind == LATCH_OPTION_RECTANGLE;
  luaL_checktype(L, list, LUA_TTABLE);
  for (int place = 0; place < (is_rectangle ? 4 : 2); place++) {
    double least = is_rectangle && place < 2 ? -option->most : place ? option->least : 0;
    lua_rawgeti(L, list, place + 1);
    numbers[place] = latch_check_number(L, list + 1, option->name, least, option->most);
    lua_pop(L, 1);
  }
}

/* Reads the value on top of the stack. Lua has checked it, with better messages. */
static void read_option_value(lua_State *L, const latch_option *option, latch_options *options) {
  int top = lua_gettop(L);
  double numbers[4] = {lua_toboolean(L, top)};
  if (option->kind == LATCH_OPTION_CHOICE) {
    numbers[0] = check_choice(L, top, option);
  } else if (option->kind == LATCH_OPTION_SWITCH) {
    if (!lua_isboolean(L, top)) numbers[0] = 2 + check_choice(L, top, option);
  } else if (option->kind == LATCH_OPTION_ACTION) {
    numbers[0] = check_action_name(L, top);
  } else if (option->kind == LATCH_OPTION_REPEATS || option->kind == LATCH_OPTION_RECTANGLE) {
    check_numbers(L, top, option, numbers);
  } else if (option->kind == LATCH_OPTION_DISTANCE && lua_isboolean(L, top)) {
    numbers[0] *= LATCH_DEPENDS;
  } else if (option->kind != LATCH_OPTION_FLAG) {
    numbers[0] = latch_check_number(L, top, option->name, option->least, option->most);
  }
  latch_options_set(options, option, numbers);
}

static const latch_option *option_named(lua_State *L, const char *name) {
  for (const latch_option *option = latch_option_table; option->name; option++) {
    if (strcmp(option->name, name) == 0) return option;
  }
  latch_raise(L, "unknown option \"%s\"", name);
}

/* The options for the prefix that a key starts with. They begin as the action's own. */
static latch_options *options_for_prefix(lua_State *L, latch_given_options *given,
                                         const char *key) {
  for (int kind = 0; kind < LATCH_KIND_COUNT; kind++) {
    const char *prefix = latch_kinds[kind].prefix;
    if (!prefix || !starts_with_word(key, prefix, strlen(prefix), '.')) continue;
    if (!given->has_prefix[kind]) given->by_prefix[kind] = given->own;
    given->has_prefix[kind] = true;
    return &given->by_prefix[kind];
  }
  latch_raise(L, "unknown prefix in \"%s\"", key);
}

static void read_keys(lua_State *L, int index, latch_given_options *given, bool with_prefix) {
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    const char *key = latch_check_text(L, lua_gettop(L) - 1, "option");
    const char *dot = strchr(key, '.');
    if (!dot && !with_prefix) read_option_value(L, option_named(L, key), &given->own);
    if (dot && with_prefix)
      read_option_value(L, option_named(L, dot + 1), options_for_prefix(L, given, key));
  }
}

void latch_check_action_options(lua_State *L, int index, latch_type type,
                                latch_given_options *given) {
  luaL_checktype(L, index, LUA_TTABLE);
  memset(given->has_prefix, 0, sizeof given->has_prefix);
  latch_options_reset(&given->own);
  read_keys(L, index, given, false);
  read_keys(L, index, given, true);
  latch_options_complete(&given->own, type);
  for (int kind = 0; kind < LATCH_KIND_COUNT; kind++) {
    if (given->has_prefix[kind]) latch_options_complete(&given->by_prefix[kind], type);
  }
}
