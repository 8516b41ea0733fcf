/* Making Controls, and what a script does to one. */
#include "bind/action_tables.h"
#include "bind/functions.h"
#include "bind/options.h"
#include "core/controls/edit.h"
#include "core/controls/redeclare.h"
#include "core/menu/menu.h"

/* The most that x and y can be, whichever prefix gives them. */
static latch_vector range_of(const latch_given_options *given) {
  latch_vector range = LATCH_ZERO;
  for (int kind = 0; kind < LATCH_KIND_COUNT; kind++) {
    const latch_options *options = given->has_prefix[kind] ? &given->by_prefix[kind] : &given->own;
    range.x = fmax(range.x, fabs(options->motion_factors.x));
    range.y = fmax(range.y, fabs(options->motion_factors.y));
  }
  return range;
}

/* Gives how many numbers of contexts the list at `index` has. */
static int check_contexts(lua_State *L, int index, int least, uint8_t *numbers) {
  int count = latch_check_list(L, index, "contexts", LATCH_MAX_CONTEXTS);
  for (int place = 0; place < count; place++) {
    lua_rawgeti(L, index, place + 1);
    numbers[place] =
        (uint8_t)latch_check_integer(L, lua_gettop(L), "context", least, LATCH_MAX_CONTEXTS);
    lua_pop(L, 1);
  }
  return count;
}

static uint64_t check_keepers(lua_State *L, int action) {
  uint8_t numbers[LATCH_MAX_CONTEXTS];
  uint64_t keepers = 0;
  lua_getfield(L, action, "keepers");
  for (int count = lua_isnil(L, -1) ? 0 : check_contexts(L, lua_gettop(L), 1, numbers); count--;)
    keepers |= UINT64_C(1) << (numbers[count] - 1);
  lua_pop(L, 1);
  return keepers;
}

static latch_declaration check_action(lua_State *L, int action, int context_count) {
  latch_declaration declared = {0};
  latch_given_options given;
  declared.type = (latch_type)latch_integer_field(L, action, "type", 0, LATCH_TYPE_COUNT - 1);
  declared.context = latch_integer_field(L, action, "context", 0, context_count);
  lua_getfield(L, action, "options");
  latch_check_action_options(L, lua_gettop(L), declared.type, &given);
  lua_pop(L, 1);
  declared.keepers = check_keepers(L, action);
  declared.range = range_of(&given);
  declared.is_fine = given.own.fine;
  declared.has_origin = given.own.at;
  declared.repeats = given.own.repeats;
  return declared;
}

/* An action's list part has the names of its cells. They go into the state's `cells` and `names`.
 */
static void name_cells(lua_State *L, int action, const latch_declaration *declared) {
  lua_getfield(L, 2, "cells");
  lua_getfield(L, 2, "names");
  for (int lane = 0; lane < latch_cells_for(declared->type); lane++) {
    lua_rawgeti(L, action, lane + 1);
    lua_pushinteger(L, declared->cell + lane);
    lua_pushvalue(L, -1);
    lua_pushvalue(L, -3);
    lua_settable(L, action + 2);
    lua_settable(L, action + 1);
  }
  lua_pop(L, 2);
}

static const latch_schema *push_schema(lua_State *L, int actions, int context_count,
                                       latch_grid grid) {
  int count = latch_check_list(L, actions, "actions", LATCH_MAX_ACTIONS);
  latch_schema *schema =
      latch_schema_create(latch_new_block(L, latch_schema_bytes(count), 0), count, grid);
  for (int position = 1; position <= count; position++) {
    int action = latch_push_table_item(L, actions, position);
    lua_rawgeti(L, action, 1);
    latch_schema_add(schema, latch_check_text(L, action + 1, "name"),
                     check_action(L, action, context_count));
    lua_pop(L, 1);
    name_cells(L, action, &schema->actions[position - 1]);
    lua_pop(L, 1);
  }
  return schema;
}

