/* A report is one of SDL's events, with what only the moment of its arrival could tell. */
#ifndef LATCH_SDL_REPORTS_REPORT_H
#define LATCH_SDL_REPORTS_REPORT_H

#include "backend/sdl/base.h"
#include "backend/sdl_keys.h"

/* Event types of our own. They cannot clash: a host's user events never enter the inbox. */
enum {
  LATCH_SDL_DROPPED = SDL_USEREVENT, /* It was made up by SDL, or is merged into another. */
  LATCH_SDL_PIECE,                   /* `text` is a part of the next SDL_TEXTEDITING. */
  LATCH_SDL_GROUP,    /* X11's keyboard has switched to the layout `user.code`, from 0. */
  LATCH_SDL_RAW_CLICK /* The window system saw `button` go down. */
};

/* This is SDL_JOYBATTERYUPDATED, which the headers have from 2.24 on. */
enum { LATCH_SDL_BATTERY = 0x607 };

/* SDL numbers mouse buttons from 1. */
enum { LATCH_SDL_LAST_BUTTON = LATCH_MOUSE_BUTTON16 - LATCH_MOUSE_LEFT + 1 };

typedef struct {
  SDL_Event event;
  int64_t time_ns;
  uint64_t pump;             /* Reports from one pump of SDL's loop share this number. */
  uint64_t folded_presses;   /* A flood folded this many earlier presses into it. */
  double motion_x, motion_y; /* The mouse's is in window units, and the wheel's in SDL's sense. */
  latch_key_origin origin;
  bool is_on_escape_key;   /* X11 says that the key is in the place of Escape. */
  bool is_altgr;           /* Windows has sent a left Ctrl ahead of this right Alt. */
  bool is_locked;          /* The pointer was locked. */
  bool is_in_first_report; /* It is from the first report that a pad or joystick sent. */
  bool follows_focus;      /* Focus was gained earlier in its pump. */
} latch_report;

typedef struct {
  latch_report *reports;
  int count, capacity;
} latch_batch;

/* The events that SDL does not make of a raw one, and that latch makes in its stead. */
typedef struct {
  SDL_Event events[SDL_SCANCODE_RGUI - SDL_SCANCODE_LCTRL + 1];
  int count;
} latch_missing_events;

/* Unlike a pushed event, a key-down of SDL's own is in its keyboard state by now. */
static inline bool latch_is_from_keyboard(const SDL_KeyboardEvent *key) {
  return latch_within((int)key->keysym.scancode, 1, SDL_NUM_SCANCODES - 1) &&
         SDL_GetKeyboardState(NULL)[key->keysym.scancode];
}

/* The event of a modifier key that goes down or up. */
static inline SDL_Event latch_modifier_event(SDL_Scancode scancode, bool down) {
  return (SDL_Event){
      .key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
              .keysym = {.scancode = scancode, .sym = SDL_GetKeyFromScancode(scancode)}}};
}

/* A set of modifier keys has a bit for each, in the order of their scancodes. SDL has these down.
 */
uint8_t latch_known_modifiers(void);

/* On Windows and macOS, SDL does not look for modifiers that are held as focus arrives, and so
 * drops their release too. This makes both events. `found` has those that it has pressed, `down` is
 * what the system says, and it presses none of `left_alone`. */
void latch_find_modifiers(uint8_t *found, uint8_t down, uint8_t left_alone,
                          latch_missing_events *missing);

/* Whether it is of a joystick's axis, hat or button. */
static inline bool latch_is_joystick_control(const SDL_Event *event) {
  return latch_within((int)event->type, SDL_JOYAXISMOTION, SDL_JOYBUTTONUP) &&
         event->type != SDL_JOYBALLMOTION;
}

static inline bool latch_is_removal(const SDL_Event *event) {
  return event->type == SDL_CONTROLLERDEVICEREMOVED || event->type == SDL_JOYDEVICEREMOVED;
}

bool latch_report_is_press(const latch_report *report);

/* Makes the event of a key, button or finger go down or up. */
void latch_report_set_down(latch_report *report, bool down);

#endif
