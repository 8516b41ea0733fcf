#include "core/action/action.h"

#include "core/action/noting.h"
#include "core/action/steering.h"

static LATCH_INLINE latch_change *post(latch_pass *pass, int cell, latch_effect effect,
                                       latch_listed_as listed_as, latch_vector value) {
  return latch_board_post(&pass->controls->board, pass->moment, &pass->controls->cells[cell],
                          effect, listed_as, value);
}

static void post_edge(latch_pass *pass, latch_action *action, int lane, latch_effect edge) {
  if (edge == LATCH_NOTHING) return;
  latch_change *change = post(pass, action->cell + lane, edge, latch_list_edge(edge), LATCH_ZERO);
  change->moment.cause = action->causes[lane];
  action->down = (uint8_t)((action->down & ~(1 << lane)) | latch_goes_down(edge) << lane);
  if (latch_goes_down(edge)) action->press_serials[lane] = change->serial;
}

/* An edge that no gesture stands in front of. */
static void post_plain_edge(latch_pass *pass, latch_action *action, int lane, latch_effect edge) {
  post_edge(pass, action, lane, edge);
  if (edge == LATCH_PRESS)
    latch_note_progress(pass->controls, action, lane, (latch_fate){.outcome = LATCH_FATE_PRESSED});
}

/* A script's change can reorder a sum, and what only rounds differently is no new rate. */
static bool is_near(latch_vector first, latch_vector second) {
  latch_vector difference = latch_sum(first, latch_scaled(second, -1));
  return latch_length(difference) <= LATCH_LENGTH_MARGIN * latch_length(first);
}

static void set_value(latch_pass *pass, latch_action *action, latch_vector value, bool analog) {
  bool is_rate = latch_is_delta(action->type);
  if (value.x == action->value.x && value.y == action->value.y && analog == action->analog) return;
  if (is_rate && pass->old_cover && analog == action->analog && is_near(value, action->value))
    return;
  action->value = value;
  action->analog = analog;
  latch_effect level = analog ? LATCH_ANALOG_LEVEL : LATCH_LEVEL;
  latch_effect rate = analog ? LATCH_ANALOG_RATE : LATCH_RATE;
  post(pass, action->cell, is_rate ? rate : level, LATCH_AS_NONE, value);
}

void latch_action_add(latch_pass *pass, const latch_action *action, const latch_shaping *shaping,
                      int cause, latch_vector delta) {
  delta = (latch_vector){delta.x * shaping->motion_factors.x, delta.y * shaping->motion_factors.y};
  post(pass, action->cell, LATCH_ADD, LATCH_AS_NONE, delta)->moment.cause = (uint16_t)cause;
}

static latch_effect edge_towards(const latch_pass *pass, bool down) {
  if (pass->unprompted) return down ? LATCH_CARRY : LATCH_CANCEL;
  return down ? LATCH_PRESS : LATCH_RELEASE;
}

void latch_action_schedule(latch_controls *controls, const latch_action *action) {
  const latch_snapback *snapback = latch_snapback_next(action->wiring->snapbacks);
  int64_t due_ns = latch_gesture_deadline_ns(&action->gesture, &action->wiring->options.gesture);
  latch_timers_set(&controls->timers, (int)(action - controls->actions),
                   snapback ? latch_earlier(due_ns, snapback->deadline_ns) : due_ns);
}

static void note_gesture(const latch_pass *pass, const latch_action *action,
                         latch_outcome outcome) {
  const latch_gesture_options *options = &action->wiring->options.gesture;
  latch_fate fate = {outcome, .got = action->gesture.taps, .needed = options->taps};
  if (outcome != LATCH_FATE_FEW_TAPS) {
    fate.got = latch_to_seconds(pass->moment->time_ns - action->gesture_start.time_ns);
    fate.needed = latch_to_seconds(options->hold_ns + options->within_ns);
    fate.by = options->within_ns != 0;
  }
  latch_note_progress(pass->controls, action, 0, fate);
}

static void post_edges(latch_pass *pass, latch_action *action, latch_edges edges) {
  if (edges.outcome) note_gesture(pass, action, edges.outcome);
  if (edges.is_accepted) action->accepted_ns = pass->moment->time_ns;
  if (latch_goes_down(edges.first)) action->parked = 0;
  post_edge(pass, action, 0, edges.first);
  post_edge(pass, action, 0, edges.second);
  latch_action_schedule(pass->controls, action);
}

/* The presses that a timer makes come from where the gesture began. What is carried began on a
 * device, though it was the script that showed it. */
static void note_gesture_start(const latch_pass *pass, latch_action *action) {
  latch_origin origin = {action->causes[0], pass->moment->device};
  if (pass->unprompted) latch_find_cause(action->wiring, 0, &origin);
  action->gesture_start = *pass->moment;
  action->gesture_start.cause = origin.source;
  action->gesture_start.device = origin.device;
}

static void feed(latch_pass *pass, latch_action *action, latch_effect edge) {
  const latch_gesture_options *options = &action->wiring->options.gesture;
  if (!latch_has_gesture(options)) {
    if (edge == LATCH_PRESS) action->accepted_ns = pass->moment->time_ns;
    post_plain_edge(pass, action, 0, edge);
    return;
  }
  if (latch_goes_down(edge)) note_gesture_start(pass, action);
  post_edges(pass, action, latch_gesture_feed(&action->gesture, options, edge, pass->moment));
}

/* A button with a gesture is on or off, whatever its sources' level. */
static void set_gesture_value(latch_pass *pass, latch_action *action) {
  set_value(pass, action,
            (latch_vector){action->down & 1 ? action->wiring->shaping.level_factors.x : 0, 0},
            false);
}

