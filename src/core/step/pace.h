/* How far a step may reach into the log of signals. A game can answer a press by pushing a context,
 * which a later press has to meet at any frame rate. So a step that takes a press or release takes
 * nothing from after the period of the grid that this came in, though its own end may be later:
 *
 *   periods   1      2      3      4            +a and +b are presses, and after a stall
 *   signals      +a     +b                      steps 1 and 2 were dropped
 *   steps                   +a     +b */
#ifndef LATCH_CORE_STEP_PACE_H
#define LATCH_CORE_STEP_PACE_H

#include "core/filter/signals.h"

typedef struct {
  uint64_t stepped;    /* the number of the first entry that no step has reached */
  int64_t reached_ns;  /* the time up to which the steps have taken all, within their own ends */
  int64_t furthest_ns; /* that any step has reached */
} latch_pace;

/* The reach of a step that ends at `end_ns`, and would otherwise reach `reach_ns`. */
int64_t latch_pace_reach_ns(const latch_pace *pace, const latch_signals *log,
                            const latch_grid *grid, int64_t end_ns, int64_t reach_ns);

static inline void latch_pace_step(latch_pace *pace, const latch_signals *log, int64_t end_ns,
                                   int64_t reach_ns) {
  for (const latch_entry *entry;
       (entry = latch_signals_at(log, pace->stepped)) && entry->moment.time_ns <= reach_ns;)
    pace->stepped++;
  pace->furthest_ns = latch_later(pace->furthest_ns, reach_ns);
  pace->reached_ns = latch_later(pace->reached_ns, latch_earlier(end_ns, reach_ns));
}

#endif
