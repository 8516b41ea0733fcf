/* Compiles the bindings and options of lua/latch/action to wirings, and installs or compares them.
 */
#include <float.h>

#include "bind/functions.h"
#include "core/action/conflicts.h"
#include "core/action/layers.h"

enum { MOST_TAPS = 100, MOST_TURBO_HZ = 100 };

static latch_gesture_options check_gesture(lua_State *L, int table) {
  latch_gesture_options gesture;
  gesture.hold_ns = latch_seconds_field(L, table, "hold", 0);
  gesture.within_ns = latch_seconds_field(L, table, "within", 0);
  gesture.gap_ns = latch_seconds_field(L, table, "gap", 0);
  gesture.turbo_hz = latch_number_field(L, table, "turbo", 0, MOST_TURBO_HZ);
  gesture.taps = latch_integer_field(L, table, "taps", 1, MOST_TAPS);
  gesture.toggle = latch_boolean_field(L, table, "toggle");
  return gesture;
}

static latch_shaping check_shaping(lua_State *L, int table) {
  latch_shaping shaping = {0};
  shaping.deadzone = latch_number_field(L, table, "deadzone", -1, 1);
  shaping.outer = latch_number_field(L, table, "outer", 0, 1);
  shaping.curve = latch_number_field(L, table, "curve", 0, LATCH_MAX_COORDINATE);
  shaping.press = latch_number_field(L, table, "press", 0, 1);
  shaping.release = latch_number_field(L, table, "release", 0, 1);
  shaping.level_factors.x = latch_number_field(L, table, "level_x", -DBL_MAX, DBL_MAX);
  shaping.level_factors.y = latch_number_field(L, table, "level_y", -DBL_MAX, DBL_MAX);
  shaping.motion_factors.x = latch_number_field(L, table, "motion_x", -DBL_MAX, DBL_MAX);
  shaping.motion_factors.y = latch_number_field(L, table, "motion_y", -DBL_MAX, DBL_MAX);
  shaping.snapback_ns = latch_seconds_field(L, table, "snapback", 0);
  shaping.opposite = (latch_opposite)latch_integer_field(L, table, "opposite", 0, LATCH_UP_WINS);
  shaping.ways = latch_integer_field(L, table, "ways", 0, 8);
  shaping.aim.space = (latch_space)latch_integer_field(L, table, "space", 0, LATCH_WORLD_SPACE);
  shaping.aim.tighten = latch_number_field(L, table, "tighten", 0, LATCH_MAX_SENSED);
  shaping.aim.smooth = latch_number_field(L, table, "smooth", 0, LATCH_MAX_SENSED);
  shaping.axial = latch_boolean_field(L, table, "axial");
  return shaping;
}

static void add_shapings(lua_State *L, int table, latch_wiring_plan *plan) {
  lua_getfield(L, table, "shapings");
  int list = lua_gettop(L);
  int count = latch_check_list(L, list, "shapings", LATCH_MAX_SHAPINGS);
  plan->shaping_count = 0;
  do {
    plan->shapings[plan->shaping_count] =
        check_shaping(L, latch_push_table_item(L, list, plan->shaping_count + 1));
    lua_pop(L, 1);
  } while (++plan->shaping_count < count);
  lua_pop(L, 1);
}

static latch_options check_options(lua_State *L, int table) {
  latch_options options;
  options.gesture = check_gesture(L, table);
  options.repeats = latch_check_repeats(L, table);
  options.cooldown_ns = latch_seconds_field(L, table, "cooldown", 0);
  options.linger = latch_boolean_field(L, table, "linger");
  options.retrigger = latch_boolean_field(L, table, "retrigger");
  options.carry = latch_boolean_field(L, table, "carry");
  options.always = latch_boolean_field(L, table, "always");
  return options;
}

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
static void add_binding(lua_State *L, int table, latch_wiring_plan *plan, int list, int place) {
  if (plan->count == LATCH_MAX_BINDINGS) latch_raise(L, "an action has too many bindings");
  latch_binding *binding = &plan->bindings[plan->count++];
  *binding = (latch_binding){.list = (uint8_t)list, .place = (uint8_t)place};
  lua_getfield(L, table, "trigger");
  binding->trigger = pop_source(L, &binding->character, &binding->model);
  lua_getfield(L, table, "modifiers");
  binding->modifier_count =
      (uint8_t)latch_check_list(L, lua_gettop(L), "modifiers", LATCH_CHORD_MODIFIERS);
  for (int index = 0; index < binding->modifier_count; index++) {
    lua_rawgeti(L, -1, index + 1);
    binding->modifiers[index] = pop_source(L, NULL, &binding->modifier_models[index]);
  }
  lua_pop(L, 1);
}

/* The place of the shaping for the prefix of the latch.Binding on top of the stack. */
static uint8_t shaping_of(lua_State *L, int places, const latch_wiring_plan *plan) {
  lua_getfield(L, -1, "trigger");
  lua_getfield(L, -1, "prefix");
  lua_gettable(L, places);
  int place = lua_isnil(L, -1)
                  ? 0
                  : latch_check_integer(L, lua_gettop(L), "shaping", 0, plan->shaping_count - 1);
  lua_pop(L, 2);
  return (uint8_t)place;
}

