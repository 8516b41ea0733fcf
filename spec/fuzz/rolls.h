/* Turns a target's bytes into an input's options, its events and its zones. */
#ifndef LATCH_FUZZ_ROLLS_H
#define LATCH_FUZZ_ROLLS_H

#include "core/device/zones.h"
#include "core/input.h"
#include "fuzz.h"

enum { FUZZ_MODELS = 2 }; /* of joystick, numbered from 1 */

int64_t roll_span_ns(fuzz_dice *dice);
latch_device_set roll_devices(fuzz_dice *dice);
latch_input_options roll_input_options(fuzz_dice *dice);

/* Events and bindings share these few, so that they meet. */
uint8_t roll_pad(fuzz_dice *dice);
uint8_t roll_pluggable(fuzz_dice *dice);
uint16_t roll_key(fuzz_dice *dice);
uint16_t roll_pad_button(fuzz_dice *dice);
uint16_t roll_joystick_button(fuzz_dice *dice);
uint16_t roll_joystick_axis(fuzz_dice *dice); /* its first row */
int roll_zone(fuzz_dice *dice);

/* Mostly a valid one. It is not dated. */
latch_event roll_event(fuzz_dice *dice);

/* Shows some of those zones, where events put fingers. `shapes` starts zeroed. */
void roll_zones(fuzz_dice *dice, latch_zone_shape shapes[LATCH_ZONES]);

#endif
