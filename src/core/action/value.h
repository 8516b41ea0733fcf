/* What the wires of an action add up to. */
#ifndef LATCH_CORE_ACTION_VALUE_H
#define LATCH_CORE_ACTION_VALUE_H

#include "core/action/state.h"

typedef struct {
  uint8_t held;               /* a bit for each lane of which a wire owns a press */
  bool is_moved;              /* something flows that the player moved while it was visible */
  bool was_held;              /* something flows that has been past its press point */
  bool analog;                /* a stick or trigger gave the value */
  double levels[LATCH_LANES]; /* the highest on each lane */
  latch_vector value;         /* the longest binding; for a delta, the sum of them */
  double square;              /* of the length of that binding */
} latch_summary;

/* Fills in a zeroed summary, and notes which wires have begun to flow. */
void latch_summarise(latch_controls *controls, const latch_action *action, latch_summary *sum);

#endif
