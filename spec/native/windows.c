/* spec_windows: what a game under Wine needs in order to play the keyboard's driver. */
#include "module.h"

#ifdef _WIN32
#include <stdbool.h>
#include <windows.h>

/* altgr(down) sends what Windows makes of that key, and Wine does not: left Ctrl and right Alt,
 * with one time. altgr(down, gap_ms) sends the same two keys as a person would. */
static int altgr(lua_State *L) {
  enum { CTRL_SCANCODE = 0x1D, ALT_SCANCODE = 0x38 };
  DWORD flags = lua_toboolean(L, 1) ? 0 : KEYEVENTF_KEYUP;
  DWORD time_ms = GetTickCount();
  DWORD gap_ms = (DWORD)luaL_optinteger(L, 2, 0);
  INPUT keys[] = {
      {.type = INPUT_KEYBOARD, .ki = {VK_LCONTROL, CTRL_SCANCODE, flags, time_ms - gap_ms, 0}},
      {.type = INPUT_KEYBOARD,
       .ki = {VK_RMENU, ALT_SCANCODE, flags | KEYEVENTF_EXTENDEDKEY, time_ms, 0}}};
  return check(L, SendInput(2, keys, sizeof *keys) == 2);
}

/* key(virtual_key, scan_code, down), with 0x100 added to the code of an extended key. */
static int key(lua_State *L) {
  WORD scan = (WORD)int_at(L, 2);
  DWORD flags =
      (lua_toboolean(L, 3) ? 0 : KEYEVENTF_KEYUP) | (scan >> 8 ? KEYEVENTF_EXTENDEDKEY : 0);
  INPUT stroke = {.type = INPUT_KEYBOARD, .ki = {(WORD)int_at(L, 1), scan & 0xFF, flags, 0, 0}};
  return check(L, SendInput(1, &stroke, sizeof stroke) == 1);
}

/* Sends the message that follows a change of layout on Windows. Wine sends none. */
static int tell_of_layout(lua_State *L) {
  (void)L;
  SendMessageW(GetFocus(), WM_INPUTLANGCHANGE, 0, (LPARAM)GetKeyboardLayout(0));
  return 0;
}

/* hint(name) */
static int hint(lua_State *L) {
  lua_pushstring(L, SDL_GetHint(luaL_checkstring(L, 1)));
  return 1;
}

/* Whether the process has the hidden window to which SDL's joystick thread has RawInput sent. */
static int has_joystick_thread(lua_State *L) {
  DWORD process = 0;
  bool has_thread = false;
  for (HWND window = NULL; (window = FindWindowExW(HWND_MESSAGE, window, L"Message", NULL));) {
    DWORD thread = GetWindowThreadProcessId(window, &process);
    has_thread |= process == GetCurrentProcessId() && thread != GetCurrentThreadId();
  }
  lua_pushboolean(L, has_thread);
  return 1;
}

SPEC_EXPORT int luaopen_spec_windows(lua_State *L) {
  static const luaL_Reg functions[] = {{"altgr", altgr},
                                       {"key", key},
                                       {"tell_of_layout", tell_of_layout},
                                       {"hint", hint},
                                       {"has_joystick_thread", has_joystick_thread},
                                       {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}

#endif
