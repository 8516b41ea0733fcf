/* What any device does that comes and goes, and has buttons and axes. Its status has in x which of
 * its identities is plugged in, counting from 1, or 0; and in y whether that one is returning. */
#ifndef LATCH_CORE_DEVICE_PLUGGABLE_H
#define LATCH_CORE_DEVICE_PLUGGABLE_H

#include "core/device/device.h"
#include "core/device/rumble.h"

/* Steps that are owed may still have to tell of those that had the slot before. */
enum { LATCH_IDENTITIES = 16, LATCH_NAME_BYTES = 128 };

typedef struct {
  int maker, labels;
  uint32_t fingerprint; /* shared by those that nothing tells apart */
  char name[LATCH_NAME_BYTES];
} latch_identity;

/* The start of such a device's state. */
typedef struct {
  int latest;
  latch_identity identities[LATCH_IDENTITIES];
  latch_line pieces; /* of the next name */
  latch_mixer mixer;
} latch_pluggable;

void latch_pluggable_hear(latch_device *device, const latch_event *event);
void latch_pluggable_cancel(latch_device *device);
void latch_pluggable_refresh(latch_device *device);
void latch_pluggable_describe(const latch_device *device, latch_sink sink);

#endif
