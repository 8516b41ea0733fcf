/* The touch screen. */
#ifndef LATCH_SDL_DESKTOP_FINGERS_H
#define LATCH_SDL_DESKTOP_FINGERS_H

#include "backend/sdl/reports/report.h"

typedef struct {
  SDL_TouchID device;
  SDL_FingerID finger;
  int id; /* The core knows it by this, which is 0 for a free place. */
} latch_sdl_finger;

typedef struct {
  latch_sdl_finger places[LATCH_FINGER_SLOTS];
  int last_id;
} latch_sdl_fingers;

/* `size` is the window's, in window units. */
void latch_sdl_deliver_finger(latch_sdl_fingers *fingers, latch_input *input,
                              const latch_report *report, SDL_Point size);

/* sdl2-compat has no event for a finger that the system takes away, as for a gesture of its own.
 * This cancels such fingers, as the next landing with the same id also does. */
void latch_sdl_check_fingers(latch_sdl_fingers *fingers, latch_input *input, int64_t time_ns);

#endif
