/* A level on its way to another, in a straight line. Where it is follows from the time alone, so no
 * frame rate changes it. */
#ifndef LATCH_CORE_BOARD_RAMP_H
#define LATCH_CORE_BOARD_RAMP_H

#include "core/base/clock.h"
#include "core/base/vector.h"

typedef struct {
  latch_vector from, to;
  double units_per_second;
  int64_t since_ns;
  bool is_running;
} latch_ramp;

/* The ramps of one cell. */
typedef struct {
  int64_t full_ns; /* how long it takes from rest to a full level */
  latch_ramp on_clock[LATCH_CLOCKS];
} latch_ramps;

/* Gives the level of a running ramp, and stops it if it has arrived. */
static inline latch_vector latch_ramp_follow(latch_ramp *ramp, int64_t time_ns) {
  latch_vector way = latch_sum(ramp->to, latch_scaled(ramp->from, -1));
  double gone = latch_to_seconds(latch_later(time_ns - ramp->since_ns, 0)) * ramp->units_per_second;
  ramp->is_running = gone < latch_length(way);
  if (!ramp->is_running) return ramp->to;
  return latch_sum(ramp->from, latch_scaled(way, gone / latch_length(way)));
}

/* Starts from `level`, or from where a running ramp has got to. The longer of the two ends counts
 * as the full level, and a ramp that turns back keeps its speed. */
static inline void latch_ramp_start(latch_ramp *ramp, latch_vector level, latch_vector target,
                                    int64_t time_ns, int64_t full_ns) {
  if (ramp->is_running) {
    time_ns = latch_later(time_ns, ramp->since_ns);
    level = latch_ramp_follow(ramp, time_ns);
  }
  double speed = fmax(latch_length(level), latch_length(target)) / latch_to_seconds(full_ns);
  if (ramp->is_running) speed = fmax(speed, ramp->units_per_second);
  *ramp = (latch_ramp){level, target, speed, time_ns, true};
}

#endif
