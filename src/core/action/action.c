#include "core/action/action.h"

#include <assert.h>

#include "core/action/pointer.h"
#include "core/action/value.h"
#include "core/action/why.h"

enum { ALL_DIRECTION_LANES = LATCH_ALL_DIRECTIONS << 1 };

/* As the spare machine catches up, it makes again some changes that a step has already read. Those
 * are not posted twice, but still take their serials. */
static LATCH_INLINE void post(const latch_pass *pass, const latch_action *action, int lane,
                              int cause, latch_effect effect, latch_vector value) {
  latch_controls *controls = pass->machine->controls;
  latch_board *boards = controls->boards;
  int clocks = pass->machine->clocks;
  latch_change change = {latch_copy_moment(pass->moment), value,
                         &controls->cells[action->cell + lane], .effect = (uint8_t)effect,
                         .listed_as = (uint8_t)latch_list_edge(effect)};
  change.moment.cause = (uint16_t)cause;
  if (clocks & 1 << LATCH_FRAME) latch_board_post(&boards[LATCH_FRAME], LATCH_FRAME, &change);
  if (!(clocks & 1 << LATCH_STEP)) return;
  if (boards[LATCH_STEP].already_read) {
    boards[LATCH_STEP].already_read--;
    boards[LATCH_STEP].serial++;
  } else {
    latch_board_post(&boards[LATCH_STEP], LATCH_STEP, &change);
  }
}

/* A press has for its value the place where it began. */
static void post_edge(const latch_pass *pass, latch_action *action, int lane, latch_effect edge) {
  if (edge == LATCH_NOTHING) return;
  assert(latch_goes_down(edge) != (action->state.down >> lane & 1));
  latch_moment moment = latch_moment_at_pointer(pass, action);
  bool is_staged = action->type == LATCH_BUTTON && action->wiring->options.has_gesture;
  const latch_moment *start = is_staged ? &action->state.gesture_start : &moment;
  post(&(latch_pass){pass->machine, .moment = &moment}, action, lane, action->state.causes[lane],
       edge, (latch_vector){start->pointer_x, start->pointer_y});
  action->state.down ^= (uint8_t)(1 << lane);
  for (latch_clock clock = LATCH_FRAME; latch_goes_down(edge) && clock < LATCH_CLOCKS; clock++)
    action->press_serials[clock][lane] = pass->machine->controls->boards[clock].serial;
}

static void note(const latch_pass *pass, const latch_action *action, int lane,
                 latch_outcome outcome) {
  latch_note_progress(latch_fates_for(pass->machine), action, lane,
                      (latch_fate){.outcome = outcome});
}

/* Posts an edge that has gone through no gesture. */
static void post_plain_edge(const latch_pass *pass, latch_action *action, int lane,
                            latch_effect edge) {
  post_edge(pass, action, lane, edge);
  if (edge == LATCH_PRESS) note(pass, action, lane, LATCH_FATE_PRESSED);
}

static latch_effect edge_towards(const latch_pass *pass, bool down) {
  if (pass->reason == LATCH_MOVED) return down ? LATCH_PRESS : LATCH_RELEASE;
  return down ? LATCH_CARRY : LATCH_CANCEL;
}

/* A change of the bindings can reorder a sum, and what only rounds differently is no new rate. */
static bool is_same_rate(latch_vector first, latch_vector second) {
  latch_vector difference = latch_sum(first, latch_scaled(second, -1));
  return latch_length(difference) <= LATCH_LENGTH_MARGIN * latch_length(first);
}

void latch_action_end_ramp(const latch_pass *pass, const latch_action *action) {
  if (action->wiring->options.ramp_ns && latch_is_zero(action->state.value))
    post(pass, action, 0, pass->moment->cause, LATCH_JUMP, LATCH_ZERO);
}

/* Starts a ramp to the action's new value and gives true, or else ends any ramp. There is no ramp
 * to a stick's value, nor to rest after a stick or a cancel. */
