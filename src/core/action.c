/* From the state of an action's wires to its edges and its value. */
#include "core/pass.h"

/* The share that a binding must be longer by to take the value over, so that rounding decides no
 * tie. */
#define LENGTH_MARGIN 1e-9

/* The wires of one binding, from `first` up to `end`, on some devices. */
typedef struct {
  const latch_wire *first, *end;
  latch_device_set devices;
} binding;

/* What the wires of an action add up to. */
typedef struct {
  uint8_t held;               /* a bit for each lane of which a wire owns a press */
  bool fresh;                 /* something flows that the player moved while it was visible */
  bool analog;                /* a stick or trigger gave the value */
  double levels[LATCH_LANES]; /* the highest on each lane */
  latch_vector value;         /* the longest binding; for a delta, the sum of them */
  double square;              /* of the length of that binding */
} summary;

/* Whether the newest, or else the oldest, of what flows on an axis is on its positive side. */
static bool positive_leads(const latch_action *action, const binding *wires, int axis,
                           bool newest) {
  const latch_wire *leader = NULL;
  for (const latch_wire *wire = wires->first; wire < wires->end; wire++) {
    if (!(wire->state.flowing & wires->devices) || (wire->lane - 1) / 2 != axis) continue;
    uint32_t age = action->beginnings - wire->state.began;
    if (!leader || (age < action->beginnings - leader->state.began) == newest) leader = wire;
  }
  return leader && leader->lane % 2 == 0;
}

static double resolve(const latch_action *action, const binding *wires, const double *levels,
                      int axis) {
  double negative = levels[1 + 2 * axis];
  double positive = levels[2 + 2 * axis];
  if (negative == 0 || positive == 0) return positive - negative;
  switch (action->wiring->options.opposite) {
  case LATCH_LAST: return positive_leads(action, wires, axis, true) ? positive : -negative;
  case LATCH_FIRST: return positive_leads(action, wires, axis, false) ? positive : -negative;
  case LATCH_UP_WINS: return axis == 1 ? -negative : positive - negative;
  case LATCH_NEUTRAL: break;
  }
  return positive - negative;
}

static latch_vector scaled(latch_vector vector, double factor) {
  return (latch_vector){vector.x * factor, vector.y * factor};
}

static LATCH_INLINE latch_vector curved(const latch_options *options, latch_vector vector) {
  vector = latch_at_most_unit(vector);
  double length = options->curve == 1 ? 0 : latch_length(vector);
  return length == 0 ? vector : scaled(vector, pow(length, options->curve) / length);
}

static LATCH_INLINE void add_binding(const latch_action *action, summary *sum, latch_vector value,
                                     bool analog) {
  double square = value.x * value.x + value.y * value.y;
  if (square > 1) square = 1;
  if (latch_is_delta(action->type)) {
    value = curved(&action->wiring->options, value);
    sum->value = (latch_vector){sum->value.x + value.x, sum->value.y + value.y};
    sum->analog = sum->analog || (analog && square > 0);
  } else if (square > sum->square + LENGTH_MARGIN * sum->square) {
    sum->value = value;
    sum->square = square;
    sum->analog = analog;
  }
}

/* One axis of a stick, given the wires of its two directions. */
static LATCH_INLINE double stick_axis(summary *sum, const latch_wire *pair, latch_device_set bit,
                                      double along) {
  const latch_wire *wire = &pair[along > 0];
  if (!(wire->state.flowing & bit)) return 0;
  if (fabs(along) > sum->levels[wire->lane]) sum->levels[wire->lane] = fabs(along);
  return along;
}

/* What add_wires would do for each pad, where the four wires are a whole stick's. */
static LATCH_INLINE void add_sticks(latch_pass *pass, const latch_action *action, summary *sum,
                                    const latch_wire *wires, latch_device_set devices) {
  while (devices) {
    int device = latch_take_device(&devices);
    latch_device_set bit = LATCH_DEVICE_BIT(device);
    latch_vector shaped = latch_pass_shape(pass, action, device, wires->base);
    latch_vector value = {stick_axis(sum, wires + LATCH_LEFT, bit, shaped.x),
                          stick_axis(sum, wires + LATCH_UP, bit, shaped.y)};
    add_binding(action, sum, value, true);
  }
}

