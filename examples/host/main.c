/* example_host SCRIPT [ARGUMENT...]: a small engine. It links latch statically, and gives the
 * script the module "host", which types.lua describes. What the script returns, if anything, is
 * why it failed. */
#define SDL_MAIN_HANDLED
#include <latch.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

#include "screen.h"

/* With no display SDL may settle for a driver that shows nothing. */
static SDL_bool can_be_seen(void) {
  const char *driver = SDL_GetCurrentVideoDriver();
  return SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0;
}

static int open_window(lua_State *L) {
  const char *title = luaL_checkstring(L, 1);
  /* latch.attach leaves hints and switches to the host. These suit it best. */
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_Window *window = NULL;
  if (SDL_Init(SDL_INIT_VIDEO) == 0) {
    SDL_StopTextInput();
    if (can_be_seen() || SDL_getenv("SDL_VIDEODRIVER")) {
      window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                2 * SCREEN_WIDTH, 2 * SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE);
    } else {
      SDL_SetError("no display");
    }
  }
  lua_pushlightuserdata(L, window);
  if (window) return 1;
  lua_pushnil(L);
  lua_pushfstring(L, "cannot open a window: %s", SDL_GetError());
  return 2;
}

static int screen(lua_State *L) {
  luaL_checktype(L, 1, LUA_TLIGHTUSERDATA);
  screen_push(L, lua_touserdata(L, 1));
  return 1;
}

/* The queue stays the host's. An attached input has seen each event on its way in. */
static int pump(lua_State *L) {
  SDL_bool is_running = SDL_TRUE;
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_QUIT) is_running = SDL_FALSE;
  }
  lua_pushboolean(L, (int)is_running);
  return 1;
}

static int user_folder(lua_State *L) {
  char *path = SDL_GetPrefPath("latch", "examples");
  if (!path) return luaL_error(L, "no folder for settings: %s", SDL_GetError());
  lua_pushstring(L, path);
  SDL_free(path);
  return 1;
}

static int open_host(lua_State *L) {
  static const luaL_Reg functions[] = {{"open_window", open_window},
                                       {"screen", screen},
                                       {"pump", pump},
                                       {"user_folder", user_folder},
                                       {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}

int main(int count, char **arguments) {
  if (count < 2) {
    fputs("usage: example_host SCRIPT [ARGUMENT...]\n", stderr);
    return EXIT_FAILURE;
  }
  lua_State *L = luaL_newstate();
  if (!L) return EXIT_FAILURE;
  luaL_openlibs(L);
  latch_preload(L);
  luaL_requiref(L, "host", open_host, 0);

  if (luaL_loadfile(L, arguments[1]) == LUA_OK) {
    luaL_checkstack(L, count, "too many arguments");
    for (int index = 2; index < count; index++) lua_pushstring(L, arguments[index]);
    lua_pcall(L, count - 2, 1, 0);
  }
  int status = lua_isnil(L, -1) ? EXIT_SUCCESS : EXIT_FAILURE;
  if (status != EXIT_SUCCESS) fprintf(stderr, "%s\n", luaL_tolstring(L, -1, NULL));
  lua_close(L);
  SDL_Quit();
  return status;
}
