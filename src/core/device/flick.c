#include "core/device/flick.h"

#include "core/base/space.h"

#define FLICK_NS 1e8
#define SMOOTHING_SECONDS 0.064
#define UNSMOOTHED_RADIANS 0.04

/* A turn goes on in parts this far apart, so that it is the same at any frame rate. */
#define PART_NS 1000000

static void keep_going(latch_flick *flick, int64_t now_ns) {
  bool is_under_way =
      flick->degrees != flick->given_degrees || !latch_smoother_is_empty(&flick->smoother);
  flick->due_ns = is_under_way ? (double)(now_ns + PART_NS) : 0;
}

/* A flick that is still under way gives its rest at once. */
static double start_flick(latch_flick *flick, latch_vector stick, int64_t now_ns) {
  double rest = flick->degrees - flick->given_degrees;
  flick->degrees = atan2(stick.x, -stick.y) / LATCH_RADIANS_PER_DEGREE;
  flick->given_degrees = 0;
  flick->start_ns = (double)now_ns;
  keep_going(flick, now_ns);
  return rest;
}

/* Small changes are smoothed, as a stick has few steps along its rim. */
static double go_round(latch_flick *flick, latch_vector from, latch_vector to, int64_t now_ns) {
  double radians = atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
  latch_vector at_once =
      latch_smoother_put(&flick->smoother, (latch_vector){radians / LATCH_RADIANS_PER_DEGREE, 0},
                         fabs(radians), UNSMOOTHED_RADIANS, SMOOTHING_SECONDS);
  if (flick->due_ns <= 0) keep_going(flick, now_ns);
  return at_once.x;
}

double latch_flick_move(latch_flick *flick, latch_vector from, latch_vector to, int64_t now_ns) {
  bool was_held = flick->is_held != 0;
  if (!latch_flick_watch(flick, to)) return 0;
  return was_held ? go_round(flick, from, to, now_ns) : start_flick(flick, to, now_ns);
}

double latch_flick_go_on(latch_flick *flick, int64_t now_ns) {
  double elapsed_ns = (double)now_ns - flick->start_ns;
  double left = elapsed_ns < 0 ? 0 : 1 - latch_stretch(elapsed_ns, 0, FLICK_NS);
  double given_before = flick->given_degrees;
  flick->given_degrees = flick->degrees * (1 - left * left);
  latch_vector smoothed =
      latch_smoother_take(&flick->smoother, PART_NS / LATCH_NS_PER_SECOND, SMOOTHING_SECONDS);
  keep_going(flick, now_ns);
  return flick->given_degrees - given_before + smoothed.x;
}
