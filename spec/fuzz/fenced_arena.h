/* Takes the place of core/base/arena.h under libFuzzer. ASan sees a divided block as one object, so
 * this puts a poisoned gap after each part of it. */
#ifndef LATCH_FUZZ_FENCED_ARENA_H
#define LATCH_FUZZ_FENCED_ARENA_H

#include <sanitizer/asan_interface.h>

#include "core/base/arena.h"

static inline void *take_fenced(latch_arena *arena, size_t count, size_t item_bytes) {
  char *part = latch_arena_take(arena, count, item_bytes);
  char *fence = latch_arena_take(arena, 1, 256);
  if (part) {
    char *end = part + count * item_bytes;
    ASAN_POISON_MEMORY_REGION(end, (size_t)(fence + 256 - end));
  }
  return part;
}

#define latch_arena_take take_fenced

#endif
