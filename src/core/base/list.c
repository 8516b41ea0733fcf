#include "core/base/list.h"

void latch_free_room(latch_allocator *allocator, void *items, size_t item_bytes, latch_room *room) {
  if (room->is_allocated) latch_resize(allocator, items, room->capacity * item_bytes, 0);
  *room = (latch_room){0};
}

void *latch_grown(latch_allocator *allocator, void *items, size_t item_bytes, latch_room *room) {
  size_t capacity = room->capacity ? 2 * room->capacity : 2;
  void *grown = latch_resize(allocator, NULL, 0, capacity * item_bytes);
  if (!grown) return items;
  if (room->capacity) memcpy(grown, items, room->capacity * item_bytes);
  latch_free_room(allocator, items, item_bytes, room);
  *room = (latch_room){capacity, true};
  return grown;
}
