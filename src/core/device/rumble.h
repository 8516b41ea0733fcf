/* The rumble mixer of one pad: requests add up for each motor, and each ends by itself. */
#ifndef LATCH_CORE_DEVICE_RUMBLE_H
#define LATCH_CORE_DEVICE_RUMBLE_H

#include "core/base/clock.h"

enum { LATCH_RUMBLE_REQUESTS = 32 };

typedef struct {
  double low, high;
  int64_t end_ns;
} latch_rumble;

typedef struct {
  latch_rumble requests[LATCH_RUMBLE_REQUESTS];
} latch_mixer;

/* When all requests are running, this replaces the one that would end first. */
void latch_mixer_add(latch_mixer *mixer, latch_rumble request);

/* The motors at `now_ns`, and when they next change: LATCH_NEVER once they are still. */
latch_rumble latch_mixer_level(const latch_mixer *mixer, int64_t now_ns);

#endif