static LATCH_COLD bool ramps(const latch_pass *pass, const latch_action *action, bool was_analog) {
  const latch_action_state *state = &action->state;
  bool stops = latch_is_zero(state->value) && (was_analog || pass->reason != LATCH_MOVED);
  bool is_ramp = !state->analog && !stops;
  if (is_ramp)
    pass->machine->controls->cells[action->cell].motion->ramps.full_ns =
        action->wiring->options.ramp_ns;
  if (is_ramp || !was_analog)
    post(pass, action, 0, pass->moment->cause, is_ramp ? LATCH_RAMP : LATCH_JUMP, state->value);
  return is_ramp;
}

static void set_place(const latch_pass *pass, latch_action *action, int cause, latch_vector place) {
  latch_controls *controls = pass->machine->controls;
  latch_rectangle bounds = latch_bounds_of(controls, action);
  latch_pointer_state *pointer = &action->state.pointer;
  pointer->place = latch_kept_in(bounds, place);
  pointer->since_ns = latch_later(pass->moment->time_ns, pointer->since_ns);
  for (latch_clock clock = LATCH_FRAME; clock < LATCH_CLOCKS; clock++) {
    latch_cell *cell = &controls->cells[action->cell];
    if (!cell->motion->flows[clock].is_pointer) /* it is somewhere even before its first tick */
      cell->latches[clock].current.value = pointer->place;
    cell->motion->flows[clock].is_pointer = true;
    cell->motion->flows[clock].bounds = bounds;
  }
  post(pass, action, 0, cause, LATCH_PLACE, pointer->place);
}

void latch_action_place(const latch_pass *pass, latch_action *action, int cause,
                        latch_vector place) {
  action->state.pointer.has_moved = true;
  set_place(pass, action, cause, place);
}

void latch_action_anchor(const latch_pass *pass, latch_action *action) {
  set_place(pass, action, pass->moment->cause,
            latch_pointer_place(pass->machine->controls, action, pass->moment->time_ns));
}

static void set_value(const latch_pass *pass, latch_action *action, latch_vector value,
                      bool analog) {
  latch_action_state *state = &action->state;
  bool is_rate = latch_has_rate(action->type);
  bool is_same = is_rate && pass->reason == LATCH_CHANGED
                     ? is_same_rate(value, state->value)
                     : value.x == state->value.x && value.y == state->value.y;
  if (is_same && analog == state->analog) return;
  if (action->type == LATCH_POINTER) {
    latch_action_anchor(pass, action);
    state->pointer.has_moved |= !latch_is_zero(value);
  }
  bool was_analog = state->analog;
  state->value = value;
  state->analog = analog;
  if (action->wiring->options.ramp_ns && ramps(pass, action, was_analog)) return;
  latch_effect level = analog ? LATCH_ANALOG_LEVEL : LATCH_LEVEL;
  latch_effect rate = analog ? LATCH_ANALOG_RATE : LATCH_RATE;
  post(pass, action, 0, pass->moment->cause, is_rate ? rate : level, value);
}

static void set_level(const latch_pass *pass, latch_action *action, int lane, double level,
                      bool analog) {
  if (level == action->state.levels[lane]) return;
  action->state.levels[lane] = level;
  post(pass, action, lane, pass->moment->cause, analog ? LATCH_ANALOG_LEVEL : LATCH_LEVEL,
       (latch_vector){level, 0});
}

void latch_action_add(latch_pass *pass, latch_action *action, const latch_options *options,
                      int cause, latch_vector delta) {
  latch_vector factors = options->motion_factors;
  latch_vector motion = {delta.x * factors.x, delta.y * factors.y};
  if (action->type == LATCH_POINTER) {
    latch_vector place =
        latch_pointer_place(pass->machine->controls, action, pass->moment->time_ns);
    latch_action_place(pass, action, cause, latch_sum(place, motion));
  } else {
    post(pass, action, 0, cause, LATCH_ADD, motion);
  }
}

void latch_action_schedule(latch_machine *machine, const latch_action *action) {
  const latch_stick *stick = latch_next_snapback(&action->sticks);
  int64_t due_ns = latch_gesture_deadline_ns(&action->state.gesture, &action->wiring->options);
  latch_timers_set(&machine->timers, (int)(action - machine->actions),
                   stick ? latch_earlier(due_ns, stick->due_ns) : due_ns);
}

