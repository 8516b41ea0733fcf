/* A toggle with `carry` stands in for a held key. While a layer hides the source that switched it
 * on, it is parked: cancelled, but carried again once that source is visible. */
#ifndef LATCH_CORE_ACTION_PARKING_H
#define LATCH_CORE_ACTION_PARKING_H

#include "core/action/state.h"

/* In a review, before the hidden wires are cut. */
void latch_park(const latch_controls *controls, latch_action *action);

/* In a review, after the action has settled. It also forgets the toggles that cannot come back. */
void latch_unpark(latch_pass *pass, latch_action *action);

/* Forgets the toggles that these devices switched on. */
void latch_forget_parked(latch_action *action, latch_device_set lost);

#endif
