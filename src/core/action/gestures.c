/* In the timelines, + is a press, - a release and x a cancel. */
#include "core/action/gestures.h"

/* How far, in the game's units, a click or a finger may be from the one before. */
#define CLICK_RADIUS 8.0F
#define FINGER_RADIUS 32.0F

/* Of a longer stall, such as a computer's sleep, turbo makes only the last presses. */
#define LONGEST_STALL_SECONDS 60.0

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
static latch_effect count_taps(latch_gesture *gesture, const latch_options *options,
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
static latch_effect hold(latch_gesture *gesture, const latch_options *options, latch_effect edge,
                         int64_t time_ns) {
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
static bool completes_tap(latch_gesture *gesture, const latch_options *options, latch_effect edge,
                          int64_t time_ns) {
  bool in_time = gesture->timer == LATCH_TIMER_RUNNING && time_ns < gesture->deadline_ns;
  gesture->timer = LATCH_TIMER_IDLE;
  if (edge == LATCH_PRESS) start_timer(gesture, edge, time_ns + options->within_ns);
  return edge == LATCH_RELEASE && in_time;
}

/* toggle      in   + -   + -   + x   + -
 *             out  +     -     +     -
 * Only its action cancels a toggle: see latch_action_end_gesture. */
static latch_effect toggle(latch_gesture *gesture, latch_effect edge) {
  if (edge != LATCH_PRESS && edge != LATCH_CARRY) return LATCH_NOTHING;
  if (edge == LATCH_CARRY && gesture->toggled) return LATCH_NOTHING;
  gesture->toggled = !gesture->toggled;
  return gesture->toggled ? edge : LATCH_RELEASE;
}

/* turbo       in   +                 -       +    x
 *             out  +  -  +  -  +  -          +  -
 * All but the first press come from `beat`. */
static latch_effect turbo(latch_gesture *gesture, latch_effect edge, int64_t time_ns) {
  if (edge == LATCH_NOTHING) return edge;
  bool was_down = gesture->is_firing && gesture->beats % 2 == 0;
  gesture->is_firing = latch_goes_down(edge);
  gesture->firing_since_ns = time_ns;
  gesture->beats = 0;
  return gesture->is_firing || was_down ? edge : LATCH_NOTHING;
}

/* Each counts from the start, so that no error builds up. */
static int64_t next_beat_ns(const latch_gesture *gesture, const latch_options *options) {
  if (!gesture->is_firing) return LATCH_NEVER;
  return gesture->firing_since_ns + latch_to_ns((double)(gesture->beats + 1) / options->turbo / 2);
}

static latch_effect beat(latch_gesture *gesture, const latch_options *options, int64_t until_ns) {
  double stall = latch_to_seconds(until_ns - next_beat_ns(gesture, options));
  int64_t missed = (int64_t)((stall - LONGEST_STALL_SECONDS) * options->turbo);
  if (missed > 0) {
    gesture->beats += 2 * missed;
    return LATCH_NOTHING;
  }
  return ++gesture->beats % 2 ? LATCH_RELEASE : LATCH_PRESS;
}

/* The stages after `hold` or `within`. */
static latch_edges finish_gesture(latch_gesture *gesture, const latch_options *options,
                                  latch_effect first, latch_effect second, int64_t time_ns) {
  latch_edges out = {first, second, first == LATCH_PRESS, LATCH_FATE_NONE};
  if (out.is_accepted) out.outcome = LATCH_FATE_PRESSED;
  if (options->toggle) {
    out.first = toggle(gesture, first);
    out.second = LATCH_NOTHING;
    if (out.first == LATCH_RELEASE) out.outcome = LATCH_FATE_TOGGLED_OFF;
  }
  if (options->turbo != 0) {
    out.first = turbo(gesture, out.first, time_ns);
    out.second = turbo(gesture, out.second, time_ns);
  }
  return out;
}

/* For an edge that `hold` or `within` has kept. */
static latch_edges timed(latch_effect edge, bool was_running) {
  if (edge == LATCH_PRESS) return (latch_edges){.outcome = LATCH_FATE_HOLDING};
  if (!was_running) return (latch_edges){0};
  return (latch_edges){.outcome =
                           edge == LATCH_RELEASE ? LATCH_FATE_LET_GO : LATCH_FATE_INTERRUPTED};
}

latch_edges latch_gesture_feed(latch_gesture *gesture, const latch_options *options,
                               latch_effect edge, const latch_moment *moment) {
  bool was_running = gesture->timer == LATCH_TIMER_RUNNING && gesture->timed_edge == LATCH_PRESS;
  latch_effect tapped = options->taps > 1 ? count_taps(gesture, options, edge, moment) : edge;
  if (tapped == LATCH_NOTHING)
    return (latch_edges){.outcome = edge == LATCH_PRESS ? LATCH_FATE_FEW_TAPS : LATCH_FATE_NONE};
  if (options->within_ns) {
    if (!completes_tap(gesture, options, tapped, moment->time_ns))
      return timed(tapped, was_running);
    return finish_gesture(gesture, options, LATCH_PRESS, LATCH_RELEASE, moment->time_ns);
  }
  latch_effect held = options->hold_ns ? hold(gesture, options, tapped, moment->time_ns) : tapped;
  if (held == LATCH_NOTHING) return timed(tapped, was_running);
  return finish_gesture(gesture, options, held, LATCH_NOTHING, moment->time_ns);
}

static int64_t hold_deadline_ns(const latch_gesture *gesture, const latch_options *options) {
  bool waiting = options->hold_ns && gesture->timer == LATCH_TIMER_RUNNING;
  return waiting ? gesture->deadline_ns : LATCH_NEVER;
}

int64_t latch_gesture_deadline_ns(const latch_gesture *gesture, const latch_options *options) {
  return latch_earlier(hold_deadline_ns(gesture, options), next_beat_ns(gesture, options));
}

latch_edges latch_gesture_expire(latch_gesture *gesture, const latch_options *options,
                                 int64_t until_ns) {
  int64_t hold_ns = hold_deadline_ns(gesture, options);
  if (next_beat_ns(gesture, options) < hold_ns)
    return (latch_edges){.first = beat(gesture, options, latch_earlier(until_ns, hold_ns))};
  gesture->timer = LATCH_TIMER_HELD;
  return finish_gesture(gesture, options, gesture->timed_edge, LATCH_NOTHING, hold_ns);
}

latch_edges latch_gesture_resume(latch_gesture *gesture, const latch_options *options,
                                 int64_t time_ns) {
  return finish_gesture(gesture, options, LATCH_CARRY, LATCH_NOTHING, time_ns);
}
