/* Turns the tables of lua/latch/action/wiring.lua into wirings, and installs them. */
#include "bind/controls.h"

enum { MOST_WIRE_TABLES = 4096, MOST_TAPS = 100, LAST_GROUP = UINT8_MAX - 1 };

static int64_t seconds_field(lua_State *L, int table, const char *name, double least) {
  return latch_to_ns(latch_number_field(L, table, name, least, LATCH_MAX_COORDINATE));
}

latch_repeats latch_check_repeats(lua_State *L, int index) {
  int64_t delay_ns = seconds_field(L, index, "delay", 0);
  return (latch_repeats){delay_ns, seconds_field(L, index, "interval", 1 / LATCH_NS_PER_SECOND)};
}

static latch_gesture_options check_gesture(lua_State *L, int table) {
  latch_gesture_options gesture;
  gesture.hold_ns = seconds_field(L, table, "hold", 0);
  gesture.within_ns = seconds_field(L, table, "within", 0);
  gesture.gap_ns = seconds_field(L, table, "gap", 0);
  gesture.taps = latch_integer_field(L, table, "taps", 1, MOST_TAPS);
  gesture.toggle = latch_boolean_field(L, table, "toggle");
  return gesture;
}

static latch_options check_options(lua_State *L, int table) {
  latch_options options;
  options.deadzone = latch_number_field(L, table, "deadzone", -1, 1);
  options.outer = latch_number_field(L, table, "outer", 0, 1);
  options.curve = latch_number_field(L, table, "curve", 0, LATCH_MAX_COORDINATE);
  options.scale = latch_number_field(L, table, "scale", 0, LATCH_MAX_COORDINATE);
  options.press = latch_number_field(L, table, "press", 0, 1);
  options.release = latch_number_field(L, table, "release", 0, 1);
  options.rate = latch_number_field(L, table, "rate", 0, LATCH_MAX_COORDINATE);
  options.snapback_ns = seconds_field(L, table, "snapback", 0);
  options.gesture = check_gesture(L, table);
  options.repeats = latch_check_repeats(L, table);
  options.opposite = (latch_opposite)latch_integer_field(L, table, "opposite", 0, LATCH_UP_WINS);
  options.axial = latch_boolean_field(L, table, "axial");
  options.invert_x = latch_boolean_field(L, table, "invert_x");
  options.invert_y = latch_boolean_field(L, table, "invert_y");
  options.retrigger = latch_boolean_field(L, table, "retrigger");
  options.carry = latch_boolean_field(L, table, "carry");
  options.always = latch_boolean_field(L, table, "always");
  return options;
}

static int source_field(lua_State *L, int table, const char *name, int least) {
  return latch_integer_field(L, table, name, least, LATCH_SOURCE_COUNT - 1);
}

/* A table's list part is its modifiers. */
static latch_wire check_wire(lua_State *L, int table) {
  latch_wire wire = {0};
  wire.source = (uint16_t)source_field(L, table, "first", 0);
  wire.character = (uint32_t)latch_integer_field(L, table, "character", 0, INT32_MAX);
  wire.lane = (uint8_t)latch_integer_field(L, table, "lane", 0, LATCH_LANES - 1);
  wire.group = (uint8_t)latch_integer_field(L, table, "group", 0, LAST_GROUP);
  wire.retrigger = latch_boolean_field(L, table, "retrigger");
  if (latch_boolean_field(L, table, "threshold")) wire.kind = LATCH_THRESHOLD;
  if (wire.character && wire.source > LATCH_LAST_KEY) wire.source = LATCH_NO_SOURCE;
  wire.modifier_count = (uint8_t)latch_check_list(L, table, "modifiers", LATCH_CHORD_MODIFIERS);
  for (int index = 0; index < wire.modifier_count; index++) {
    lua_rawgeti(L, table, index + 1);
    wire.modifiers[index] =
        (uint16_t)latch_check_integer(L, lua_gettop(L), "modifier", 0, LATCH_SOURCE_COUNT - 1);
    lua_pop(L, 1);
  }
  return wire;
}

/* Each table stands for a wire from each source from its `first` to its `last`. */
static void add_wires(lua_State *L, int table, latch_wiring *wiring, latch_type type, int room) {
  latch_wire wire = check_wire(L, table);
  int last = wire.character ? wire.source : source_field(L, table, "last", wire.source);
  for (; wire.source <= last; wire.source++) {
    if (wiring->wire_count == room || !latch_wiring_add(wiring, type, wire)) {
      latch_raise(L, "action %d cannot have a wire from source %d", wiring->action, wire.source);
    }
  }
}

static void push_wiring(lua_State *L, int table, const latch_schema *schema) {
  int action = latch_integer_field(L, table, "action", 1, schema->action_count) - 1;
  int room = latch_integer_field(L, table, "wire_count", 0, UINT16_MAX);
  int count = latch_check_list(L, table, "wires", MOST_WIRE_TABLES);
  latch_options options = check_options(L, table);
  latch_type type = schema->actions[action].type;
  latch_wiring *wiring =
      latch_wiring_create(latch_new_block(L, latch_wiring_bytes(room), 0), action, &options);
  for (int position = 1; position <= count; position++) {
    add_wires(L, latch_push_table_item(L, table, position), wiring, type, room);
    lua_pop(L, 1);
  }
  latch_wiring_finish(wiring, type);
}

/* Installs the wirings in the list at the top of the stack. It neither allocates nor fails.
 * Going backwards leaves the wires of one source in the order of their actions' names. */
static void install_all(lua_State *L, const latch_handle *handle, int count) {
  int compiled = lua_gettop(L);
  latch_push_slot(L, 1, LATCH_SLOT_BODY);
  latch_push_slot(L, compiled + 1, LATCH_BODY_WIRINGS);
  latch_moment moment = latch_input_begin_script(handle->session->input);
  bool needs_restack = false;
  for (int position = count; position > 0; position--) {
    lua_rawgeti(L, compiled, position);
    latch_wiring *wiring = lua_touserdata(L, -1);
    if (latch_controls_install(handle->controls, &moment, wiring)) needs_restack = true;
    lua_rawseti(L, -2, wiring->action + 1);
  }
  if (needs_restack) latch_controls_restack(handle->controls, &moment);
  latch_end_change(handle->session);
}

/* core.install(controls, wirings) changes all of them or none. */
static int install(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_CONTROLS);
  int count = latch_check_list(L, 2, "wirings", LATCH_MAX_ACTIONS);
  lua_settop(L, 2);
  lua_createtable(L, count, 0);
  for (int position = 1; position <= count; position++) {
    push_wiring(L, latch_push_table_item(L, 2, position), handle->schema);
    lua_rawseti(L, 3, position);
    lua_pop(L, 1);
  }
  install_all(L, handle, count);
  return 0;
}

const latch_function latch_wiring_functions[] = {
    {"install", install, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
