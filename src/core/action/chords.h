/* Which wires get a source that chords compete for: those with the most modifiers win. */
#ifndef LATCH_CORE_ACTION_CHORDS_H
#define LATCH_CORE_ACTION_CHORDS_H

#include "core/action/sight.h"

int latch_won_among_chords(const latch_pass *pass, const latch_wire *wire);

/* The directions of the pass's source that one of its wires may have. */
static inline int latch_won_directions(const latch_pass *pass, const latch_wire *wire) {
  const latch_controls *controls = pass->machine->controls;
  const latch_position *position = &pass->held->position;
  if (controls->chord_count || controls->layers.has_cover)
    return latch_won_among_chords(pass, wire);
  return latch_sees(controls, &pass->machine->actions[wire->action], position->device,
                    position->source)
             ? latch_directions_of(wire->source)
             : 0;
}

/* What became of the press of a visible wire that has just won no direction. */
latch_fate latch_why_lost(const latch_pass *pass, const latch_wire *wire);

/* Whether a log entry that the machine has yet to hear would trigger one of its chords. */
bool latch_chord_takes(latch_machine *machine, const latch_entry *entry);

#endif
