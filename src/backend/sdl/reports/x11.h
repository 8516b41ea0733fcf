/* What X11 knows and SDL does not pass on. Built without X11's headers, it knows nothing. */
#ifndef LATCH_SDL_REPORTS_X11_H
#define LATCH_SDL_REPORTS_X11_H

#include "backend/sdl/reports/report.h"
#include "backend/sdl/reports/server_clock.h"

enum { LATCH_X11_KEY_BYTES = 32 };

/* Each raw event comes just before the SDL events that are made from it. */
typedef struct {
  int type; /* This is the last raw event's, or 0 once it explains nothing more. */
  SDL_threadID thread;
  int64_t time_ns;
  bool held;                               /* It repeats one of `found_keys`. */
  uint8_t found_keys[LATCH_X11_KEY_BYTES]; /* They were down as focus or the pointer arrived. */
  latch_server_clock clock;
} latch_x11;

/* Takes note of a raw event that arrives at `now_ns`, `quiet_ns` after the last collection.
 * Gives SDL's number of the mouse button that it presses, or 0. */
int latch_x11_note(latch_x11 *x11, const SDL_SysWMmsg *message, int64_t now_ns, int64_t quiet_ns);

/* Gives a report the time and origin of the raw event that it was made from, if there is one. */
void latch_x11_explain(latch_x11 *x11, latch_report *report);

static inline void latch_x11_end_pump(latch_x11 *x11) {
  x11->type = 0;
}

/* Fills in the accent of each dead key that has 0 in `characters`, which is by scancode. */
void latch_x11_add_dead_keys(SDL_Window *window, uint32_t *characters);

#endif
