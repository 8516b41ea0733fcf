/* What X11's raw events tell and SDL does not pass on. */
#ifndef LATCH_SDL_REPORTS_X11_H
#define LATCH_SDL_REPORTS_X11_H

#include "backend/sdl/reports/report.h"

/* Built without X11's headers, latch knows nothing of it. */
#if defined(SDL_VIDEO_DRIVER_X11) && defined(__has_include)
#if __has_include(<X11/XKBlib.h>) && __has_include(<X11/extensions/XInput2.h>)
#define LATCH_HAS_X11
#endif
#endif

/* A set of X keycodes has a bit for each. */
typedef struct {
  uint8_t bytes[32];
} latch_x11_keys;

/* The server stamps events with 32-bit milliseconds, on a clock that may be another machine's,
 * drift, wrap or jump. */
typedef struct {
  bool sampled;
  int64_t least_lag_ns; /* The least that our clock has been behind a stamp is their offset. */
  int64_t sampled_ns;
} latch_server_clock;

/* Each raw event comes just before the SDL events that are made from it. */
typedef struct {
  int type; /* This is the last raw event's, or 0 once it explains nothing more. */
  unsigned keycode;
  SDL_threadID thread;
  int64_t time_ns;
  bool held;                 /* It repeats one of `found_keys`. */
  latch_x11_keys found_keys; /* They were down at the start, or as focus or the pointer came. */
  int group_from_1;          /* This is the keyboard's layout as last told, or 0. */
  latch_server_clock clock;
} latch_x11;

/* Takes note of a raw event, `quiet_ns` after the last collection, and sets its true time. */
void latch_x11_note(latch_x11 *x11, latch_report *raw, int64_t quiet_ns,
                    latch_missing_events *missing);

/* Gives a report the time and origin of the raw event that it was made from, if there is one. */
void latch_x11_explain(latch_x11 *x11, latch_report *report);

#endif
