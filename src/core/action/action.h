/* From the state of an action's wires to its edges and its value. */
#ifndef LATCH_CORE_ACTION_ACTION_H
#define LATCH_CORE_ACTION_ACTION_H

#include "core/action/state.h"

/* Posts whatever has changed about the action. */
void latch_action_settle(latch_pass *pass, latch_action *action);

/* The same, after the wires of some lanes have lost their source. If nothing else holds the action,
 * that cancels its gesture, such as a toggle. */
void latch_action_settle_cut(latch_pass *pass, latch_action *action, int cut_lanes);

/* Adds to the total of a delta, before its scale and inversion. */
void latch_action_add(latch_pass *pass, const latch_action *action, int cause, latch_vector delta);

/* Ends a hold whose time is up. */
void latch_action_expire(latch_controls *controls, latch_action *action, int64_t now_ns);

/* Sets its timer, after its gesture or a snapback has changed. */
void latch_action_schedule(latch_controls *controls, const latch_action *action);

#endif
