/* The mouse and the touch screen. */
#include <math.h>

#include "backend/sdl/state.h"

static latch_event mouse_event(int kind, int64_t time_ns) {
  return (latch_event){.time_ns = time_ns, .kind = (uint8_t)kind, .device = LATCH_MOUSE};
}

static void point(latch_sdl *sdl, latch_event event, SDL_Point position) {
  sdl->pointer.over = true;
  sdl->pointer.position = position;
  event.values[0] = position.x;
  event.values[1] = position.y;
  latch_sdl_submit(sdl, event);
}

/* Reports where the pointer is, with no motion. A locked pointer stays where it was. */
static void place(latch_sdl *sdl, int64_t time_ns, SDL_Point position) {
  const latch_sdl_pointer *pointer = &sdl->pointer;
  bool same = position.x == pointer->position.x && position.y == pointer->position.y;
  if (pointer->over && (same || SDL_GetRelativeMouseMode())) return;
  latch_event event = mouse_event(LATCH_EVENT_POINT, time_ns);
  event.found = true;
  point(sdl, event, position);
}

void latch_sdl_find_pointer(latch_sdl *sdl, int64_t time_ns) {
  SDL_Point position;
  sdl->pointer.stuck = SDL_GetMouseState(&position.x, &position.y) & ~sdl->pointer.down;
  sdl->pointer.let_go = 0;
  if (SDL_GetMouseFocus()) place(sdl, time_ns, position);
}

void latch_sdl_leave_pointer(latch_sdl *sdl, int64_t time_ns) {
  if (sdl->pointer.over) latch_sdl_submit(sdl, mouse_event(LATCH_EVENT_LEAVE, time_ns));
  sdl->pointer.over = false;
}

static void move(latch_sdl *sdl, const latch_report *report) {
  SDL_Point position = {report->event.motion.x, report->event.motion.y};
  bool locked = SDL_GetRelativeMouseMode();
  latch_event event = mouse_event(locked ? LATCH_EVENT_MOTION : LATCH_EVENT_POINT, report->time_ns);
  double *motion = locked ? event.values : event.values + 2;
  motion[0] = report->motion_x;
  motion[1] = report->motion_y;
  if (locked) {
    place(sdl, report->time_ns, position);
    latch_sdl_submit(sdl, event);
  } else {
    point(sdl, event, position);
  }
}

/* A flood can fold more notches into a report than one event holds. */
static void turn_wheel(latch_sdl *sdl, const latch_report *report) {
  enum { MOST_SHARES = 10000 };
  double notches = fmax(fabs(report->motion_x), fabs(report->motion_y));
  if (!(notches <= LATCH_MAX_NOTCHES * MOST_SHARES)) return;
  int shares = (int)ceil(notches / LATCH_MAX_NOTCHES);
  for (int share = 0; share < shares; share++) {
    latch_event event = mouse_event(LATCH_EVENT_WHEEL, report->time_ns);
    event.values[0] = report->motion_x / shares;
    event.values[1] = 0 - report->motion_y / shares;
    latch_sdl_submit(sdl, event);
  }
}

static void set_button(latch_sdl *sdl, int64_t time_ns, int button, bool down) {
  static const uint16_t sources[] = {LATCH_MOUSE_LEFT, LATCH_MOUSE_MIDDLE, LATCH_MOUSE_RIGHT,
                                     LATCH_MOUSE_X1, LATCH_MOUSE_X2};
  latch_sdl_pointer *pointer = &sdl->pointer;
  Uint32 bit = (Uint32)SDL_BUTTON(button);
  pointer->stuck &= ~bit;
  pointer->let_go &= ~bit;
  pointer->down = down ? pointer->down | bit : pointer->down & ~bit;
  latch_event event = mouse_event(down ? LATCH_EVENT_PRESS : LATCH_EVENT_RELEASE, time_ns);
  event.source = sources[button - SDL_BUTTON_LEFT];
  latch_sdl_submit(sdl, event);
}

/* A button that is let go over another window stays down in SDL, which then swallows its next
 * press. That press is taken from the first of these to show it: the window system's own event,
 * the global state at a collection, or the release that follows. */
