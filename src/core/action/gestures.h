/* Gestures turn a button's edges into its action's edges: taps, then time and distance, then exact,
 * then toggle, then turbo. They see only event times, so no frame rate changes their outcome. */
#ifndef LATCH_CORE_ACTION_GESTURES_H
#define LATCH_CORE_ACTION_GESTURES_H

#include "core/action/fate.h"
#include "core/board/change.h"
#include "core/wiring/wiring.h"

/* The toggle of a button, or those of an action's directions. Each set has a bit for each lane. */
typedef struct {
  uint8_t on;
  uint8_t undecided; /* with toggle = "tap", those that are held: their release decides */
  int64_t tap_until_ns[LATCH_LANES]; /* a release before this leaves it on */
} latch_toggles;

/* All zero is at rest. */
typedef struct {
  int taps;
  bool tapped; /* the taps stage has passed on a press, and not yet its end */
  latch_moment last_tap;
  enum { LATCH_TIMER_IDLE, LATCH_TIMER_RUNNING, LATCH_TIMER_HELD } timer;
  latch_effect timed_edge; /* the press or carry that started the timer */
  int64_t deadline_ns;
  int64_t strays_ns; /* when the press moves too far to be a click; pointing.c sets this */
  bool is_waiting;   /* `exact` has its taps, and waits out the gap */
  int waiting_edges; /* that it holds back meanwhile: none, a press, or a press and a release */
  latch_toggles toggles;
  bool is_firing; /* the turbo stage is on */
  int64_t firing_since_ns;
  int64_t beats; /* the edges that it has made since; it is down after an even number */
} latch_gesture;

/* What comes out: LATCH_NOTHING, one edge, or a press and then its release. */
typedef struct {
  latch_effect first, second;
  bool is_accepted;      /* a press has got as far as the toggle, which starts a cooldown */
  latch_outcome outcome; /* what became of the press, for `why`; or LATCH_FATE_NONE */
} latch_edges;

latch_edges latch_gesture_feed(latch_gesture *gesture, const latch_options *options,
                               latch_effect edge, const latch_moment *moment);

/* Whether `exact` is waiting for a further tap and this press is not one, such as a click far from
 * the last. If so, call latch_gesture_end_wait before latch_gesture_feed. */
bool latch_gesture_starts_anew(const latch_gesture *gesture, const latch_options *options,
                               const latch_moment *press);
latch_edges latch_gesture_end_wait(latch_gesture *gesture, const latch_options *options,
                                   int64_t time_ns);

/* The toggle stage alone, which directions have too. */
latch_effect latch_toggle(latch_toggles *toggles, int lane, const latch_options *options,
                          latch_effect edge, int64_t time_ns);

static inline void latch_switch_off(latch_toggles *toggles, int lanes) {
  toggles->on &= (uint8_t)~lanes;
  toggles->undecided &= (uint8_t)~lanes;
}

/* When latch_gesture_expire is next due, or LATCH_NEVER. */
int64_t latch_gesture_deadline_ns(const latch_gesture *gesture, const latch_options *options);

/* Runs the one timer that is due first. `until_ns` is how far time is about to go with no event. */
latch_edges latch_gesture_expire(latch_gesture *gesture, const latch_options *options,
                                 int64_t until_ns);

/* Switches the toggle on without a press. */
latch_edges latch_gesture_resume(latch_gesture *gesture, const latch_options *options,
                                 int64_t time_ns);

#endif
