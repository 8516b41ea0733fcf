/* A Controls is redeclared by making a new one, which takes over the state of the old. */
#ifndef LATCH_CORE_CONTROLS_REDECLARE_H
#define LATCH_CORE_CONTROLS_REDECLARE_H

#include "core/action/machine.h"

typedef struct {
  latch_controls *old, *fresh;
  const int *cells; /* for each old cell, the new cell of the same name, or -1 */
  uint8_t contexts[1 + LATCH_MAX_CONTEXTS]; /* likewise, or 0 */
} latch_handover;

/* `fresh` must have its wirings and its stack, but no devices, and be ready for a change. An action
 * keeps its state if its name and type are the same. Afterwards `old` can only be closed. */
void latch_hand_over(const latch_handover *handover, const latch_moment *moment);

#endif
