/* Compiles the bindings and options of lua/latch/action to wirings, and installs them. */
#include "bind/functions.h"
#include "bind/options.h"
#include "core/controls/edit.h"

/* Pops a latch.Source. Only a character may have no key. */
static uint16_t pop_source(lua_State *L, uint32_t *character, uint32_t *model) {
  int table = lua_gettop(L);
  luaL_checktype(L, table, LUA_TTABLE);
  int source = latch_integer_field(L, table, "id", 0, LATCH_SOURCE_COUNT - 1);
  lua_getfield(L, table, "character");
  bool is_character = character && !lua_isnil(L, -1);
  if (is_character)
    *character = (uint32_t)latch_check_integer(L, table + 1, "character", 1, INT32_MAX);
  bool is_sound = is_character ? source < LATCH_KEY_CODES || source == LATCH_NO_SOURCE
                               : !latch_has_form(source, LATCH_FORM_STATE);
  if (!is_sound) latch_raise(L, "source %d cannot be bound", source);
  lua_getfield(L, table, "model");
  *model =
      lua_isnil(L, -1) ? 0 : (uint32_t)latch_check_number(L, table + 2, "model", 1, UINT32_MAX);
  lua_pop(L, 3);
  return (uint16_t)source;
}

/* Adds the latch.Binding at the positive index `table`. */
static void read_binding(lua_State *L, int table, latch_wiring_plan *plan, int list, int place) {
  if (plan->binding_count == LATCH_MAX_BINDINGS) latch_raise(L, "an action has too many bindings");
  latch_binding *binding = &plan->bindings[plan->binding_count++];
  *binding = (latch_binding){.list = (uint8_t)list, .place = (uint8_t)place};
  lua_getfield(L, table, "trigger");
  binding->trigger = pop_source(L, &binding->character, &binding->model);
  lua_getfield(L, table, "modifiers");
  binding->modifier_count =
      (uint8_t)latch_check_list(L, lua_gettop(L), "modifiers", LATCH_CHORD_MODIFIERS);
  for (int index = 0; index < binding->modifier_count; index++) {
    lua_rawgeti(L, -1, index + 1);
    binding->modifiers[index].source = pop_source(L, NULL, &binding->modifiers[index].model);
  }
  lua_pop(L, 1);
}

static void add_list(lua_State *L, int lanes, latch_wiring_plan *plan, int list) {
  int bindings = latch_push_table_item(L, lanes, list);
  int count = latch_check_list(L, bindings, "bindings", LATCH_MAX_BINDINGS);
  for (int place = 0; place < count; place++) {
    read_binding(L, latch_push_table_item(L, bindings, place + 1), plan, list, place);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

/* Pushes the wiring for the latch.Setup on top of the stack. */
static latch_wiring *push_wiring(lua_State *L, const latch_schema *schema, int action) {
  int setup = lua_gettop(L);
  latch_given_options given;
  latch_wiring_plan plan;
  plan.action = action;
  plan.context = schema->actions[action].context;
  plan.keepers = schema->actions[action].keepers;
  plan.type = schema->actions[action].type;
  plan.binding_count = 0;
  lua_getfield(L, setup, "options");
  latch_check_action_options(L, setup + 1, plan.type, &given);
  plan.options = given.own;
  for (int kind = 0; kind < LATCH_KIND_COUNT; kind++)
    plan.prefix_options[kind] = given.has_prefix[kind] ? &given.by_prefix[kind] : NULL;
  lua_getfield(L, setup, "lanes");
  luaL_checktype(L, setup + 2, LUA_TTABLE);
  for (int lane = 1; lane < latch_cells_for(plan.type); lane++) add_list(L, setup + 2, &plan, lane);
  add_list(L, setup + 2, &plan, 0);
  lua_pop(L, 2);
  latch_arena measure = {0};
  latch_wiring_make(&measure, &plan);
  latch_wiring *wiring =
      latch_wiring_make(&(latch_arena){.block = latch_new_block(L, measure.used_bytes, 0)}, &plan);
  if (!wiring->fits) latch_raise(L, "action %d cannot have those bindings", action);
  return wiring;
}

/* core.install(controls, numbers, setups) gives the actions of some rising numbers the setups in
 * the same places: all of them or none. A finalizer may close or redeclare the Controls while
 * they are compiled. After that nothing allocates or fails. */
static int install(lua_State *L) {
  enum { NUMBERS = 2, SETUPS, BODY, COMPILED, POINTERS, ANCHORS };
  const latch_schema *schema = latch_check_self(L, LATCH_ON_CONTROLS)->schema;
  int count = latch_check_list(L, NUMBERS, "numbers", LATCH_MAX_ACTIONS);
  luaL_checktype(L, SETUPS, LUA_TTABLE);
  lua_settop(L, SETUPS);
  latch_push_slot(L, 1, LATCH_SLOT_BODY);
  lua_createtable(L, count, 0);
  latch_wiring **wirings = latch_new_block(L, (size_t)count * sizeof(latch_wiring *), 0);
  for (int place = 0, number = 0; place < count; place++) {
    lua_rawgeti(L, NUMBERS, place + 1);
    number = latch_check_integer(L, lua_gettop(L), "action", number + 1, schema->action_count);
    latch_push_table_item(L, SETUPS, place + 1);
    wirings[place] = push_wiring(L, schema, number - 1);
    lua_rawseti(L, COMPILED, place + 1);
    lua_settop(L, POINTERS);
  }
  const latch_handle *handle = latch_check_same_schema(L, schema);
  if (!count) return 0;
  latch_moment moment = latch_input_begin_rerouting(handle->session->input, handle->controls);
  latch_controls_rewire(handle->controls, &moment, wirings, count);
  latch_push_slot(L, BODY, LATCH_BODY_WIRINGS);
  for (int place = 0; place < count; place++) {
    lua_rawgeti(L, COMPILED, place + 1);
    lua_rawseti(L, ANCHORS, wirings[place]->action + 1);
  }
  latch_end_change(handle->session);
  return 0;
}

/* core.bounds(most, value) gives its four numbers as a list, or nil and what is wrong. */
static int read_bounds(lua_State *L) {
  double numbers[4];
  lua_settop(L, 2);
  const char *problem = latch_read_rectangle(L, 1, luaL_checknumber(L, 1), numbers);
  if (problem) return latch_fail(L, "bounds%s", problem);
  lua_newtable(L);
  for (int place = 0; place < 4; place++) {
    latch_push_number(L, numbers[place]);
    lua_rawseti(L, -2, place + 1);
  }
  return 1;
}

const latch_function latch_wiring_functions[] = {
    {"options", latch_push_option_table, LATCH_PRIVATE},
    {"bounds", read_bounds, LATCH_PRIVATE},
    {"install", install, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
