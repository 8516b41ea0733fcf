/* spec_pushed: pushes the SDL events that no device under Xvfb can make. */
#include <SDL_syswm.h>
#include <stdbool.h>

#include "module.h"

/* A full queue refuses an event, but the watches have seen it by then. */
static int push(SDL_Event event) {
  SDL_PushEvent(&event);
  return 0;
}

/* key(name, down, stamp_ms), after an X11 event with that stamp if there is one. */
static int key(lua_State *L) {
  SDL_Scancode scancode = SDL_GetScancodeFromName(luaL_checkstring(L, 1));
  int down = lua_toboolean(L, 2);
  if (!lua_isnoneornil(L, 3)) {
    SDL_SysWMmsg message = {.subsystem = SDL_SYSWM_X11};
    SDL_VERSION(&message.version);
    message.msg.x11.event.xkey =
        (XKeyEvent){.type = down ? KeyPress : KeyRelease, .time = (Uint32)luaL_checkinteger(L, 3)};
    push((SDL_Event){.syswm = {.type = SDL_SYSWMEVENT, .msg = &message}});
  }
  return push((SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                  .state = (Uint8)down,
                                  .keysym = {.scancode = scancode}}});
}

/* text(utf8), in the pieces that SDL would cut it into. What fits is passed on as it is. */
static int text(lua_State *L) {
  SDL_Event event = {.type = SDL_TEXTINPUT};
  for (const char *rest = luaL_checkstring(L, 1); *rest; push(event)) {
    bool fits = SDL_strlen(rest) < sizeof event.text.text;
    rest += (fits ? SDL_strlcpy : SDL_utf8strlcpy)(event.text.text, rest, sizeof event.text.text);
  }
  return 0;
}

/* compose(utf8, cursor) */
static int compose(lua_State *L) {
  const char *composition = luaL_checkstring(L, 1);
  int cursor = int_at(L, 2);
  SDL_Event event = {.edit = {.type = SDL_TEXTEDITING, .start = cursor}};
  if (SDL_strlcpy(event.edit.text, composition, sizeof event.edit.text) >= sizeof event.edit.text) {
    event.editExt = (SDL_TextEditingExtEvent){
        .type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(composition), .start = cursor};
  }
  return push(event);
}

static Uint32 mouse_at(lua_State *L, int index) {
  return lua_toboolean(L, index) ? SDL_TOUCH_MOUSEID : 0;
}

/* motion(x, y, motion_x, motion_y, from_touch) */
static int motion(lua_State *L) {
  return push((SDL_Event){.motion = {.type = SDL_MOUSEMOTION,
                                     .which = mouse_at(L, 5),
                                     .x = int_at(L, 1),
                                     .y = int_at(L, 2),
                                     .xrel = int_at(L, 3),
                                     .yrel = int_at(L, 4)}});
}

/* button(number, down, from_touch) */
static int button(lua_State *L) {
  int down = lua_toboolean(L, 2);
  return push((SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                     .which = mouse_at(L, 3),
                                     .state = (Uint8)down,
                                     .button = (Uint8)int_at(L, 1)}});
}

/* wheel(x, y), with y away from the user. */
static int wheel(lua_State *L) {
  return push((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL,
                                    .x = (int)luaL_checknumber(L, 1),
                                    .y = (int)luaL_checknumber(L, 2),
                                    .preciseX = (float)luaL_checknumber(L, 1),
                                    .preciseY = (float)luaL_checknumber(L, 2)}});
}

/* finger("down" | "move" | "up", id, x, y, device), with x and y from 0 to 1. */
static int finger(lua_State *L) {
  static const char *const phases[] = {"down", "up", "move", NULL};
  Uint32 type = SDL_FINGERDOWN + (Uint32)luaL_checkoption(L, 1, NULL, phases);
  return push((SDL_Event){.tfinger = {.type = type,
                                      .touchId = luaL_optinteger(L, 5, 1),
                                      .fingerId = luaL_checkinteger(L, 2),
                                      .x = (float)luaL_checknumber(L, 3),
                                      .y = (float)luaL_checknumber(L, 4)}});
}

/* focus(window) */
static int focus(lua_State *L) {
  return push((SDL_Event){.window = {.type = SDL_WINDOWEVENT,
                                     .event = SDL_WINDOWEVENT_FOCUS_GAINED,
                                     .windowID = SDL_GetWindowID(window_at(L, 1))}});
}

static int quit(lua_State *L) {
  (void)L;
  return push((SDL_Event){.type = SDL_QUIT});
}

SPEC_EXPORT int luaopen_spec_pushed(lua_State *L) {
  static const luaL_Reg functions[] = {{"key", key},       {"text", text},     {"compose", compose},
                                       {"motion", motion}, {"button", button}, {"wheel", wheel},
                                       {"finger", finger}, {"focus", focus},   {"quit", quit},
                                       {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
