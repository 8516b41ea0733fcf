#include "core/device/rumble.h"

#include <math.h>

void latch_mixer_add(latch_mixer *mixer, latch_rumble request) {
  latch_rumble *soonest = &mixer->requests[0];
  for (int index = 1; index < LATCH_RUMBLE_REQUESTS; index++) {
    if (mixer->requests[index].end_ns < soonest->end_ns) soonest = &mixer->requests[index];
  }
  *soonest = request;
}

latch_rumble latch_mixer_level(const latch_mixer *mixer, int64_t now_ns) {
  latch_rumble level = {.end_ns = LATCH_NEVER};
  for (int index = 0; index < LATCH_RUMBLE_REQUESTS; index++) {
    const latch_rumble *request = &mixer->requests[index];
    if (request->end_ns <= now_ns) continue;
    level.low = fmin(level.low + request->low, 1);
    level.high = fmin(level.high + request->high, 1);
    level.end_ns = latch_earlier(level.end_ns, request->end_ns);
  }
  return level;
}
