/* Which wires are visible: contexts, devices, and bindings that come and go. None of it is the
 * player's doing. The script changes a Controls and then has it reviewed, which touches only the
 * wires that the change concerns. */
#ifndef LATCH_CORE_ACTION_LAYERS_H
#define LATCH_CORE_ACTION_LAYERS_H

#include "core/action/state.h"

/* Gives an action a new wiring, which has to live until it is replaced in turn. Bindings that stay
 * keep what they hold. A review must follow. */
void latch_rewire(latch_controls *controls, const latch_moment *moment, latch_wiring *wiring);

/* Applies what has changed about the stack, the devices, the wirings or the keyboard's layout. With
 * `drops`, what becomes hidden loses its waiting presses. */
void latch_review(latch_controls *controls, const latch_moment *moment, bool drops);

/* Finds the keys of the `char:` bindings anew. A review must follow. */
void latch_follow_layout(latch_controls *controls);

#endif
