/* A host on the web: it gives game.lua the page's key events and frames. */
#include <emscripten.h>
#include <emscripten/html5.h>
#include <latch.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

static void call(lua_State *L, int arguments) {
  if (lua_pcall(L, arguments, 0, 0) != 0) printf("error: %s\n", lua_tostring(L, -1));
}

static EM_BOOL on_key(int type, const EmscriptenKeyboardEvent *event, void *state) {
  lua_State *L = state;
  lua_getglobal(L, "on_key");
  lua_pushstring(L, event->code);
  lua_pushboolean(L, type == EMSCRIPTEN_EVENT_KEYDOWN);
  call(L, 2);
  return EM_TRUE;
}

static void on_frame(void *state) {
  lua_getglobal(state, "on_frame");
  call(state, 0);
}

int main(void) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  latch_preload(L);
  luaL_loadfile(L, "game.lua");
  call(L, 0);
  emscripten_set_keydown_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, L, EM_TRUE, on_key);
  emscripten_set_keyup_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, L, EM_TRUE, on_key);
  emscripten_set_main_loop_arg(on_frame, L, 0, EM_FALSE);
  return 0;
}
