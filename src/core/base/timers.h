/* One timer for each action, in a binary heap whose root is due first. */
#ifndef LATCH_CORE_BASE_TIMERS_H
#define LATCH_CORE_BASE_TIMERS_H

#include "core/base/clock.h"

typedef struct {
  int64_t due_ns;
  uint64_t serial; /* of timers that are due together, the one that was set first runs first */
  int action;
} latch_timer;

typedef struct {
  latch_timer *heap;
  int *places; /* in the heap, by action */
  int count;
  uint64_t serial;
} latch_timers;

static inline int latch_timer_runs_first(latch_timer first, latch_timer second) {
  return first.due_ns != second.due_ns ? first.due_ns < second.due_ns
                                       : first.serial < second.serial;
}

static inline void latch_timers_put(latch_timers *timers, latch_timer timer) {
  latch_timer *heap = timers->heap;
  int place = timers->places[timer.action];
  for (;;) {
    int next = 2 * place + 1;
    if (next + 1 < timers->count) next += latch_timer_runs_first(heap[next + 1], heap[next]);
    if (place && latch_timer_runs_first(timer, heap[(place - 1) / 2])) {
      next = (place - 1) / 2;
    } else if (next >= timers->count || !latch_timer_runs_first(heap[next], timer)) {
      break;
    }
    heap[place] = heap[next];
    timers->places[heap[place].action] = place;
    place = next;
  }
  heap[place] = timer;
  timers->places[timer.action] = place;
}

static inline void latch_timers_set(latch_timers *timers, int action, int64_t due_ns) {
  if (timers->heap[timers->places[action]].due_ns != due_ns)
    latch_timers_put(timers, (latch_timer){due_ns, ++timers->serial, action});
}

/* Gives an action the timer that it has in another heap. */
static inline void latch_timers_copy(latch_timers *timers, const latch_timers *other, int action) {
  latch_timers_put(timers, other->heap[other->places[action]]);
  timers->serial = other->serial;
}

#endif
