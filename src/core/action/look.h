/* A grip looks at its source, and the table of grip.h says what comes of that. */
#ifndef LATCH_CORE_ACTION_LOOK_H
#define LATCH_CORE_ACTION_LOOK_H

#include "core/action/sight.h"

/* Has an action's grips on the pass's source look at it. `wire` is the action's first from there.
 * Says whether the action has to settle. */
bool latch_look(latch_pass *pass, latch_action *action, const latch_wire *wire);

/* The same for one wire from the pass's button. */
bool latch_look_at_button(latch_pass *pass, latch_action *action, const latch_wire *wire);

/* The same for the wires that `inject` drives. */
void latch_look_at_injected(latch_pass *pass, latch_action *action);

/* Ends the snapback of a stick that a wire first sees on the far side, since the end of its time
 * would be a press. Says whether it did. */
bool latch_meet_stick(latch_action *action, const latch_wire *wire, const latch_position *position);

/* Takes its press from a grip. If that held its lane, or last pressed it, it gives the lane's bit.
 * For a delta that had moved it gives LATCH_MOTION_LANE. */
enum { LATCH_MOTION_LANE = 1 << LATCH_LANES };
int latch_let_go(latch_grip *grip);

/* Drops the motion that a wire is smoothing for some pads. */
void latch_stop_smoothing(const latch_machine *machine, const latch_wire *wire,
                          latch_device_set pads);

#endif