static void note_gesture(const latch_pass *pass, const latch_action *action,
                         latch_outcome outcome) {
  const latch_options *options = &action->wiring->options;
  latch_fate fate = {outcome, .got = action->state.gesture.taps, .needed = options->taps};
  bool is_timed = outcome == LATCH_FATE_HOLDING || outcome == LATCH_FATE_LET_GO;
  bool has_strayed = action->state.gesture.strays_ns <= pass->moment->time_ns;
  bool is_only_click = options->click != 0 && !options->hold_ns && !options->within_ns;
  if (is_timed && (options->drag != 0 || is_only_click || (options->click != 0 && has_strayed))) {
    fate.outcome = options->drag != 0 ? LATCH_FATE_UNMOVED
                   : has_strayed      ? LATCH_FATE_STRAYED
                                      : LATCH_FATE_CLICKING;
    fate.needed = latch_click_units(action);
  } else if (outcome == LATCH_FATE_WAITING) {
    fate.needed = latch_to_seconds(options->gap_ns);
  } else if (outcome != LATCH_FATE_FEW_TAPS) {
    fate.got = latch_to_seconds(pass->moment->time_ns - action->state.gesture_start.time_ns);
    fate.needed = latch_to_seconds(options->hold_ns + options->within_ns);
    fate.by = options->within_ns != 0;
  }
  latch_note_progress(latch_fates_for(pass->machine), action, 0, fate);
}

/* A button with a gesture is on or off, whatever the level of its sources. */
static void set_gesture_value(const latch_pass *pass, latch_action *action) {
  double level = action->state.down & 1 ? action->wiring->options.level_factors.x : 0;
  set_value(pass, action, (latch_vector){level, 0}, false);
}

static void post_gesture(const latch_pass *pass, latch_action *action, latch_edges edges) {
  if (edges.outcome) note_gesture(pass, action, edges.outcome);
  if (edges.is_accepted) action->state.accepted_ns = pass->moment->time_ns;
  if (latch_goes_down(edges.first)) action->state.parked = 0;
  post_edge(pass, action, 0, edges.first);
  post_edge(pass, action, 0, edges.second);
  latch_action_schedule(pass->machine, action);
}

/* A press that a timer makes later reports the source and place at which its gesture began. For a
 * carry the source is the held one, and not the script that revealed it. */
static void note_gesture_start(const latch_pass *pass, latch_action *action) {
  const latch_grip *held =
      pass->reason == LATCH_MOVED ? NULL : latch_latest_grip(&action->grips, 0);
  latch_moment *start = &action->state.gesture_start;
  *start = latch_moment_at_pointer(pass, action);
  start->cause = held ? held->source : action->state.causes[0];
  if (held) start->device = held->device;
}

/* The press that `exact` has held back reports its own source and place, not the new click's. */
static void end_wait_early(const latch_pass *pass, latch_action *action) {
  latch_action_state *state = &action->state;
  uint16_t cause = state->causes[0];
  latch_moment moment = state->gesture_start;
  latch_pass earlier = latch_start_pass(pass->machine, &moment, LATCH_MOVED);
  moment.time_ns = pass->moment->time_ns;
  moment.is_urgent = pass->moment->is_urgent;
  state->causes[0] = moment.cause;
  post_gesture(&earlier, action,
               latch_gesture_end_wait(&state->gesture, &action->wiring->options, moment.time_ns));
  state->causes[0] = cause;
}

static void feed_button(const latch_pass *pass, latch_action *action, latch_effect edge) {
  const latch_options *options = &action->wiring->options;
  if (!options->has_gesture) {
    if (edge == LATCH_PRESS) action->state.accepted_ns = pass->moment->time_ns;
    post_plain_edge(pass, action, 0, edge);
    return;
  }
  if (edge == LATCH_PRESS &&
      latch_gesture_starts_anew(&action->state.gesture, options, pass->moment))
    end_wait_early(pass, action);
  if (latch_goes_down(edge)) note_gesture_start(pass, action);
  post_gesture(pass, action,
               latch_gesture_feed(&action->state.gesture, options, edge, pass->moment));
}

