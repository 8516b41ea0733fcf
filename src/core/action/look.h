/* To look is to compare a grip with its source, and apply the table of grip.c to the result. */
#ifndef LATCH_CORE_ACTION_LOOK_H
#define LATCH_CORE_ACTION_LOOK_H

#include "core/action/sight.h"

/* Has an action's grips look at the pass's stick or trigger. `wire` is the action's first wire from
 * that source. Says whether the action has to settle. */
bool latch_look(latch_pass *pass, latch_action *action, const latch_wire *wire);

/* The same for one wire from the pass's button. */
bool latch_look_at_button(latch_pass *pass, latch_action *action, const latch_wire *wire);

/* The same for the wires that `inject` drives. */
void latch_look_at_injected(latch_pass *pass, latch_action *action);

/* Ends the snapback of a stick that is already past the centre when a wire first sees it, since the
 * snapback's timer would otherwise make a press. Says whether it did. */
bool latch_meet_stick(latch_action *action, const latch_wire *wire, const latch_position *position);

/* Hides a grip. Gives the bit of its lane if the grip held that lane or pressed it last,
 * LATCH_MOTION_LANE if it is a delta's and had moved, and otherwise 0. */
enum { LATCH_MOTION_LANE = 1 << LATCH_LANES };
int latch_let_go(latch_grip *grip);

/* Drops the motion that a wire is smoothing for some pads. */
void latch_stop_smoothing(const latch_machine *machine, const latch_wire *wire,
                          latch_device_set pads);

#endif
