/* Turns a target's bytes into actions, with their options and bindings. */
#ifndef LATCH_FUZZ_DECLARATIONS_H
#define LATCH_FUZZ_DECLARATIONS_H

#include "rolls.h"

enum { FUZZ_ACTIONS = 6, FUZZ_CONTEXTS = 3 };

/* The caller frees these two. No scale is above 1. */
latch_schema *roll_schema(fuzz_dice *dice, latch_grid grid);
latch_wiring *roll_wiring(fuzz_dice *dice, const latch_schema *schema, int action);

#endif