static void add_wires(latch_pass *pass, const latch_action *action, summary *sum,
                      const binding *wires) {
  double levels[LATCH_LANES] = {0};
  int analog_lanes = 0;
  for (const latch_wire *wire = wires->first; wire < wires->end; wire++) {
    for (latch_device_set flowing = wire->state.flowing & wires->devices; flowing;) {
      int device = latch_take_device(&flowing);
      double level =
          wire->kind == LATCH_THRESHOLD ? 1 : latch_wire_level(pass, action, wire, device);
      if (level <= levels[wire->lane]) continue;
      levels[wire->lane] = level;
      if (level > sum->levels[wire->lane]) sum->levels[wire->lane] = level;
      bool analog = wire->kind == LATCH_ANALOG || wire->kind == LATCH_THRESHOLD;
      analog_lanes = (analog_lanes & ~(1 << wire->lane)) | analog << wire->lane;
    }
  }
  latch_vector value = {levels[0], 0};
  if (action->type != LATCH_BUTTON) {
    value = (latch_vector){resolve(action, wires, levels, 0), resolve(action, wires, levels, 1)};
  }
  add_binding(action, sum, value, analog_lanes != 0);
}

static void summarise(latch_pass *pass, const latch_action *action, summary *sum) {
  const latch_wire *wire = action->wiring->wires;
  const latch_wire *end = wire + action->wiring->wire_count;
  while (wire < end) {
    const latch_wire *first = wire;
    latch_device_set devices = 0;
    for (; wire < end && wire->group == first->group; wire++) {
      const latch_wire_state *state = &wire->state;
      if (!state->flowing) continue;
      devices |= state->flowing;
      if (state->owned) sum->held |= (uint8_t)(1 << wire->lane);
      if (state->owned || (wire->kind != LATCH_DIGITAL && (state->flowing & ~state->engaged))) {
        sum->fresh = true;
      }
    }
    if (first->group && first->kind == LATCH_ANALOG && wire - first == LATCH_DIRECTIONS) {
      add_sticks(pass, action, sum, first, devices);
      continue;
    }
    /* The directions are one binding together; any other is one for each pad. */
    while (devices) {
      latch_device_set part = first->group ? devices & (~devices + 1) : devices;
      add_wires(pass, action, sum, &(binding){first, wire, part});
      devices &= ~part;
    }
  }
  if (!latch_is_delta(action->type)) sum->value = curved(&action->wiring->options, sum->value);
}

static LATCH_INLINE void post_value(latch_pass *pass, int cell, latch_effect effect,
                                    latch_vector value) {
  latch_board_post(&pass->controls->board, pass->moment, cell, effect, LATCH_NOTE_NONE, value);
}

static void post_edge(latch_pass *pass, latch_action *action, int lane, latch_effect edge) {
  if (edge == LATCH_NOTHING) return;
  action->down = (uint8_t)((action->down & ~(1 << lane)) | latch_goes_down(edge) << lane);
  latch_board_post(&pass->controls->board, pass->moment, action->cell + lane, edge,
                   latch_note_of(edge), (latch_vector){0, 0});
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
  post_value(pass, action->cell, is_rate ? rate : level, value);
}

void latch_action_add(latch_pass *pass, const latch_action *action, latch_vector delta) {
  post_value(pass, action->cell, LATCH_ADD, oriented(action, delta, action->wiring->options.scale));
}

static latch_effect edge_towards(const latch_pass *pass, bool down) {
  if (pass->quiet) return down ? LATCH_CARRY : LATCH_CANCEL;
  return down ? LATCH_PRESS : LATCH_RELEASE;
}

static void feed(latch_pass *pass, latch_action *action, latch_effect edge) {
  const latch_gesture_options *options = &action->wiring->options.gesture;
  if (!latch_has_gesture(options)) {
    post_edge(pass, action, 0, edge);
    return;
  }
  if (latch_goes_down(edge)) action->cause = *pass->moment;
  latch_edges edges = latch_gesture_feed(&action->gesture, options, edge, pass->moment);
  post_edge(pass, action, 0, edges.first);
  post_edge(pass, action, 0, edges.second);
  latch_action_schedule(pass->controls, action);
}

/* A button with a gesture is on or off, whatever its sources' level. */
static void set_gesture_value(latch_pass *pass, latch_action *action) {
  set_value(pass, action, (latch_vector){action->down & 1, 0}, false);
}

static void settle_button(latch_pass *pass, latch_action *action, const summary *sum) {
  const latch_options *options = &action->wiring->options;
  if (sum->held != action->held) {
    feed(pass, action, edge_towards(pass, sum->held));
  } else if (action->gained && !pass->quiet && (options->retrigger || action->retriggered)) {
    feed(pass, action, LATCH_RELEASE);
    feed(pass, action, LATCH_PRESS);
  }
  if (latch_has_gesture(&options->gesture)) {
    set_gesture_value(pass, action);
  } else {
    set_value(pass, action, sum->value, sum->analog);
  }
}

