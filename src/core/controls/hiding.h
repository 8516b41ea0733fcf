/* When a context hides a source, each clock drops the presses and motion from it that no tick has
 * shown, and the presses that `take` has yet to spend. A press that is still down stays. */
#ifndef LATCH_CORE_CONTROLS_HIDING_H
#define LATCH_CORE_CONTROLS_HIDING_H

#include "core/action/machine.h"

/* A change that has been made to the layers and the wirings of a Controls. */
typedef struct {
  latch_action_set affected;
  latch_layers before;
  bool drops; /* what has become hidden loses its waiting presses and motion */
} latch_edit;

/* Ends a review, once the actions have settled. */
void latch_drop_hidden(const latch_pass *pass, latch_clock clock, const latch_edit *edit);

/* Drops every waiting press and all waiting motion of a cell. */
void latch_drop_all(const latch_pass *pass, latch_clock clock, int cell);

#endif
