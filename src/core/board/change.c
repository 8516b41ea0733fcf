#include "core/board/change.h"

static void move_to(latch_changes *changes, latch_change *items, size_t capacity) {
  latch_change *old = changes->items == changes->first_room ? NULL : changes->items;
  latch_resize(changes->allocator, old, changes->capacity * sizeof *old, 0);
  changes->items = items;
  changes->capacity = capacity;
}

bool latch_changes_grow(latch_changes *changes) {
  latch_change *items =
      latch_resize(changes->allocator, NULL, 0, 2 * changes->capacity * sizeof *items);
  if (!items) return false;
  move_to(changes, memcpy(items, changes->items, changes->count * sizeof *items),
          2 * changes->capacity);
  return true;
}

void latch_changes_drop_first(latch_changes *changes, size_t count) {
  changes->count -= count;
  if (changes->count)
    memmove(changes->items, changes->items + count, changes->count * sizeof(latch_change));
}

void latch_changes_reset(latch_changes *changes, latch_allocator *allocator) {
  changes->allocator = allocator;
  changes->count = 0;
  move_to(changes, changes->first_room, LATCH_FIRST_CHANGES);
}
