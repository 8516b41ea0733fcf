/* The keyboard, with its typed text. */
#ifndef LATCH_CORE_DEVICE_KEYBOARD_H
#define LATCH_CORE_DEVICE_KEYBOARD_H

#include "core/device/device.h"

/* The text must have its ring before it goes on. */
void latch_switch_text(latch_devices *devices, bool on);

/* The key that types a character, or LATCH_NO_SOURCE. `us_key` is the one that has it on a US
 * board, or LATCH_NO_SOURCE. It searches the layout, so keep the answer until that changes. */
int latch_key_that_types(const latch_devices *devices, uint32_t character, int us_key);

/* What has to be held with that key: LATCH_KEY_SHIFT, the right Alt key, or LATCH_NO_SOURCE. */
int latch_modifier_that_types(const latch_devices *devices, uint32_t character, int us_key);

#endif
