/* What a device has learnt from earlier events is a struct of doubles. RECALL events carry it into
 * a recording that starts later, so its fields keep their order. Any finite numbers may come back.
 */
#ifndef LATCH_CORE_DEVICE_MEMORY_H
#define LATCH_CORE_DEVICE_MEMORY_H

#include "core/device/device.h"

static inline size_t latch_recalled_bytes(size_t place, size_t bytes) {
  size_t left = bytes - place * sizeof(double);
  return left < 3 * sizeof(double) ? left : 3 * sizeof(double);
}

static inline void latch_describe_memory(const latch_device *device, latch_sink sink,
                                         const void *memory, size_t bytes) {
  for (size_t place = 0; place * sizeof(double) < bytes; place += 3) {
    latch_event event = {.kind = LATCH_EVENT_RECALL, .values = {(double)place}};
    memcpy(event.values + 1, (const double *)memory + place, latch_recalled_bytes(place, bytes));
    latch_describe(device, sink, event);
  }
}

static inline void latch_recall(const latch_event *event, void *memory, size_t bytes) {
  if (event->values[0] * sizeof(double) >= (double)bytes) return;
  size_t place = (size_t)event->values[0];
  memcpy((double *)memory + place, event->values + 1, latch_recalled_bytes(place, bytes));
}

#endif
