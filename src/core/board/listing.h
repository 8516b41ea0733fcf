/* The changes that `events` lists for one clock, in the order of time. It keeps the newest `limit`
 * that are not motion. Motion takes no room from those: when there is too much, it is merged. */
#ifndef LATCH_CORE_BOARD_LISTING_H
#define LATCH_CORE_BOARD_LISTING_H

#include "core/board/change.h"

typedef struct {
  size_t limit;
  size_t current_count; /* how many belong to this tick; the rest wait for the next */
  uint64_t current_dropped, pending_dropped;
  latch_changes changes;
} latch_listing;

static inline bool latch_comes_after(const latch_change *first, const latch_change *second) {
  if (first->moment.time_ns != second->moment.time_ns)
    return first->moment.time_ns > second->moment.time_ns;
  return latch_is_later(first->serial, second->serial);
}

/* Serves latch_listing_add, for a change that is out of order or finds no room. */
void latch_listing_insert(latch_listing *listing, const latch_change *change);

static LATCH_INLINE void latch_listing_add(latch_listing *listing, const latch_change *change) {
  latch_changes *changes = &listing->changes;
  latch_change *end = changes->items + changes->count;
  bool has_room = changes->count < changes->room.capacity && changes->count < 2 * listing->limit;
  if (has_room && (!changes->count || !latch_comes_after(end - 1, change))) {
    *end = latch_copy_change(change);
    changes->count++;
  } else {
    latch_change copy = latch_copy_change(change);
    latch_listing_insert(listing, &copy);
  }
}

/* Forgets the last tick's changes, before those of the next are added. */
void latch_listing_clear(latch_listing *listing);

/* Makes the changes that wait the tick's own. */
void latch_listing_publish(latch_listing *listing);

/* Takes out what the player did and no tick has listed: of one cell, or with NULL of all. */
void latch_listing_forget(latch_listing *listing, latch_clock clock, const latch_cell *only);

#endif
