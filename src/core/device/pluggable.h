/* What any device does that comes and goes, and has buttons and axes. Its status has in x which of
 * its identities is plugged in, counting from 1, or 0; and in y whether that one is returning. */
#ifndef LATCH_CORE_DEVICE_PLUGGABLE_H
#define LATCH_CORE_DEVICE_PLUGGABLE_H

#include "core/device/calibration.h"
#include "core/device/haptics.h"

/* Steps that are owed may still have to tell of those that had the slot before. */
enum { LATCH_IDENTITIES = 16, LATCH_NAME_BYTES = 128 };

typedef struct {
  int maker, labels;
  uint32_t fingerprint; /* shared by those that nothing tells apart */
  uint32_t features, model, twin;
  char name[LATCH_NAME_BYTES];
} latch_identity;

/* The start of such a device's state. */
typedef struct {
  int latest;
  latch_identity identities[LATCH_IDENTITIES];
  latch_line pieces; /* of the next name */
  uint32_t next_features, next_model, next_twin;
  latch_haptics haptics;
  bool held[LATCH_SOURCE_COUNT]; /* as reported, with or without focus */
  bool is_measuring;
  latch_travel
      measured[1 + LATCH_CALIBRATED_AXES]; /* by number; the rest is NaN until it reports */
  uint8_t revision;                        /* counts its plugs and unplugs */
} latch_pluggable;

void latch_pluggable_hear(latch_device *device, const latch_event *event);
/* The same for an AXIS event of a device that is connected. */
void latch_pluggable_move(latch_device *device, const latch_event *event);
void latch_pluggable_cancel(latch_device *device);
void latch_pluggable_refresh(latch_device *device);
void latch_pluggable_describe(const latch_device *device, latch_sink sink);

/* Takes the present positions as the axes' rest, and starts to note how far each travels. */
void latch_measure_axes(latch_device *device);

/* Ends that. Says whether any axis was calibrated. */
bool latch_finish_measuring(latch_device *device);

static inline bool latch_has_feature(const latch_device *device, latch_features feature) {
  const latch_pluggable *plug = device ? device->state : NULL;
  return plug && device->connected && (plug->identities[plug->latest].features & feature);
}

#endif
