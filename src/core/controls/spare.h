/* The spare machine, which lets a change made in a step precede the signals no step has seen. */
#ifndef LATCH_CORE_CONTROLS_SPARE_H
#define LATCH_CORE_CONTROLS_SPARE_H

#include "core/action/machine.h"

static inline bool latch_is_committed(const latch_controls *controls) {
  return !controls->touched_count &&
         controls->machines[LATCH_SPARE].heard == controls->machines[LATCH_MAIN].heard;
}

/* Copies an action's state from `original`, except for its timer and its smoothers. */
void latch_copy_state(latch_allocator *allocator, latch_action *action,
                      const latch_action *original);

/* Brings the spare up to date, so that no later change can come before the signals so far. */
void latch_commit_signals(latch_controls *controls);

/* The same, and if the spare was serving the steps, the main machine takes its state and is again
 * the only one. The frame clock is told of the difference by carries and cancels. */
void latch_rejoin(latch_controls *controls);

/* Call before a change. `reach_ns` is that of the current step, or LATCH_NEVER outside a step. */
void latch_begin_edit(latch_controls *controls, int64_t reach_ns);

/* Call after the change. */
void latch_end_edit(latch_controls *controls);

#endif
