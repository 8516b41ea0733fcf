/* A stick that is let go swings past its centre. For a while, that side reads 0.
 *
 *   in    1    0   -0.7   0            1    0   -0.7  (snapback)
 *   out   1    0    0     0            1    0    0    -0.7
 */
#ifndef LATCH_CORE_ACTION_SNAPBACK_H
#define LATCH_CORE_ACTION_SNAPBACK_H

#include "core/base/clock.h"
#include "core/event/sources.h"

typedef struct {
  int device, stick;
  latch_vector side;   /* where it was pushed */
  int64_t deadline_ns; /* LATCH_NEVER until it is let go */
} latch_snapback;

/* The sticks of one action that are out or swinging. */
typedef struct {
  int count;
  latch_snapback sticks[2 * LATCH_DEVICE_COUNT];
} latch_snapbacks;

static inline latch_snapback *latch_snapback_of(latch_snapbacks *all, int device, int stick) {
  for (int index = 0; all && index < all->count; index++) {
    if (all->sticks[index].device == device && all->sticks[index].stick == stick)
      return &all->sticks[index];
  }
  return NULL;
}

static inline bool latch_snapback_is_opposite(const latch_snapback *snapback, latch_vector value) {
  return snapback && snapback->side.x * value.x + snapback->side.y * value.y < 0;
}

static inline bool latch_snapback_hides(const latch_snapback *snapback, latch_vector value) {
  return latch_snapback_is_opposite(snapback, value) && snapback->deadline_ns != LATCH_NEVER;
}

/* `moved.side` is the stick after its dead zone, and `is_out` whether that is past the release
 * point. */
static inline void latch_snapback_feed(latch_snapbacks *all, latch_snapback moved, bool is_out) {
  latch_snapback *snapback = latch_snapback_of(all, moved.device, moved.stick);
  if (is_out && !latch_snapback_is_opposite(snapback, moved.side)) {
    if (!snapback && all->count < 2 * LATCH_DEVICE_COUNT) snapback = &all->sticks[all->count++];
    if (snapback) *snapback = (latch_snapback){moved.device, moved.stick, moved.side, LATCH_NEVER};
  } else if (snapback && snapback->deadline_ns == LATCH_NEVER) {
    snapback->deadline_ns = moved.deadline_ns;
  }
}

static inline void latch_snapback_end(latch_snapbacks *all, latch_snapback *snapback) {
  *snapback = all->sticks[--all->count];
}

/* The one that ends first, or NULL. */
static inline latch_snapback *latch_snapback_next(latch_snapbacks *all) {
  latch_snapback *next = NULL;
  for (int index = 0; all && index < all->count; index++) {
    if (all->sticks[index].deadline_ns < (next ? next->deadline_ns : LATCH_NEVER))
      next = &all->sticks[index];
  }
  return next;
}

#endif