static void settle_button(const latch_pass *pass, latch_action *action,
                          const latch_sum_of_grips *sum) {
  const latch_options *options = &action->wiring->options;
  if (sum->held != action->state.held) {
    feed_button(pass, action, edge_towards(pass, sum->held));
  } else if (action->gained && pass->reason == LATCH_MOVED &&
             (options->retrigger || action->retriggers)) {
    feed_button(pass, action, LATCH_RELEASE);
    feed_button(pass, action, LATCH_PRESS);
  }
  if (options->has_gesture) {
    set_gesture_value(pass, action);
  } else {
    set_value(pass, action, sum->value, sum->analog);
  }
}

/* A direction that goes on switches its opposite off, and with four ways all the others. */
static void switch_rivals_off(latch_action *action, int lane) {
  latch_action_state *state = &action->state;
  const latch_grip *presser = latch_latest_grip(&action->grips, lane);
  bool is_alone = presser && presser->wire->options->ways == 4;
  int rivals = (is_alone ? ALL_DIRECTION_LANES : 3 << (lane - 1 + lane % 2)) & ~(1 << lane);
  for (int rival = 1; rival < LATCH_LANES; rival++) {
    if ((state->gesture.toggles.on & rivals) >> rival & 1)
      state->causes[rival] = state->causes[lane];
  }
  latch_switch_off(&state->gesture.toggles, rivals);
}

static void toggle_direction(const latch_pass *pass, latch_action *action, int lane, bool is_held) {
  latch_toggles *toggles = &action->state.gesture.toggles;
  latch_effect edge = edge_towards(pass, is_held);
  if (edge == LATCH_PRESS && (toggles->on >> lane & 1))
    note(pass, action, lane, LATCH_FATE_TOGGLED_OFF);
  latch_toggle(toggles, lane, &action->wiring->options, edge, pass->moment->time_ns);
  if (!is_held) return;
  switch_rivals_off(action, lane);
  action->state.parked = 0;
}

/* Puts the directions that are switched on, at full strength, in the place of the held ones. */
static void toggle_directions(const latch_pass *pass, latch_action *action,
                              latch_sum_of_grips *sum) {
  latch_toggles *toggles = &action->state.gesture.toggles;
  const latch_wire *pressers[LATCH_LANES] = {NULL};
  for (int lane = 1; lane < LATCH_LANES; lane++) {
    if ((sum->held ^ action->state.held) >> lane & 1)
      toggle_direction(pass, action, lane, sum->held >> lane & 1);
  }
  for (int lane = 1; lane < LATCH_LANES; lane++) {
    const latch_grip *presser = latch_latest_grip(&action->grips, lane);
    if (!presser) latch_switch_off(toggles, 1 << lane);
    if (presser && (toggles->on >> lane & 1)) pressers[lane] = presser->wire;
    sum->levels[lane] = 1;
  }
  latch_keep_lanes(sum, pressers);
  sum->held = toggles->on;
  sum->states = 1 << LATCH_OWNED;
  sum->analog = false;
}

/* An axis or vector as a whole is down while its length is past the press point. A source that was
 * held before the action could see it makes no press, and need only reach the release point. */
static void settle_length(const latch_pass *pass, latch_action *action,
                          const latch_sum_of_grips *sum) {
  latch_action_state *state = &action->state;
  const latch_options *options = latch_main_options(&sum->longest);
  bool was_long = state->is_long;
  bool was_held = sum->is_stick_past || (sum->states & ~(1 << LATCH_AT_REST));
  bool is_moved = sum->states & ~(1 << LATCH_FOLLOWED);
  bool is_found = pass->reason != LATCH_MOVED && was_held && sum->square != state->square;
  state->square = sum->square;
  state->is_long =
      latch_reaches(sqrt(sum->square), was_long || is_found ? options->release : options->press);
  bool is_down = state->down & 1;
  if (state->is_long == is_down) return;
  bool is_pressed =
      action->gained || (!was_long && is_moved && !latch_action_is_cooling(pass, action));
  bool is_carried =
      action->wiring->options.carry && (action->gained || !was_long || action->review.is_revealed);
  if (is_down || (pass->reason == LATCH_MOVED ? is_pressed : is_carried))
    post_plain_edge(pass, action, 0, edge_towards(pass, state->is_long));
}

