/* What the "bound" contexts hide. */
#ifndef LATCH_CORE_ACTION_COVER_H
#define LATCH_CORE_ACTION_COVER_H

#include "core/action/wiring.h"
#include "core/device/device.h"

enum { LATCH_JOY_ROWS = LATCH_JOY_ANY + 1 - LATCH_JOY_BUTTON1 };

/* For each source, the depth of the highest such context that binds it with no modifiers. A binding
 * may be for one model of joystick, so each of those has rows of its own, after the others. */
typedef struct {
  bool is_used;
  uint8_t depths[LATCH_SOURCE_COUNT + LATCH_JOY_SLOTS * LATCH_JOY_ROWS];
} latch_cover;

static inline int latch_cover_place(int device, int source) {
  if (!latch_is_joystick(device)) return source;
  return LATCH_SOURCE_COUNT + (device - LATCH_JOY) * LATCH_JOY_ROWS + source - LATCH_JOY_BUTTON1;
}

/* Whether a device is one that a source of that model stands for. A model of 0 stands for all. */
static inline bool latch_is_of_model(const latch_devices *devices, int device, uint32_t model) {
  return !model || (devices->list[device] && devices->list[device]->model == model);
}

static inline void latch_raise_bars(uint8_t *bars, int directions, int height) {
  for (int direction = 0; direction < LATCH_DIRECTIONS; direction++) {
    if ((directions >> direction & 1) && height > bars[direction])
      bars[direction] = (uint8_t)height;
  }
}

/* Hides a wire's source, and the other readings of its axis, from what is below `depth`. */
void latch_cover_wire(latch_cover *cover, const latch_devices *devices, const latch_wire *wire,
                      int depth);

#endif
