/* What the positions of the mouse and the fingers do to pointer actions, and to clicks and drags.
 */
#ifndef LATCH_CORE_CONTROLS_POINTING_H
#define LATCH_CORE_CONTROLS_POINTING_H

#include "core/controls/unless.h"

/* Takes note of a new wiring that is a pointer's, or has `click` or `drag`. */
void latch_note_pointing(latch_controls *controls, const latch_wiring *wiring);

/* Hears a POSITION signal. */
void latch_hear_place(latch_machine *machine, const latch_entry *entry);

/* Call when the bounds of the pointers may have changed. */
void latch_anchor_pointers(latch_machine *machine, const latch_moment *moment);

/* Works out anew when each press that is under way at a pointer strays. */
void latch_watch_clicks(latch_machine *machine);

/* Lets actions act on each other. Call it once they have settled after a signal, a timer or a
 * change. A muted pointer stops, and a drag may mute. */
static inline void latch_follow_actions(latch_machine *machine, const latch_moment *moment) {
  latch_follow_unless(machine, moment);
  if (!machine->controls->has_pointers) return;
  latch_watch_clicks(machine);
  latch_follow_unless(machine, moment);
}

#endif
