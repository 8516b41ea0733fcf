/* The window: focus, viewport, text input and the clipboard. */
#include "bind/functions.h"
#include "core/device/devices.h"

static int focused(lua_State *L) {
  lua_pushboolean(L, latch_status_of(latch_check_session(L, LATCH_ON_INPUT), LATCH_WINDOW).x == 0);
  return 1;
}

/* The size is the one that events told of, unless the window is so new that none has. */
static int window(lua_State *L) {
  latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  latch_vector size = session->input->devices.viewport.window;
  latch_answer found = latch_session_ask(
      session, (latch_request){.kind = LATCH_FIND_WINDOW, .is_unrecorded = size.x != 0});
  void *handle = found.window;
  if (size.x == 0) size = (latch_vector){found.values[0], found.values[1]};
  if (size.x == 0) {
    lua_pushnil(L);
    return 1;
  }
  latch_push_whole(L, size.x);
  latch_push_whole(L, size.y);
  if (!handle) return 2;
  lua_pushlightuserdata(L, handle);
  return 3;
}

/* core.viewport(input, fit, width, height) */
static int viewport(lua_State *L) {
  latch_input *input = latch_check_session(L, LATCH_ON_INPUT)->input;
  int fit = latch_check_integer(L, 2, "fit", LATCH_FIT_NONE, LATCH_FIT_STRETCH);
  double width = latch_check_number(L, 3, "width", 1 / LATCH_MAX_COORDINATE, LATCH_MAX_COORDINATE);
  double height =
      latch_check_number(L, 4, "height", 1 / LATCH_MAX_COORDINATE, LATCH_MAX_COORDINATE);
  latch_devices_set_viewport(&input->devices, (latch_fit)fit, (latch_vector){width, height});
  return 0;
}

/* core.to_window(input, x, y) turns the viewport's units into the window's. */
static int to_window(lua_State *L) {
  const latch_input *input = latch_check_session(L, LATCH_ON_INPUT)->input;
  latch_vector point = {luaL_checknumber(L, 2), luaL_checknumber(L, 3)};
  return latch_push_value(L, latch_to_window(&input->devices.viewport, point), true);
}

/* core.text_input(input, on, x, y, width, height) only places the field if `on` is nil. */
static int text_input(lua_State *L) {
  latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  latch_check_memory(L, !lua_toboolean(L, 2) || latch_input_prepare_text(session->input));
  if (!lua_isnoneornil(L, 3)) {
    latch_vector corner = {luaL_checknumber(L, 3), luaL_checknumber(L, 4)};
    session->text_field[1] =
        (latch_vector){corner.x + luaL_checknumber(L, 5), corner.y + luaL_checknumber(L, 6)};
    session->text_field[0] = corner;
    session->has_text_field = true;
    latch_session_place_text(session);
  }
  if (!lua_isnil(L, 2)) latch_input_ask_for_text(session->input, lua_toboolean(L, 2));
  latch_session_sync(session);
  return 0;
}

/* core.wants_text(input) is false for a closed one. */
static int wants_text(lua_State *L) {
  const latch_handle *handle = latch_check_any_self(L, LATCH_ON_INPUT);
  lua_pushboolean(
      L, latch_is_open(handle, LATCH_ON_INPUT) && latch_input_wants_text(handle->session->input));
  return 1;
}

/* The input's state keeps the text alive for the backend. */
static int write_clipboard(lua_State *L) {
  const char *text = latch_check_text(L, 2, "text");
  lua_pushliteral(L, "clipboard");
  latch_answer answer =
      latch_session_ask(latch_check_session(L, LATCH_ON_INPUT),
                        (latch_request){.kind = LATCH_WRITE_CLIPBOARD, .text = text});
  if (!answer.granted) return latch_fail_with(L, latch_to_handle(L)->session, answer);
  latch_push_slot(L, 1, LATCH_SLOT_STATE);
  lua_insert(L, -2);
  lua_pushvalue(L, 2);
  lua_rawset(L, -3);
  lua_pushboolean(L, true);
  return 1;
}

static int clipboard(lua_State *L) {
  latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  if (!lua_isnoneornil(L, 2)) return write_clipboard(L);
  const char *text = latch_session_ask(session, (latch_request){.kind = LATCH_READ_CLIPBOARD}).text;
  latch_push_answer(L, session, text ? text : "");
  return 1;
}

const latch_function latch_window_functions[] = {
    {"focused", focused, LATCH_ON_INPUT},      {"window", window, LATCH_ON_INPUT},
    {"clipboard", clipboard, LATCH_ON_INPUT},  {"viewport", viewport, LATCH_PRIVATE},
    {"to_window", to_window, LATCH_PRIVATE},   {"text_input", text_input, LATCH_PRIVATE},
    {"wants_text", wants_text, LATCH_PRIVATE}, {NULL, NULL, 0},
};
