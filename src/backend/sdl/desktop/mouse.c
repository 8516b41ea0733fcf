#include "backend/sdl/desktop/mouse.h"

#include <math.h>

static latch_event event_of_mouse(int kind, int64_t time_ns) {
  return (latch_event){.time_ns = time_ns, .kind = (uint8_t)kind, .device = LATCH_MOUSE};
}

static void submit_pointer(latch_sdl_mouse *mouse, latch_event event, bool is_locked) {
  if (latch_pointer_follow(&mouse->pointer, &event, is_locked))
    latch_sdl_submit(mouse->input, event);
}

/* Reports where the pointer is, with no motion. */
static void place(latch_sdl_mouse *mouse, int64_t time_ns, SDL_Point position, bool is_locked) {
  latch_event event = event_of_mouse(LATCH_EVENT_POINT, time_ns);
  event.found = true;
  event.values[0] = position.x;
  event.values[1] = position.y;
  submit_pointer(mouse, event, is_locked);
}

void latch_sdl_find_mouse(latch_sdl_mouse *mouse, int64_t time_ns, bool is_over_window) {
  SDL_Point position;
  mouse->stuck = SDL_GetMouseState(&position.x, &position.y) & ~mouse->down;
  mouse->let_go = 0;
  if (is_over_window) place(mouse, time_ns, position, SDL_GetRelativeMouseMode());
}

void latch_sdl_leave_window(latch_sdl_mouse *mouse, int64_t time_ns) {
  submit_pointer(mouse, event_of_mouse(LATCH_EVENT_LEAVE, time_ns), false);
}

static void submit_motion(latch_sdl_mouse *mouse, const latch_report *report) {
  const SDL_MouseMotionEvent *motion = &report->event.motion;
  if (mouse->is_returning && !report->is_locked) return;
  latch_event event = {.time_ns = report->time_ns,
                       .kind = LATCH_EVENT_POINT,
                       .device = LATCH_MOUSE,
                       .values = {motion->x, motion->y, report->motion_x, report->motion_y}};
  submit_pointer(mouse, event, report->is_locked);
}

/* A flood can fold more notches into a report than one event holds. */
static void turn_wheel(latch_sdl_mouse *mouse, const latch_report *report) {
  enum { MOST_SHARES = 10000 };
  double notches = fmax(fabs(report->motion_x), fabs(report->motion_y));
  if (!(notches <= LATCH_MAX_NOTCHES * MOST_SHARES)) return;
  int shares = (int)ceil(notches / LATCH_MAX_NOTCHES);
  for (int share = 0; share < shares; share++) {
    latch_event event = event_of_mouse(LATCH_EVENT_WHEEL, report->time_ns);
    event.values[0] = report->motion_x / shares;
    event.values[1] = 0 - report->motion_y / shares;
    latch_sdl_submit(mouse->input, event);
  }
}

static int source_of(int button) {
  static const uint16_t named[] = {LATCH_MOUSE_LEFT, LATCH_MOUSE_MIDDLE, LATCH_MOUSE_RIGHT,
                                   LATCH_MOUSE_X1, LATCH_MOUSE_X2};
  if (button <= SDL_BUTTON_X2) return named[button - SDL_BUTTON_LEFT];
  return LATCH_MOUSE_BUTTON6 + button - (SDL_BUTTON_X2 + 1);
}

static void submit_mouse_button(latch_sdl_mouse *mouse, int64_t time_ns, int button, bool down) {
  Uint32 bit = (Uint32)SDL_BUTTON(button);
  mouse->stuck &= ~bit;
  mouse->let_go &= ~bit;
  mouse->down = down ? mouse->down | bit : mouse->down & ~bit;
  latch_event event = event_of_mouse(down ? LATCH_EVENT_PRESS : LATCH_EVENT_RELEASE, time_ns);
  event.source = (uint16_t)source_of(button);
  latch_sdl_submit(mouse->input, event);
}

/* A button that is let go over another window stays down in SDL, which then swallows its next
 * press. That press is taken from the first of these to show it: the window system's own event,
 * the global state at a collection, or the release that follows. */
static void click(latch_sdl_mouse *mouse, const latch_report *report) {
  const SDL_MouseButtonEvent *event = &report->event.button;
  if (!latch_within(event->button, SDL_BUTTON_LEFT, LATCH_SDL_LAST_BUTTON)) return;
  Uint32 bit = (Uint32)SDL_BUTTON(event->button);
  if (event->type == LATCH_SDL_RAW_CLICK) {
    if (mouse->stuck & bit) submit_mouse_button(mouse, report->time_ns, event->button, true);
    return;
  }
  bool down = event->type == SDL_MOUSEBUTTONDOWN;
  if (down || mouse->pointer.is_over_window)
    place(mouse, report->time_ns, (SDL_Point){event->x, event->y}, report->is_locked);
  if (!down && (mouse->let_go & bit))
    submit_mouse_button(mouse, report->time_ns, event->button, true);
  submit_mouse_button(mouse, report->time_ns, event->button, down);
}

/* The global state has only the first five buttons. */
void latch_sdl_check_mouse(latch_sdl_mouse *mouse, int64_t time_ns, bool has_focus) {
  mouse->is_returning = false;
  if (!mouse->stuck) return;
  Uint32 held = SDL_GetGlobalMouseState(NULL, NULL);
  mouse->let_go |= mouse->stuck & ~held & (SDL_BUTTON(SDL_BUTTON_X2 + 1) - 1);
  if (!has_focus || !mouse->pointer.is_over_window) return;
  for (int button = SDL_BUTTON_LEFT; button <= SDL_BUTTON_X2; button++) {
    if (mouse->let_go & held & (Uint32)SDL_BUTTON(button))
      submit_mouse_button(mouse, time_ns, button, true);
  }
}

void latch_sdl_unfocus_mouse(latch_sdl_mouse *mouse) {
  mouse->stuck |= mouse->down;
  mouse->down = 0;
}

void latch_sdl_deliver_mouse(latch_sdl_mouse *mouse, const latch_report *report) {
  switch (report->event.type) {
  case SDL_MOUSEMOTION: submit_motion(mouse, report); break;
  case SDL_MOUSEWHEEL: turn_wheel(mouse, report); break;
  default: click(mouse, report);
  }
}

/* SDL adds a locked pointer's motion to its position, and puts the cursor there as it frees it. The
 * first warp corrects that position. An SDL that locks by warping ignores it, and needs the second.
 */
const char *latch_sdl_set_mouse_mode(latch_sdl_mouse *mouse, SDL_Window *window,
                                     latch_mouse_mode mode) {
  bool frees = window && mode != LATCH_MOUSE_LOCKED && SDL_GetRelativeMouseMode() &&
               mouse->pointer.has_position;
  SDL_Point home = {(int)mouse->pointer.position.x, (int)mouse->pointer.position.y};
  if (frees) SDL_WarpMouseInWindow(window, home.x, home.y);
  if (SDL_SetRelativeMouseMode(mode == LATCH_MOUSE_LOCKED) != 0) return SDL_GetError();
  if (frees) SDL_WarpMouseInWindow(window, home.x, home.y);
  mouse->is_returning |= frees;
  if (window) SDL_SetWindowMouseGrab(window, mode == LATCH_MOUSE_CONFINED);
  mouse->mode = mode;
  return NULL;
}
