/* Writes down the fates of presses. An action with directions has one for each, and one for the
 * latest of them all. */
#ifndef LATCH_CORE_ACTION_WHY_H
#define LATCH_CORE_ACTION_WHY_H

#include "core/action/sight.h"

/* Starts the fate of a press that has reached a wire from `source`, on the pass's device. */
void latch_note_press(latch_pass *pass, const latch_wire *wire, int source, latch_fate fate);

/* The same, for a source that a wire finds down. */
void latch_note_found(latch_pass *pass, const latch_wire *wire, int source);

/* Follows the level of a stick or trigger that is short of its press point. */
void latch_note_weak(latch_pass *pass, const latch_wire *wire, double level, bool was_centred);

/* Notes what the action has made of a lane's press, unless a later press has replaced it. */
void latch_note_progress(latch_fate *fates, const latch_action *action, int lane,
                         latch_fate progress);

/* A call of `take`. The age is that of the cell's latest press, as the take counted it. */
typedef struct {
  bool has_spent;
  double age_seconds, allowed_seconds;
} latch_attempt;

void latch_note_take(latch_controls *controls, latch_clock clock, int cell, latch_attempt take);

/* The fate of a press on one of the player's devices that an action cannot see. */
latch_fate latch_why_hidden(const latch_controls *controls, const latch_action *action, int device,
                            int source);

/* The same, for a wire that may be muted instead. */
latch_fate latch_why_unseen(const latch_controls *controls, const latch_action *action,
                            const latch_wire *wire, int device, int source);

latch_fate latch_why_kept(latch_verdict verdict);

/* The fate of a cell, or NULL if there is none or its source is no longer bound. */
const latch_fate *latch_fate_of(const latch_controls *controls, int cell);

#endif
