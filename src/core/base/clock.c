#include "core/base/clock.h"

#include <math.h>

latch_grid latch_grid_at(double hz) {
  double whole_ns = floor(LATCH_NS_PER_SECOND / hz);
  double left_over = LATCH_NS_PER_SECOND - whole_ns * hz;
  return (latch_grid){.hz = hz, .whole_ns = (int64_t)whole_ns, .fraction_ns = left_over / hz};
}

int64_t latch_grid_step_at(const latch_grid *grid, int64_t time_ns) {
  int64_t step = (int64_t)(latch_to_seconds(time_ns) * grid->hz);
  while (latch_grid_end_ns(grid, step + 1) <= time_ns) step++;
  while (latch_grid_end_ns(grid, step) > time_ns) step--;
  return step;
}

int64_t latch_grid_steps_in(const latch_grid *grid, double seconds) {
  /* 0.1 s at 60 Hz is six steps, whichever way the product rounds. */
  double steps = seconds * grid->hz + 1e-6;
  return steps < (double)LATCH_MAX_TIME_NS ? (int64_t)steps : LATCH_MAX_TIME_NS;
}

int64_t latch_to_ns(double seconds) {
  if (seconds >= latch_to_seconds(LATCH_MAX_TIME_NS)) return LATCH_MAX_TIME_NS;
  int64_t whole = (int64_t)seconds;
  return whole * (int64_t)LATCH_NS_PER_SECOND +
         (int64_t)((seconds - (double)whole) * LATCH_NS_PER_SECOND + 0.5);
}
