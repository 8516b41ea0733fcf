#include "backend/sdl/reports/x11.h"

#ifdef LATCH_HAS_X11
#include <SDL_syswm.h>
#include <X11/XKBlib.h>
#include <X11/extensions/XInput2.h>

enum { ESCAPE_KEYCODE = 9 };

enum {
  DRIFT_DIVISOR = 10000,                  /* Two clocks part by at most one in this many. */
  SAME_CLOCK_NS = 2000 * LATCH_NS_PER_MS, /* A local server stamps with our own clock. */
  JUMP_NS = 1000 * LATCH_NS_PER_MS
};

/* Stamps wrap, so the difference is taken the short way round. */
static int64_t lag_ns_of(uint32_t stamp_ms, int64_t monotonic_ns) {
  int64_t lag_ms = (uint32_t)(monotonic_ns / LATCH_NS_PER_MS) - stamp_ms;
  if (lag_ms > INT32_MAX) lag_ms -= INT64_C(1) << 32;
  return lag_ms * LATCH_NS_PER_MS + monotonic_ns % LATCH_NS_PER_MS;
}

/* The age, never negative, of an event that arrives now. `quiet_ns` is how long events have not
 * been collected. */
static int64_t age_ns_of(latch_server_clock *clock, uint32_t stamp_ms, int64_t quiet_ns) {
  int64_t monotonic_ns = latch_real_time_ns();
  int64_t lag_ns = lag_ns_of(stamp_ms, monotonic_ns);
  int64_t least_ns = clock->least_lag_ns;
  bool same_clock = least_ns >= 0 && least_ns < SAME_CLOCK_NS;
  if (!same_clock) least_ns += (monotonic_ns - clock->sampled_ns) / DRIFT_DIVISOR;
  if (!clock->sampled || lag_ns < least_ns || lag_ns - least_ns > quiet_ns + JUMP_NS) {
    least_ns = lag_ns;
    same_clock = least_ns >= 0 && least_ns < SAME_CLOCK_NS;
  }
  *clock = (latch_server_clock){true, least_ns, monotonic_ns};
  /* A stamp is rounded down, so the middle of its millisecond is the best guess. */
  return latch_later(lag_ns - (same_clock ? 0 : least_ns) - LATCH_NS_PER_MS / 2, 0);
}

static void note_key(latch_x11 *x11, const XKeyEvent *key) {
  uint8_t *byte = &x11->found_keys.bytes[key->keycode / 8 % sizeof x11->found_keys];
  uint8_t bit = (uint8_t)(1 << key->keycode % 8);
  if (key->type == KeyRelease) *byte &= (uint8_t)~bit;
  x11->held = *byte & bit;
  x11->keycode = key->keycode;
}

/* X11's buttons 4 to 7 are the wheel. */
static int button_of(const XButtonEvent *click) {
  enum { FIRST_SIDE_BUTTON = 8 };
  int button = (int)click->button;
  if (button <= Button3) return button;
  return button >= FIRST_SIDE_BUTTON ? button - FIRST_SIDE_BUTTON + SDL_BUTTON_X1 : 0;
}

/* The time of an event that a client sent is whatever that client chose. */
static Time stamp_of(const XEvent *event) {
  if (event->xany.send_event) return CurrentTime;
  switch (event->type) {
  case KeyPress:
  case KeyRelease: return event->xkey.time;
  case ButtonPress:
  case ButtonRelease: return event->xbutton.time;
  case MotionNotify: return event->xmotion.time;
  case EnterNotify:
  case LeaveNotify: return event->xcrossing.time;
  case PropertyNotify: return event->xproperty.time;
  default: return CurrentTime;
  }
}

/* Under sdl2-compat the pointer comes through XInput2, whose types have the core's numbers. */
static const XEvent *as_core_event(const XEvent *event, XEvent *storage) {
  const XGenericEventCookie *cookie = &event->xcookie;
  if (event->type != GenericEvent || !cookie->data) return event;
  if (!latch_within(cookie->evtype, XI_ButtonPress, XI_Motion)) return event;
  const XIDeviceEvent *device = cookie->data;
  if (cookie->evtype == XI_Motion) {
    storage->xmotion = (XMotionEvent){.type = MotionNotify, .time = device->time};
  } else {
    storage->xbutton = (XButtonEvent){
        .type = cookie->evtype, .time = device->time, .button = (unsigned)device->detail};
  }
  return storage;
}

