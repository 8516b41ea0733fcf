/* From one sample of a gyro to the degrees that an action aims by. */
#ifndef LATCH_CORE_DEVICE_AIM_H
#define LATCH_CORE_DEVICE_AIM_H

#include "core/base/space.h"
#include "core/device/smoothing.h"

typedef struct {
  latch_triple speed;   /* in degrees a second, counter-clockwise, without the bias */
  latch_triple gravity; /* of length 1; a pad that lies flat has 0, -1, 0 */
  double seconds;
} latch_turn;

typedef enum { LATCH_PLAYER_SPACE, LATCH_LOCAL_SPACE, LATCH_WORLD_SPACE } latch_space;

typedef struct {
  latch_space space;
  double tighten, smooth; /* the speeds, in degrees a second, below which each acts */
} latch_aim_options;

/* Gives x to the right and y down. `smoother` may be NULL if `smooth` is 0. */
latch_vector latch_aim(const latch_turn *turn, const latch_aim_options *options,
                       latch_smoother *smoother);

#endif
