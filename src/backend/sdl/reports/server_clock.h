/* Tells how old an event is from the window system's stamp on it: 32-bit milliseconds on a clock
 * that may be another machine's, drift, wrap or jump. */
#ifndef LATCH_SDL_REPORTS_SERVER_CLOCK_H
#define LATCH_SDL_REPORTS_SERVER_CLOCK_H

#include "backend/sdl/base.h"

typedef struct {
  bool sampled;
  int64_t least_lag_ns; /* The least that our clock has been behind a stamp is their offset. */
  int64_t sampled_ns;
} latch_server_clock;

/* The age, never negative, of an event that arrives at `monotonic_ns` on the system's monotonic
 * clock. `quiet_ns` is how long events have not been collected. */
int64_t latch_server_clock_age_ns(latch_server_clock *clock, uint32_t stamp_ms,
                                  int64_t monotonic_ns, int64_t quiet_ns);

#endif
