/* A Controls: one player's action map. It reads the log of signals, and changes nothing outside
 * itself. edit.h has what the script can do to it. */
#ifndef LATCH_CORE_CONTROLS_CONTROLS_H
#define LATCH_CORE_CONTROLS_CONTROLS_H

#include "core/action/machine.h"

/* What a Controls reads of its input. All of it must outlive the Controls. */
typedef struct {
  const latch_devices *devices;
  const latch_filter *filter;
  const latch_signals *signals;
  latch_allocator *allocator;
} latch_surroundings;

/* Makes a Controls with no bindings or devices. An arena with no block only counts the bytes. */
latch_controls *latch_controls_make(latch_arena *arena, const latch_schema *schema,
                                    latch_surroundings surroundings);

/* Contexts count from 1. */
static inline void latch_controls_declare_context(latch_controls *controls, int number,
                                                  latch_context context) {
  controls->layers.contexts[number] = context;
  controls->has_contexts = true;
}

/* Has a Controls note what is held, and hear the signals from now on. */
void latch_controls_start(latch_controls *controls);

/* Gives back what it took from the allocator. */
void latch_controls_close(latch_controls *controls);

/* Whether an action follows a key that is down, or has it as the modifier of a chord that is down.
 * A binding of `any` does not count. */
bool latch_key_works_an_action(const latch_controls *controls, int key);

/* Works out a tick's answers. Use latch_controls_tick. */
void latch_controls_run_tick(latch_controls *controls, latch_clock clock, const latch_tick *tick,
                             int64_t reach_ns);

/* Starts a tick, which takes the signals up to `reach_ns`. Most ticks have nothing to do, and
 * menu.c ticks a menu's board. */
static inline void latch_controls_tick(latch_controls *controls, latch_clock clock,
                                       const latch_tick *tick, int64_t reach_ns) {
  latch_machine *main = &controls->machines[LATCH_MAIN];
  bool is_due = clock == LATCH_FRAME ? main->timers.heap->due_ns <= reach_ns : controls->is_split;
  if ((is_due || !latch_board_is_idle(&controls->boards[clock])) && !controls->group.menu)
    latch_controls_run_tick(controls, clock, tick, reach_ns);
  if (clock == LATCH_FRAME && !latch_is_behind(controls)) main->now_ns = reach_ns;
  controls->used_in_tick[clock].last = controls->used.last;
  controls->used_in_tick[clock].prompted = controls->used.prompted;
}

/* Drops the presses and motion that no step has seen. */
void latch_controls_skip(latch_controls *controls, int64_t time_ns);

#endif
