#include "core/device/haptics.h"

#include <math.h>

void latch_mixer_add(latch_mixer *mixer, latch_rumble_request request) {
  latch_rumble_request *soonest = &mixer->requests[0];
  for (int index = 1; index < LATCH_RUMBLE_REQUESTS; index++) {
    if (mixer->requests[index].peak.end_ns < soonest->peak.end_ns)
      soonest = &mixer->requests[index];
  }
  *soonest = request;
  mixer->end_ns = latch_later(mixer->end_ns, request.peak.end_ns);
}

static double ramp(int64_t distance_ns, int64_t length_ns) {
  return distance_ns >= length_ns ? 1 : (double)distance_ns / (double)length_ns;
}

latch_rumble latch_mixer_level(const latch_mixer *mixer, int64_t now_ns) {
  latch_rumble level = {.end_ns = LATCH_NEVER};
  for (int index = 0; index < LATCH_RUMBLE_REQUESTS && mixer->end_ns > now_ns; index++) {
    const latch_rumble_request *request = &mixer->requests[index];
    if (request->peak.end_ns <= now_ns) continue;
    double share = fmin(ramp(latch_later(now_ns - request->start_ns, 0), request->attack_ns),
                        ramp(request->peak.end_ns - now_ns, request->fade_ns));
    level.low = fmin(level.low + share * request->peak.low, 1);
    level.high = fmin(level.high + share * request->peak.high, 1);
    level.end_ns = latch_earlier(level.end_ns, request->peak.end_ns);
  }
  return level;
}

void latch_haptics_pause(latch_haptics *haptics) {
  haptics->motors = haptics->trigger_motors = (latch_mixer){0};
  haptics->force.constant = 0;
}
