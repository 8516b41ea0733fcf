/* What every reading has to satisfy, wherever it comes from. */
#ifndef LATCH_FUZZ_RULES_H
#define LATCH_FUZZ_RULES_H

#include "core/base/vector.h"
#include "core/step/schema.h"
#include "fuzz.h"

/* What was down or went down in a tick, and is neither down nor released at its end. */
static inline int64_t unreleased_ends(bool was_down, const latch_reading *reading) {
  return (int64_t)was_down + reading->presses + reading->carried - reading->releases -
         reading->down;
}

static inline void expect_sound_times(const latch_reading *reading, const latch_tick *tick) {
  EXPECT(latch_reading_duration_ns(reading, tick) >= 0);
  EXPECT(latch_reading_repeated(reading, tick, LATCH_DEFAULT_REPEATS) || !reading->presses);
}

static inline void expect_sound_value(latch_type type, const latch_reading *reading) {
  EXPECT(isfinite(reading->value.x) && isfinite(reading->value.y));
  if (latch_has_rate(type)) return;
  EXPECT(latch_length(reading->value) <= 1 + 1e-9);
  EXPECT(type != LATCH_BUTTON || reading->value.x >= 0);
}

#endif
