/* Sticks and triggers. */
#ifndef LATCH_CORE_DEVICE_AXES_H
#define LATCH_CORE_DEVICE_AXES_H

#include "core/device/device.h"

/* Moves a trigger or a whole stick. `how` is LATCH_PRESS if the player did, LATCH_CARRY if it was
 * found there, and LATCH_CANCEL if it is lost. */
void latch_set_axis(latch_device *device, int source, latch_vector raw, latch_effect how);

/* Moves a joystick's axis and its two pedal views, which follow it in the table. The cell of a view
 * holds only whether it is off zero: latch_pedal_level gives the rest. */
void latch_set_joystick_axis(latch_device *device, int whole, double level, latch_effect how);

/* What the rising or the falling view reads when its axis is at `position`. */
static inline double latch_pedal_level(bool is_rising, double position) {
  return (is_rising ? 1 + position : 1 - position) / 2;
}

#endif