static void settle_directions(latch_pass *pass, latch_action *action, const summary *sum) {
  int turned = sum->held ^ action->held;
  for (int lane = 1; lane < LATCH_LANES; lane++) {
    if ((turned & action->held) >> lane & 1)
      post_edge(pass, action, lane, edge_towards(pass, false));
    if (sum->levels[lane] == action->levels[lane]) continue;
    action->levels[lane] = sum->levels[lane];
    post_value(pass, action->cell + lane, sum->analog ? LATCH_ANALOG_LEVEL : LATCH_LEVEL,
               (latch_vector){sum->levels[lane], 0});
  }
  for (int lane = 1; turned && lane < LATCH_LANES; lane++) {
    if ((turned & sum->held) >> lane & 1) post_edge(pass, action, lane, edge_towards(pass, true));
  }
}

/* An axis or vector is itself down by its length. Following what was held is no press. */
static void settle_length(latch_pass *pass, latch_action *action, const summary *sum) {
  const latch_options *options = &action->wiring->options;
  bool was_engaged = action->engaged;
  /* A length that is found, rather than left as it was, counts from the release point. */
  bool stays = was_engaged || (pass->quiet && sum->square != action->square);
  action->square = sum->square;
  action->engaged = latch_reaches(sqrt(sum->square), stays ? options->release : options->press);
  bool begins = pass->quiet ? options->carry : action->gained || (!was_engaged && sum->fresh);
  bool down = action->down & 1;
  if (action->engaged != down && (down || begins)) {
    post_edge(pass, action, 0, edge_towards(pass, action->engaged));
  }
}

static void note_causes(const latch_action *action) {
  for (int index = 0; index < action->wiring->wire_count; index++) {
    latch_wire *wire = &action->wiring->wires[index];
    if ((action->gained >> wire->lane & 1) && wire->kind != LATCH_DELTA) {
      wire->state.caused = wire->state.owned;
    }
  }
}

void latch_action_settle(latch_pass *pass, latch_action *action) {
  summary sum = {0};
  summarise(pass, action, &sum);
  if (action->type == LATCH_BUTTON) {
    settle_button(pass, action, &sum);
  } else {
    if (!latch_is_delta(action->type)) settle_length(pass, action, &sum);
    settle_directions(pass, action, &sum);
    set_value(pass, action, sum.value, sum.analog);
  }
  if (action->gained) note_causes(action);
  action->held = sum.held;
  action->gained = 0;
  action->retriggered = false;
}

void latch_action_end_gesture(latch_pass *pass, latch_action *action) {
  if (!latch_has_gesture(&action->wiring->options.gesture)) return;
  action->gesture = (latch_gesture){0};
  if (action->down & 1) post_edge(pass, action, 0, LATCH_CANCEL);
  set_gesture_value(pass, action);
}

static int64_t gesture_deadline_ns(const latch_action *action) {
  return latch_gesture_deadline_ns(&action->gesture, &action->wiring->options.gesture);
}

void latch_action_schedule(latch_controls *controls, latch_action *action) {
  int64_t deadline_ns =
      latch_earlier(gesture_deadline_ns(action), latch_snapback_deadline_ns(&action->snapback));
  if (deadline_ns == LATCH_NEVER) return;
  latch_input_wake_at(controls->input, deadline_ns);
  if (action->timed) return;
  action->timed = true;
  latch_cell_list *list = &controls->timed_actions;
  list->items[list->count++] = (uint16_t)(action - controls->actions);
}

void latch_action_run_timers(latch_controls *controls, latch_action *action, int64_t now_ns) {
  if (gesture_deadline_ns(action) <= now_ns) {
    latch_moment moment = action->cause;
    latch_pass timed = {.controls = controls, .moment = &moment};
    moment.time_ns = now_ns;
    post_edge(&timed, action, 0,
              latch_gesture_expire(&action->gesture, &action->wiring->options.gesture));
    set_gesture_value(&timed, action);
  }
  latch_snapback *snapback = &action->snapback;
  if (latch_snapback_deadline_ns(snapback) <= now_ns) {
    latch_moment moment =
        latch_moment_of(&controls->input->devices, snapback->device, snapback->stick + LATCH_WHOLE);
    latch_pass timed = {.controls = controls, .moment = &moment};
    snapback->state = LATCH_STICK_RESTING;
    latch_action_refresh_stick(&timed, action, snapback->device, snapback->stick);
  }
}
