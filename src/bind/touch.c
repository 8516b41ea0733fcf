/* The touch screen's fingers and zones. */
#include "core/device/touch.h"

#include "bind/functions.h"

static const char *const finger_fields[] = {"id", "x", "y"};

/* Whether the value on top is a list of those fingers. */
static bool lists_fingers(lua_State *L, double (*fingers)[3], int count) {
  int list = lua_gettop(L);
  bool is_same = lua_istable(L, list) && lua_rawlen(L, list) == (size_t)count;
  for (int place = 0; is_same && place < 3 * count; place++) {
    lua_rawgeti(L, list, place / 3 + 1);
    if (lua_istable(L, -1)) lua_getfield(L, -1, finger_fields[place % 3]);
    is_same = lua_gettop(L) == list + 2 && lua_type(L, -1) == LUA_TNUMBER &&
              lua_tonumber(L, -1) == fingers[place / 3][place % 3];
    lua_settop(L, list);
  }
  return is_same;
}

int latch_push_fingers(lua_State *L, double (*fingers)[3], int count) {
  latch_push_slot(L, 1, LATCH_SLOT_TABLES);
  if (lists_fingers(L, fingers, count)) return 1;
  lua_createtable(L, count, 0);
  for (int place = 0; place < count; place++) {
    lua_createtable(L, 0, 3);
    latch_push_whole(L, fingers[place][0]);
    latch_push_value(L, (latch_vector){fingers[place][1], fingers[place][2]}, true);
    for (int field = 3; field-- > 0;) lua_setfield(L, -2 - field, finger_fields[field]);
    lua_rawseti(L, -2, place + 1);
  }
  lua_pushvalue(L, -1);
  latch_set_slot(L, 1, LATCH_SLOT_TABLES);
  return 1;
}

static int touch_fingers(lua_State *L) {
  const latch_handle *touch = latch_check_self(L, LATCH_ON_TOUCH);
  double fingers[LATCH_FINGER_SLOTS][3];
  int count = 0;
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    const latch_reading *finger = latch_current(touch, LATCH_FINGER + slot);
    double id = latch_current(touch, LATCH_FINGER_ID + slot)->value.x;
    if (finger->down)
      memcpy(fingers[count++], (double[]){id, finger->value.x, finger->value.y}, sizeof *fingers);
  }
  return latch_push_fingers(L, fingers, count);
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
