/* The devices' handles and values, and what only the keyboard, the mouse or touch answers. */
#include <string.h>

#include "bind/functions.h"

/* core.new_device(input, state, device) */
static int new_device(lua_State *L) {
  const latch_board *board = latch_check_self(L, LATCH_ON_INPUT)->board;
  int device = latch_check_integer(L, 3, "device", 0, LATCH_WINDOW - 1);
  int class_number = latch_is_pad(device) ? LATCH_PAD_NUMBER : LATCH_KEYBOARD_NUMBER + device;
  latch_handle *handle = latch_new_member(L, class_number, 2, LATCH_SOURCE_COUNT);
  handle->board = board;
  handle->device = device;
  if (latch_is_pad(device)) handle->first_cell = (device - LATCH_FIRST_PAD) * LATCH_CELLS_PER_PAD;
  latch_open_handle(handle);
  return 1;
}

/* The first part of the two-dimensional source that `source` belongs to, or 0. */
static int first_part_of(int source) {
  if (latch_within(source, LATCH_DPAD, LATCH_DPAD_WHOLE)) return LATCH_DPAD;
  if (latch_within(source, LATCH_NAV, LATCH_NAV_WHOLE)) return LATCH_NAV;
  if (latch_within(source, LATCH_MOTION, LATCH_WHEEL_WHOLE)) return latch_base_of(source);
  return latch_stick_of(source);
}

bool latch_source_is_vector(int source) {
  return first_part_of(source) && source - first_part_of(source) == LATCH_WHOLE;
}

static latch_vector level_at(const latch_handle *device, int source) {
  const latch_reading *reading = latch_shown(device, source);
  return (latch_vector){reading->x, reading->y};
}

static latch_vector axis_value(const latch_handle *pad, int source, bool raw) {
  return raw ? level_at(pad, source) : latch_default_shape(source, level_at(pad, source));
}

static latch_vector whole_value(const latch_handle *device, int first, bool raw) {
  if (latch_stick_of(first)) return axis_value(device, first + LATCH_WHOLE, raw);
  if (first < LATCH_PAD_SOUTH) return level_at(device, first + LATCH_WHOLE);
  latch_vector cross = {
      latch_shown(device, first + LATCH_RIGHT)->down - latch_shown(device, first)->down,
      latch_shown(device, first + LATCH_DOWN)->down - latch_shown(device, first + LATCH_UP)->down};
  return latch_at_most_unit(cross);
}

latch_vector latch_source_value(const latch_handle *device, int source, bool raw) {
  if (latch_is_trigger(source)) return axis_value(device, source, raw);
  int first = first_part_of(source);
  int part = source - first;
  if (!first || (part < LATCH_DIRECTIONS && !latch_stick_of(source))) {
    return (latch_vector){latch_shown(device, source)->down, 0};
  }
  latch_vector whole = whole_value(device, first, raw);
  if (part < LATCH_DIRECTIONS) return (latch_vector){latch_toward(whole, part), 0};
  return part == LATCH_Y ? (latch_vector){whole.y, 0} : whole;
}

void latch_push_typed(lua_State *L, const latch_text *text, double end, double length) {
  luaL_Buffer buffer;
  luaL_buffinit(L, &buffer);
  uint64_t position = latch_text_kept_from(text, (uint64_t)(end - length));
  for (; position < (uint64_t)end; position++) luaL_addchar(&buffer, latch_text_at(text, position));
  luaL_pushresult(&buffer);
}

static int text(lua_State *L) {
  const latch_handle *keyboard = latch_check_self(L, LATCH_ON_KEYBOARD);
  latch_push_typed(L, &keyboard->session->input->devices.text,
                   latch_shown(keyboard, LATCH_TEXT_END)->x,
                   latch_shown(keyboard, LATCH_TEXT_LENGTH)->x);
  return 1;
}

static int composition(lua_State *L) {
  const latch_input *input = latch_check_session(L, LATCH_ON_KEYBOARD)->input;
  const latch_line *line = &input->devices.text.shown_composition;
  lua_pushlstring(L, line->bytes, line->length);
  lua_pushinteger(L, line->cursor);
  return 2;
}

