/* A list that starts in memory of its owner's, and moves to the allocator's once that is full. */
#ifndef LATCH_CORE_BASE_LIST_H
#define LATCH_CORE_BASE_LIST_H

#include "core/base/arena.h"

typedef struct {
  size_t capacity;
  bool is_allocated;
} latch_room;

#define LATCH_LIST_OF(type) \
  struct {                  \
    type *items;            \
    size_t count;           \
    latch_room room;        \
  }

/* Gives the items in a room of twice the size, or where they were if there is no memory. */
void *latch_grown(latch_allocator *allocator, void *items, size_t item_bytes, latch_room *room);

/* Whether a list has room for one more item, after growing it if need be. */
#define LATCH_MAKE_ROOM(allocator, list)                                                     \
  ((list).count < (list).room.capacity ||                                                    \
   ((list).items = latch_grown(allocator, (list).items, sizeof *(list).items, &(list).room), \
    (list).count < (list).room.capacity))

void latch_free_room(latch_allocator *allocator, void *items, size_t item_bytes, latch_room *room);

/* Leaves a list with no items and no room. */
#define LATCH_FREE_LIST(allocator, list) \
  ((list).count = 0, latch_free_room(allocator, (list).items, sizeof *(list).items, &(list).room))

/* Makes one list the same as another, as far as there is memory. */
#define LATCH_COPY_LIST(allocator, list, other)                                            \
  for ((list).count = 0; (list).count < (other).count && LATCH_MAKE_ROOM(allocator, list); \
       (list).count++)                                                                     \
  (list).items[(list).count] = (other).items[(list).count]

/* Moves the items from `from` on, so that they start at `to`. There must be room for them. */
#define LATCH_SHIFT_ITEMS(list, from, to)                           \
  (memmove((list).items + (to), (list).items + (from),              \
           ((list).count - (size_t)(from)) * sizeof *(list).items), \
   (list).count += (size_t)(to) - (size_t)(from))

#endif
