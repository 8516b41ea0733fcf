/* What seats need of the core: the sources that are reserved for joining, and the presses and plugs
 * since the script's last `update`, however many frames ago that was. */
#ifndef LATCH_CORE_FILTER_JOINS_H
#define LATCH_CORE_FILTER_JOINS_H

#include "core/board/change.h"
#include "core/event/sources.h"

enum { LATCH_SIGHTINGS = 256 };

typedef enum { LATCH_SAW_PRESS, LATCH_SAW_PLUG, LATCH_SAW_UNPLUG } latch_sighting_kind;

typedef struct {
  int64_t time_ns;
  uint32_t subject; /* the source that went down, or the fingerprint of the pad */
  uint8_t device, kind;
} latch_sighting;

typedef struct {
  latch_device_set *reserved; /* the devices on which each source joins, or NULL */
  latch_sighting sightings[LATCH_SIGHTINGS];
  latch_device_set copies; /* pads whose press was a copy, until one is their own */
  uint64_t first, end;     /* positions count up for ever */
} latch_joins;

/* When there is no room, the oldest goes. */
static inline void latch_joins_add(latch_joins *joins, latch_sighting_kind kind,
                                   const latch_moment *moment, uint32_t subject) {
  if (joins->end - joins->first == LATCH_SIGHTINGS) joins->first++;
  joins->sightings[joins->end++ % LATCH_SIGHTINGS] =
      (latch_sighting){moment->time_ns, subject, moment->device, (uint8_t)kind};
}

/* A pad may report after its copy. This gives it the copy's press, if that is still waiting. */
static inline void latch_joins_credit(latch_joins *joins, const latch_moment *press, int copy) {
  for (uint64_t position = joins->end; position-- > joins->first;) {
    latch_sighting *each = &joins->sightings[position % LATCH_SIGHTINGS];
    if (each->kind != LATCH_SAW_PRESS || each->device != copy || each->subject != press->source)
      continue;
    each->device = press->device;
    return;
  }
}

/* Takes the oldest, or gives NULL. It lasts until the next is added. The press of what may be a
 * copy waits while it is later than `settled_ns`. */
static inline const latch_sighting *latch_joins_take(latch_joins *joins, int64_t settled_ns) {
  const latch_sighting *oldest = &joins->sightings[joins->first % LATCH_SIGHTINGS];
  if (joins->first == joins->end) return NULL;
  latch_device_set bit = LATCH_DEVICE_BIT(oldest->device);
  if (oldest->kind == LATCH_SAW_PRESS && joins->copies & bit) {
    if (oldest->time_ns > settled_ns) return NULL;
    joins->copies &= ~bit;
  }
  joins->first++;
  return oldest;
}

#endif
