/* A wheel, pedals, a flight stick, or anything else that is no pad. Nothing says which of its axes
 * is a pedal, or which way one runs, so each is offered in every reading. */
#ifndef LATCH_CORE_DEVICE_JOYSTICK_H
#define LATCH_CORE_DEVICE_JOYSTICK_H

#include "core/device/device.h"

/* For each axis of each joystick, where it had long been standing at some moment, or NaN. */
typedef struct {
  float stands[LATCH_JOY_SLOTS][LATCH_JOY_AXES];
} latch_stands;

/* Notes that for the joysticks among some devices. */
void latch_note_stands(latch_stands *stands, const latch_devices *devices, latch_device_set among);

/* Whether a half, or a pedal's reading, is the one that suits where its axis rests. That is where
 * it stood, or else where it first was. No reading suits the very first report. */
bool latch_suits_axis(const latch_stands *stands, const latch_device *device, int source);

#endif
