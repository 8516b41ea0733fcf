/* A gamepad: its rows, and its gyro, flick stick, touchpad and battery. */
#ifndef LATCH_CORE_DEVICE_PAD_H
#define LATCH_CORE_DEVICE_PAD_H

#include "core/device/bias.h"
#include "core/device/device.h"

/* Of a pad that is connected. */
latch_bias *latch_pad_bias(const latch_device *device);

/* Turns the flick sticks that are due. */
void latch_pads_run_timers(latch_devices *devices);

#endif
