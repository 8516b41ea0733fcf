/* Turns a target's bytes into the things that the core takes. */
#ifndef LATCH_FUZZ_ROLLS_H
#define LATCH_FUZZ_ROLLS_H

#include "core/input.h"
#include "fuzz.h"

enum { FUZZ_ACTIONS = 6, FUZZ_CONTEXTS = 3 };

int64_t roll_span_ns(fuzz_dice *dice);
latch_device_set roll_devices(fuzz_dice *dice);
latch_input_options roll_input_options(fuzz_dice *dice);

/* Mostly a valid one, of the few sources that wirings have. It is not dated. */
latch_event roll_event(fuzz_dice *dice);

/* The caller frees these two. No scale is above 1. */
latch_schema *roll_schema(fuzz_dice *dice, latch_grid grid);
latch_wiring *roll_wiring(fuzz_dice *dice, const latch_schema *schema, int action);

#endif
