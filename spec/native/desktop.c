/* spec_desktop: the rest of the X11 desktop. Another program's window, and a typist who knows when
 * each key went down. Times are seconds on SDL's performance counter. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library reads it, for nanosleep */
#include <SDL_syswm.h>
#include <X11/extensions/XTest.h>
#include <time.h>

#include "module.h"

#define DESKTOP_TYPE "spec_desktop.desktop"

enum { SPACE_KEYCODE = 65, MOST_TAPS = 10000 };

typedef struct {
  Display *display;
  Window window;
  SDL_Thread *typist;
  int taps;
  double times[MOST_TAPS]; /* when each is due, and then when it was made */
  double round_trips[MOST_TAPS];
} desktop;

static double seconds_now(void) {
  return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static int now(lua_State *L) {
  lua_pushnumber(L, seconds_now());
  return 1;
}

static void sleep_until(double time) {
  double seconds = time - seconds_now();
  if (seconds <= 0) return;
  time_t whole = (time_t)seconds;
  nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

static int sleep_to(lua_State *L) {
  sleep_until(luaL_checknumber(L, 1));
  return 0;
}

/* sync(window) gives its X id, once all that the server has sent it is ready to be pumped. */
static int sync_window(lua_State *L) {
  SDL_SysWMinfo info;
  SDL_GetVersion(&info.version);
  check(L, SDL_GetWindowWMInfo(window_at(L, 1), &info) && info.subsystem == SDL_SYSWM_X11);
  XSync(info.info.x11.display, False);
  lua_pushinteger(L, (lua_Integer)info.info.x11.window);
  return 1;
}

/* bare_wait(time) is a plain SDL loop: it takes events until then, and counts the presses. */
static int bare_wait(lua_State *L) {
  double time = luaL_checknumber(L, 1);
  int presses = 0;
  for (SDL_bool last = SDL_FALSE; !last;) {
    int milliseconds = (int)((time - seconds_now()) * 1000) - 1;
    last = milliseconds < 1;
    if (last) sleep_until(time);
    SDL_Event event;
    int got = last ? SDL_PollEvent(&event) : SDL_WaitEventTimeout(&event, milliseconds);
    for (; got; got = SDL_PollEvent(&event)) presses += event.type == SDL_KEYDOWN;
  }
  lua_pushinteger(L, presses);
  return 1;
}

static desktop *self(lua_State *L) {
  return luaL_checkudata(L, 1, DESKTOP_TYPE);
}

/* Connects, and opens a small window in the top left corner. */
static int connect_desktop(lua_State *L) {
  desktop *made = lua_newuserdata(L, sizeof *made);
  made->typist = NULL;
  made->display = XOpenDisplay(NULL);
  if (!made->display) return luaL_error(L, "no X display");
  luaL_setmetatable(L, DESKTOP_TYPE);
  made->window =
      XCreateSimpleWindow(made->display, DefaultRootWindow(made->display), 0, 0, 50, 50, 0, 0, 0);
  XMapWindow(made->display, made->window);
  XSync(made->display, False);
  return 1;
}

static int disconnect_desktop(lua_State *L) {
  SDL_WaitThread(self(L)->typist, NULL);
  XCloseDisplay(self(L)->display);
  return 0;
}

static int take_focus(lua_State *L) {
  XSetInputFocus(self(L)->display, self(L)->window, RevertToPointerRoot, CurrentTime);
  XSync(self(L)->display, False);
  return 0;
}

/* desktop:tap(keycode) leaves the keyboard's layout alone, which xdotool sets for each key. */
static int tap_key(lua_State *L) {
  Display *display = self(L)->display;
  XTestFakeKeyEvent(display, (unsigned)int_at(L, 2), True, CurrentTime);
  XTestFakeKeyEvent(display, (unsigned)int_at(L, 2), False, CurrentTime);
  XSync(display, False);
  return 0;
}

/* desktop:ask_to_close(id) does what a window manager's close button does. */
static int ask_to_close(lua_State *L) {
  Display *display = self(L)->display;
  XEvent event = {.xclient = {.type = ClientMessage,
                              .window = (Window)luaL_checkinteger(L, 2),
                              .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                              .format = 32,
                              .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
  XSendEvent(display, event.xclient.window, False, NoEventMask, &event);
  XSync(display, False);
  return 0;
}

/* SDL takes a press within 2 ms of a release for auto-repeat, so a typist that has fallen behind
 * still pauses between taps. */
static int SDLCALL type_taps(void *userdata) {
  const double pause_seconds = 0.005;
  desktop *typing = userdata;
  for (int tap = 0; tap < typing->taps; tap++) {
    if (tap > 0) sleep_until(seconds_now() + pause_seconds);
    sleep_until(typing->times[tap]);
    typing->times[tap] = seconds_now();
    XTestFakeKeyEvent(typing->display, SPACE_KEYCODE, True, CurrentTime);
    XTestFakeKeyEvent(typing->display, SPACE_KEYCODE, False, CurrentTime);
    XSync(typing->display, False);
    typing->round_trips[tap] = seconds_now() - typing->times[tap];
  }
  return 0;
}

/* desktop:start_typing(times) taps Space at each of them, from another thread. */
static int start_typing(lua_State *L) {
  desktop *typing = self(L);
  luaL_argcheck(L, !typing->typist && luaL_len(L, 2) <= MOST_TAPS, 2, "too many taps");
  typing->taps = (int)luaL_len(L, 2);
  for (int tap = 0; tap < typing->taps; tap++) {
    lua_geti(L, 2, tap + 1);
    typing->times[tap] = luaL_checknumber(L, -1);
    lua_pop(L, 1);
  }
  typing->typist = SDL_CreateThread(type_taps, "typist", typing);
  return check(L, typing->typist != NULL);
}

static void push_list(lua_State *L, const double *numbers, int count) {
  lua_createtable(L, count, 0);
  for (int index = 0; index < count; index++) {
    lua_pushnumber(L, numbers[index]);
    lua_rawseti(L, -2, index + 1);
  }
}

/* Waits for the typist. Gives when each tap was sent, and how long the server took to confirm it.
 */
static int finish_typing(lua_State *L) {
  desktop *typing = self(L);
  luaL_argcheck(L, typing->typist, 1, "not typing");
  SDL_WaitThread(typing->typist, NULL);
  typing->typist = NULL;
  push_list(L, typing->times, typing->taps);
  push_list(L, typing->round_trips, typing->taps);
  return 2;
}

SPEC_EXPORT int luaopen_spec_desktop(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"take_focus", take_focus},       {"tap", tap_key},
      {"ask_to_close", ask_to_close},   {"start_typing", start_typing},
      {"finish_typing", finish_typing}, {NULL, NULL}};
  static const luaL_Reg functions[] = {
      {"connect", connect_desktop}, {"sync", sync_window},    {"now", now},
      {"sleep_until", sleep_to},    {"bare_wait", bare_wait}, {NULL, NULL}};
  luaL_newmetatable(L, DESKTOP_TYPE);
  luaL_newlib(L, methods);
  lua_setfield(L, -2, "__index");
  lua_pushcfunction(L, disconnect_desktop);
  lua_setfield(L, -2, "__gc");
  luaL_newlib(L, functions);
  return 1;
}
