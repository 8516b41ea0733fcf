/* A wheel, pedals, a flight stick, or anything else that is no pad. Nothing says which of its axes
 * is a pedal, or which way one runs, so each is offered in every reading. */
#ifndef LATCH_CORE_DEVICE_JOYSTICK_H
#define LATCH_CORE_DEVICE_JOYSTICK_H

#include "core/device/device.h"

typedef enum { LATCH_PEDAL_UNSEEN, LATCH_PEDAL_RESTED, LATCH_PEDAL_FLOORED } latch_pedal_stage;

/* What a capture knows of each axis of each joystick. */
typedef struct {
  float stands[LATCH_JOY_SLOTS][LATCH_JOY_AXES]; /* where it had long been at the start, or NaN */
  uint8_t stages[LATCH_JOY_SLOTS][LATCH_JOY_AXES];
} latch_rests;

/* Starts that anew for the joysticks among some devices. */
void latch_note_rests(latch_rests *rests, const latch_devices *devices, latch_device_set among);

/* Whether a half, or a pedal's reading, is the one that suits where its axis rests. That is where
 * it stood, or else where it first was. No reading suits the very first report, or a way back to
 * rest. */
bool latch_suits_axis(const latch_rests *rests, const latch_device *device, int source);

/* Follows a move of a whole axis. Once it has gone one way from its rest, however short, and has
 * come back, this gives the reading that suits it, and otherwise 0. */
int latch_follow_pedal(latch_rests *rests, const latch_device *device, int whole);

/* Calibrates the axis of a reading that a capture took, if it has only gone that way from a rest
 * that does not read 0, or is known to stop short. */
void latch_guess_travel(const latch_rests *rests, const latch_device *device, int source,
                        bool stops_short);

#endif
