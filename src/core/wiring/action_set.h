/* A set of actions, a bit for each. */
#ifndef LATCH_CORE_WIRING_ACTION_SET_H
#define LATCH_CORE_WIRING_ACTION_SET_H

#include "core/step/schema.h"

typedef uint64_t latch_action_set[LATCH_MAX_ACTIONS / 64];

static inline void latch_add_action(uint64_t *set, int action) {
  set[action / 64] |= UINT64_C(1) << action % 64;
}

static inline bool latch_has_action(const uint64_t *set, int action) {
  return set[action / 64] >> action % 64 & 1;
}

/* The first action of a set from `action` on, or -1. */
static inline int latch_next_action(const uint64_t *set, int action) {
  const uint64_t *word = set + action / 64;
  const uint64_t *end = set + LATCH_MAX_ACTIONS / 64;
  if (word < end && !(*word >> action % 64)) {
    do word++;
    while (word < end && !*word);
    action = (int)(word - set) * 64;
  }
  if (word == end) return -1;
  while (!latch_has_action(set, action)) action++;
  return action;
}

#define LATCH_EACH_ACTION(index, set) \
  for (int index = latch_next_action(set, 0); index >= 0; index = latch_next_action(set, index + 1))

#endif
