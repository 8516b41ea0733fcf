/* The window that an input reads: its own, else the process's last focused one, else any. */
#include "backend/sdl/state.h"

/* These drivers show nothing, and never give a window focus. */
static bool is_headless(void) {
  const char *driver = SDL_GetCurrentVideoDriver();
  return !driver || !SDL_strcmp(driver, "dummy") || !SDL_strcmp(driver, "offscreen") ||
         !SDL_strcmp(driver, "evdev");
}

const char *latch_sdl_open_window(latch_sdl *sdl, const latch_platform_options *options) {
  const char *named_driver = SDL_GetHint("SDL_VIDEODRIVER");
  bool chosen = SDL_WasInit(SDL_INIT_VIDEO) || (named_driver && *named_driver);
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
    return latch_sdl_fail(sdl, "cannot open a window: no display (%s)", SDL_GetError());
  }
  sdl->subsystems |= SDL_INIT_VIDEO;
  if (is_headless() && !chosen) {
    return latch_sdl_fail(sdl,
                          "cannot open a window: no display (to run without one, set "
                          "SDL_VIDEODRIVER=dummy)");
  }
  latch_sdl_restore_switches();
  SDL_Window *window = SDL_CreateWindow(options->title, SDL_WINDOWPOS_UNDEFINED,
                                        SDL_WINDOWPOS_UNDEFINED, options->width, options->height,
                                        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (!window) return latch_sdl_fail(sdl, "cannot open a window: %s", SDL_GetError());
  sdl->windows.own_id = SDL_GetWindowID(window);
  SDL_PumpEvents();
  return NULL;
}

static SDL_Window *window_of(Uint32 id) {
  return id ? SDL_GetWindowFromID(id) : NULL;
}

/* SDL cannot list its windows, but numbers them from 1. */
static SDL_Window *find_window(const latch_sdl_windows *windows) {
  enum { UNSEEN_IDS = 64 };
  if (!SDL_WasInit(SDL_INIT_VIDEO)) return NULL;
  SDL_Window *window = window_of(windows->own_id);
  if (!window) window = SDL_GetKeyboardFocus();
  for (Uint32 step = 0; !window && step < 2 * UNSEEN_IDS; step++) {
    window = window_of(windows->highest_id + UNSEEN_IDS - step);
  }
  return window;
}

static void resize(latch_sdl *sdl, int64_t time_ns, SDL_Point size, bool found) {
  SDL_Window *window = window_of(sdl->windows.id);
  if (!window) return;
  SDL_Point present;
  SDL_Point pixels;
  SDL_GetWindowSize(window, &present.x, &present.y);
#if SDL_VERSION_ATLEAST(2, 26, 0)
  SDL_GetWindowSizeInPixels(window, &pixels.x, &pixels.y);
#else
  SDL_GL_GetDrawableSize(window, &pixels.x, &pixels.y);
#endif
  if (present.x < 1 || present.y < 1) return;
  if (size.x < 1 || size.y < 1) size = present;
  /* The window may have changed again since the event. Its density will not have. */
  const int sizes[] = {size.x, size.y, (int)((int64_t)pixels.x * size.x / present.x),
                       (int)((int64_t)pixels.y * size.y / present.y)};
  if (SDL_memcmp(sizes, sdl->windows.size, sizeof sizes) == 0) return;
  SDL_memcpy(sdl->windows.size, sizes, sizeof sizes);
  latch_sdl_submit(sdl, (latch_event){.time_ns = time_ns,
                                      .kind = LATCH_EVENT_RESIZE,
                                      .device = LATCH_WINDOW,
                                      .found = found,
                                      .values = {sizes[0], sizes[1], sizes[2], sizes[3]}});
}

void latch_sdl_set_focus(latch_sdl *sdl, int64_t time_ns, bool focused) {
  if (focused != sdl->windows.unfocused) return;
  sdl->windows.unfocused = !focused;
  if (!focused) latch_sdl_blur_pointer(sdl);
  latch_sdl_submit(sdl, (latch_event){.time_ns = time_ns,
                                      .kind = LATCH_EVENT_FOCUS,
                                      .device = LATCH_WINDOW,
                                      .values = {focused}});
}

