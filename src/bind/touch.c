/* The touch screen's fingers and zones. */
#include "core/device/touch.h"

#include "bind/functions.h"

static int touch_fingers(lua_State *L) {
  const latch_handle *touch = latch_check_self(L, LATCH_ON_TOUCH);
  lua_newtable(L);
  for (int slot = 0, count = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    const latch_reading *finger = latch_current(touch, LATCH_FINGER + slot);
    if (!finger->down) continue;
    latch_push_finger(L, latch_current(touch, LATCH_FINGER_ID + slot)->value.x, finger->value);
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

static int pinch(lua_State *L) {
  lua_pushnumber(L, exp2(latch_current(latch_check_self(L, LATCH_ON_TOUCH), LATCH_PINCH)->value.x));
  return 1;
}

static double coordinate(lua_State *L, int table, const char *name, double least) {
  return latch_number_field(L, table, name, least, LATCH_MAX_COORDINATE);
}

static latch_zone_shape check_shape(lua_State *L, int table) {
  latch_zone_shape shape = {.is_shown = true};
  shape.slides = latch_boolean_field(L, table, "slide");
  shape.has_diagonals = latch_boolean_field(L, table, "has_diagonals");
  shape.mode =
      (latch_stick_mode)latch_integer_field(L, table, "mode_number", LATCH_FIXED, LATCH_FOLLOWING);
  shape.corner.x = coordinate(L, table, "x", -LATCH_MAX_COORDINATE);
  shape.corner.y = coordinate(L, table, "y", -LATCH_MAX_COORDINATE);
  shape.size.x = coordinate(L, table, "width", 0);
  shape.size.y = coordinate(L, table, "height", 0);
  shape.radius = coordinate(L, table, "radius", 1 / LATCH_MAX_COORDINATE);
  shape.slop = coordinate(L, table, "slop", 0);
  shape.priority = coordinate(L, table, "priority", -LATCH_MAX_COORDINATE);
  return shape;
}

/* core.set_zones(input, shapes) takes those that are shown, each with the `number` of its zone. */
static int set_zones(lua_State *L) {
  latch_zone_shape shapes[LATCH_ZONES] = {0};
  int count = latch_check_list(L, 2, "zones", LATCH_ZONES);
  for (int position = 1; position <= count; position++) {
    int table = latch_push_table_item(L, 2, position);
    int number = latch_integer_field(L, table, "number", 0, LATCH_ZONES - 1);
    shapes[number] = check_shape(L, table);
    lua_pop(L, 1);
  }
  const latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  latch_check_memory(L, latch_input_prepare_device(session->input, LATCH_TOUCH));
  latch_set_zones(session->input->devices.list[LATCH_TOUCH], shapes);
  return 0;
}

/* core.zone(input, number) gives whether it has a finger, then its centre, then its knob. */
static int zone(lua_State *L) {
  const latch_device *touch =
      latch_check_session(L, LATCH_ON_INPUT)->input->devices.list[LATCH_TOUCH];
  int number = latch_check_integer(L, 2, "zone", 0, LATCH_ZONES - 1);
  if (!touch) return 0;
  const latch_zone *found = latch_zone_of(touch, number);
  latch_vector middle = latch_zone_middle(&found->shape);
  bool has_own_centre = found->fingers && number >= LATCH_BUTTON_ZONES;
  lua_pushboolean(L, found->fingers > 0);
  latch_push_value(L, has_own_centre ? found->centre : middle, true);
  return 3 + latch_push_value(L, found->fingers ? found->knob : middle, true);
}

/* core.zone_source(number) gives the first of its rows. */
static int zone_source(lua_State *L) {
  lua_pushinteger(L, latch_zone_source(latch_check_integer(L, 1, "zone", 0, LATCH_ZONES - 1)));
  return 1;
}

const latch_function latch_touch_functions[] = {
    {"fingers", touch_fingers, LATCH_ON_TOUCH},  {"pinch", pinch, LATCH_ON_TOUCH},
    {"set_zones", set_zones, LATCH_PRIVATE},     {"zone", zone, LATCH_PRIVATE},
    {"zone_source", zone_source, LATCH_PRIVATE}, {NULL, NULL, 0},
};
