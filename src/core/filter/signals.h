/* The log of the signals that have been through the filter. An entry has all that a Controls needs
 * to know of its moment, so a clock can read it after the devices have moved on. */
#ifndef LATCH_CORE_FILTER_SIGNALS_H
#define LATCH_CORE_FILTER_SIGNALS_H

#include "core/base/list.h"
#include "core/filter/filter.h"

/* A button, a trigger or a whole stick on one device. Each set has a bit for each part of a stick,
 * and the others have only the first. */
typedef struct {
  latch_vector raw, shaped; /* of an axis, before and after its default dead zone */
  uint16_t source;
  uint8_t device;
  uint8_t down;      /* as the device's own queries have it */
  uint8_t past;      /* the default press point, whether it was pressed or found there */
  uint8_t kept;      /* the filter kept its latest press */
  uint8_t verdict;   /* on a button's latest press */
  bool is_swallowed; /* an axis that a capture or a seat took, until it comes back */
} latch_position;

/* The devices whose new presses and motion the filter keeps. */
typedef struct {
  latch_device_set withheld, captured;
} latch_blocks;

static inline latch_blocks latch_blocks_of(const latch_filter *filter) {
  return (latch_blocks){filter->withheld, filter->capture.devices};
}

/* The kind of an entry that is no signal, and says that the blocks have changed. */
enum { LATCH_ENTRY_BLOCKS = UINT8_MAX };

typedef struct {
  latch_moment moment;
  uint8_t kind, edge, verdict;
  uint8_t modifier_keys; /* as in latch_devices */
  bool is_turn;
  union {
    latch_position position;
    latch_vector delta;
    latch_turn turn;
    latch_device_set lost;
    latch_blocks blocks;
  };
} latch_entry;

/* Entries are numbered from the input's first. */
enum { LATCH_FIRST_ENTRIES = 4 };
typedef struct {
  uint64_t first; /* the number of the oldest that it still has */
  LATCH_LIST_OF(latch_entry) entries;
  latch_entry first_room[LATCH_FIRST_ENTRIES];
} latch_signals;

static inline uint64_t latch_signals_end(const latch_signals *log) {
  return log->first + log->entries.count;
}

/* The entry of that number, or NULL if it has not come yet. */
static inline const latch_entry *latch_signals_at(const latch_signals *log, uint64_t number) {
  return number < latch_signals_end(log) ? &log->entries.items[number - log->first] : NULL;
}

void latch_signals_forget_before(latch_signals *log, uint64_t number);

void latch_entry_describe(latch_entry *entry, const latch_devices *devices,
                          const latch_filter *filter, const latch_signal *signal,
                          latch_verdict verdict);

/* `source` is a button, a trigger or a whole stick. */
void latch_position_read(latch_position *position, const latch_devices *devices,
                         const latch_filter *filter, int device, int source);

static inline bool latch_is_at_rest(const latch_position *position) {
  return !position->down && latch_is_zero(position->raw);
}

#endif
