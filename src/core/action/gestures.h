/* Gestures turn a button's edges into its action's edges: taps, then hold or within, then toggle,
 * then turbo. They see only event times, so no frame rate changes their outcome. */
#ifndef LATCH_CORE_ACTION_GESTURES_H
#define LATCH_CORE_ACTION_GESTURES_H

#include "core/action/fate.h"
#include "core/action/options.h"
#include "core/board/change.h"

/* All zero is at rest. */
typedef struct {
  int taps;
  bool tapped; /* the taps stage is down */
  latch_moment last_tap;
  enum { LATCH_TIMER_IDLE, LATCH_TIMER_RUNNING, LATCH_TIMER_HELD } timer;
  latch_effect timed_edge; /* the press or carry that started the timer */
  int64_t deadline_ns;
  bool toggled;
  bool is_firing; /* the turbo stage is on */
  int64_t firing_since_ns;
  int64_t beats; /* the edges that it has made since; it is down after an even number */
} latch_gesture;

/* What comes out: LATCH_NOTHING, one edge, or a press and then its release. */
typedef struct {
  latch_effect first, second;
  bool is_accepted;      /* a press has got as far as the toggle, which starts a cooldown */
  latch_outcome outcome; /* of a press that a stage has kept; else LATCH_FATE_NONE */
} latch_edges;

latch_edges latch_gesture_feed(latch_gesture *gesture, const latch_options *options,
                               latch_effect edge, const latch_moment *moment);

/* When latch_gesture_expire is next due, or LATCH_NEVER. */
int64_t latch_gesture_deadline_ns(const latch_gesture *gesture, const latch_options *options);

/* Runs the one timer that is due first. `until_ns` is how far time is about to go with no event. */
latch_edges latch_gesture_expire(latch_gesture *gesture, const latch_options *options,
                                 int64_t until_ns);

/* Switches the toggle on without a press. */
latch_edges latch_gesture_resume(latch_gesture *gesture, const latch_options *options,
                                 int64_t time_ns);

#endif
