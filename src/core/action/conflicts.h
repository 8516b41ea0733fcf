/* Which bindings would fire together with one that an action might get. */
#ifndef LATCH_CORE_ACTION_CONFLICTS_H
#define LATCH_CORE_ACTION_CONFLICTS_H

#include "core/action/state.h"

/* `candidate` is a wiring with that binding alone, and `other` a wire of any action. A binding that
 * asks for the same as the candidate, in the same action, is no conflict. */
bool latch_conflicts(const latch_controls *controls, const latch_wiring *candidate,
                     const latch_wire *other);

#endif
