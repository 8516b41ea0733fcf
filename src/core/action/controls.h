/* A Controls: one player's action map. It hears signals, and reads the devices and the filter, but
 * changes nothing outside itself. */
#ifndef LATCH_CORE_ACTION_CONTROLS_H
#define LATCH_CORE_ACTION_CONTROLS_H

#include "core/action/state.h"

/* Makes one with no bindings and no devices. What it is given must outlive it. */
latch_controls *latch_controls_carve(latch_arena *arena, const latch_schema *schema,
                                     const latch_devices *hardware, const latch_filter *filter,
                                     latch_allocator *allocator);

/* Contexts count from 1. */
static inline void latch_controls_declare_context(latch_controls *controls, int number,
                                                  latch_context context) {
  controls->contexts[number] = context;
}

/* A signal that the filter did not admit still shows which device is in use. */
void latch_controls_hear(latch_controls *controls, const latch_signal *signal,
                         latch_verdict verdict);

/* Looks again at the axes that the filter no longer blocks. */
void latch_controls_readmit(latch_controls *controls, const latch_moment *moment);

static inline int64_t latch_controls_deadline_ns(const latch_controls *controls) {
  return controls->timers.heap->due_ns;
}

/* `until_ns` is how far time is about to go with no event. */
void latch_controls_run_timers(latch_controls *controls, int64_t now_ns, int64_t until_ns);

void latch_controls_tick(latch_controls *controls, latch_clock clock, const latch_tick *tick,
                         int64_t last_change_ns);

/* `contexts` are the numbers of those above the base. */
void latch_controls_restack(latch_controls *controls, const latch_moment *moment,
                            const uint8_t *contexts, int count);

void latch_controls_assign(latch_controls *controls, const latch_moment *moment,
                           latch_device_set devices);

void latch_controls_inject(latch_controls *controls, const latch_moment *moment, int cell,
                           latch_vector value);

#endif
