/* Which wires the chords on a source let have it: the most modifiers win. */
#ifndef LATCH_CORE_ACTION_CHORDS_H
#define LATCH_CORE_ACTION_CHORDS_H

#include "core/action/state.h"

/* The directions of the pass's source that a wire of it may have. */
int latch_won_directions(latch_pass *pass, const latch_wire *wire);

/* What became of the press of a visible wire that has just won no direction. */
latch_fate latch_why_lost(const latch_pass *pass, const latch_wire *wire);

#endif
