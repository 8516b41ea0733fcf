/* From the state of an action's wires to its edges and its value. */
#ifndef LATCH_CORE_ACTION_ACTION_H
#define LATCH_CORE_ACTION_ACTION_H

#include "core/action/state.h"

/* Posts whatever has changed about the action. */
void latch_action_settle(latch_pass *pass, latch_action *action);

/* The same, after the wires of some lanes have lost their source. If nothing else holds the action,
 * that cancels its gesture, such as a toggle. */
void latch_action_settle_cut(latch_pass *pass, latch_action *action, int cut_lanes);

/* Switches the toggles of some lanes on again, without a press. */
void latch_action_resume(latch_pass *pass, latch_action *action, int lanes);

/* Adds to the total of a delta, before the factors of its shaping. */
void latch_action_add(latch_pass *pass, const latch_action *action, const latch_shaping *shaping,
                      int cause, latch_vector delta);

/* Runs the timer of its gesture, if that is due. See latch_gesture_expire for `until_ns`. */
void latch_action_expire(latch_controls *controls, latch_action *action, int64_t now_ns,
                         int64_t until_ns);

/* Whether a press now would come too soon after the last one that counted. */
static inline bool latch_action_is_cooling(const latch_pass *pass, const latch_action *action) {
  int64_t cooldown_ns = action->wiring->options.cooldown_ns;
  return cooldown_ns && pass->moment->time_ns - action->accepted_ns < cooldown_ns;
}

/* Sets its timer, after its gesture or a snapback has changed. */
void latch_action_schedule(latch_controls *controls, const latch_action *action);

#endif
