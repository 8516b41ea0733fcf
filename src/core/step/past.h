/* What a Controls or a track remembers of a clock's earlier ticks, for `take` and for motions. */
#ifndef LATCH_CORE_STEP_PAST_H
#define LATCH_CORE_STEP_PAST_H

#include "core/base/arena.h"
#include "core/step/history.h"
#include "core/step/schema.h"
#include "core/step/unspent.h"

typedef struct {
  latch_unspent *unspent;   /* by cell */
  latch_history *histories; /* one for each vector; only steps have them */
} latch_past;

static inline latch_past latch_past_lay_out(latch_arena *arena, const latch_schema *schema,
                                            latch_clock clock) {
  latch_past past = {
      .unspent = latch_arena_take(arena, (size_t)schema->cell_count, sizeof(latch_unspent))};
  past.histories = latch_arena_take(arena, clock == LATCH_STEP ? (size_t)schema->history_count : 0,
                                    sizeof(latch_history));
  return past;
}

#endif
