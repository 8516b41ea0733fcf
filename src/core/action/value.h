/* What the grips of an action add up to. */
#ifndef LATCH_CORE_ACTION_VALUE_H
#define LATCH_CORE_ACTION_VALUE_H

#include "core/action/machine.h"

/* By how much one length must lead another, so that rounding decides no tie. */
#define LATCH_LENGTH_MARGIN 1e-9

/* The value of one binding, and the options for its x and its y. These differ only where the
 * directions have sources of several prefixes. */
typedef struct {
  latch_vector value;
  const latch_options *options[2];
} latch_share;

typedef struct {
  uint8_t held;               /* a bit for each lane of which a grip owns a press */
  uint8_t overridden;         /* lanes that were taken out of `held` for a later press */
  uint8_t states;             /* a bit for each state that a grip that counts is in */
  bool is_stick_past;         /* a grip that counts has `is_stick_past` */
  bool analog;                /* a stick or trigger gave the value */
  double levels[LATCH_LANES]; /* the highest on each lane */
  latch_share longest; /* of the bindings; for a rate, the sum of those with the action's options */
  double square;       /* the squared length of `longest`, at most 1 */
  latch_vector value;  /* the longest after its curve and factors, or the whole rate */
} latch_sum_of_grips;

/* Fills in `sum`, and notes which grips have begun to count. */
void latch_add_up(const latch_pass *pass, latch_action *action, latch_sum_of_grips *sum);

/* Works the value out again from only the lanes that have a wire in `wires`. */
void latch_keep_lanes(latch_sum_of_grips *sum, const latch_wire *const *wires);

/* Snaps the value to the nearest of its `ways`. With four, only one direction stays held. */
void latch_snap_to_ways(const latch_pass *pass, latch_action *action, latch_sum_of_grips *sum);

/* The options of the longer axis, or of x in a tie. Those decide what depends on the length. */
static inline const latch_options *latch_main_options(const latch_share *share) {
  return share->options[fabs(share->value.y) > fabs(share->value.x) + LATCH_LENGTH_MARGIN];
}

/* One axis, from the levels of its negative and its positive direction. `positive_leads` is for
 * "last" and "first". */
double latch_oppose(int opposite, int axis, const double *pair, bool positive_leads);

#endif
