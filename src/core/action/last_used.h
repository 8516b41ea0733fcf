/* The device that a player last really used, and the one that prompts are for. They differ while a
 * pad and the mouse are used together: the prompts stay with the pad until it has rested.
 *
 *   in         +south  motion  -south  motion  (rest)  motion  +south  +key
 *   last       pad     mouse                                   pad     keyboard
 *   prompted   pad                                     mouse   pad     keyboard */
#ifndef LATCH_CORE_ACTION_LAST_USED_H
#define LATCH_CORE_ACTION_LAST_USED_H

#include "core/device/device.h"

/* Counts of travel that make the mouse the last device. Less is a bump against the desk. */
#define LATCH_MOUSE_USE_COUNTS 8.0
#define LATCH_PAD_REST_NS INT64_C(1000000000)

typedef struct {
  int last, prompted;        /* each a device plus 1, or 0 */
  int64_t busy_ns;           /* when the prompted device was last seen in use */
  latch_vector mouse_travel; /* since the last use of any device */
} latch_last_used;

static inline bool latch_holds_something(const latch_device *device) {
  if (latch_is_joystick(device->number)) return false; /* a pedal at rest is an axis at its end */
  for (int source = device->first_source; source < device->end_source; source++) {
    if (device->all->past_press_point[source] & LATCH_DEVICE_BIT(device->number)) return true;
  }
  return device->held_buttons > 0;
}

static inline bool latch_pad_keeps_prompts(latch_last_used *used, const latch_devices *devices,
                                           int64_t now_ns) {
  if (!used->prompted || !latch_kind_of(used->prompted - 1)->is_pluggable) return false;
  if (latch_holds_something(devices->list[used->prompted - 1])) used->busy_ns = now_ns;
  return now_ns - used->busy_ns < LATCH_PAD_REST_NS;
}

static inline bool latch_is_use(latch_last_used *used, const latch_signal *signal) {
  int device = signal->moment->device + 1;
  if (signal->kind == LATCH_SIGNAL_AXIS || signal->turn)
    return false; /* a gyro is never quite still */
  if (signal->kind != LATCH_SIGNAL_DELTA) {
    if (device == used->prompted) used->busy_ns = signal->moment->time_ns;
    return signal->edge == LATCH_PRESS;
  }
  if (device == used->last && device == used->prompted) return false;
  used->mouse_travel = latch_sum(used->mouse_travel, signal->delta);
  return signal->moment->source != LATCH_MOTION_WHOLE ||
         latch_square(used->mouse_travel) >= LATCH_MOUSE_USE_COUNTS * LATCH_MOUSE_USE_COUNTS;
}

/* Takes a signal of one of the player's devices, and says whether either device changed. */
static inline bool latch_last_used_hear(latch_last_used *used, const latch_devices *devices,
                                        const latch_signal *signal) {
  const latch_moment *moment = signal->moment;
  int device = moment->device + 1;
  if (!latch_is_use(used, signal)) return false;
  used->mouse_travel = LATCH_ZERO;
  if (device == used->last && device == used->prompted) return false;
  if (moment->device == LATCH_MOUSE && latch_pad_keeps_prompts(used, devices, moment->time_ns)) {
    bool is_news = used->last != device;
    used->last = device;
    return is_news;
  }
  *used = (latch_last_used){device, device, moment->time_ns, LATCH_ZERO};
  return true;
}

/* Forgets the devices that are not in a set, and says whether there were any. */
static inline bool latch_last_used_keep(latch_last_used *used, latch_device_set kept) {
  bool loses_last = used->last && !(kept & LATCH_DEVICE_BIT(used->last - 1));
  bool loses_prompted = used->prompted && !(kept & LATCH_DEVICE_BIT(used->prompted - 1));
  if (loses_last) *used = (latch_last_used){0, used->prompted, used->busy_ns, LATCH_ZERO};
  if (loses_prompted) used->prompted = used->last;
  return loses_last || loses_prompted;
}

#endif
