/* Listens for the next deliberate input. An input runs one capture at a time.
 *
 *   +s               done: s
 *   +ctrl +s         done: ctrl, s
 *   +ctrl -ctrl      done: the side of ctrl that it was
 *   +escape          cancelled, if that is one of its cancel sources
 *   (timeout)        timeout
 *   +pedal -pedal    done, however short its travel
 *   +lb +a -a        done: lb, a, if it takes chords of any device
 *
 * A stick or trigger that is off-centre at the start has to come to rest before it counts. */
#ifndef LATCH_CORE_FILTER_CAPTURE_H
#define LATCH_CORE_FILTER_CAPTURE_H

#include "core/device/joystick.h"

typedef enum {
  LATCH_CAPTURE_CANCELLED,
  LATCH_CAPTURE_WAITING,
  LATCH_CAPTURE_DONE,
  LATCH_CAPTURE_TIMEOUT
} latch_capture_state;

/* The result is what was pressed, or else the axis or the vector that it is a direction of. */
typedef enum { LATCH_CAPTURE_BUTTON, LATCH_CAPTURE_AXIS, LATCH_CAPTURE_VECTOR } latch_capture_type;

typedef enum { LATCH_NO_CHORDS, LATCH_KEY_CHORDS, LATCH_ALL_CHORDS } latch_capture_chords;

enum { LATCH_CAPTURE_SOURCES = LATCH_MODIFIER_KINDS + 1 };

typedef struct {
  latch_device_set devices; /* those it listens to; none unless it is waiting */
  latch_capture_state state;
  int64_t deadline_ns;
  latch_capture_type type;
  latch_capture_chords chords;
  uint8_t modifier_keys; /* a bit for each of the eight that went down since the start */
  int holder, count;     /* the device that is making a chord, and how many sources it has so far */
  int sources[LATCH_CAPTURE_SOURCES]; /* once it is done, the modifiers and then the trigger */
  int device;                         /* that of the trigger */
  uint32_t model;                     /* of that device, if it is a joystick */
  uint32_t twin;                      /* its number, if another of the model is connected */
  int canceller;                      /* the one of `cancels` that ended it, or 0 */
  latch_rests rests;
  latch_device_set *off_centre; /* these two are by source */
  latch_device_set *cancels;    /* the devices on which it cancels */
} latch_capture;

typedef struct {
  latch_device_set devices; /* to listen to; not empty */
  latch_capture_type type;
  latch_capture_chords chords;
  int64_t timeout_ns;
  latch_device_set cancels[LATCH_SOURCE_COUNT]; /* the devices on which each source cancels it */
} latch_capture_wish;

void latch_capture_start(latch_capture *capture, latch_devices *devices,
                         const latch_capture_wish *wish, int64_t now_ns);

/* Ends it, if it is waiting. */
void latch_capture_end(latch_capture *capture, latch_capture_state state);

/* Shows a signal to a capture that is waiting, and says whether it took a press. */
bool latch_capture_hear(latch_capture *capture, const latch_devices *devices,
                        const latch_signal *signal);

#endif
