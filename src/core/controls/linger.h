/* With `linger`, a direction that went down and up within a tick counts as fully held in that
 * tick's value. The clocks differ in where their ticks end, so each works this out for itself. */
#ifndef LATCH_CORE_CONTROLS_LINGER_H
#define LATCH_CORE_CONTROLS_LINGER_H

#include "core/action/machine.h"

/* Call right after the board's tick, before anything reads its values. */
void latch_linger(latch_controls *controls, latch_clock clock);

#endif
