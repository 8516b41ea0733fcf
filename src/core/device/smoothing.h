/* Smoothing that loses no motion: what is put in comes out evenly over a window of time. */
#ifndef LATCH_CORE_DEVICE_SMOOTHING_H
#define LATCH_CORE_DEVICE_SMOOTHING_H

#include "core/base/vector.h"

/* Motion that came within an eighth of the window shares a parcel, so the cost is the same at any
 * rate of samples. */
enum { LATCH_PARCELS = 9 };

typedef struct {
  struct {
    latch_vector motion;
    double seconds;         /* that it has left to come out in */
  } parcels[LATCH_PARCELS]; /* newest first */
} latch_smoother;

/* Gives the part of `motion` that passes at once, and keeps the rest. All of it passes at a `speed`
 * of `threshold` or more, and none at half of that or less. */
latch_vector latch_smoother_put(latch_smoother *smoother, latch_vector motion, double speed,
                                double threshold, double window_seconds);

/* Gives what comes out in some seconds. */
latch_vector latch_smoother_take(latch_smoother *smoother, double seconds, double window_seconds);

static inline bool latch_smoother_is_empty(const latch_smoother *smoother) {
  return smoother->parcels[0].seconds <= 0;
}

#endif
