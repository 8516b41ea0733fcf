/* Keeps the fates of a Controls. An action with directions has one for each, and one for the
 * latest of them all. */
#ifndef LATCH_CORE_ACTION_NOTING_H
#define LATCH_CORE_ACTION_NOTING_H

#include "core/action/state.h"

/* Starts the fate of a press that has reached a wire from `source`. */
void latch_note_press(latch_pass *pass, const latch_wire *wire, int source, latch_fate fate);

/* The same, for all the wires of a source whose press the Controls may not hear. */
void latch_note_refusal(latch_pass *pass, latch_outcome outcome);

/* The same, for a source that a wire finds down. */
void latch_note_found(latch_pass *pass, const latch_wire *wire, int source);

/* Follows the level of an analog source that is short of its press point. */
void latch_note_weak(latch_pass *pass, const latch_wire *wire, double level, bool has_just_moved);

/* Carries on the fate of the press that a lane owns, unless a later press has taken its place. */
void latch_note_progress(latch_controls *controls, const latch_action *action, int lane,
                         latch_fate progress);

/* A call of `take`. The age is that of the cell's latest press, as the take counted it. */
typedef struct {
  bool has_spent;
  double age_seconds, allowed_seconds;
} latch_attempt;

void latch_note_take(latch_controls *controls, int cell, const latch_unspent *unspent,
                     latch_attempt take);

/* What keeps an action from seeing a source on one of the player's devices. */
latch_fate latch_hider_of(const latch_controls *controls, const latch_action *action, int device,
                          int source);

/* The fate of a cell, or NULL if there is none or its source is no longer bound. */
const latch_fate *latch_fate_of(const latch_controls *controls, int cell);

static inline latch_outcome latch_outcome_of(latch_verdict refusal) {
  if (refusal == LATCH_IS_WITHHELD) return LATCH_FATE_WITHHELD;
  return refusal == LATCH_IS_CAPTURED ? LATCH_FATE_CAPTURED : LATCH_FATE_JOINED;
}

#endif
