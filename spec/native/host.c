/* spec_host: lets a spec be the program that owns SDL, and look at SDL's global state. */
#include <signal.h>
#include <stdbool.h>

#include "module.h"

/* start(driver) */
static int start(lua_State *L) {
  SDL_SetHintWithPriority("SDL_VIDEODRIVER", luaL_checkstring(L, 1), SDL_HINT_OVERRIDE);
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  return check(L, SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) == 0);
}

static int quit(lua_State *L) {
  (void)L;
  SDL_Quit();
  return 0;
}

/* Whether video runs, and whether anything does. */
static int running(lua_State *L) {
  lua_pushboolean(L, SDL_WasInit(SDL_INIT_VIDEO) != 0);
  lua_pushboolean(L, SDL_WasInit(0) != 0);
  return 2;
}

/* open_window(width, height) gives a handle as input:window() does. */
static int open_window(lua_State *L) {
  SDL_Window *window = SDL_CreateWindow("Host", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        int_at(L, 1), int_at(L, 2), SDL_WINDOW_RESIZABLE);
  check(L, window != NULL);
  lua_pushlightuserdata(L, window);
  return 1;
}

static int close_window(lua_State *L) {
  SDL_Window *window = window_at(L, 1);
  if (SDL_GetRenderer(window)) SDL_DestroyRenderer(SDL_GetRenderer(window));
  SDL_DestroyWindow(window);
  return 0;
}

/* render(window, logical_width, logical_height), in software where the driver can. */
static int render(lua_State *L) {
  SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  bool needs_gl = SDL_strcmp(SDL_GetCurrentVideoDriver(), "wayland") == 0;
  SDL_Renderer *renderer =
      SDL_CreateRenderer(window_at(L, 1), -1, needs_gl ? 0 : SDL_RENDERER_SOFTWARE);
  return check(L, renderer && SDL_RenderSetLogicalSize(renderer, int_at(L, 2), int_at(L, 3)) == 0);
}

static const char *describe(lua_State *L, const SDL_Event *event) {
  switch (event->type) {
  case SDL_KEYDOWN:
    return lua_pushfstring(L, "down %s", SDL_GetScancodeName(event->key.keysym.scancode));
  case SDL_KEYUP:
    return lua_pushfstring(L, "up %s", SDL_GetScancodeName(event->key.keysym.scancode));
  case SDL_TEXTINPUT: return lua_pushfstring(L, "text %s", event->text.text);
  case SDL_MOUSEBUTTONDOWN:
    return lua_pushfstring(L, "click %d %d", event->button.x, event->button.y);
  case SDL_CONTROLLERBUTTONDOWN: return lua_pushfstring(L, "pad %d", event->cbutton.button);
  case SDL_QUIT: return lua_pushstring(L, "quit");
  default: return NULL;
  }
}

/* Drains the queue as a host's frame does, and lists the input that it held. */
static int pump(lua_State *L) {
  lua_newtable(L);
  SDL_Event event;
  for (lua_Integer count = 0; SDL_PollEvent(&event);) {
    if (describe(L, &event)) lua_rawseti(L, -2, ++count);
    if (event.type == SDL_TEXTEDITING_EXT) SDL_free(event.editExt.text);
  }
  return 1;
}

/* hint(name, value) sets it, and hint(name) gives it. */
static int hint(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
  if (lua_isstring(L, 2)) SDL_SetHintWithPriority(name, lua_tostring(L, 2), SDL_HINT_OVERRIDE);
  lua_pushstring(L, SDL_GetHint(name));
  return 1;
}

/* raw_events(true) switches them on, and raw_events() says whether they are. */
static int raw_events(lua_State *L) {
  if (lua_toboolean(L, 1)) SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
  lua_pushboolean(L, SDL_GetEventState(SDL_SYSWMEVENT) == SDL_ENABLE);
  return 1;
}

/* text_input(on) sets it, and text_input() gives it. */
static int text_input(lua_State *L) {
  if (lua_isboolean(L, 1)) (lua_toboolean(L, 1) ? SDL_StartTextInput : SDL_StopTextInput)();
  lua_pushboolean(L, SDL_IsTextInputActive() == SDL_TRUE);
  return 1;
}

static int is_pointer_locked(lua_State *L) {
  lua_pushboolean(L, SDL_GetRelativeMouseMode() == SDL_TRUE);
  return 1;
}

static int clipboard(lua_State *L) {
  char *text = SDL_GetClipboardText();
  lua_pushstring(L, text);
  SDL_free(text);
  return 1;
}

/* environment(name, value) sets a variable, and with "" empties it. */
static int environment(lua_State *L) {
  return check(L, SDL_setenv(luaL_checkstring(L, 1), luaL_checkstring(L, 2), 1) == 0);
}

static int add_mapping(lua_State *L) {
  return check(L, SDL_GameControllerAddMapping(luaL_checkstring(L, 1)) >= 0);
}

/* pad_state(device_index) gives what SDL holds of that pad, by SDL's names: whether each button is
 * down, and each axis's number. */
static int pad_state(lua_State *L) {
  SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(int_at(L, 1));
  SDL_GameController *pad = SDL_GameControllerFromInstanceID(instance);
  check(L, pad != NULL);
  lua_newtable(L);
  for (SDL_GameControllerButton button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++) {
    lua_pushboolean(L, SDL_GameControllerGetButton(pad, button));
    lua_setfield(L, -2, SDL_GameControllerGetStringForButton(button));
  }
  for (SDL_GameControllerAxis axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++) {
    lua_pushinteger(L, SDL_GameControllerGetAxis(pad, axis));
    lua_setfield(L, -2, SDL_GameControllerGetStringForAxis(axis));
  }
  return 1;
}

/* Lists the mappings that SDL has. */
static int mappings(lua_State *L) {
  lua_newtable(L);
  for (int index = 0, count = SDL_GameControllerNumMappings(); index < count; index++) {
    char *line = SDL_GameControllerMappingForIndex(index);
    lua_pushstring(L, line);
    lua_rawseti(L, -2, luaL_len(L, -2) + 1);
    SDL_free(line);
  }
  return 1;
}

static int is_compat(lua_State *L) {
  lua_pushboolean(L, runs_on_compat());
  return 1;
}

/* Whether SIGTERM has its default action. */
static int can_be_terminated(lua_State *L) {
  void (*action)(int) = signal(SIGTERM, SIG_DFL);
  (void)signal(SIGTERM, action);
  lua_pushboolean(L, action == SIG_DFL);
  return 1;
}

static int sleep_for(lua_State *L) {
  SDL_Delay((Uint32)(luaL_checknumber(L, 1) * 1000));
  return 0;
}

SPEC_EXPORT int luaopen_spec_host(lua_State *L) {
  static const luaL_Reg functions[] = {{"start", start},
                                       {"quit", quit},
                                       {"running", running},
                                       {"open_window", open_window},
                                       {"close_window", close_window},
                                       {"render", render},
                                       {"pump", pump},
                                       {"hint", hint},
                                       {"environment", environment},
                                       {"raw_events", raw_events},
                                       {"text_input", text_input},
                                       {"is_pointer_locked", is_pointer_locked},
                                       {"clipboard", clipboard},
                                       {"add_mapping", add_mapping},
                                       {"pad_state", pad_state},
                                       {"mappings", mappings},
                                       {"is_compat", is_compat},
                                       {"can_be_terminated", can_be_terminated},
                                       {"sleep", sleep_for},
                                       {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
