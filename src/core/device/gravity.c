#include "core/device/gravity.h"

#define SHAKE_HALF_LIFE_SECONDS 0.25

/* Turns about an axis whose length is the tangent of half the angle, which takes no sine. */
static latch_triple turned_gravity(latch_triple vector, latch_triple axis) {
  latch_triple across = latch_cross(axis, vector);
  return latch_along(vector, latch_along(across, latch_cross(axis, across), 1),
                     2 / (1 + latch_dot(axis, axis)));
}

static void follow_shake(latch_gravity *gravity, latch_triple pull, double seconds) {
  double kept = exp2(-seconds / SHAKE_HALF_LIFE_SECONDS);
  latch_triple behind = latch_along(gravity->smooth_pull, pull, -1);
  double jolt = latch_magnitude(behind);
  gravity->shake = gravity->shake * kept > jolt ? gravity->shake * kept : jolt;
  gravity->smooth_pull = latch_along(pull, behind, kept);
}

/* In g a second. While the error is small, a correction stays below what the player would notice
 * beside the turn that they are making. */
static double correction_speed(const latch_gravity *gravity, double radians_per_second,
                               double error) {
  double speed = 1 - 0.9 * latch_stretch(gravity->shake, 0.01, 0.4);
  double unnoticed = radians_per_second > 0.1 ? 0.1 * radians_per_second : 0.01;
  return speed <= unnoticed ? speed
                            : unnoticed + (speed - unnoticed) * latch_stretch(error, 0.05, 0.25);
}

latch_triple latch_gravity_follow(latch_gravity *gravity, latch_triple speed, latch_triple pull,
                                  double seconds) {
  const double least_length = 1e-6;
  double pull_length = latch_magnitude(pull);
  if (pull_length < least_length) return (latch_triple){0, -1, 0};
  latch_triple measured = latch_times(pull, -1 / pull_length);
  if (latch_magnitude(gravity->down) < least_length) *gravity = (latch_gravity){measured, pull, 0};
  latch_triple down = latch_times(gravity->down, 1 / latch_magnitude(gravity->down));
  latch_triple radians = latch_times(speed, LATCH_RADIANS_PER_DEGREE);
  latch_triple axis = latch_times(radians, -seconds / 2);
  gravity->down = turned_gravity(gravity->down, axis);
  gravity->smooth_pull = turned_gravity(gravity->smooth_pull, axis);
  follow_shake(gravity, pull, seconds);
  latch_triple way = latch_along(measured, gravity->down, -1);
  double error = latch_magnitude(way);
  double step = correction_speed(gravity, latch_magnitude(radians), error) * seconds;
  gravity->down = step < error ? latch_along(gravity->down, way, step / error) : measured;
  return down;
}
