/* The devices' handles and values, and what only the keyboard or the mouse answers. */
#include <string.h>

#include "bind/functions.h"
#include "core/device/axes.h"
#include "core/device/devices.h"

/* core.new_device(input, state, device) */
static int new_device(lua_State *L) {
  const latch_devices *devices = &latch_check_session(L, LATCH_ON_INPUT)->input->devices;
  int device = latch_check_integer(L, 3, "device", 0, LATCH_WINDOW - 1);
  const latch_kind *kind = latch_kind_of(device);
  latch_cell_range sources = {latch_first_source(kind),
                              kind->end_source - latch_first_source(kind)};
  latch_handle *handle =
      latch_new_member(L, LATCH_KEYBOARD_NUMBER + (int)(kind - latch_kinds), 2, sources);
  handle->device = device;
  if (latch_is_always_there(device)) handle->cells = devices->list[device]->cells;
  latch_open_handle(handle);
  return 1;
}

static latch_vector level_at(const latch_handle *device, int source) {
  return latch_current(device, source)->value;
}

static latch_vector raw_level(const latch_handle *device, int whole) {
  latch_vector level = level_at(device, whole);
  int axis = latch_sources[whole].view_of;
  if (latch_is_joystick_axis(whole) && axis)
    level.x *= latch_pedal_level(whole == axis + 1, level_at(device, axis).x);
  return level;
}

/* A d-pad's comes from its directions. */
static latch_vector whole_value(const latch_handle *device, int whole, bool raw) {
  if (!latch_has_form(whole, LATCH_FORM_GROUP)) {
    bool is_shaped = !raw && latch_has_form(whole, LATCH_FORM_ANALOG);
    return is_shaped ? latch_radial(raw_level(device, whole), latch_default_dead_zone(whole), 1)
                     : raw_level(device, whole);
  }
  int first = whole - LATCH_WHOLE;
  latch_vector cross = {
      latch_current(device, first + LATCH_RIGHT)->down - latch_current(device, first)->down,
      latch_current(device, first + LATCH_DOWN)->down -
          latch_current(device, first + LATCH_UP)->down};
  return latch_at_most_unit(cross);
}

latch_vector latch_source_value(const latch_handle *device, int source, bool raw) {
  const latch_source *row = &latch_sources[source];
  if (row->form != LATCH_FORM_ANALOG && row->part < LATCH_DIRECTIONS)
    return (latch_vector){latch_current(device, source)->down, 0};
  latch_vector whole = whole_value(device, latch_whole_of(source), raw);
  if (row->is_part && row->part < LATCH_DIRECTIONS)
    return (latch_vector){latch_toward(whole, row->part), 0};
  return row->part == LATCH_Y ? (latch_vector){whole.y, 0} : whole;
}

/* The ring is gone if a finalizer closes the input while the buffer grows. */
void latch_push_typed(lua_State *L, const latch_text *text, double end, double length) {
  luaL_Buffer buffer;
  luaL_buffinit(L, &buffer);
  uint64_t position = latch_text_kept_from(text, (uint64_t)(end - length));
  for (; position < (uint64_t)end && text->ring; position++) {
    char byte = latch_text_at(text, position);
    luaL_addchar(&buffer, byte);
  }
  luaL_pushresult(&buffer);
}

static int text(lua_State *L) {
  const latch_handle *keyboard = latch_check_self(L, LATCH_ON_KEYBOARD);
  latch_vector typed = level_at(keyboard, LATCH_TYPED_TEXT);
  latch_push_typed(L, &keyboard->session->input->devices.text, typed.x, typed.y);
  return 1;
}

static int composition(lua_State *L) {
  const latch_input *input = latch_check_session(L, LATCH_ON_KEYBOARD)->input;
  const latch_line *line = &input->devices.text.frame_composition;
  lua_pushlstring(L, line->bytes, line->length);
  lua_pushinteger(L, line->cursor);
  return 2;
}

/* core.character(input, key) gives the code point that is printed on the key, or 0 if none is
 * known. */
static int character(lua_State *L) {
  const latch_input *input = latch_check_session(L, LATCH_ON_INPUT)->input;
  int key = latch_check_integer(L, 2, "key", 0, LATCH_LAST_KEY);
  lua_pushinteger(L, latch_layout_label(&input->devices.layout, key));
  return 1;
}

static int position(lua_State *L) {
  const latch_handle *mouse = latch_check_self(L, LATCH_ON_MOUSE);
  if (latch_status_of(mouse->session, LATCH_MOUSE).y != 0) {
    return latch_push_value(L, level_at(mouse, LATCH_MOUSE_POSITION), true);
  }
  lua_pushnil(L);
  return 1;
}

static int moved(lua_State *L) {
  lua_pushboolean(L,
                  latch_current(latch_check_self(L, LATCH_ON_MOUSE), LATCH_MOTION_WHOLE)->summed);
  return 1;
}

static int inside(lua_State *L) {
  lua_pushboolean(L, latch_status_of(latch_check_session(L, LATCH_ON_MOUSE), LATCH_MOUSE).x != 0);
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
    if (!answer.granted) return latch_fail_with(L, session, answer);
    session->mouse_mode = wanted;
  }
  lua_pushstring(L, mode_names[session->mouse_mode]);
  return 1;
}

/* The nearest whole unit that is in the window, if its `size` is known. */
static double unit_within(double coordinate, double size) {
  return fmax(0, fmin(round(coordinate), size > 0 ? size - 1 : LATCH_MAX_COORDINATE));
}

static int warp(lua_State *L) {
  latch_session *session = latch_check_session(L, LATCH_ON_MOUSE);
  const latch_viewport *viewport = &session->input->devices.viewport;
  double x = latch_check_number(L, 2, "x", -LATCH_MAX_COORDINATE, LATCH_MAX_COORDINATE);
  double y = latch_check_number(L, 3, "y", -LATCH_MAX_COORDINATE, LATCH_MAX_COORDINATE);
  if (session->mouse_mode == LATCH_MOUSE_LOCKED) return latch_fail(L, "the mouse is locked");
  latch_vector target = latch_to_window(viewport, (latch_vector){x, y});
  latch_answer answer = latch_session_ask(
      session, (latch_request){.kind = LATCH_WARP_MOUSE,
                               .values = {unit_within(target.x, viewport->window.x),
                                          unit_within(target.y, viewport->window.y)}});
  if (!answer.granted) return latch_fail_with(L, session, answer);
  lua_pushboolean(L, true);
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
    {"warp", warp, LATCH_ON_MOUSE},
    {NULL, NULL, 0},
};