static void click(latch_sdl *sdl, const latch_report *report) {
  const SDL_MouseButtonEvent *event = &report->event.button;
  if (!latch_within(event->button, SDL_BUTTON_LEFT, SDL_BUTTON_X2)) return;
  Uint32 bit = (Uint32)SDL_BUTTON(event->button);
  if (event->type == LATCH_SDL_RAW_CLICK) {
    if (sdl->pointer.stuck & bit) set_button(sdl, report->time_ns, event->button, true);
    return;
  }
  bool down = event->type == SDL_MOUSEBUTTONDOWN;
  if (down || sdl->pointer.over) place(sdl, report->time_ns, (SDL_Point){event->x, event->y});
  if (!down && (sdl->pointer.let_go & bit)) set_button(sdl, report->time_ns, event->button, true);
  set_button(sdl, report->time_ns, event->button, down);
}

void latch_sdl_check_stuck_buttons(latch_sdl *sdl, int64_t time_ns) {
  latch_sdl_pointer *pointer = &sdl->pointer;
  Uint32 held = SDL_GetGlobalMouseState(NULL, NULL);
  pointer->let_go |= pointer->stuck & ~held;
  if (sdl->windows.unfocused || !pointer->over) return;
  for (int button = SDL_BUTTON_LEFT; button <= SDL_BUTTON_X2; button++) {
    if (pointer->let_go & held & (Uint32)SDL_BUTTON(button)) set_button(sdl, time_ns, button, true);
  }
}

void latch_sdl_blur_pointer(latch_sdl *sdl) {
  latch_sdl_pointer *pointer = &sdl->pointer;
  pointer->stuck |= pointer->down;
  pointer->down = 0;
  SDL_zeroa(pointer->fingers);
}

void latch_sdl_deliver_mouse(latch_sdl *sdl, const latch_report *report) {
  switch (report->event.type) {
  case SDL_MOUSEMOTION: move(sdl, report); break;
  case SDL_MOUSEWHEEL: turn_wheel(sdl, report); break;
  default: click(sdl, report);
  }
}

const char *latch_sdl_set_mouse_mode(latch_sdl *sdl, latch_mouse_mode mode) {
  SDL_Window *window = latch_sdl_window(sdl, NULL, NULL);
  if (!window && mode != LATCH_MOUSE_FREE) return "there is no window to keep the pointer in";
  if (sdl->subsystems && SDL_SetRelativeMouseMode(mode == LATCH_MOUSE_LOCKED) != 0) {
    return SDL_GetError();
  }
  if (window) SDL_SetWindowMouseGrab(window, mode == LATCH_MOUSE_CONFINED);
  sdl->pointer.mode = mode;
  return NULL;
}

/* The place of a finger that has landed, else a free one, else NULL. */
static latch_sdl_finger *place_for(latch_sdl_pointer *pointer, const SDL_TouchFingerEvent *touch) {
  latch_sdl_finger *free_place = NULL;
  for (int index = 0; index < LATCH_FINGER_SLOTS; index++) {
    latch_sdl_finger *finger = &pointer->fingers[index];
    if (!finger->id) {
      free_place = finger;
    } else if (finger->device == touch->touchId && finger->finger == touch->fingerId) {
      return finger;
    }
  }
  return free_place;
}

/* A trackpad reports fingers too, but they are not on the picture. */
static bool is_on_screen(const SDL_TouchFingerEvent *touch) {
  if (!latch_sdl_knows_touch_device(touch->touchId)) return true;
  SDL_TouchDeviceType type = SDL_GetTouchDeviceType(touch->touchId);
  return type != SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE && type != SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

/* SDL's finger ids can be addresses, too large for a Lua number, and are used again at once. */
void latch_sdl_deliver_finger(latch_sdl *sdl, const latch_report *report) {
  const SDL_TouchFingerEvent *touch = &report->event.tfinger;
  latch_sdl_pointer *pointer = &sdl->pointer;
  latch_sdl_finger *finger = place_for(pointer, touch);
  if (!finger) return;
  latch_event event = {.time_ns = report->time_ns, .kind = LATCH_EVENT_DRAG, .device = LATCH_TOUCH};
  if (!finger->id) {
    if (touch->type != SDL_FINGERDOWN || !is_on_screen(touch)) return;
    pointer->last_finger_id = pointer->last_finger_id % (int)LATCH_MAX_COORDINATE + 1;
    *finger = (latch_sdl_finger){touch->touchId, touch->fingerId, pointer->last_finger_id};
    event.kind = LATCH_EVENT_LAND;
  }
  event.values[2] = finger->id;
  if (touch->type == SDL_FINGERUP) {
    event.kind = LATCH_EVENT_LIFT;
    finger->id = 0;
  } else {
    event.values[0] = (double)touch->x * SDL_max(sdl->windows.size[0], 1);
    event.values[1] = (double)touch->y * SDL_max(sdl->windows.size[1], 1);
  }
  latch_sdl_submit(sdl, event);
}
