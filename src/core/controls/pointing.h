/* What the positions of the mouse and fingers do to pointer actions, clicks and drags. */
#ifndef LATCH_CORE_CONTROLS_POINTING_H
#define LATCH_CORE_CONTROLS_POINTING_H

#include "core/controls/unless.h"

/* Takes note of a new wiring that is a pointer's, or has `click` or `drag`. */
void latch_note_pointing(latch_controls *controls, const latch_wiring *wiring);

void latch_hear_place(latch_machine *machine, const latch_entry *entry);

/* Call when the bounds of the pointers may have changed. */
void latch_anchor_pointers(latch_machine *machine, const latch_moment *moment);

/* Works out anew when each held button with `at` will have moved too far to be a click. */
void latch_watch_clicks(latch_machine *machine);

/* Applies `unless`, and times clicks and drags. Call it once the actions have settled. `unless`
 * comes before because it can stop a pointer, and after because it can name a drag. */
static inline void latch_follow_actions(latch_machine *machine, const latch_moment *moment) {
  latch_follow_unless(machine, moment);
  if (!machine->controls->has_pointers) return;
  latch_watch_clicks(machine);
  latch_follow_unless(machine, moment);
}

#endif
