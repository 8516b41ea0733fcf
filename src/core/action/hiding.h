/* What a layer hides is dropped: the presses and motion from its sources that a clock has yet to
 * see, and those that `take` has yet to spend. A press that another source still holds down stays.
 */
#ifndef LATCH_CORE_ACTION_HIDING_H
#define LATCH_CORE_ACTION_HIDING_H

#include "core/action/state.h"

/* Ends a review, once the actions have settled. */
void latch_drop_hidden(const latch_pass *pass);

/* Drops every waiting press and all waiting motion of a cell, at once. */
void latch_drop_all(const latch_pass *pass, latch_cell *cell);

#endif