/* Says whether any of them switches text input on. */
static bool read_contexts(lua_State *L, int contexts, int count, latch_controls *controls) {
  bool has_text = false;
  for (int position = 1; position <= count; position++) {
    int table = latch_push_table_item(L, contexts, position);
    latch_context context = {
        .blocks = (latch_device_set)latch_integer_field(L, table, "blocks", 0, LATCH_ALL_DEVICES)};
    context.blocks_bound = latch_boolean_field(L, table, "blocks_bound");
    has_text |= context.text = latch_boolean_field(L, table, "text");
    latch_controls_declare_context(controls, position, context);
    lua_pop(L, 1);
  }
  return has_text;
}

/* The input anchors the body until it has left the input's list, because Lua skips a finalizer
 * that it has no memory to call. */
static void set_membership(lua_State *L, int handle, bool is_member) {
  latch_push_slot(L, handle, LATCH_SLOT_OWNER);
  latch_push_slot(L, lua_gettop(L), LATCH_SLOT_MEMBERS);
  latch_push_slot(L, handle, LATCH_SLOT_BODY);
  lua_pushnil(L);
  if (is_member) {
    lua_pop(L, 1);
    lua_pushboolean(L, true);
  }
  lua_rawset(L, -3);
  lua_pop(L, 2);
}

static void release(lua_State *L, latch_handle *handle) {
  if (handle->session->closed) return;
  latch_input_remove(handle->session->input, handle->controls, handle->is_collected);
  latch_session_sync(handle->session);
  latch_end_tables(L, handle);
  set_membership(L, 1, false);
}

/* After the Controls, a body has room for one packed step. */
static latch_controls *push_body(lua_State *L, latch_input *input, const latch_schema *schema) {
  latch_arena measure = {0};
  latch_input_make_controls(input, &measure, schema);
  void *block = latch_new_block(L, measure.used_bytes + schema->packed_bytes, 2);
  int body = lua_gettop(L);
  lua_insert(L, body - 1);
  latch_set_slot(L, body - 1, LATCH_BODY_SCHEMA);
  lua_createtable(L, schema->action_count, 0);
  for (int position = 1; position <= schema->action_count; position++) {
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, position);
  }
  latch_set_slot(L, body - 1, LATCH_BODY_WIRINGS);
  return latch_input_make_controls(input, &(latch_arena){.block = block}, schema);
}

/* core.new_controls(input, state, actions, contexts) gives one with no bindings and no devices. */
static int new_controls(lua_State *L) {
  latch_input *input = latch_check_session(L, LATCH_ON_INPUT)->input;
  int context_count = latch_check_list(L, 4, "contexts", LATCH_MAX_CONTEXTS);
  const latch_schema *schema = push_schema(L, 3, context_count, input->grid);
  latch_controls *controls = push_body(L, input, schema);
  bool has_text = read_contexts(L, 4, context_count, controls);
  latch_handle *handle =
      latch_new_member(L, LATCH_CONTROLS_NUMBER, 2, (latch_cell_range){0, schema->cell_count});
  int index = lua_gettop(L);
  lua_pushvalue(L, index - 1);
  latch_set_slot(L, index, LATCH_SLOT_BODY);
  set_membership(L, index, true);
  latch_check_self(L, LATCH_ON_INPUT);
  latch_check_memory(L, !has_text || latch_input_prepare_text(input));
  handle->cells = controls->cells;
  handle->controls = controls;
  handle->schema = schema;
  handle->release = release;
  latch_input_add(input, controls);
  latch_open_handle(handle);
  return 1;
}

/* Pushes a block with the cell of the same name, or -1, for each cell of the Controls at index 1.
 * `fresh` is the index of the handle that has those. */
static const int *push_heirs(lua_State *L, const latch_schema *schema, int fresh, int last_cell) {
  int *heirs = latch_new_block(L, (size_t)schema->cell_count * sizeof *heirs, 0);
  int top = lua_gettop(L);
  latch_push_slot(L, 1, LATCH_SLOT_STATE);
  lua_getfield(L, -1, "names");
  latch_push_slot(L, fresh, LATCH_SLOT_STATE);
  lua_getfield(L, -1, "cells");
  for (int cell = 0; cell < schema->cell_count; cell++) {
    lua_pushinteger(L, cell);
    lua_gettable(L, top + 2);
    lua_gettable(L, top + 4);
    heirs[cell] = lua_isnil(L, -1) ? -1 : latch_check_integer(L, top + 5, "cell", 0, last_cell);
    lua_pop(L, 1);
  }
  lua_settop(L, top);
  return heirs;
}

