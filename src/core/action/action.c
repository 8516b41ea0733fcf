#include "core/action/action.h"

#include "core/action/value.h"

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

/* An axis has no y, so either inversion flips it. */
static latch_vector oriented(const latch_action *action, latch_vector value, double factor) {
  const latch_options *options = &action->wiring->options;
  bool flips_x = options->invert_x || (options->invert_y && latch_dimensions(action->type) == 1);
  return (latch_vector){value.x * (flips_x ? -factor : factor),
                        value.y * (options->invert_y ? -factor : factor)};
}

static void set_value(latch_pass *pass, latch_action *action, latch_vector value, bool analog) {
  const latch_options *options = &action->wiring->options;
  bool is_rate = latch_is_delta(action->type);
  value = oriented(action, value, is_rate ? options->rate : options->scale);
  if (value.x == action->value.x && value.y == action->value.y && analog == action->analog) return;
  action->value = value;
  action->analog = analog;
  latch_effect level = analog ? LATCH_ANALOG_LEVEL : LATCH_LEVEL;
  latch_effect rate = analog ? LATCH_ANALOG_RATE : LATCH_RATE;
  post(pass, action->cell, is_rate ? rate : level, LATCH_AS_NONE, value);
}

void latch_action_add(latch_pass *pass, const latch_action *action, int cause, latch_vector delta) {
  delta = oriented(action, delta, action->wiring->options.scale);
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

static void feed(latch_pass *pass, latch_action *action, latch_effect edge) {
  const latch_gesture_options *options = &action->wiring->options.gesture;
  if (!latch_has_gesture(options)) {
    post_edge(pass, action, 0, edge);
    return;
  }
  if (latch_goes_down(edge)) {
    action->gesture_start = *pass->moment;
    action->gesture_start.cause = action->causes[0];
  }
  latch_edges edges = latch_gesture_feed(&action->gesture, options, edge, pass->moment);
  post_edge(pass, action, 0, edges.first);
  post_edge(pass, action, 0, edges.second);
  latch_action_schedule(pass->controls, action);
}

/* A button with a gesture is on or off, whatever its sources' level. */
static void set_gesture_value(latch_pass *pass, latch_action *action) {
  set_value(pass, action, (latch_vector){action->down & 1, 0}, false);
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

static void settle_directions(latch_pass *pass, latch_action *action, const latch_summary *sum) {
  int turned = sum->held ^ action->held;
  for (int lane = 1; lane < LATCH_LANES; lane++) {
    if ((turned & action->held) >> lane & 1)
      post_edge(pass, action, lane, edge_towards(pass, false));
    if (sum->levels[lane] == action->levels[lane]) continue;
    action->levels[lane] = sum->levels[lane];
    post(pass, action->cell + lane, sum->analog ? LATCH_ANALOG_LEVEL : LATCH_LEVEL, LATCH_AS_NONE,
         (latch_vector){sum->levels[lane], 0});
  }
  for (int lane = 1; turned && lane < LATCH_LANES; lane++) {
    if ((turned & sum->held) >> lane & 1) post_edge(pass, action, lane, edge_towards(pass, true));
  }
}

/* An axis or vector is itself down by its length. Following what was held is no press, and counts
 * from the release point. */
static void settle_length(latch_pass *pass, latch_action *action, const latch_summary *sum) {
  const latch_options *options = &action->wiring->options;
  bool was_long = action->is_long;
  bool stays = was_long || (pass->unprompted && sum->was_held && sum->square != action->square);
  action->square = sum->square;
  action->is_long = latch_reaches(sqrt(sum->square), stays ? options->release : options->press);
  bool begins = pass->unprompted ? options->carry : action->gained || (!was_long && sum->is_moved);
  bool down = action->down & 1;
  if (action->is_long != down && (down || begins))
    post_edge(pass, action, 0, edge_towards(pass, action->is_long));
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
  latch_summary sum = {0};
  latch_summarise(pass->controls, action, &sum);
  if (action->type == LATCH_BUTTON) {
    settle_button(pass, action, &sum);
  } else {
    if (!latch_is_delta(action->type)) settle_length(pass, action, &sum);
    settle_directions(pass, action, &sum);
    set_value(pass, action, sum.value, sum.analog);
  }
  if (action->gained) note_latest_presses(action);
  action->held = sum.held;
  action->gained = 0;
  action->retriggered = false;
}

void latch_action_settle_cut(latch_pass *pass, latch_action *action, int cut_lanes) {
  latch_action_settle(pass, action);
  if (cut_lanes && !action->held && latch_has_gesture(&action->wiring->options.gesture)) {
    action->gesture = (latch_gesture){0};
    if (action->down & 1) post_edge(pass, action, 0, LATCH_CANCEL);
    set_gesture_value(pass, action);
  }
  latch_action_schedule(pass->controls, action);
}

void latch_action_expire(latch_controls *controls, latch_action *action, int64_t now_ns) {
  const latch_gesture_options *options = &action->wiring->options.gesture;
  if (latch_gesture_deadline_ns(&action->gesture, options) > now_ns) return;
  latch_moment moment = action->gesture_start;
  latch_pass pass = {.controls = controls, .moment = &moment};
  moment.time_ns = now_ns;
  moment.is_urgent = false;
  action->causes[0] = moment.cause;
  post_edge(&pass, action, 0, latch_gesture_expire(&action->gesture, options));
  set_gesture_value(&pass, action);
}
