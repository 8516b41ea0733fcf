#include "core/device/smoothing.h"

#include <string.h>

latch_vector latch_smoother_put(latch_smoother *smoother, latch_vector motion, double speed,
                                double threshold, double window_seconds) {
  double passing = latch_stretch(speed, threshold / 2, threshold);
  if (passing == 1 || latch_is_zero(motion)) return motion;
  if (smoother->parcels[0].seconds <= window_seconds * (LATCH_PARCELS - 2) / (LATCH_PARCELS - 1)) {
    memmove(&smoother->parcels[1], &smoother->parcels[0],
            sizeof smoother->parcels - sizeof smoother->parcels[0]);
    smoother->parcels[0].motion = LATCH_ZERO;
    smoother->parcels[0].seconds = window_seconds;
  }
  smoother->parcels[0].motion =
      latch_sum(smoother->parcels[0].motion, latch_scaled(motion, 1 - passing));
  return latch_scaled(motion, passing);
}

latch_vector latch_smoother_take(latch_smoother *smoother, double seconds, double window_seconds) {
  const double margin_seconds = 1e-9;
  latch_vector taken = LATCH_ZERO;
  for (int index = 0; index < LATCH_PARCELS && smoother->parcels[index].seconds > 0; index++) {
    double left = smoother->parcels[index].seconds;
    if (left > window_seconds) left = window_seconds;
    double share = left > seconds + margin_seconds ? seconds / left : 1;
    taken = latch_sum(taken, latch_scaled(smoother->parcels[index].motion, share));
    smoother->parcels[index].motion = latch_scaled(smoother->parcels[index].motion, 1 - share);
    smoother->parcels[index].seconds = share < 1 ? left - seconds : 0;
  }
  return taken;
}
