/* Listens for the next deliberate input. An input runs one capture at a time.
 *
 *   +s               done: s
 *   +ctrl +s         done: ctrl, s
 *   +ctrl -ctrl      done: the side of ctrl that it was
 *   +escape          cancelled, if that is one of its cancel sources
 *   (timeout)        timeout
 *
 * A stick or trigger that is off-centre at the start has to come to rest before it counts. */
#ifndef LATCH_CORE_FILTER_CAPTURE_H
#define LATCH_CORE_FILTER_CAPTURE_H

#include "core/device/device.h"

typedef enum {
  LATCH_CAPTURE_CANCELLED,
  LATCH_CAPTURE_WAITING,
  LATCH_CAPTURE_DONE,
  LATCH_CAPTURE_TIMEOUT
} latch_capture_state;

typedef struct {
  latch_device_set devices; /* those it listens to; none unless it is waiting */
  latch_capture_state state;
  int64_t deadline_ns;
  uint8_t modifier_keys; /* a bit for each of the eight that went down since the start */
  uint8_t modifiers;     /* of the result, as in latch_moment */
  int source;            /* the result */
  latch_device_set off_centre[LATCH_SOURCE_COUNT];
  latch_device_set cancels[LATCH_SOURCE_COUNT]; /* the devices on which each source cancels */
} latch_capture;

/* `listened` is not empty. */
void latch_capture_start(latch_capture *capture, const latch_devices *devices,
                         latch_device_set listened, const latch_device_set *cancels,
                         int64_t deadline_ns);

/* Ends it, if it is waiting. */
void latch_capture_end(latch_capture *capture, latch_capture_state state);

/* Shows a signal to a capture that is waiting, and says whether it took a press. */
bool latch_capture_hear(latch_capture *capture, const latch_devices *devices,
                        const latch_signal *signal);

#endif