static void adopt(latch_sdl *sdl, SDL_Window *window, int64_t time_ns, bool found) {
  sdl->windows.id = window ? SDL_GetWindowID(window) : 0;
  resize(sdl, time_ns, (SDL_Point){0, 0}, found);
  latch_sdl_read_layout(sdl, time_ns, found);
  if (!sdl->attached && SDL_WasInit(SDL_INIT_VIDEO)) latch_sdl_restore_switches();
  if (sdl->pointer.mode != LATCH_MOUSE_FREE) latch_sdl_set_mouse_mode(sdl, sdl->pointer.mode);
}

void latch_sdl_survey_window(latch_sdl *sdl, int64_t time_ns, bool found) {
  adopt(sdl, find_window(&sdl->windows), time_ns, found);
  latch_sdl_find_pointer(sdl, time_ns);
  latch_sdl_set_focus(sdl, time_ns, !sdl->windows.id || is_headless() || SDL_GetKeyboardFocus());
}

void latch_sdl_follow_window(latch_sdl *sdl, int64_t time_ns) {
  latch_sdl_windows *windows = &sdl->windows;
  if (windows->id ? !window_of(windows->id) : windows->unfocused || windows->appeared) {
    latch_sdl_survey_window(sdl, time_ns, false);
  }
  windows->appeared = false;
}

/* Where the layout can change unannounced, it has done so while another window had focus. */
static void gain_focus(latch_sdl *sdl, const latch_report *report) {
  SDL_Window *window = window_of(report->event.window.windowID);
  if (window && !window_of(sdl->windows.own_id) && window != window_of(sdl->windows.id)) {
    adopt(sdl, window, report->time_ns, false);
  } else {
    latch_sdl_read_layout(sdl, report->time_ns, false);
  }
  latch_sdl_set_focus(sdl, report->time_ns, true);
}

/* SDL follows the close of the last window with SDL_QUIT: the two are one request. */
static void quit(latch_sdl *sdl, int64_t time_ns) {
  if (sdl->windows.quit_reported) return;
  sdl->windows.quit_reported = true;
  latch_sdl_submit(
      sdl, (latch_event){.time_ns = time_ns, .kind = LATCH_EVENT_QUIT, .device = LATCH_WINDOW});
}

void latch_sdl_deliver_window(latch_sdl *sdl, const latch_report *report) {
  const SDL_WindowEvent *event = &report->event.window;
  latch_sdl_windows *windows = &sdl->windows;
  int64_t time_ns = report->time_ns;
  if (event->type == SDL_QUIT) {
    quit(sdl, time_ns);
    return;
  }
  windows->appeared = true;
  windows->highest_id = SDL_max(windows->highest_id, event->windowID);
  bool is_read = event->windowID == windows->id;
  switch (event->event) {
  case SDL_WINDOWEVENT_FOCUS_GAINED: gain_focus(sdl, report); break;
  case SDL_WINDOWEVENT_FOCUS_LOST: latch_sdl_set_focus(sdl, time_ns, false); break;
  case SDL_WINDOWEVENT_LEAVE: latch_sdl_leave_pointer(sdl, time_ns); break;
  case SDL_WINDOWEVENT_SIZE_CHANGED:
    if (is_read) resize(sdl, time_ns, (SDL_Point){event->data1, event->data2}, false);
    break;
  case SDL_WINDOWEVENT_DISPLAY_CHANGED:
    if (is_read) resize(sdl, time_ns, (SDL_Point){0, 0}, false);
    break;
  case SDL_WINDOWEVENT_CLOSE:
    if (windows->own_id && event->windowID == windows->own_id) quit(sdl, time_ns);
    break;
  default: break;
  }
}

void *latch_sdl_window(latch_sdl *sdl, int *width, int *height) {
  if (!latch_sdl_is_joined(sdl)) return NULL;
  SDL_Window *window = window_of(sdl->windows.id);
  if (!window) window = find_window(&sdl->windows);
  if (window) SDL_GetWindowSize(window, width, height);
  return window;
}
