/* Memory. The core has none of its own: it divides up zeroed blocks that it is given, and asks an
 * allocator for what only some games need. */
#ifndef LATCH_CORE_BASE_ARENA_H
#define LATCH_CORE_BASE_ARENA_H

#include <stdbool.h>
#include <string.h>

/* Taking from an arena that has no block only measures, so one function gives both size and layout.
 */
typedef struct {
  char *block;
  size_t used_bytes;
} latch_arena;

static inline void *latch_arena_take(latch_arena *arena, size_t count, size_t item_bytes) {
  const size_t alignment = 8;
  size_t offset = arena->used_bytes;
  arena->used_bytes += (count * item_bytes + alignment - 1) / alignment * alignment;
  return arena->block ? arena->block + offset : NULL;
}

/* `resize` works as a lua_Alloc does: it gives NULL when it frees, and when it fails. */
typedef struct {
  void *(*resize)(void *context, void *block, size_t old_bytes, size_t new_bytes);
  void *context;
  size_t held_bytes;
} latch_allocator;

static inline void *latch_resize(latch_allocator *allocator, void *block, size_t old_bytes,
                                 size_t new_bytes) {
  if (!block) old_bytes = 0;
  void *resized = allocator->resize(allocator->context, block, old_bytes, new_bytes);
  if (resized || !new_bytes) allocator->held_bytes += new_bytes - old_bytes;
  return resized;
}

#endif