/* Exchanges what the handles at 1 and 2 stand for, but not their states. */
static void swap_handles(lua_State *L, latch_handle *first, latch_handle *second) {
  static const int slots[] = {LATCH_SLOT_NAMES, LATCH_SLOT_BODY, LATCH_SLOT_TABLES};
  latch_handle copy = *first;
  *first = *second;
  *second = copy;
  first->seal = latch_seal_of(first);
  second->seal = latch_seal_of(second);
  for (size_t place = 0; place < sizeof slots / sizeof *slots; place++) {
    latch_push_slot(L, 1, slots[place]);
    latch_push_slot(L, 2, slots[place]);
    latch_set_slot(L, 1, slots[place]);
    latch_set_slot(L, 2, slots[place]);
  }
}

/* core.hand_over(controls, fresh, contexts) has a Controls go on with the actions of one that has
 * just been made, and closes that. `contexts` has the new number of each old context, or 0. */
static int hand_over_state(lua_State *L) {
  const latch_schema *schema = latch_check_self(L, LATCH_ON_CONTROLS)->schema;
  latch_handover handover = {0};
  check_contexts(L, 3, 0, handover.contexts + 1);
  lua_settop(L, 2);
  lua_insert(L, 1);
  latch_provide_tables(L, latch_check_self(L, LATCH_ON_CONTROLS));
  latch_handle *fresh = latch_to_handle(L);
  lua_pushvalue(L, 1);
  lua_remove(L, 1);
  latch_check_same_schema(L, schema);
  handover.cells = push_heirs(L, schema, 2, fresh->last_cell);
  latch_handle *handle = latch_check_same_schema(L, schema);
  latch_input *input = handle->session->input;
  if (!fresh->open_class || fresh == handle || fresh->session != handle->session)
    latch_raise(L, "that is no new Controls of the same input");
  handover.old = handle->controls;
  handover.fresh = fresh->controls;
  latch_moment moment = latch_input_begin_change(input, fresh->controls);
  latch_group_pass(handover.old, handover.fresh);
  latch_hand_over(&handover, &moment);
  if (input->capturer == handle->controls) input->capturer = fresh->controls;
  latch_move_tables(L, handle, fresh, handover.cells);
  swap_handles(L, handle, fresh);
  lua_remove(L, 1);
  return latch_close_handle(L);
}

static int close_controls(lua_State *L) {
  latch_check_any_self(L, LATCH_ON_CONTROLS);
  return latch_close_handle(L);
}

/* core.is_open(controls) */
static int is_open(lua_State *L) {
  lua_pushboolean(L, latch_is_open(latch_check_any_self(L, LATCH_ON_CONTROLS), LATCH_ON_CONTROLS));
  return 1;
}

/* core.assign(controls, devices) */
static int assign(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_CONTROLS);
  latch_device_set devices = latch_check_devices(L, 2);
  latch_device_set lost = handle->controls->layers.devices & ~devices;
  if (!handle->session->input->wants_joysticks) lost &= ~latch_devices_of(latch_kind_of(LATCH_JOY));
  latch_moment moment = latch_input_begin_rerouting(handle->session->input, handle->controls);
  latch_controls_assign(handle->controls, &moment, devices);
  if (handle->controls->group.above) latch_group_restack(handle->controls, &moment);
  latch_end_change(handle->session);
  /* For a player who is gone, it would go on swallowing presses. */
  if (lost) latch_input_cancel_capture(handle->session->input, handle->controls);
  return 0;
}

