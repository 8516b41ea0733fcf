/* A stick that is let go swings past its centre. For a while, that side reads 0.
 *
 *   in    1    0   -0.7   0            1    0   -0.7  (snapback)
 *   out   1    0    0     0            1    0    0    -0.7
 *
 * It watches one stick at a time: the last one that was pushed out. */
#ifndef LATCH_CORE_SNAPBACK_H
#define LATCH_CORE_SNAPBACK_H

#include "core/analog.h"
#include "core/clock.h"

/* All zero is at rest. */
typedef struct {
  enum { LATCH_STICK_RESTING, LATCH_STICK_OUT, LATCH_STICK_SWINGING } state;
  int device, stick;
  latch_vector side; /* where it was pushed */
  int64_t deadline_ns;
} latch_snapback;

static inline bool latch_snapback_watches(const latch_snapback *snapback, int device, int stick) {
  return snapback->state != LATCH_STICK_RESTING && snapback->device == device &&
         snapback->stick == stick;
}

static inline bool latch_snapback_is_opposite(const latch_snapback *snapback, latch_vector value) {
  return snapback->side.x * value.x + snapback->side.y * value.y < 0;
}

/* `value` is the stick after its dead zone, and `out` whether that is past the release point. */
static inline void latch_snapback_feed(latch_snapback *snapback, int device, int stick,
                                       latch_vector value, bool out, int64_t deadline_ns) {
  bool watched = latch_snapback_watches(snapback, device, stick);
  if (out && !(watched && latch_snapback_is_opposite(snapback, value))) {
    *snapback = (latch_snapback){LATCH_STICK_OUT, device, stick, value, 0};
  } else if (watched && snapback->state == LATCH_STICK_OUT) {
    snapback->state = LATCH_STICK_SWINGING;
    snapback->deadline_ns = deadline_ns;
  }
}

static inline bool latch_snapback_hides(const latch_snapback *snapback, int device, int stick,
                                        latch_vector value) {
  return snapback->state == LATCH_STICK_SWINGING &&
         latch_snapback_watches(snapback, device, stick) &&
         latch_snapback_is_opposite(snapback, value);
}

static inline int64_t latch_snapback_deadline_ns(const latch_snapback *snapback) {
  return snapback->state == LATCH_STICK_SWINGING ? snapback->deadline_ns : LATCH_NEVER;
}

#endif
