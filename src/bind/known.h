/* The addresses of handles that were used lately. Asking Lua for the size of a userdata takes a
 * tenth of a query's time, and one that is known is spared that.
 *
 * All Lua states share the places. Another handle or thread may take one over at any time, which
 * costs only a further check. A handle must be forgotten before it is freed. */
#ifndef LATCH_BIND_KNOWN_H
#define LATCH_BIND_KNOWN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __STDC_NO_ATOMICS__ /* MSVC, where a volatile pointer is read and written whole */
typedef const void *volatile latch_known_place;
#else
typedef const void *_Atomic latch_known_place;
#endif

enum { LATCH_KNOWN_PLACES = 512, LATCH_KNOWN_STRIDE_BYTES = 64 };
extern latch_known_place latch_known_places[LATCH_KNOWN_PLACES];

static inline latch_known_place *latch_known_place_of(const void *handle) {
  return &latch_known_places[(uintptr_t)handle / LATCH_KNOWN_STRIDE_BYTES % LATCH_KNOWN_PLACES];
}

static inline bool latch_is_known(const void *handle) {
  return *latch_known_place_of(handle) == handle;
}

static inline void latch_know(const void *handle) {
  *latch_known_place_of(handle) = handle;
}

static inline void latch_forget_known(const void *handle) {
  *latch_known_place_of(handle) = NULL;
}

#endif
