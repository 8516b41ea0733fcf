/* Which way is down, for a pad that moves. The gyro carries it along, and the accelerometer pulls
 * it right: quickly while the pad is calm, and slowly while it is shaken. */
#ifndef LATCH_CORE_DEVICE_GRAVITY_H
#define LATCH_CORE_DEVICE_GRAVITY_H

#include "core/base/space.h"

/* Starts zeroed. It is a part of what a pad remembers. */
typedef struct {
  latch_triple down;
  latch_triple smooth_pull;
  double shake; /* in g */
} latch_gravity;

/* Takes a sample, in degrees a second and in g. Gives the way down as that sample began, with
 * length 1. */
latch_triple latch_gravity_follow(latch_gravity *gravity, latch_triple speed, latch_triple pull,
                                  double seconds);

#endif
