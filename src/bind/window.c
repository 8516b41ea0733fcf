/* The window: focus, viewport, text input and the clipboard. */
#include <string.h>

#include "bind/functions.h"

static int focused(lua_State *L) {
  lua_pushboolean(L, latch_shown(latch_check_self(L, LATCH_ON_INPUT), LATCH_FOCUS)->x == 0);
  return 1;
}

/* The size is the one that events told of, so that a replay gives the same. */
static int window(lua_State *L) {
  const latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  latch_vector size = session->input->devices.viewport.window;
  int width = 0;
  int height = 0;
  void *handle = session->sdl ? latch_sdl_window(session->sdl, &width, &height) : NULL;
  if (size.x == 0) size = (latch_vector){width, height};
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
  input->devices.viewport.fit = (latch_fit)fit;
  input->devices.viewport.logical = (latch_vector){width, height};
  latch_input_begin_script(input);
  latch_pointer_reproject(input);
  latch_input_end_script(input);
  return 0;
}

static int to_units(double coordinate) {
  return (int)fmax(-LATCH_MAX_COORDINATE, fmin(round(coordinate), LATCH_MAX_COORDINATE));
}

static latch_rectangle check_rectangle(lua_State *L, int first, const latch_viewport *viewport) {
  latch_vector corner = {luaL_checknumber(L, first), luaL_checknumber(L, first + 1)};
  latch_vector far = {corner.x + luaL_checknumber(L, first + 2),
                      corner.y + luaL_checknumber(L, first + 3)};
  corner = latch_to_window(viewport, corner);
  far = latch_to_window(viewport, far);
  return (latch_rectangle){to_units(corner.x), to_units(corner.y), to_units(far.x - corner.x),
                           to_units(far.y - corner.y)};
}

/* core.text_input(input, on, x, y, width, height) */
static int text_input(lua_State *L) {
  const latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  latch_devices *devices = &session->input->devices;
  if (session->sdl && !lua_isnoneornil(L, 3)) {
    latch_sdl_place_text(session->sdl, check_rectangle(L, 3, &devices->viewport));
  }
  devices->text.asked = lua_toboolean(L, 2);
  latch_keyboard_update_text(session->input);
  latch_session_sync(session);
  return 0;
}

/* Without SDL, the clipboard is a field of the input's state. */
static int write_clipboard(lua_State *L, const latch_session *session) {
  const char *text = latch_check_text(L, 2, "text");
  const char *problem = session->sdl ? latch_sdl_set_clipboard(session->sdl, text) : NULL;
  if (problem) return latch_fail(L, "%s", problem);
  latch_push_slot(L, 1, LATCH_SLOT_STATE);
  lua_pushvalue(L, 2);
  lua_setfield(L, -2, "clipboard");
  lua_pushboolean(L, true);
  return 1;
}

static int clipboard(lua_State *L) {
  latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  if (!lua_isnoneornil(L, 2)) return write_clipboard(L, session);
  if (session->replay) {
    latch_replay_clipboard(L, session);
  } else if (session->sdl) {
    lua_pushstring(L, latch_sdl_clipboard(session->sdl));
  } else {
    latch_push_slot(L, 1, LATCH_SLOT_STATE);
    lua_getfield(L, -1, "clipboard");
  }
  const char *text = latch_check_text(L, lua_gettop(L), "the clipboard");
  latch_recorder *recorder = session->input->recorder;
  if (recorder) latch_record_clipboard(recorder, text, strlen(text));
  return 1;
}

const latch_function latch_window_functions[] = {
    {"focused", focused, LATCH_ON_INPUT},      {"window", window, LATCH_ON_INPUT},
    {"clipboard", clipboard, LATCH_ON_INPUT},  {"viewport", viewport, LATCH_PRIVATE},
    {"text_input", text_input, LATCH_PRIVATE}, {NULL, NULL, 0},
};
