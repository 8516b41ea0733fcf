/* Who gets a press. Owners are chosen as it goes down, and keep it until it comes up. */
#ifndef LATCH_CORE_ACTION_OWNERSHIP_H
#define LATCH_CORE_ACTION_OWNERSHIP_H

#include "core/action/state.h"

/* Each of these brings the wires of the pass's source up to date. */
void latch_follow_button(latch_pass *pass, bool is_down);
void latch_follow_axis(latch_pass *pass);
void latch_follow_delta(latch_pass *pass, const latch_signal *signal);

/* The same for one action's wires on a stick, and for those that `inject` drives. */
void latch_action_follow_stick(latch_pass *pass, const latch_action *action);
void latch_action_follow_injected(latch_pass *pass, latch_action *action);

/* What latch_cut gives in the place of a lane's bit, if a delta that had moved is cut. */
enum { LATCH_MOTION_CUT = 1 << LATCH_LANES };

/* Takes from a wire what it has on the `lost` devices, and what is not visible. Gives its lane's
 * bit if that held, or had caused, a press. */
int latch_cut(const latch_controls *controls, latch_wire *wire, latch_device_set lost);

#endif
