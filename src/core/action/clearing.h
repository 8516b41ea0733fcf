/* What `controls:clear` does. */
#ifndef LATCH_CORE_ACTION_CLEARING_H
#define LATCH_CORE_ACTION_CLEARING_H

#include "core/action/state.h"

/* Cancels an action or one direction, and drops its waiting presses. What stays held counts for
 * nothing until it is pressed anew. */
void latch_clear(latch_controls *controls, const latch_moment *moment, int cell);

#endif
