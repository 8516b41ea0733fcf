#include "backend/sdl/desktop/desktop.h"

bool latch_sdl_is_headless(void) {
  return !SDL_GetCurrentVideoDriver() || latch_sdl_video_is("dummy") ||
         latch_sdl_video_is("offscreen") || latch_sdl_video_is("evdev");
}

bool latch_sdl_open_window(latch_sdl_windows *windows, const latch_platform_options *options) {
  SDL_Window *window = SDL_CreateWindow(options->title, SDL_WINDOWPOS_UNDEFINED,
                                        SDL_WINDOWPOS_UNDEFINED, options->width, options->height,
                                        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (!window) return false;
  windows->own_id = SDL_GetWindowID(window);
  SDL_PumpEvents();
  return true;
}

/* SDL would read through a handle that is no window, so this only compares it. */
bool latch_sdl_keep_to_window(latch_sdl_windows *windows, const void *handle) {
  enum { HIGHEST_ID = 65536 };
  if (!SDL_WasInit(SDL_INIT_VIDEO)) return false;
  for (Uint32 id = 1; !windows->own_id && id <= HIGHEST_ID; id++) {
    if (SDL_GetWindowFromID(id) == handle) windows->own_id = id;
  }
  windows->is_given = true;
  return windows->own_id;
}

/* Whether `window` is one that it hears. It may be NULL. */
static bool hears_window(const latch_sdl_windows *windows, const SDL_Window *window) {
  return window && (!windows->is_given || window == latch_sdl_window_of(windows->own_id));
}

/* The window that it should read, or NULL. SDL cannot list its windows, but numbers them from 1. */
static SDL_Window *choose_window(const latch_sdl_windows *windows) {
  enum { UNSEEN_IDS = 64 };
  if (!SDL_WasInit(SDL_INIT_VIDEO)) return NULL;
  SDL_Window *window = latch_sdl_window_of(windows->own_id);
  if (windows->is_given) return window;
  if (!window) window = SDL_GetKeyboardFocus();
  for (Uint32 step = 0; !window && step < 2 * UNSEEN_IDS; step++) {
    window = latch_sdl_window_of(windows->highest_id + UNSEEN_IDS - step);
  }
  return window;
}

static SDL_Point pixels_of(SDL_Window *window) {
  SDL_Point pixels;
#if SDL_VERSION_ATLEAST(2, 26, 0)
  if (LATCH_SDL_HAS(SDL_GetWindowSizeInPixels)) {
    SDL_GetWindowSizeInPixels(window, &pixels.x, &pixels.y);
    return pixels;
  }
#endif
  SDL_GL_GetDrawableSize(window, &pixels.x, &pixels.y);
  return pixels;
}

static bool is_same(SDL_Point first, SDL_Point second) {
  return first.x == second.x && first.y == second.y;
}

/* The window may have changed again since the event. Its density will not have. */
static SDL_Point in_pixels(SDL_Window *window, SDL_Point size, SDL_Point present) {
  SDL_Point pixels = pixels_of(window);
  return (SDL_Point){(int)((int64_t)pixels.x * size.x / present.x),
                     (int)((int64_t)pixels.y * size.y / present.y)};
}

/* Reports the size of the window that it reads, if that has changed. `size` is what an event says,
 * or zero for the present size. A window that is gone is reported as found, with no size. */
static void measure_window(latch_sdl_desktop *desktop, int64_t time_ns, SDL_Point size,
                           bool found) {
  latch_sdl_windows *windows = &desktop->windows;
  SDL_Window *window = latch_sdl_window_of(windows->read_id);
  SDL_Point pixels = {0, 0};
  if (window) {
    SDL_Point present;
    SDL_GetWindowSize(window, &present.x, &present.y);
    if (present.x < 1 || present.y < 1) return;
    if (size.x < 1 || size.y < 1) size = present;
    pixels = in_pixels(window, size, present);
  } else {
    size = pixels;
  }
  if (is_same(size, windows->size) && is_same(pixels, windows->size_in_pixels)) return;
  windows->size = size;
  windows->size_in_pixels = pixels;
  latch_sdl_submit(desktop->input, (latch_event){.time_ns = time_ns,
                                                 .kind = LATCH_EVENT_RESIZE,
                                                 .device = LATCH_WINDOW,
                                                 .found = found || !window,
                                                 .values = {size.x, size.y, pixels.x, pixels.y}});
}

enum { GRACE_NS = 250 * LATCH_NS_PER_MS };

/* A window has one renderer at a time, so this one leaves at once. */
static void paint_black(SDL_Window *window) {
  SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, 0);
  if (!renderer) return;
  SDL_SetRenderDrawColor(renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
  SDL_RenderClear(renderer);
  SDL_RenderPresent(renderer);
  SDL_DestroyRenderer(renderer);
}

/* Of a program that draws without SDL, the one sign is that its window gets focus unpainted. */
static bool is_drawn_by_program(const latch_sdl_windows *windows, SDL_Window *window) {
  return SDL_GetRenderer(window) || SDL_GL_GetCurrentContext() ||
         (!windows->painted.x && SDL_GetKeyboardFocus() == window);
}

/* Wayland shows a window, and gives it input, only as far as something has been drawn in it. So
 * each collection paints the input's own window black there, unless the program draws in it. */
static void keep_painted(latch_sdl_windows *windows, int64_t now_ns) {
  SDL_Point pixels = windows->size_in_pixels;
  if (windows->is_left_unpainted || is_same(pixels, windows->painted)) return;
  SDL_Window *window = windows->is_given ? NULL : latch_sdl_window_of(windows->own_id);
  windows->is_left_unpainted =
      !window || !latch_sdl_video_is("wayland") || is_drawn_by_program(windows, window);
  if (!windows->paint_ns) windows->paint_ns = now_ns + GRACE_NS;
  if (windows->is_left_unpainted || now_ns < windows->paint_ns) return;
  windows->painted = pixels;
  paint_black(window);
}

SDL_Window *latch_sdl_current_window(const latch_sdl_desktop *desktop) {
  SDL_Window *window = latch_sdl_window_of(desktop->windows.read_id);
  return window ? window : choose_window(&desktop->windows);
}

static void reread_layout(latch_sdl_desktop *desktop, int group, int64_t time_ns, bool found) {
  SDL_Window *window = latch_sdl_window_of(desktop->windows.read_id);
  latch_sdl_read_layout(&desktop->layout, desktop->input, window, group, time_ns, found);
}

static void set_focus(latch_sdl_desktop *desktop, int64_t time_ns, bool focused) {
  if (focused != desktop->is_unfocused) return;
  desktop->is_unfocused = !focused;
  if (!focused) {
    latch_sdl_unfocus_mouse(&desktop->mouse);
    SDL_zeroa(desktop->fingers.places);
  }
  latch_sdl_submit(desktop->input, (latch_event){.time_ns = time_ns,
                                                 .kind = LATCH_EVENT_FOCUS,
                                                 .device = LATCH_WINDOW,
                                                 .values = {focused}});
}

/* `window` may be NULL. */
static void start_reading(latch_sdl_desktop *desktop, SDL_Window *window, int64_t time_ns,
                          bool found) {
  latch_sdl_mouse *mouse = &desktop->mouse;
  desktop->windows.read_id = window ? SDL_GetWindowID(window) : 0;
  measure_window(desktop, time_ns, (SDL_Point){0, 0}, found);
  reread_layout(desktop, LATCH_PRESENT_GROUP, time_ns, found);
  if (SDL_WasInit(SDL_INIT_VIDEO)) latch_sdl_restore_switches(desktop->is_attached);
  if (window && mouse->mode != LATCH_MOUSE_FREE)
    latch_sdl_set_mouse_mode(mouse, window, mouse->mode);
}

void latch_sdl_survey_desktop(latch_sdl_desktop *desktop, int64_t time_ns, bool found) {
  const latch_sdl_windows *windows = &desktop->windows;
  SDL_Window *window = choose_window(windows);
  start_reading(desktop, window, time_ns, found);
  latch_sdl_find_mouse(&desktop->mouse, time_ns, hears_window(windows, SDL_GetMouseFocus()));
  bool has_focus = latch_sdl_is_headless() || hears_window(windows, SDL_GetKeyboardFocus());
  set_focus(desktop, time_ns, window ? has_focus : !windows->is_given);
}

/* Where the layout can change unannounced, it has done so while another window had focus. */
static void gain_focus(latch_sdl_desktop *desktop, const latch_report *report) {
  const latch_sdl_windows *windows = &desktop->windows;
  SDL_Window *window = latch_sdl_window_of(report->event.window.windowID);
  if (window && !latch_sdl_window_of(windows->own_id) &&
      window != latch_sdl_window_of(windows->read_id)) {
    start_reading(desktop, window, report->time_ns, false);
  } else {
    reread_layout(desktop, LATCH_PRESENT_GROUP, report->time_ns, false);
  }
  set_focus(desktop, report->time_ns, true);
  latch_sdl_place_text_again(&desktop->text);
}

/* SDL follows the close of the last window with SDL_QUIT: the two are one request. */
static void quit(latch_sdl_desktop *desktop, int64_t time_ns) {
  if (desktop->has_reported_quit) return;
  desktop->has_reported_quit = true;
  latch_sdl_submit(
      desktop->input,
      (latch_event){.time_ns = time_ns, .kind = LATCH_EVENT_QUIT, .device = LATCH_WINDOW});
}

static void deliver_window_event(latch_sdl_desktop *desktop, const latch_report *report) {
  const SDL_WindowEvent *event = &report->event.window;
  latch_sdl_windows *windows = &desktop->windows;
  int64_t time_ns = report->time_ns;
  desktop->has_heard_window = true;
  windows->highest_id = SDL_max(windows->highest_id, event->windowID);
  bool is_read = event->windowID == windows->read_id;
  SDL_Point size = {event->data1, event->data2};
  switch (event->event) {
  case SDL_WINDOWEVENT_FOCUS_GAINED: gain_focus(desktop, report); break;
  case SDL_WINDOWEVENT_FOCUS_LOST: set_focus(desktop, time_ns, false); break;
  case SDL_WINDOWEVENT_LEAVE: latch_sdl_leave_window(&desktop->mouse, time_ns); break;
  case SDL_WINDOWEVENT_SIZE_CHANGED:
    if (is_read) measure_window(desktop, time_ns, size, false);
    break;
  case SDL_WINDOWEVENT_DISPLAY_CHANGED:
    if (is_read) measure_window(desktop, time_ns, (SDL_Point){0, 0}, false);
    break;
  case SDL_WINDOWEVENT_CLOSE:
    if (windows->own_id && event->windowID == windows->own_id) quit(desktop, time_ns);
    break;
  default: break;
  }
}

/* Keys, text and the mouse have the window's id where a window's own events do. What latch makes up
 * has none, and belongs to the window that has the pointer or the focus. */
static bool is_for_another_window(const latch_sdl_desktop *desktop, const SDL_Event *event) {
  if (event->type == SDL_QUIT || event->type == SDL_KEYMAPCHANGED) return false;
  if (event->type == LATCH_SDL_RAW_CLICK) return !desktop->mouse.pointer.is_over_window;
  bool is_finger = latch_within((int)event->type, SDL_FINGERDOWN, SDL_FINGERMOTION);
  Uint32 id = is_finger ? event->tfinger.windowID : event->window.windowID;
  return id ? id != desktop->windows.own_id : desktop->is_unfocused;
}

void latch_sdl_deliver_to_desktop(latch_sdl_desktop *desktop, const latch_report *report) {
  latch_input *input = desktop->input;
  if (desktop->windows.is_given && is_for_another_window(desktop, &report->event)) return;
  switch (report->event.type) {
  case SDL_KEYDOWN:
  case SDL_KEYUP: latch_sdl_deliver_key(input, report, desktop->layout.has_altgr); break;
  case SDL_KEYMAPCHANGED:
    reread_layout(desktop, LATCH_PRESENT_GROUP, report->time_ns, false);
    break;
  case LATCH_SDL_GROUP:
    reread_layout(desktop, report->event.user.code, report->time_ns, false);
    break;
  case SDL_TEXTINPUT:
  case SDL_TEXTEDITING:
  case LATCH_SDL_PIECE: latch_sdl_deliver_text(input, report); break;
  case SDL_MOUSEMOTION:
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
  case SDL_MOUSEWHEEL:
  case LATCH_SDL_RAW_CLICK: latch_sdl_deliver_mouse(&desktop->mouse, report); break;
  case SDL_FINGERDOWN:
  case SDL_FINGERMOTION:
  case SDL_FINGERUP:
    latch_sdl_deliver_finger(&desktop->fingers, input, report, desktop->windows.size);
    break;
  case SDL_WINDOWEVENT: deliver_window_event(desktop, report); break;
  case SDL_QUIT: quit(desktop, report->time_ns); break;
  default: break;
  }
}

/* No event says that a window has been destroyed. */
void latch_sdl_check_desktop(latch_sdl_desktop *desktop, int64_t time_ns) {
  Uint32 id = desktop->windows.read_id;
  if (id ? !latch_sdl_window_of(id) : desktop->is_unfocused || desktop->has_heard_window) {
    latch_sdl_survey_desktop(desktop, time_ns, false);
  }
  keep_painted(&desktop->windows, time_ns);
  latch_sdl_check_mouse(&desktop->mouse, time_ns, !desktop->is_unfocused);
  latch_sdl_check_fingers(&desktop->fingers, desktop->input, time_ns);
  desktop->has_heard_window = desktop->has_reported_quit = false;
}

void latch_sdl_forget_desktop(latch_sdl_desktop *desktop) {
  desktop->text.is_on = false;
  desktop->windows.own_id = desktop->windows.read_id = 0;
}

void latch_sdl_lose_desktop(latch_sdl_desktop *desktop, int64_t time_ns) {
  set_focus(desktop, time_ns, false);
  latch_sdl_leave_window(&desktop->mouse, time_ns);
  measure_window(desktop, time_ns, (SDL_Point){0, 0}, false);
  desktop->has_reported_quit = false;
}

void latch_sdl_close_desktop(latch_sdl_desktop *desktop) {
  if (desktop->mouse.mode != LATCH_MOUSE_FREE) {
    latch_sdl_set_mouse_mode(&desktop->mouse, latch_sdl_current_window(desktop), LATCH_MOUSE_FREE);
  }
  SDL_Window *window = latch_sdl_window_of(desktop->windows.own_id);
  if (window && !desktop->windows.is_given) SDL_DestroyWindow(window);
}
