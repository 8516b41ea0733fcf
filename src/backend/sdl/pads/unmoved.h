/* What SDL changes in a pad without an event.
 *
 * SDL keeps the first value of an axis to itself, and so too a second one if the first was at an
 * end and the second is near the middle. At the first real move it sends the value that it kept,
 * and then the new one. So until an axis has had an event, latch follows SDL's state of it. The
 * same goes for a button that is mapped from an axis. */
#ifndef LATCH_SDL_PADS_UNMOVED_H
#define LATCH_SDL_PADS_UNMOVED_H

#include "backend/sdl/pads/pad.h"

typedef struct {
  uint32_t axes, buttons;                 /* These have had no event. Each of SDL's has a bit. */
  Sint16 values[SDL_CONTROLLER_AXIS_MAX]; /* SDL had these at the last look. */
} latch_sdl_unmoved;

/* Reads what a new pad holds, and reports its axes. */
void latch_sdl_survey_pad(latch_sdl_unmoved *unmoved, latch_sdl_pad *pad);

/* Comes before the batch is delivered. It drops the events that only repeat a kept value, and
 * reports what has changed with none. With `found`, that is the pad's first state. */
void latch_sdl_follow_unmoved(latch_sdl_unmoved *unmoved, latch_sdl_pad *pad, latch_batch batch,
                              int64_t time_ns, bool found);

#endif
