/* The core never allocates: callers hand it zeroed blocks, which it carves up.
 * Carving an arena that has no block only measures, so one function gives both size and layout. */
#ifndef LATCH_CORE_ARENA_H
#define LATCH_CORE_ARENA_H

#include <stddef.h>

typedef struct {
  char *block;
  size_t used_bytes;
} latch_arena;

static inline void *latch_carve(latch_arena *arena, size_t count, size_t item_bytes) {
  const size_t alignment = 8;
  size_t offset = arena->used_bytes;
  arena->used_bytes += (count * item_bytes + alignment - 1) / alignment * alignment;
  return arena->block ? arena->block + offset : NULL;
}

#endif