/* Gives -1 for an event that does not tell. */
static int group_of(const XEvent *event) {
  if (event->xany.send_event) return -1;
  switch (event->type) {
  case KeyPress:
  case KeyRelease: return XkbGroupForCoreState(event->xkey.state);
  case ButtonPress: return XkbGroupForCoreState(event->xbutton.state);
  case MotionNotify: return XkbGroupForCoreState(event->xmotion.state);
  default: return -1;
  }
}

/* SDL2 does not notice a switch between the layouts of one keymap, which XKB calls groups. After a
 * gain of focus or a new keymap, the layout is read afresh and the next group is news. */
static void note_group(latch_x11 *x11, const XEvent *event, latch_missing_events *missing) {
  if (event->type == FocusIn || event->type == MappingNotify) x11->group_from_1 = 0;
  int group = group_of(event);
  if (group < 0 || group + 1 == x11->group_from_1) return;
  x11->group_from_1 = group + 1;
  missing->events[missing->count++] = (SDL_Event){.user = {.type = LATCH_SDL_GROUP, .code = group}};
}

static void note_click(const XButtonEvent *click, latch_missing_events *missing) {
  int button = button_of(click);
  if (!latch_within(button, SDL_BUTTON_LEFT, LATCH_SDL_LAST_BUTTON)) return;
  missing->events[missing->count++] =
      (SDL_Event){.button = {.type = LATCH_SDL_RAW_CLICK, .button = (Uint8)button}};
}

void latch_x11_note(latch_x11 *x11, latch_report *raw, int64_t quiet_ns,
                    latch_missing_events *missing) {
  const SDL_SysWMmsg *message = raw->event.syswm.msg;
  if (!message || message->subsystem != SDL_SYSWM_X11) return;
  XEvent storage;
  const XEvent *event = as_core_event(&message->msg.x11.event, &storage);
  x11->type = event->type;
  x11->thread = SDL_ThreadID();
  x11->time_ns = raw->time_ns;
  if (stamp_of(event) != CurrentTime)
    x11->time_ns -= age_ns_of(&x11->clock, (uint32_t)stamp_of(event), quiet_ns);
  raw->time_ns = x11->time_ns;
  note_group(x11, &message->msg.x11.event, missing);
  if (event->type == KeyPress || event->type == KeyRelease) note_key(x11, &event->xkey);
  if (event->type == ButtonPress) note_click(&event->xbutton, missing);
  if (event->type == KeymapNotify) {
    memcpy(&x11->found_keys, event->xkeymap.key_vector, sizeof x11->found_keys);
  }
}

static bool causes(int raw, Uint32 type) {
  switch (type) {
  case SDL_KEYDOWN: return raw == KeyPress;
  case SDL_KEYUP: return raw == KeyRelease;
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEWHEEL: return raw == ButtonPress;
  case SDL_MOUSEBUTTONUP: return raw == ButtonRelease;
  case SDL_MOUSEMOTION: return raw == MotionNotify || raw == EnterNotify || raw == LeaveNotify;
  default: return false;
  }
}

/* A key that an input method takes, as it does a dead key, comes with no raw event: so each raw
 * event explains one key at most. SDL infers only modifiers. */
void latch_x11_explain(latch_x11 *x11, latch_report *report) {
  if (!x11->type || x11->thread != SDL_ThreadID()) return;
  Uint32 type = report->event.type;
  if (causes(x11->type, type)) {
    report->time_ns = x11->time_ns;
    if (type != SDL_KEYDOWN && type != SDL_KEYUP) return;
    report->origin = x11->held ? LATCH_KEY_HELD : LATCH_KEY_CONFIRMED;
    report->is_on_escape_key = x11->keycode == ESCAPE_KEYCODE;
    x11->type = 0;
  } else if (type == SDL_KEYDOWN && (x11->type == FocusIn || x11->type == KeymapNotify)) {
    SDL_Keycode key = report->event.key.keysym.sym;
    if (key == SDLK_MODE || latch_within(key, SDLK_LCTRL, SDLK_RGUI)) {
      report->origin = LATCH_KEY_INFERRED;
    }
  }
}

#else

void latch_x11_note(latch_x11 *x11, latch_report *raw, int64_t quiet_ns,
                    latch_missing_events *missing) {
  (void)x11, (void)raw, (void)quiet_ns, (void)missing;
}

void latch_x11_explain(latch_x11 *x11, latch_report *report) {
  (void)x11, (void)report;
}

#endif
