/* From the state of an action's grips to its edges and its value. If the player moved a grip, those
 * are presses and releases. For any other reason they are carries and cancels. */
#ifndef LATCH_CORE_ACTION_ACTION_H
#define LATCH_CORE_ACTION_ACTION_H

#include "core/action/machine.h"

/* Adds up the action's grips, and posts the edges and values that have changed to the boards. */
void latch_action_settle(latch_pass *pass, latch_action *action);

/* Moves a pointer action to `place`, or as near as its bounds allow. */
void latch_action_place(const latch_pass *pass, latch_action *action, int cause,
                        latch_vector place);

/* Tells the boards where a pointer is, and its bounds. */
void latch_action_anchor(const latch_pass *pass, latch_action *action);

/* Has a value that is ramping back to rest get there at once. */
void latch_action_end_ramp(const latch_pass *pass, const latch_action *action);

/* Ends such a ramp, and cancels a button's gesture, such as its toggle, unless a grip still holds
 * the button. Call it after settling an action whose latest press has been hidden. */
void latch_action_end_gesture(latch_pass *pass, latch_action *action);

/* Switches the toggles of some lanes on again, without a press. */
void latch_action_resume(latch_pass *pass, latch_action *action, int lanes);

/* Adds to the total of a delta. `delta` is as its source gave it. */
void latch_action_add(latch_pass *pass, latch_action *action, const latch_options *options,
                      int cause, latch_vector delta);

/* Runs the timer of its gesture, if that is due. See latch_gesture_expire for `until_ns`. */
void latch_action_expire(latch_machine *machine, latch_action *action, int64_t until_ns);

/* Sets the action's timer. Call it after a gesture or a snapback has changed. */
void latch_action_schedule(latch_machine *machine, const latch_action *action);

/* Posts the edges and values that make an action read as `wanted`. */
void latch_action_show(latch_pass *pass, latch_action *action, const latch_action_state *wanted);

/* Whether a press now would come too soon after the last one that counted. */
static inline bool latch_action_is_cooling(const latch_pass *pass, const latch_action *action) {
  int64_t cooldown_ns = action->wiring->options.cooldown_ns;
  return cooldown_ns && pass->moment->time_ns - action->state.accepted_ns < cooldown_ns;
}

#endif