/* core.character(input, key) gives the code point that the key types, or 0 if none is known. */
static int character(lua_State *L) {
  const latch_input *input = latch_check_session(L, LATCH_ON_INPUT)->input;
  lua_pushinteger(L,
                  input->devices.characters[latch_check_integer(L, 2, "key", 0, LATCH_LAST_KEY)]);
  return 1;
}

static int position(lua_State *L) {
  const latch_handle *mouse = latch_check_self(L, LATCH_ON_MOUSE);
  if (latch_shown(mouse, LATCH_POINTER_STATE)->y != 0) {
    return latch_push_value(L, level_at(mouse, LATCH_POINTER), true);
  }
  lua_pushnil(L);
  return 1;
}

static int moved(lua_State *L) {
  lua_pushboolean(L, latch_shown(latch_check_self(L, LATCH_ON_MOUSE), LATCH_MOTION_WHOLE)->summed);
  return 1;
}

static int inside(lua_State *L) {
  lua_pushboolean(L, latch_shown(latch_check_self(L, LATCH_ON_MOUSE), LATCH_POINTER_STATE)->x != 0);
  return 1;
}

static const char *const mode_names[] = {"free", "confined", "locked"};

static latch_mouse_mode check_mode(lua_State *L, int index) {
  const char *name = latch_check_text(L, index, "mode");
  for (int mode = LATCH_MOUSE_FREE; mode <= LATCH_MOUSE_LOCKED; mode++) {
    if (strcmp(name, mode_names[mode]) == 0) return (latch_mouse_mode)mode;
  }
  latch_raise_argument(L, index, "mode", "\"free\", \"confined\" or \"locked\"");
}

static int mode(lua_State *L) {
  latch_session *session = latch_check_session(L, LATCH_ON_MOUSE);
  if (!lua_isnoneornil(L, 2)) {
    latch_mouse_mode wanted = check_mode(L, 2);
    latch_answer answer = latch_session_ask(
        session, (latch_request){.kind = LATCH_SET_MOUSE_MODE, .values = {wanted}});
    if (!answer.granted) return latch_fail_with(L, answer);
    session->mouse_mode = wanted;
  }
  lua_pushstring(L, mode_names[session->mouse_mode]);
  return 1;
}

static void push_finger(lua_State *L, const latch_handle *touch, int slot) {
  lua_createtable(L, 0, 3);
  latch_push_value(L, level_at(touch, LATCH_FINGER + slot), true);
  lua_setfield(L, -3, "y");
  lua_setfield(L, -2, "x");
  latch_push_whole(L, latch_shown(touch, LATCH_FINGER_ID + slot)->x);
  lua_setfield(L, -2, "id");
}

static int fingers(lua_State *L) {
  const latch_handle *touch = latch_check_self(L, LATCH_ON_TOUCH);
  int count = 0;
  lua_newtable(L);
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    if (!latch_shown(touch, LATCH_FINGER + slot)->down) continue;
    push_finger(L, touch, slot);
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

static int pinch(lua_State *L) {
  lua_pushnumber(L, exp2(latch_shown(latch_check_self(L, LATCH_ON_TOUCH), LATCH_PINCH)->x));
  return 1;
}

const latch_function latch_device_functions[] = {
    {"new_device", new_device, LATCH_PRIVATE},
    {"character", character, LATCH_PRIVATE},
    {"text", text, LATCH_ON_KEYBOARD},
    {"composition", composition, LATCH_ON_KEYBOARD},
    {"position", position, LATCH_ON_MOUSE},
    {"moved", moved, LATCH_ON_MOUSE},
    {"inside", inside, LATCH_ON_MOUSE},
    {"mode", mode, LATCH_ON_MOUSE},
    {"fingers", fingers, LATCH_ON_TOUCH},
    {"pinch", pinch, LATCH_ON_TOUCH},
    {NULL, NULL, 0},
};
