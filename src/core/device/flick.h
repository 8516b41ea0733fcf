/* A flick stick. Pushing the stick to its rim turns by its angle from forward, and going round the
 * rim turns further by the same angle. */
#ifndef LATCH_CORE_DEVICE_FLICK_H
#define LATCH_CORE_DEVICE_FLICK_H

#include "core/base/clock.h"
#include "core/device/smoothing.h"

/* Starts zeroed. It is a part of what a pad remembers. */
typedef struct {
  double is_held;
  double degrees, given_degrees; /* of the flick under way, in all and so far */
  double start_ns;
  double due_ns; /* 0 while nothing is under way */
  latch_smoother smoother;
} latch_flick;

/* Follows the stick without turning, and says whether it is now held at the rim. */
static inline bool latch_flick_watch(latch_flick *flick, latch_vector stick) {
  double rim = flick->is_held != 0 ? 0.81 : 0.9;
  flick->is_held = stick.x * stick.x + stick.y * stick.y >= rim * rim;
  return flick->is_held != 0;
}

/* These two give the degrees to turn by at once, clockwise. The second is called when it is due. */
double latch_flick_move(latch_flick *flick, latch_vector from, latch_vector to, int64_t now_ns);
double latch_flick_go_on(latch_flick *flick, int64_t now_ns);

static inline int64_t latch_flick_due_ns(const latch_flick *flick) {
  return flick->due_ns > 0 ? (int64_t)flick->due_ns : LATCH_NEVER;
}

#endif
