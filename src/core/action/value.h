/* What the wires of an action add up to. */
#ifndef LATCH_CORE_ACTION_VALUE_H
#define LATCH_CORE_ACTION_VALUE_H

#include "core/action/shaping.h"

typedef struct {
  uint8_t held;               /* a bit for each lane of which a wire owns a press */
  uint8_t overridden;         /* lanes that were taken out of `held` for a later press */
  bool is_moved;              /* something flows that the player moved while it was visible */
  bool was_held;              /* something flows that has been past its press point */
  bool analog;                /* a stick or trigger gave the value */
  double levels[LATCH_LANES]; /* the highest on each lane */
  latch_share longest;        /* of the bindings, unless the action is a delta */
  double square;              /* of its length */
  latch_vector at_own_rate; /* of a delta, the sum of the bindings that have no rate of a prefix */
  latch_vector value;       /* that one finished; for a delta, the sum of all */
} latch_summary;

/* Fills in a summary, and notes which wires have begun to flow. */
void latch_summarise(latch_controls *controls, const latch_action *action, latch_summary *sum);

#endif