/* A direction that a later one overrides is cancelled, and carried when its turn comes again. */
static void settle_directions(const latch_pass *pass, latch_action *action,
                              const latch_sum_of_grips *sum) {
  int ended = action->state.down & ~sum->held;
  int begun = sum->held & ~action->state.down;
  for (int lane = 1; lane < latch_cells_for(action->type); lane++) {
    if (ended >> lane & 1) {
      post_edge(pass, action, lane,
                sum->overridden >> lane & 1 ? LATCH_CANCEL : edge_towards(pass, false));
    }
    set_level(pass, action, lane, sum->levels[lane], sum->analog);
  }
  for (int lane = 1; begun >> lane; lane++) {
    if (!(begun >> lane & 1)) continue;
    post_plain_edge(pass, action, lane,
                    action->gained >> lane & 1 ? edge_towards(pass, true) : LATCH_CARRY);
  }
  if (action->gained && pass->reason == LATCH_MOVED)
    action->state.accepted_ns = pass->moment->time_ns;
}

static void mark_latest_presses(latch_action *action) {
  LATCH_EACH_GRIP(grip, action->grips) {
    if ((action->gained >> grip->lane & 1) && grip->wire->kind != LATCH_DELTA)
      grip->is_latest = grip->state == LATCH_OWNED;
  }
}

void latch_action_settle(latch_pass *pass, latch_action *action) {
  latch_sum_of_grips sum;
  if (action->gained) mark_latest_presses(action);
  latch_grips_prune(&action->grips);
  latch_add_up(pass, action, &sum);
  uint8_t held = sum.held;
  if (action->type == LATCH_BUTTON) {
    settle_button(pass, action, &sum);
  } else {
    if (action->wiring->options.toggle) {
      toggle_directions(pass, action, &sum);
    } else if (action->wiring->has_ways) {
      latch_snap_to_ways(pass, action, &sum);
    }
    if (!latch_has_rate(action->type)) settle_length(pass, action, &sum);
    settle_directions(pass, action, &sum);
    set_value(pass, action, sum.value, sum.analog);
  }
  action->state.held = held;
  action->gained = 0;
  action->retriggers = false;
}

void latch_action_end_gesture(latch_pass *pass, latch_action *action) {
  latch_action_end_ramp(pass, action);
  if (action->state.held || !action->wiring->options.has_gesture) return;
  action->state.gesture = (latch_gesture){0};
  if (action->state.down & 1) post_edge(pass, action, 0, LATCH_CANCEL);
  set_gesture_value(pass, action);
  latch_action_schedule(pass->machine, action);
}

void latch_action_resume(latch_pass *pass, latch_action *action, int lanes) {
  if (action->type != LATCH_BUTTON) {
    action->state.gesture.toggles.on |= (uint8_t)lanes;
    latch_action_settle(pass, action);
    return;
  }
  note_gesture_start(pass, action);
  post_gesture(pass, action,
               latch_gesture_resume(&action->state.gesture, &action->wiring->options,
                                    pass->moment->time_ns));
  set_gesture_value(pass, action);
}

void latch_action_expire(latch_machine *machine, latch_action *action, int64_t until_ns) {
  latch_action_state *state = &action->state;
  const latch_options *options = &action->wiring->options;
  if (latch_gesture_deadline_ns(&state->gesture, options) > machine->now_ns) return;
  latch_moment moment = state->gesture_start;
  latch_pass pass = latch_start_pass(machine, &moment, LATCH_MOVED);
  moment.time_ns = machine->now_ns;
  moment.is_urgent = false;
  if (options->drag != 0) {
    moment.pointer_x = machine->senses.latest.pointer_x;
    moment.pointer_y = machine->senses.latest.pointer_y;
  }
  state->causes[0] = moment.cause;
  post_gesture(&pass, action, latch_gesture_expire(&state->gesture, options, until_ns));
  set_gesture_value(&pass, action);
}

void latch_action_show(latch_pass *pass, latch_action *action, const latch_action_state *wanted) {
  for (int lane = 0; lane < LATCH_LANES; lane++) {
    if ((action->state.down ^ wanted->down) >> lane & 1)
      post_edge(pass, action, lane, edge_towards(pass, wanted->down >> lane & 1));
    set_level(pass, action, lane, wanted->levels[lane], wanted->analog);
  }
  set_value(pass, action, wanted->value, wanted->analog);
  if (action->type != LATCH_POINTER) return;
  action->state.pointer = wanted->pointer;
  latch_action_anchor(pass, action);
}
