/* A review applies a change of the stack, the devices or the bindings to one machine, by hiding
 * some grips and revealing others. */
#ifndef LATCH_CORE_CONTROLS_REVIEW_H
#define LATCH_CORE_CONTROLS_REVIEW_H

#include "core/controls/hiding.h"

void latch_review(latch_machine *machine, const latch_moment *moment, const latch_edit *edit);

/* Before the review, tells a machine that a `char:` wire has another key now. */
void latch_review_moved_wire(latch_machine *machine, const latch_wire *wire, bool was_visible);

/* Cancels an action or one direction, and drops its waiting presses. What stays held counts for
 * nothing until it is pressed anew. */
void latch_clear(latch_machine *machine, const latch_moment *moment, int cell);

#endif
