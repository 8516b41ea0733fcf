/* A remapping tool may show a pad twice: as itself, and as a copy that is a little behind. So a
 * press just after the same press on another pad is a copy. It is none if some Controls hears only
 * the later pad, since that may be another player's. Nor is it at the very same instant, which
 * only the pads of a fake can share. */
#ifndef LATCH_CORE_FILTER_MIRRORS_H
#define LATCH_CORE_FILTER_MIRRORS_H

#include "core/device/device.h"

#define LATCH_MIRROR_NS INT64_C(20000000)

typedef struct {
  int64_t time_ns;
  int device; /* 0 if there was none */
} latch_first_press;

typedef struct {
  bool has_own_window;
  int64_t window_ns;
  latch_device_set apart_from[LATCH_PAD_SLOTS]; /* what a Controls that hears this pad does not */
  latch_first_press firsts[LATCH_PAD_ANY - LATCH_PAD_SOUTH]; /* by source */
} latch_mirrors;

static inline int64_t latch_mirror_ns(const latch_mirrors *mirrors, const latch_devices *devices) {
  if (mirrors->has_own_window) return mirrors->window_ns;
  return devices->has_rules_of_1_1 ? 0 : LATCH_MIRROR_NS;
}

static inline void latch_forget_listeners(latch_mirrors *mirrors) {
  memset(mirrors->apart_from, 0, sizeof mirrors->apart_from);
}

/* Takes the devices of one Controls. */
static inline void latch_note_listener(latch_mirrors *mirrors, latch_device_set heard) {
  latch_device_set pads = latch_devices_of(&latch_kinds[LATCH_KIND_PAD]);
  for (latch_device_set left = pads & ~heard ? pads & heard : 0; left;)
    mirrors->apart_from[latch_take_device(&left) - LATCH_PAD] |= ~heard;
}

/* The other pad that has just made this press too, or 0. */
static inline int latch_pad_before(const latch_mirrors *mirrors, const latch_devices *devices,
                                   const latch_moment *press) {
  latch_first_press first = mirrors->firsts[press->source - LATCH_PAD_SOUTH];
  int64_t gap_ns = press->time_ns - first.time_ns;
  bool is_near = gap_ns > 0 && gap_ns <= latch_mirror_ns(mirrors, devices);
  return is_near && first.device != press->device ? first.device : 0;
}

#endif
