/* Listens for the next deliberate input. An input runs one capture at a time.
 *
 *   +s               done: s
 *   +ctrl +s         done: ctrl, s
 *   +ctrl -ctrl      done: the side of ctrl that it was
 *   +escape          cancelled, if that is one of its cancel sources
 *   (timeout)        timeout
 *
 * A stick or trigger that is off-centre at the start has to come to rest before it counts. */
#ifndef LATCH_CORE_CAPTURE_H
#define LATCH_CORE_CAPTURE_H

#include "core/devices.h"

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
  latch_device_set restless[LATCH_PAD_AXES];
  uint8_t modifier_keys; /* a bit for each of the eight that went down since the start */
  uint8_t modifiers;     /* of the result, as in latch_moment */
  int source;            /* the result */
  latch_device_set cancels[LATCH_SOURCE_COUNT]; /* the devices on which each source cancels */
} latch_capture;

/* Starts with the `cancels` that the caller has set. `devices` is not empty. */
void latch_capture_start(latch_input *input, latch_device_set devices, int64_t timeout_ns);

/* Ends it, if it is waiting. */
void latch_capture_cancel(latch_input *input);

/* Says whether the capture took the press. */
bool latch_capture_press(latch_input *input, const latch_moment *moment);

void latch_capture_release(latch_input *input, const latch_moment *moment);

void latch_capture_axis(latch_input *input, const latch_moment *moment, latch_vector shaped,
                        bool found);

/* The Alt of an alt-tab may be found held on the way back, and its release is no choice. */
void latch_capture_lose_focus(latch_input *input);

void latch_capture_run_timer(latch_input *input);

#endif
