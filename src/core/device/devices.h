/* All of an input's devices together, and the window, whose focus and size concern them all. */
#ifndef LATCH_CORE_DEVICE_DEVICES_H
#define LATCH_CORE_DEVICE_DEVICES_H

#include "core/device/device.h"

/* The others take no memory in a game that never meets them. */
static inline bool latch_is_always_there(int number) {
  return !latch_kind_of(number)->is_pluggable && number != LATCH_TOUCH;
}

/* Lays out, in a zeroed struct, the devices that are always there. */
void latch_devices_lay_out(latch_devices *devices, latch_arena *arena);

/* Gives any other device its memory, and says whether there was any. */
bool latch_devices_provide(latch_devices *devices, int number, latch_allocator *allocator);

/* Gives back the memory of those devices. */
void latch_devices_close(latch_devices *devices, latch_allocator *allocator);

void latch_devices_hear(latch_devices *devices, const latch_event *event);

/* Shows a new calibration, and counts the debounced releases that are due. */
void latch_devices_run_timers(latch_devices *devices);

/* The positions that follow show in the very next tick of each clock. */
void latch_devices_set_viewport(latch_devices *devices, latch_fit fit, latch_vector logical);

void latch_devices_describe(const latch_devices *devices, latch_sink sink);

#endif
