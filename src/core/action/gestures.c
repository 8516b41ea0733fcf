/* In the timelines, + is a press, - a release and x a cancel. */
#include "core/action/gestures.h"

#include "core/event/sources.h"

/* How far, in the game's units, a click or a finger may be from the one before. */
#define CLICK_RADIUS 8.0F
#define FINGER_RADIUS 32.0F

static bool is_near(const latch_moment *last, const latch_moment *next) {
  if (next->device != last->device) return true;
  if (next->device != LATCH_MOUSE && next->device != LATCH_TOUCH) return true;
  float distance = hypotf(next->pointer_x - last->pointer_x, next->pointer_y - last->pointer_y);
  return isnan(distance) ||
         distance <= (next->device == LATCH_MOUSE ? CLICK_RADIUS : FINGER_RADIUS);
}

/* taps = 2    in   + -  + -  + -  + -        + -      (gap)      + -  + x
 *             out       + -       + -                                 + x
 * A cancel, a long gap and a far click each start the count again. */
static latch_effect taps(latch_gesture *gesture, const latch_gesture_options *options,
                         latch_effect edge, const latch_moment *moment) {
  if (edge == LATCH_PRESS) {
    bool follows = moment->time_ns - gesture->last_tap.time_ns <= options->gap_ns &&
                   is_near(&gesture->last_tap, moment);
    gesture->taps = follows ? gesture->taps + 1 : 1;
    gesture->last_tap = *moment;
    gesture->tapped = gesture->taps == options->taps;
    if (gesture->tapped) gesture->taps = 0;
    return gesture->tapped ? LATCH_PRESS : LATCH_NOTHING;
  }
  if (edge == LATCH_CANCEL) gesture->taps = 0;
  bool was_tapped = gesture->tapped;
  gesture->tapped = false;
  return was_tapped ? edge : LATCH_NOTHING;
}

static void start_timer(latch_gesture *gesture, latch_effect edge, int64_t deadline_ns) {
  gesture->timer = LATCH_TIMER_RUNNING;
  gesture->timed_edge = edge;
  gesture->deadline_ns = deadline_ns;
}

/* hold        in   +  -      +       -      +       x
 *             out            (hold)+ -      (hold)+ x
 * The press comes from latch_gesture_expire. */
static latch_effect hold(latch_gesture *gesture, const latch_gesture_options *options,
                         latch_effect edge, int64_t time_ns) {
  switch (gesture->timer) {
  case LATCH_TIMER_IDLE:
    if (edge == LATCH_PRESS || edge == LATCH_CARRY) {
      start_timer(gesture, edge, time_ns + options->hold_ns);
    }
    return LATCH_NOTHING;
  case LATCH_TIMER_RUNNING: gesture->timer = LATCH_TIMER_IDLE; return LATCH_NOTHING;
  case LATCH_TIMER_HELD: gesture->timer = LATCH_TIMER_IDLE; return edge;
  }
  return LATCH_NOTHING;
}

/* within      in   +  -       + (within)  -      +  x
 *             out     + -
 * A release at the very deadline is too late: there, a hold of the same length has fired. */
static bool completes_tap(latch_gesture *gesture, const latch_gesture_options *options,
                          latch_effect edge, int64_t time_ns) {
  bool in_time = gesture->timer == LATCH_TIMER_RUNNING && time_ns < gesture->deadline_ns;
  gesture->timer = LATCH_TIMER_IDLE;
  if (edge == LATCH_PRESS) start_timer(gesture, edge, time_ns + options->within_ns);
  return edge == LATCH_RELEASE && in_time;
}

/* toggle      in   + -   + -   + x   + -
 *             out  +     -     +     -
 * Only its action cancels a toggle: see latch_action_settle_cut. */
static latch_effect toggle(latch_gesture *gesture, latch_effect edge) {
  if (edge != LATCH_PRESS && edge != LATCH_CARRY) return LATCH_NOTHING;
  if (edge == LATCH_CARRY && gesture->toggled) return LATCH_NOTHING;
  gesture->toggled = !gesture->toggled;
  return gesture->toggled ? edge : LATCH_RELEASE;
}

latch_edges latch_gesture_feed(latch_gesture *gesture, const latch_gesture_options *options,
                               latch_effect edge, const latch_moment *moment) {
  latch_edges out = {options->taps > 1 ? taps(gesture, options, edge, moment) : edge,
                     LATCH_NOTHING};
  if (out.first == LATCH_NOTHING) return out;
  if (options->hold_ns) {
    out.first = hold(gesture, options, out.first, moment->time_ns);
  } else if (options->within_ns) {
    bool tapped = completes_tap(gesture, options, out.first, moment->time_ns);
    out = tapped ? (latch_edges){LATCH_PRESS, LATCH_RELEASE} : (latch_edges){0};
  }
  return options->toggle ? (latch_edges){toggle(gesture, out.first), LATCH_NOTHING} : out;
}

int64_t latch_gesture_deadline_ns(const latch_gesture *gesture,
                                  const latch_gesture_options *options) {
  bool waiting = options->hold_ns && gesture->timer == LATCH_TIMER_RUNNING;
  return waiting ? gesture->deadline_ns : LATCH_NEVER;
}

latch_effect latch_gesture_expire(latch_gesture *gesture, const latch_gesture_options *options) {
  gesture->timer = LATCH_TIMER_HELD;
  return options->toggle ? toggle(gesture, gesture->timed_edge) : gesture->timed_edge;
}
