/* What one tick knows of one source or action. Devices, Controls and tracks all answer from it. */
#ifndef LATCH_CORE_BOARD_READING_H
#define LATCH_CORE_BOARD_READING_H

#include "core/base/clock.h"
#include "core/base/vector.h"

typedef struct {
  latch_vector value;
  int64_t since_ns;      /* when it last went down */
  int64_t held_ns;       /* how long it had been down at its last release */
  uint32_t presses : 24; /* an input has some 2,000 readings, so the flags share these words */
  bool analog;           /* a stick or trigger gave the value */
  uint32_t releases : 24;
  bool down : 1;
  bool cancelled : 1;
  bool summed : 1;      /* the value is this tick's total, not a level */
  bool carried : 1;     /* went down in this tick, without a press */
  bool skipped : 1;     /* it is `carried` because its press was skipped or dropped */
  bool interrupted : 1; /* a layer has hidden it, so no motion goes on from before this tick */
} latch_reading;

typedef struct {
  int64_t delay_ns, interval_ns;
} latch_repeats;

#define LATCH_DEFAULT_REPEATS ((latch_repeats){400000000, 100000000})

int64_t latch_reading_duration_ns(const latch_reading *reading, const latch_tick *tick);

/* Whether it was pressed in `tick`, or was still down at a repeat time within it. */
bool latch_reading_repeated(const latch_reading *reading, const latch_tick *tick,
                            latch_repeats repeats);

#endif
