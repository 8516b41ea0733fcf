/* A C engine whose second thread pushes key taps. Twice over, it attaches from a new Lua state,
 * prints how many of TAPS taps the script saw, and closes the state while more are being pushed.
 * Unless the whole build has another sanitizer, it runs under ThreadSanitizer. */
#include <SDL.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

int luaopen_latch_core(lua_State *L);

enum { TAPS = 5000, LIVES = 2 };

static const char script[] =
    "local input = assert(require 'latch'.attach {})\n"
    "local presses = 0\n"
    "return function()\n"
    "  input:poll()\n"
    "  presses = presses + input.keyboard:press_count 'space'\n"
    "  return presses\n"
    "end";

typedef struct {
  atomic_bool counted_all, stop;
} typist;

static void tap(SDL_Scancode scancode) {
  SDL_PushEvent(
      &(SDL_Event){.key = {.type = SDL_KEYDOWN, .state = 1, .keysym.scancode = scancode}});
  SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym.scancode = scancode}});
}

static int SDLCALL type_taps(void *userdata) {
  typist *shared = userdata;
  for (int count = 0; count < TAPS; count++) tap(SDL_SCANCODE_SPACE);
  shared->counted_all = true;
  while (!shared->stop) tap(SDL_SCANCODE_A);
  return 0;
}

static void check(lua_State *L, int status) {
  if (status == LUA_OK) return;
  fprintf(stderr, "%s\n", lua_tostring(L, -1));
  exit(EXIT_FAILURE);
}

static int run_frame(lua_State *L) {
  SDL_Event event;
  while (SDL_PollEvent(&event)) continue;
  lua_pushvalue(L, -1);
  check(L, lua_pcall(L, 0, 1, 0));
  int presses = (int)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return presses;
}

static void live(void) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  luaL_requiref(L, "latch.core", luaopen_latch_core, 0);
  check(L, luaL_dostring(L, script));
  typist shared = {false, false};
  SDL_Thread *thread = SDL_CreateThread(type_taps, "typist", &shared);
  while (!shared.counted_all) run_frame(L);
  printf("%d of %d\n", run_frame(L), TAPS);
  lua_close(L);
  tap(SDL_SCANCODE_B);
  shared.stop = true;
  SDL_WaitThread(thread, NULL);
}

int main(void) {
  if (SDL_Init(SDL_INIT_EVENTS) != 0) return EXIT_FAILURE;
  for (int life = 0; life < LIVES; life++) live();
  SDL_Quit();
  return EXIT_SUCCESS;
}
