#include "backend/sdl/desktop/desktop.h"

#include "backend/sdl/desktop/keys.h"

SDL_Window *latch_sdl_current_window(const latch_sdl_desktop *desktop) {
  SDL_Window *window = latch_sdl_window_of(desktop->windows.read_id);
  return window ? window : latch_sdl_choose_window(&desktop->windows);
}

static void reread_layout(latch_sdl_desktop *desktop, int group, int64_t time_ns, bool found) {
  SDL_Window *window = latch_sdl_window_of(desktop->windows.read_id);
  latch_sdl_read_layout(&desktop->layout, desktop->input, window, group, time_ns, found);
}

static void measure_window(latch_sdl_desktop *desktop, int64_t time_ns, bool found) {
  latch_sdl_measure_window(&desktop->windows, desktop->input, time_ns, (SDL_Point){0, 0}, found);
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
  measure_window(desktop, time_ns, found);
  reread_layout(desktop, LATCH_PRESENT_GROUP, time_ns, found);
  if (SDL_WasInit(SDL_INIT_VIDEO)) latch_sdl_restore_switches(desktop->is_attached);
  if (window && mouse->mode != LATCH_MOUSE_FREE)
    latch_sdl_set_mouse_mode(mouse, window, mouse->mode);
}

void latch_sdl_survey_desktop(latch_sdl_desktop *desktop, int64_t time_ns, bool found) {
  const latch_sdl_windows *windows = &desktop->windows;
  SDL_Window *window = latch_sdl_choose_window(windows);
  start_reading(desktop, window, time_ns, found);
  latch_sdl_find_mouse(&desktop->mouse, time_ns,
                       latch_sdl_hears_window(windows, SDL_GetMouseFocus()));
  bool has_focus =
      latch_sdl_is_headless() || latch_sdl_hears_window(windows, SDL_GetKeyboardFocus());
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
    if (is_read) latch_sdl_measure_window(windows, desktop->input, time_ns, size, false);
    break;
  case SDL_WINDOWEVENT_DISPLAY_CHANGED:
    if (is_read) measure_window(desktop, time_ns, false);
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
  latch_sdl_keep_painted(&desktop->windows, time_ns);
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
  measure_window(desktop, time_ns, false);
  desktop->has_reported_quit = false;
}

void latch_sdl_close_desktop(latch_sdl_desktop *desktop) {
  if (desktop->mouse.mode != LATCH_MOUSE_FREE) {
    latch_sdl_set_mouse_mode(&desktop->mouse, latch_sdl_current_window(desktop), LATCH_MOUSE_FREE);
  }
  SDL_Window *window = latch_sdl_window_of(desktop->windows.own_id);
  if (window && !desktop->windows.is_given) SDL_DestroyWindow(window);
}
