#include "backend/sdl/reports/server_clock.h"

enum {
  DRIFT_DIVISOR = 10000,                  /* Two clocks part by at most one in this many. */
  SAME_CLOCK_NS = 2000 * LATCH_NS_PER_MS, /* A local server stamps with our own clock. */
  JUMP_NS = 1000 * LATCH_NS_PER_MS
};

/* Stamps wrap, so the difference is taken the short way round. */
static int64_t lag_ns_of(uint32_t stamp_ms, int64_t monotonic_ns) {
  int64_t lag_ms = (uint32_t)(monotonic_ns / LATCH_NS_PER_MS) - stamp_ms;
  if (lag_ms > INT32_MAX) lag_ms -= INT64_C(1) << 32;
  return lag_ms * LATCH_NS_PER_MS + monotonic_ns % LATCH_NS_PER_MS;
}

int64_t latch_server_clock_age_ns(latch_server_clock *clock, uint32_t stamp_ms,
                                  int64_t monotonic_ns, int64_t quiet_ns) {
  int64_t lag_ns = lag_ns_of(stamp_ms, monotonic_ns);
  int64_t least_ns = clock->least_lag_ns;
  bool same_clock = least_ns >= 0 && least_ns < SAME_CLOCK_NS;
  if (!same_clock) least_ns += (monotonic_ns - clock->sampled_ns) / DRIFT_DIVISOR;
  if (!clock->sampled || lag_ns < least_ns || lag_ns - least_ns > quiet_ns + JUMP_NS) {
    least_ns = lag_ns;
    same_clock = least_ns >= 0 && least_ns < SAME_CLOCK_NS;
  }
  *clock = (latch_server_clock){true, least_ns, monotonic_ns};
  /* A stamp is rounded down, so the middle of its millisecond is the best guess. */
  return latch_later(lag_ns - (same_clock ? 0 : least_ns) - LATCH_NS_PER_MS / 2, 0);
}