/* core.restack(controls, contexts) takes the numbers of the contexts above the base. */
static int restack(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_CONTROLS);
  uint8_t stack[LATCH_MAX_CONTEXTS];
  int count = check_contexts(L, 2, 1, stack);
  latch_moment moment = latch_input_begin_rerouting(handle->session->input, handle->controls);
  latch_controls_restack(handle->controls, &moment, stack, count);
  latch_end_change(handle->session);
  return 0;
}

static latch_vector check_injected(lua_State *L, latch_type type) {
  double most = latch_has_rate(type) ? LATCH_MAX_COORDINATE : 1;
  if (latch_dimensions(type) == 2) {
    double x = latch_check_number(L, 3, "x", -most, most);
    return (latch_vector){x, latch_check_number(L, 4, "y", -most, most)};
  }
  if (!lua_isnoneornil(L, 4)) {
    latch_raise(L, "\"%s\" is no vector: inject one value", lua_tostring(L, 2));
  }
  if (type == LATCH_BUTTON && lua_isboolean(L, 3)) return (latch_vector){lua_toboolean(L, 3), 0};
  return (latch_vector){latch_check_number(L, 3, "value", type == LATCH_BUTTON ? 0 : -most, most),
                        0};
}

static int inject_value(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_CONTROLS);
  int cell = latch_check_name(L, handle, 2);
  latch_vector value = check_injected(L, latch_schema_type(handle->schema, cell));
  latch_moment moment = latch_input_begin_change(handle->session->input, handle->controls);
  latch_controls_inject(handle->controls, &moment, cell, value);
  return 0;
}

/* Pushes the device that was last used, or with `is_for_prompts` the one that prompts are for. */
static int push_used_device(lua_State *L, bool is_for_prompts) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_CONTROLS);
  latch_clock clock = handle->session->input->clock;
  int device_plus_one = is_for_prompts ? handle->controls->used_in_tick[clock].prompted
                                       : handle->controls->used_in_tick[clock].last;
  lua_pushnil(L);
  if (device_plus_one) latch_push_device_name(L, device_plus_one - 1);
  return 1;
}

static int last_device(lua_State *L) {
  return push_used_device(L, false);
}

/* core.prompt_device(controls) */
static int prompt_device(lua_State *L) {
  return push_used_device(L, true);
}

static int clear(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_CONTROLS);
  int cell = latch_check_name(L, handle, 2);
  latch_moment moment = latch_input_begin_change(handle->session->input, handle->controls);
  latch_controls_clear(handle->controls, &moment, cell);
  return 0;
}

/* core.rumble_strength(controls, strength) gives it, after setting it if one is given. */
static int rumble_strength(lua_State *L) {
  latch_controls *controls = latch_check_self(L, LATCH_ON_CONTROLS)->controls;
  if (!lua_isnoneornil(L, 2))
    controls->rumble_strength = latch_check_number(L, 2, "strength", 0, 1);
  lua_pushnumber(L, controls->rumble_strength);
  return 1;
}

static int pack(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_CONTROLS);
  size_t length = handle->schema->packed_bytes;
  latch_push_slot(L, 1, LATCH_SLOT_BODY);
  char *packed = (char *)handle->controls + lua_rawlen(L, -1) - length;
  latch_pack(handle->schema, handle->cells, handle->controls->tallies, (uint8_t *)packed);
  lua_pushlstring(L, packed, length);
  return 1;
}

const latch_function latch_controls_functions[] = {
    {"new_controls", new_controls, LATCH_PRIVATE},
    {"hand_over", hand_over_state, LATCH_PRIVATE},
    {"is_open", is_open, LATCH_PRIVATE},
    {"assign", assign, LATCH_PRIVATE},
    {"restack", restack, LATCH_PRIVATE},
    {"prompt_device", prompt_device, LATCH_PRIVATE},
    {"rumble_strength", rumble_strength, LATCH_PRIVATE},
    {"clear", clear, LATCH_ON_CONTROLS},
    {"close", close_controls, LATCH_ON_CONTROLS},
    {"inject", inject_value, LATCH_ON_CONTROLS},
    {"last_device", last_device, LATCH_ON_CONTROLS},
    {"pack", pack, LATCH_ON_CONTROLS},
    {NULL, NULL, 0},
};
