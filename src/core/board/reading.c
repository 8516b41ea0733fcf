#include "core/board/reading.h"

int64_t latch_reading_duration_ns(const latch_reading *reading, const latch_tick *tick) {
  /* A frame's last step also takes presses that are dated after its end. */
  if (reading->down) return latch_later(tick->end_ns - reading->since_ns, 0);
  return reading->releases ? reading->held_ns : 0;
}

static int64_t repeats_after(int64_t held_ns, latch_repeats repeats) {
  if (held_ns < repeats.delay_ns) return 0;
  return 1 + (held_ns - repeats.delay_ns) / repeats.interval_ns;
}

bool latch_reading_repeated(const latch_reading *reading, const latch_tick *tick,
                            latch_repeats repeats) {
  if (reading->presses) return true;
  return repeats_after(latch_reading_duration_ns(reading, tick), repeats) >
         repeats_after(tick->start_ns - reading->since_ns, repeats);
}
