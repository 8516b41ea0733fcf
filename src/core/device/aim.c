#include "core/device/aim.h"

#define SMOOTHING_SECONDS 0.125

/* Lets a turn count in full while its axis is within 45 degrees of upright. */
#define PLAYER_YAW_LENIENCE 1.41

/* The player turns the pad about whichever of its axes feels upright, so both y and z count. */
static double player_yaw(const latch_turn *turn) {
  latch_triple speed = turn->speed;
  double upright = -(turn->gravity.y * speed.y + turn->gravity.z * speed.z);
  double lenient = fabs(upright) * PLAYER_YAW_LENIENCE;
  double whole = sqrt(speed.y * speed.y + speed.z * speed.z);
  return copysign(lenient < whole ? lenient : whole, upright);
}

/* Pitch is about the pad's x, made level. That has no direction once the pad is on its side. */
static double world_pitch(const latch_turn *turn) {
  latch_triple gravity = turn->gravity;
  latch_triple level = latch_along((latch_triple){1, 0, 0}, gravity, -gravity.x);
  double length = latch_magnitude(level);
  if (length == 0) return 0;
  return latch_dot(turn->speed, level) / length *
         latch_stretch(fmax(fabs(gravity.y), fabs(gravity.z)), 0.125, 0.25);
}

static latch_vector speed_in(latch_space space, const latch_turn *turn) {
  if (space == LATCH_WORLD_SPACE)
    return (latch_vector){latch_dot(turn->gravity, turn->speed), -world_pitch(turn)};
  return (latch_vector){space == LATCH_LOCAL_SPACE ? -turn->speed.y : -player_yaw(turn),
                        -turn->speed.x};
}

latch_vector latch_aim(const latch_turn *turn, const latch_aim_options *options,
                       latch_smoother *smoother) {
  latch_vector speed = speed_in(options->space, turn);
  latch_vector degrees = latch_scaled(speed, turn->seconds);
  if (options->smooth > 0) {
    degrees = latch_smoother_put(smoother, degrees, latch_length(speed), options->smooth,
                                 SMOOTHING_SECONDS);
    degrees = latch_sum(degrees, latch_smoother_take(smoother, turn->seconds, SMOOTHING_SECONDS));
  }
  if (options->tighten == 0 || turn->seconds == 0) return degrees;
  return latch_scaled(degrees,
                      latch_stretch(latch_length(degrees) / turn->seconds, 0, options->tighten));
}
