#include "core/board/listing.h"

static bool is_motion(const latch_change *change) {
  return change->listed_as == LATCH_AS_MOVE || change->listed_as == LATCH_AS_WHEEL;
}

/* Removes the waiting changes that are no longer listed as anything, and counts them. */
static size_t sweep(latch_listing *listing) {
  latch_changes *changes = &listing->changes;
  size_t count = changes->count;
  changes->count = listing->current_count;
  for (const latch_change *change = changes->items + changes->count;
       change < changes->items + count; change++) {
    change->cell->later_motion = 0;
    if (change->listed_as) changes->items[changes->count++] = *change;
  }
  return count - changes->count;
}

/* Going back from the newest, it cuts what is past the limit, and merges each cell's motion in
 * pairs. */
static void trim(latch_listing *listing) {
  latch_change *items = listing->changes.items;
  size_t motions = 0;
  size_t others = 0;
  for (size_t index = listing->changes.count; index-- > listing->current_count;) {
    latch_change *change = &items[index];
    uint32_t later = change->cell->later_motion;
    if (!is_motion(change)) {
      if (++others > listing->limit) change->listed_as = LATCH_AS_NONE;
    } else if (++motions > listing->limit / 4) {
      change->cell->later_motion = later ? 0 : (uint32_t)index;
      if (!later) continue;
      if (change->effect == LATCH_ADD)
        items[later].value = latch_sum(items[later].value, change->value);
      change->listed_as = LATCH_AS_NONE;
    }
  }
  listing->pending_dropped += sweep(listing);
}

/* Changes are sorted by time, but a cell's edges keep their order: a step may backdate one. */
static bool may_precede(const latch_change *change, const latch_change *listed) {
  bool is_same_cell = change->cell == listed->cell && change->listed_as <= LATCH_AS_CANCEL &&
                      listed->listed_as <= LATCH_AS_CANCEL;
  return !is_same_cell && latch_comes_after(listed, change);
}

void latch_listing_insert(latch_listing *listing, const latch_change *change) {
  latch_changes *changes = &listing->changes;
  if (changes->count - listing->current_count == 2 * listing->limit) trim(listing);
  if (!LATCH_MAKE_ROOM(changes->allocator, *changes)) {
    listing->pending_dropped++;
    return;
  }
  latch_change *place = &changes->items[changes->count++];
  const latch_change *first = changes->items + listing->current_count;
  for (; place > first && may_precede(change, place - 1); place--) place[0] = place[-1];
  *place = *change;
  if (place > first)
    place->moment.time_ns = latch_later(change->moment.time_ns, place[-1].moment.time_ns);
}

void latch_listing_clear(latch_listing *listing) {
  if (listing->current_count) LATCH_SHIFT_ITEMS(listing->changes, listing->current_count, 0);
  listing->current_count = 0;
}

void latch_listing_publish(latch_listing *listing) {
  if (listing->changes.count > listing->limit) trim(listing);
  listing->current_count = listing->changes.count;
  listing->current_dropped = listing->pending_dropped;
  listing->pending_dropped = 0;
}

void latch_listing_forget(latch_listing *listing, latch_clock clock, const latch_cell *only) {
  for (size_t index = listing->current_count; index < listing->changes.count; index++) {
    latch_change *change = &listing->changes.items[index];
    if (change->listed_as >= LATCH_AS_CONNECT || (only && change->cell != only)) continue;
    bool *owes_cancel = &change->cell->latches[clock].owes_cancel;
    bool ends = change->listed_as == LATCH_AS_RELEASE || change->listed_as == LATCH_AS_CANCEL;
    change->listed_as = ends && *owes_cancel ? LATCH_AS_CANCEL : LATCH_AS_NONE;
    if (ends) *owes_cancel = false;
  }
  sweep(listing);
}
