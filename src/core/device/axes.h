/* Sticks and triggers. */
#ifndef LATCH_CORE_DEVICE_AXES_H
#define LATCH_CORE_DEVICE_AXES_H

#include "core/device/device.h"

/* Moves a trigger or a whole stick. `how` is LATCH_PRESS if the player did, LATCH_CARRY if it was
 * found there, and LATCH_CANCEL if it is lost. */
void latch_set_axis(latch_device *device, int source, latch_vector raw, latch_effect how);

#endif
