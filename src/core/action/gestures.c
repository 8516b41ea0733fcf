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

static bool is_further_tap(const latch_gesture *gesture, const latch_options *options,
                           const latch_moment *press) {
  return press->time_ns - gesture->last_tap.time_ns <= options->gap_ns &&
         is_near(&gesture->last_tap, press);
}

/* taps = 2    in   + -  + -  + -  + -        + -      (gap)      + -  + x
 *             out       + -       + -                                 + x
 * A cancel, a long gap and a far click each start the count again. With `exact`, only they do. */
static latch_effect count_taps(latch_gesture *gesture, const latch_options *options,
                               latch_effect edge, const latch_moment *moment) {
  if (edge == LATCH_PRESS) {
    gesture->taps = is_further_tap(gesture, options, moment) ? gesture->taps + 1 : 1;
    gesture->last_tap = *moment;
    gesture->tapped = gesture->taps == options->taps;
    gesture->is_waiting = gesture->tapped && options->exact;
    gesture->waiting_edges = 0;
    if (gesture->tapped && !options->exact) gesture->taps = 0;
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
  gesture->strays_ns = LATCH_NEVER;
}

/* hold        in   +  -      +       -      +       x
 *             out            (hold)+ -      (hold)+ x
 * The press comes from latch_gesture_expire. A drag is the same, with straying for its deadline. */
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
 * A release at the very deadline is too late: there, a hold of the same length has fired. A click
 * is the same, with straying for its deadline. */
static bool completes_tap(latch_gesture *gesture, const latch_options *options, latch_effect edge,
                          int64_t time_ns) {
  bool in_time = gesture->timer == LATCH_TIMER_RUNNING && time_ns < gesture->strays_ns &&
                 (!options->within_ns || time_ns < gesture->deadline_ns);
  gesture->timer = LATCH_TIMER_IDLE;
  if (edge == LATCH_PRESS) start_timer(gesture, edge, time_ns + options->within_ns);
  return edge == LATCH_RELEASE && in_time;
}

/* exact       in   + - (gap)      + -  + -      +  (gap)   -
 *             out       + -                          +     -
 * This holds an edge back. It comes out of latch_gesture_end_wait, unless a further tap comes. */
static latch_edges wait_with(latch_gesture *gesture, latch_effect first, latch_effect second) {
  gesture->waiting_edges = first == LATCH_CANCEL ? 0 : first == LATCH_PRESS && !second ? 1 : 2;
  return (latch_edges){.outcome = first == LATCH_PRESS ? LATCH_FATE_WAITING : LATCH_FATE_NONE};
}

/* toggle      in   + -   + -   + x   + -
 *             out  +     -     +     -
 * "tap"       in   + -   + -   + (gap) -   + x
 *             out  +       -   +       -   + x
 * Once it is left on, only its action cancels it: see latch_action_end_gesture. */
latch_effect latch_toggle(latch_toggles *toggles, int lane, const latch_options *options,
                          latch_effect edge, int64_t time_ns) {
  uint8_t bit = (uint8_t)(1 << lane);
  bool was_on = toggles->on & bit;
  if (edge == LATCH_NOTHING || (edge == LATCH_CARRY && was_on)) return LATCH_NOTHING;
  if (!latch_goes_down(edge)) {
    bool is_tap = edge == LATCH_RELEASE && time_ns < toggles->tap_until_ns[lane];
    bool goes_off = (toggles->undecided & bit) && !is_tap;
    toggles->undecided &= (uint8_t)~bit;
    if (goes_off) toggles->on ^= bit;
    return goes_off ? edge : LATCH_NOTHING;
  }
  if (options->toggle != LATCH_TOGGLE_BY_TAP) {
    toggles->on ^= bit;
    return was_on ? LATCH_RELEASE : edge;
  }
  toggles->on |= bit;
  toggles->undecided |= bit;
  toggles->tap_until_ns[lane] =
      edge == LATCH_PRESS && !was_on ? time_ns + options->gap_ns : INT64_MIN;
  return was_on ? LATCH_NOTHING : edge;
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

/* A beat is one edge of turbo. Each is timed from the first press, so that no error builds up. */
static int64_t next_beat_ns(const latch_gesture *gesture, const latch_options *options) {
  if (!gesture->is_firing) return LATCH_NEVER;
  int64_t after_ns = latch_to_ns((double)(gesture->beats + 1) / options->turbo / 2);
  return after_ns == LATCH_MAX_TIME_NS ? LATCH_NEVER : gesture->firing_since_ns + after_ns;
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
  if (gesture->is_waiting) return wait_with(gesture, first, second);
  latch_edges out = {first, second, first == LATCH_PRESS, LATCH_FATE_NONE};
  if (out.is_accepted) out.outcome = LATCH_FATE_PRESSED;
  if (options->toggle) {
    if (out.is_accepted && gesture->toggles.on) out.outcome = LATCH_FATE_TOGGLED_OFF;
    out.first = latch_toggle(&gesture->toggles, 0, options, first, time_ns);
    out.second = latch_toggle(&gesture->toggles, 0, options, second, time_ns);
  }
  if (options->turbo != 0) {
    out.first = turbo(gesture, out.first, time_ns);
    out.second = turbo(gesture, out.second, time_ns);
  }
  return out;
}

/* The fate of a press whose edge `hold` or `within` has not passed on. */
static latch_edges timed(latch_effect edge, bool was_running) {
  if (edge == LATCH_PRESS) return (latch_edges){.outcome = LATCH_FATE_HOLDING};
  if (!was_running) return (latch_edges){0};
  return (latch_edges){.outcome =
                           edge == LATCH_RELEASE ? LATCH_FATE_LET_GO : LATCH_FATE_INTERRUPTED};
}

latch_edges latch_gesture_feed(latch_gesture *gesture, const latch_options *options,
                               latch_effect edge, const latch_moment *moment) {
  bool was_running = gesture->timer == LATCH_TIMER_RUNNING && gesture->timed_edge == LATCH_PRESS;
  latch_effect tapped =
      options->taps > 1 || options->exact ? count_taps(gesture, options, edge, moment) : edge;
  if (tapped == LATCH_NOTHING)
    return (latch_edges){.outcome = edge == LATCH_PRESS ? LATCH_FATE_FEW_TAPS : LATCH_FATE_NONE};
  if (options->within_ns || (options->click != 0 && !options->hold_ns)) {
    if (!completes_tap(gesture, options, tapped, moment->time_ns))
      return timed(tapped, was_running);
    return finish_gesture(gesture, options, LATCH_PRESS, LATCH_RELEASE, moment->time_ns);
  }
  latch_effect held = options->hold_ns || options->drag != 0
                          ? hold(gesture, options, tapped, moment->time_ns)
                          : tapped;
  if (held == LATCH_NOTHING) return timed(tapped, was_running);
  return finish_gesture(gesture, options, held, LATCH_NOTHING, moment->time_ns);
}

static int64_t hold_deadline_ns(const latch_gesture *gesture, const latch_options *options) {
  if (gesture->timer != LATCH_TIMER_RUNNING) return LATCH_NEVER;
  if (options->drag != 0) return gesture->strays_ns;
  return options->hold_ns && gesture->deadline_ns < gesture->strays_ns ? gesture->deadline_ns
                                                                       : LATCH_NEVER;
}

/* A press at the very end of the gap is still a further tap. */
static int64_t wait_deadline_ns(const latch_gesture *gesture, const latch_options *options) {
  return gesture->is_waiting ? gesture->last_tap.time_ns + options->gap_ns + 1 : LATCH_NEVER;
}

int64_t latch_gesture_deadline_ns(const latch_gesture *gesture, const latch_options *options) {
  return latch_earlier(
      latch_earlier(hold_deadline_ns(gesture, options), wait_deadline_ns(gesture, options)),
      next_beat_ns(gesture, options));
}

bool latch_gesture_starts_anew(const latch_gesture *gesture, const latch_options *options,
                               const latch_moment *press) {
  return gesture->is_waiting && !is_further_tap(gesture, options, press);
}

latch_edges latch_gesture_end_wait(latch_gesture *gesture, const latch_options *options,
                                   int64_t time_ns) {
  latch_effect first = gesture->waiting_edges > 0 ? LATCH_PRESS : LATCH_NOTHING;
  latch_effect second = gesture->waiting_edges > 1 ? LATCH_RELEASE : LATCH_NOTHING;
  gesture->is_waiting = false;
  latch_edges out = finish_gesture(gesture, options, first, second, time_ns);
  gesture->toggles.tap_until_ns[0] = INT64_MIN; /* a press that outlasts the gap is no tap */
  return out;
}

latch_edges latch_gesture_expire(latch_gesture *gesture, const latch_options *options,
                                 int64_t until_ns) {
  int64_t hold_ns = hold_deadline_ns(gesture, options);
  int64_t due_ns = latch_earlier(hold_ns, wait_deadline_ns(gesture, options));
  if (next_beat_ns(gesture, options) < due_ns)
    return (latch_edges){.first = beat(gesture, options, latch_earlier(due_ns, until_ns))};
  if (due_ns < hold_ns) return latch_gesture_end_wait(gesture, options, due_ns);
  gesture->timer = LATCH_TIMER_HELD;
  return finish_gesture(gesture, options, gesture->timed_edge, LATCH_NOTHING, hold_ns);
}

latch_edges latch_gesture_resume(latch_gesture *gesture, const latch_options *options,
                                 int64_t time_ns) {
  latch_edges out = finish_gesture(gesture, options, LATCH_CARRY, LATCH_NOTHING, time_ns);
  gesture->toggles.undecided = 0;
  return out;
}
