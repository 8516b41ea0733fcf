#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library reads it, for clock_gettime */
#include "backend/sdl/reports/x11.h"

#if defined(SDL_VIDEO_DRIVER_X11) && defined(__has_include)
#if __has_include(<X11/XKBlib.h>) && __has_include(<X11/extensions/XInput2.h>)
#define LATCH_HAS_X11
#endif
#endif

#ifdef LATCH_HAS_X11
#include <SDL_syswm.h>
#include <X11/XKBlib.h>
#include <X11/extensions/XInput2.h>
#include <X11/keysym.h>
#include <time.h>

static void date(latch_x11 *x11, Time stamp_ms, int64_t quiet_ns) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  int64_t monotonic_ns = now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
  x11->time_ns -=
      latch_server_clock_age_ns(&x11->clock, (uint32_t)stamp_ms, monotonic_ns, quiet_ns);
}

static void note_key(latch_x11 *x11, const XKeyEvent *key) {
  uint8_t *byte = &x11->found_keys[key->keycode / 8 % LATCH_X11_KEY_BYTES];
  uint8_t bit = (uint8_t)(1 << key->keycode % 8);
  if (key->type == KeyRelease) *byte &= (uint8_t)~bit;
  x11->held = *byte & bit;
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

int latch_x11_note(latch_x11 *x11, const SDL_SysWMmsg *message, int64_t now_ns, int64_t quiet_ns) {
  if (!message || message->subsystem != SDL_SYSWM_X11) return 0;
  XEvent storage;
  const XEvent *event = as_core_event(&message->msg.x11.event, &storage);
  x11->type = event->type;
  x11->thread = SDL_ThreadID();
  x11->time_ns = now_ns;
  if (stamp_of(event) != CurrentTime) date(x11, stamp_of(event), quiet_ns);
  if (event->type == KeyPress || event->type == KeyRelease) note_key(x11, &event->xkey);
  if (event->type == KeymapNotify) {
    SDL_memcpy(x11->found_keys, event->xkeymap.key_vector, sizeof x11->found_keys);
  }
  return event->type == ButtonPress ? button_of(&event->xbutton) : 0;
}

static bool causes(int raw, Uint32 type) {
  switch (type) {
  case SDL_KEYDOWN: return raw == KeyPress;
  case SDL_KEYUP: return raw == KeyRelease;
  case LATCH_SDL_RAW_CLICK:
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
    x11->type = 0;
  } else if (type == SDL_KEYDOWN && (x11->type == FocusIn || x11->type == KeymapNotify)) {
    SDL_Keycode key = report->event.key.keysym.sym;
    if (key == SDLK_MODE || latch_within(key, SDLK_LCTRL, SDLK_RGUI)) {
      report->origin = LATCH_KEY_INFERRED;
    }
  }
}

/* The X keycodes of the keys on which layouts put dead keys. */
static const struct {
  SDL_Scancode scancode;
  KeyCode keycode;
} accent_keys[] = {
    {SDL_SCANCODE_MINUS, 20},         {SDL_SCANCODE_EQUALS, 21},    {SDL_SCANCODE_LEFTBRACKET, 34},
    {SDL_SCANCODE_RIGHTBRACKET, 35},  {SDL_SCANCODE_SEMICOLON, 47}, {SDL_SCANCODE_APOSTROPHE, 48},
    {SDL_SCANCODE_GRAVE, 49},         {SDL_SCANCODE_BACKSLASH, 51}, {SDL_SCANCODE_COMMA, 59},
    {SDL_SCANCODE_PERIOD, 60},        {SDL_SCANCODE_SLASH, 61},     {SDL_SCANCODE_Y, 29},
    {SDL_SCANCODE_NONUSBACKSLASH, 94}};

/* The spacing forms of the dead keysyms, from grave to ogonek. */
static uint32_t accent_of(KeySym symbol) {
  static const uint16_t accents[] = {'`',  0xB4,  '^',   '~',   0xAF, 0x2D8, 0x2D9,
                                     0xA8, 0x2DA, 0x2DD, 0x2C7, 0xB8, 0x2DB};
  return symbol >= XK_dead_grave && symbol <= XK_dead_ogonek ? accents[symbol - XK_dead_grave] : 0;
}

/* Xlib is borrowed from SDL, which has it loaded: linking it would make every player need it. */
static void add_accents(void *xlib, Display *display, uint32_t *characters) {
  union {
    void *address;
    Status (*state_of)(Display *, unsigned, XkbStatePtr);
    KeySym (*symbol_of)(Display *, unsigned, int, int);
  } get_state = {SDL_LoadFunction(xlib, "XkbGetState")},
    look_up = {SDL_LoadFunction(xlib, "XkbKeycodeToKeysym")};
  XkbStateRec state;
  if (!get_state.address || !look_up.address) return;
  if (get_state.state_of(display, XkbUseCoreKbd, &state) != Success) return;
  for (size_t index = 0; index < SDL_arraysize(accent_keys); index++) {
    uint32_t *character = &characters[accent_keys[index].scancode];
    if (*character) continue;
    *character = accent_of(look_up.symbol_of(display, accent_keys[index].keycode, state.group, 0));
  }
}

void latch_x11_add_dead_keys(SDL_Window *window, uint32_t *characters) {
  SDL_SysWMinfo info;
  SDL_VERSION(&info.version);
  if (!window || !SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) return;
  void *xlib = SDL_LoadObject("libX11.so.6");
  if (!xlib) return;
  add_accents(xlib, info.info.x11.display, characters);
  SDL_UnloadObject(xlib);
}

#else

int latch_x11_note(latch_x11 *x11, const SDL_SysWMmsg *message, int64_t now_ns, int64_t quiet_ns) {
  (void)x11, (void)message, (void)now_ns, (void)quiet_ns;
  return 0;
}

void latch_x11_explain(latch_x11 *x11, latch_report *report) {
  (void)x11, (void)report;
}

void latch_x11_add_dead_keys(SDL_Window *window, uint32_t *characters) {
  (void)window, (void)characters;
}

#endif
