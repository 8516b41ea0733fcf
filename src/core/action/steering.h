/* What comes between the held directions of an action and those that are down: `toggle`, and with
 * four ways the choice of one. */
#ifndef LATCH_CORE_ACTION_STEERING_H
#define LATCH_CORE_ACTION_STEERING_H

#include "core/action/value.h"

/* Rewrites the summary of an action that is no button. */
void latch_steer(const latch_pass *pass, latch_action *action, latch_summary *sum);

#endif
