/* What a wiring remembers of its sticks: their snapbacks, and the ways that they point. */
#ifndef LATCH_CORE_ACTION_STICKS_H
#define LATCH_CORE_ACTION_STICKS_H

#include "core/action/wiring.h"

/* Takes over what still holds from the wiring that it replaces. */
void latch_inherit_sticks(const latch_wiring *wiring, const latch_wiring *old);

void latch_forget_ways(const latch_wiring *wiring, latch_device_set devices);

void latch_forget_snapbacks(const latch_wiring *wiring, latch_device_set devices);

#endif
