#include "core/step/pace.h"

/* Older edges all go to one step, so that the player never waits long for a new one. */
#define LONGEST_LAG_NS INT64_C(1000000000)

int64_t latch_pace_reach_ns(const latch_pace *pace, const latch_signals *log,
                            const latch_grid *grid, int64_t end_ns, int64_t reach_ns) {
  const latch_entry *entry;
  for (uint64_t number = pace->stepped; (entry = latch_signals_at(log, number)); number++) {
    int64_t time_ns = entry->moment.time_ns;
    if (time_ns > end_ns) break;
    if (entry->kind > LATCH_SIGNAL_CROSSING || time_ns < end_ns - LONGEST_LAG_NS) continue;
    int64_t period = latch_grid_step_at(grid, latch_later(time_ns - 1, pace->reached_ns)) + 1;
    return latch_earlier(reach_ns, latch_grid_end_ns(grid, period));
  }
  return reach_ns;
}
