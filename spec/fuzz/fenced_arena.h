/* Takes the place of core/arena.h under libFuzzer. ASan sees a carved block as one object, so this
 * puts a poisoned gap after each part of it. */
#ifndef LATCH_FUZZ_FENCED_ARENA_H
#define LATCH_FUZZ_FENCED_ARENA_H

#include <sanitizer/asan_interface.h>

#include "core/base/arena.h"

static inline void *carve_fenced(latch_arena *arena, size_t count, size_t item_bytes) {
  char *part = latch_carve(arena, count, item_bytes);
  char *fence = latch_carve(arena, 1, 256);
  if (part) {
    char *end = part + count * item_bytes;
    ASAN_POISON_MEMORY_REGION(end, (size_t)(fence + 256 - end));
  }
  return part;
}

#define latch_carve carve_fenced

#endif
