/* An input's time. Any thread may read it, whether SDL is running or not. */
#ifndef LATCH_SDL_STOPWATCH_H
#define LATCH_SDL_STOPWATCH_H

#include "backend/sdl/base.h"

typedef struct {
  Uint64 start_count, counts_per_second;
} latch_stopwatch;

static inline latch_stopwatch latch_stopwatch_start(void) {
  return (latch_stopwatch){SDL_GetPerformanceCounter(), SDL_GetPerformanceFrequency()};
}

static inline int64_t latch_stopwatch_read_ns(const latch_stopwatch *stopwatch) {
  const Uint64 second_ns = UINT64_C(1000) * LATCH_NS_PER_MS;
  Uint64 count = SDL_GetPerformanceCounter() - stopwatch->start_count;
  Uint64 rate = stopwatch->counts_per_second;
  return (int64_t)(count / rate * second_ns + count % rate * second_ns / rate);
}

#endif
