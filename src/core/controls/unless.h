/* While an action is down, it mutes the wires whose `unless` names it. A muted wire is hidden as by
 * a context, but keeps the presses and motion that came before. */
#ifndef LATCH_CORE_CONTROLS_UNLESS_H
#define LATCH_CORE_CONTROLS_UNLESS_H

#include "core/action/sight.h"

void latch_note_unless(latch_controls *controls, const latch_wiring *wiring);

void latch_update_muting(latch_machine *machine, const latch_moment *moment);

/* Call once the actions have settled after a signal, a timer or a change. So the order of the
 * actions decides nothing about a press that several of them get. */
static inline void latch_follow_unless(latch_machine *machine, const latch_moment *moment) {
  if (machine->controls->has_unless) latch_update_muting(machine, moment);
}

#endif
