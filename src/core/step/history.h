/* The directions that one vector action has pointed in, step by step. Plain data. */
#ifndef LATCH_CORE_STEP_HISTORY_H
#define LATCH_CORE_STEP_HISTORY_H

#include "core/board/reading.h"

enum { LATCH_HISTORY_TURNS = 32 };

/* A ring of turns: the steps on which the direction changed, and the numpad digit it changed to.
 * Before the first turn the direction is 5. */
typedef struct {
  int64_t steps[LATCH_HISTORY_TURNS];
  uint8_t digits[LATCH_HISTORY_TURNS];
  uint64_t count;
  int64_t spent_step;    /* turns up to this step have ended a move */
  int64_t buttoned_step; /* and up to this one, a move with buttons */
} latch_history;

/* Notes a step in which the action changed, given its own reading and then its directions'.
 * Noting the same step again changes nothing. */
void latch_history_record(latch_history *history, int64_t step, const latch_reading *readings);

static inline void latch_history_spend(latch_history *history, int64_t step, bool has_buttons) {
  history->spent_step = latch_later(history->spent_step, step);
  if (has_buttons) history->buttoned_step = step;
}

/* Finds the turn that came `back` turns before the latest as of `step`; false if none is kept. */
bool latch_history_turn(const latch_history *history, int64_t step, int back, int *digit,
                        int64_t *turn_step);

#endif