static void add_list(lua_State *L, int lanes, int places, latch_wiring_plan *plan, int list) {
  int bindings = latch_push_table_item(L, lanes, list);
  int count = latch_check_list(L, bindings, "bindings", LATCH_MAX_BINDINGS);
  for (int place = 0; place < count; place++) {
    add_binding(L, latch_push_table_item(L, bindings, place + 1), plan, list, place);
    plan->bindings[plan->count - 1].shaping = shaping_of(L, places, plan);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

static latch_wiring *push_wiring(lua_State *L, const latch_wiring_plan *plan) {
  latch_arena measure = {0};
  latch_wiring_carve(&measure, plan);
  return latch_wiring_carve(&(latch_arena){.block = latch_new_block(L, measure.used_bytes, 0)},
                            plan);
}

static void push_compiled(lua_State *L, int table, const latch_schema *schema) {
  latch_wiring_plan plan;
  plan.count = 0;
  plan.action = latch_integer_field(L, table, "action", 1, schema->action_count) - 1;
  plan.type = schema->actions[plan.action].type;
  lua_getfield(L, table, "options");
  luaL_checktype(L, table + 1, LUA_TTABLE);
  plan.options = check_options(L, table + 1);
  add_shapings(L, table + 1, &plan);
  lua_getfield(L, table + 1, "places");
  lua_getfield(L, table, "lanes");
  luaL_checktype(L, table + 3, LUA_TTABLE);
  for (int lane = 1; lane < latch_cells_for(plan.type); lane++)
    add_list(L, table + 3, table + 2, &plan, lane);
  add_list(L, table + 3, table + 2, &plan, 0);
  lua_pop(L, 3);
  if (!push_wiring(L, &plan)->fits)
    latch_raise(L, "action %d cannot have those bindings", plan.action);
}

/* core.install(controls, setups) changes all of the actions or none. A finalizer may close the
 * Controls while they are compiled; after that nothing allocates or fails. */
static int install(lua_State *L) {
  const latch_schema *schema = latch_check_self(L, LATCH_ON_CONTROLS)->schema;
  int count = latch_check_list(L, 2, "setups", LATCH_MAX_ACTIONS);
  lua_settop(L, 2);
  lua_createtable(L, count, 0);
  for (int position = 1; position <= count; position++) {
    push_compiled(L, latch_push_table_item(L, 2, position), schema);
    lua_rawseti(L, 3, position);
    lua_pop(L, 1);
  }
  const latch_handle *handle = latch_check_self(L, LATCH_ON_CONTROLS);
  latch_moment moment = latch_input_script_moment(handle->session->input);
  latch_push_slot(L, 1, LATCH_SLOT_BODY);
  latch_push_slot(L, 4, LATCH_BODY_WIRINGS);
  for (int position = 1; position <= count; position++) {
    lua_rawgeti(L, 3, position);
    latch_wiring *wiring = lua_touserdata(L, -1);
    latch_rewire(handle->controls, &moment, wiring);
    lua_rawseti(L, -2, wiring->action + 1);
  }
  if (count) latch_review(handle->controls, &moment, true);
  latch_end_change(handle->session);
  return 0;
}

/* Sets, for each cell, a bit for the place of each binding that conflicts. */
static void find_conflicts(const latch_controls *controls, const latch_wiring *candidate,
                           uint64_t *places) {
  for (const latch_action *action = controls->actions;
       action < controls->actions + controls->schema->action_count; action++) {
    for (int index = 0; index < action->wiring->wire_count; index++) {
      const latch_wire *wire = &action->wiring->wires[index];
      if (latch_conflicts(controls, candidate, wire))
        places[action->cell + wire->binding.list] |= UINT64_C(1) << wire->binding.place;
    }
  }
}

/* core.conflicts(controls, name, binding) gives a list with the cell and then the place of each
 * binding that would fire together with that one. */
static int conflicts(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_CONTROLS);
  const latch_schema *schema = handle->schema;
  int cell = latch_check_name(L, handle, 2);
  latch_wiring_plan plan = {.action = schema->cell_actions[cell],
                            .shaping_count = 1,
                            .type = latch_schema_action(schema, cell)->type};
  luaL_checktype(L, 3, LUA_TTABLE);
  add_binding(L, 3, &plan, cell - schema->actions[plan.action].cell, 0);
  const latch_wiring *candidate = push_wiring(L, &plan);
  uint64_t *places = latch_new_block(L, (size_t)schema->cell_count * sizeof *places, 0);
  find_conflicts(handle->controls, candidate, places);
  lua_newtable(L);
  for (int other = 0, count = 0; other < schema->cell_count; other++) {
    for (int place = 0; place < LATCH_MAX_BINDINGS && places[other] >> place; place++) {
      if (!(places[other] >> place & 1)) continue;
      lua_pushinteger(L, other);
      lua_rawseti(L, -2, ++count);
      lua_pushinteger(L, place + 1);
      lua_rawseti(L, -2, ++count);
    }
  }
  return 1;
}

const latch_function latch_wiring_functions[] = {
    {"install", install, LATCH_PRIVATE},
    {"conflicts", conflicts, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