static void settle_button(latch_pass *pass, latch_action *action, const latch_summary *sum) {
  const latch_options *options = &action->wiring->options;
  if (sum->held != action->held) {
    feed(pass, action, edge_towards(pass, sum->held));
  } else if (action->gained && !pass->unprompted && (options->retrigger || action->retriggered)) {
    feed(pass, action, LATCH_RELEASE);
    feed(pass, action, LATCH_PRESS);
  }
  if (latch_has_gesture(&options->gesture)) {
    set_gesture_value(pass, action);
  } else {
    set_value(pass, action, sum->value, sum->analog);
  }
}

/* A direction that a later one overrides is cancelled, and carried when its turn comes again. */
static void settle_directions(latch_pass *pass, latch_action *action, const latch_summary *sum) {
  int turned = sum->held ^ (action->down & ~1);
  for (int lane = 1; lane < LATCH_LANES; lane++) {
    if ((turned & action->down) >> lane & 1) {
      post_edge(pass, action, lane,
                sum->overridden >> lane & 1 ? LATCH_CANCEL : edge_towards(pass, false));
    }
    if (sum->levels[lane] == action->levels[lane]) continue;
    action->levels[lane] = sum->levels[lane];
    post(pass, action->cell + lane, sum->analog ? LATCH_ANALOG_LEVEL : LATCH_LEVEL, LATCH_AS_NONE,
         (latch_vector){sum->levels[lane], 0});
  }
  for (int lane = 1; turned && lane < LATCH_LANES; lane++) {
    if (!((turned & sum->held) >> lane & 1)) continue;
    post_plain_edge(pass, action, lane,
                    action->gained >> lane & 1 ? edge_towards(pass, true) : LATCH_CARRY);
  }
  if (action->gained && !pass->unprompted) action->accepted_ns = pass->moment->time_ns;
}

/* An axis or vector is itself down by its length. Following what was held is no press, and counts
 * from the release point. */
static void settle_length(latch_pass *pass, latch_action *action, const latch_summary *sum) {
  const latch_shaping *shaping = latch_main_shaping(&sum->longest);
  bool was_long = action->is_long;
  bool stays = was_long || (pass->unprompted && sum->was_held && sum->square != action->square);
  action->square = sum->square;
  action->is_long = latch_reaches(sqrt(sum->square), stays ? shaping->release : shaping->press);
  bool down = action->down & 1;
  if (action->is_long == down) return;
  bool is_pressed =
      action->gained || (!was_long && sum->is_moved && !latch_action_is_cooling(pass, action));
  bool is_carried =
      action->wiring->options.carry && (action->gained || !was_long || action->review.looks_again);
  if (down || (pass->unprompted ? is_carried : is_pressed))
    post_plain_edge(pass, action, 0, edge_towards(pass, action->is_long));
}

static void note_latest_presses(const latch_action *action) {
  for (latch_wire *wire = action->wiring->wires;
       wire < action->wiring->wires + action->wiring->wire_count; wire++) {
    if (!(action->gained >> wire->lane & 1) || wire->kind == LATCH_DELTA) continue;
    wire->state.claims[LATCH_CAUSED] = wire->state.claims[LATCH_OWNED];
    if (!wire->members) continue;
    size_t bytes = latch_wire_claim_bytes(wire);
    memcpy(wire->members + LATCH_CAUSED * bytes, wire->members + LATCH_OWNED * bytes, bytes);
  }
}

void latch_action_settle(latch_pass *pass, latch_action *action) {
  latch_summary sum;
  latch_summarise(pass->controls, action, &sum);
  uint8_t held = sum.held;
  if (action->gained) note_latest_presses(action);
  if (action->type == LATCH_BUTTON) {
    settle_button(pass, action, &sum);
  } else {
    if (action->wiring->is_steered) latch_steer(pass, action, &sum);
    if (!latch_is_delta(action->type)) settle_length(pass, action, &sum);
    settle_directions(pass, action, &sum);
    set_value(pass, action, sum.value, sum.analog);
  }
  action->held = held;
  action->gained = 0;
  action->retriggered = false;
}

void latch_action_settle_cut(latch_pass *pass, latch_action *action, int cut_lanes) {
  latch_action_settle(pass, action);
  if (cut_lanes && !action->held && action->type == LATCH_BUTTON &&
      latch_has_gesture(&action->wiring->options.gesture)) {
    action->gesture = (latch_gesture){0};
    if (action->down & 1) post_edge(pass, action, 0, LATCH_CANCEL);
    set_gesture_value(pass, action);
  }
  latch_action_schedule(pass->controls, action);
}

void latch_action_resume(latch_pass *pass, latch_action *action, int lanes) {
  if (action->type != LATCH_BUTTON) {
    action->toggled |= (uint8_t)lanes;
    latch_action_settle(pass, action);
    return;
  }
  note_gesture_start(pass, action);
  post_edges(pass, action,
             latch_gesture_resume(&action->gesture, &action->wiring->options.gesture,
                                  pass->moment->time_ns));
  set_gesture_value(pass, action);
}

void latch_action_expire(latch_controls *controls, latch_action *action, int64_t now_ns,
                         int64_t until_ns) {
  const latch_gesture_options *options = &action->wiring->options.gesture;
  if (latch_gesture_deadline_ns(&action->gesture, options) > now_ns) return;
  latch_moment moment = action->gesture_start;
  latch_pass pass = {.controls = controls, .moment = &moment};
  moment.time_ns = now_ns;
  moment.is_urgent = false;
  action->causes[0] = moment.cause;
  post_edges(&pass, action, latch_gesture_expire(&action->gesture, options, until_ns));
  set_gesture_value(&pass, action);
}
