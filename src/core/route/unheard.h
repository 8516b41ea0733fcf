/* A capture that a menu's event starts comes before the signals that the menu has yet to hear. */
#ifndef LATCH_CORE_ROUTE_UNHEARD_H
#define LATCH_CORE_ROUTE_UNHEARD_H

#include "core/route/state.h"

/* Shows those signals to a capture that has just started, and marks in the log what it takes. No
 * spare machine may have them left to play. */
void latch_capture_unheard(latch_input *input, const latch_controls *capturer);

#endif
