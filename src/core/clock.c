#include "core/clock.h"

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

/* 1 / hz is not exact as a double. Landing on a step's end whenever the clock comes within a
 * nanosecond of it keeps that error from ever adding up to a missed step. */
static void snap_to_grid(latch_hand_clock *clock, const latch_grid *grid) {
  int64_t end_ns = latch_grid_end_ns(grid, clock->next_step);
  if (clock->now_ns < end_ns - 1) return;
  if (clock->now_ns > end_ns + 1) {
    clock->next_step = latch_grid_step_at(grid, clock->now_ns + 1);
    end_ns = latch_grid_end_ns(grid, clock->next_step);
  }
  clock->next_step++;
  if (clock->now_ns > end_ns + 1) return;
  clock->now_ns = end_ns;
  clock->remainder_ns = 0;
}

void latch_hand_clock_advance(latch_hand_clock *clock, const latch_grid *grid, double seconds) {
  int64_t whole_seconds = (int64_t)seconds;
  double rest_ns = (seconds - (double)whole_seconds) * LATCH_NS_PER_SECOND + clock->remainder_ns;
  int64_t rounded_ns = (int64_t)(rest_ns + 0.5);
  clock->now_ns += whole_seconds * (int64_t)LATCH_NS_PER_SECOND + rounded_ns;
  clock->remainder_ns = rest_ns - (double)rounded_ns;
  snap_to_grid(clock, grid);
}
