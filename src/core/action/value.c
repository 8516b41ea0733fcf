#include "core/action/value.h"

/* The wires of one group, from `first` up to `end`, on some devices. */
typedef struct {
  const latch_controls *controls;
  const latch_action *action;
  const latch_wire *first, *end;
  latch_device_set devices;
} group;

/* The highest level on each lane of a group, and the first wire that has it. */
typedef struct {
  double levels[LATCH_LANES];
  const latch_wire *strongest[LATCH_LANES];
} lane_levels;

/* Whether the newest, or else the oldest, of what flows on an axis is on its positive side. Of
 * wires that began with one press, the later wire is the newer. */
static bool positive_leads(const group *wires, int axis, bool newest) {
  const latch_wire *leader = NULL;
  uint64_t lead = 0;
  for (const latch_wire *wire = wires->first; wire < wires->end; wire++) {
    latch_device_set flowing =
        (wire->lane - 1) / 2 == axis ? wire->state.claims[LATCH_FLOWING] & wires->devices : 0;
    while (flowing) {
      int device = latch_take_device(&flowing);
      for (int source = latch_wire_end(wire, 0); source <= latch_wire_end(wire, 1); source++) {
        uint64_t began = wire->members ? wires->controls->junctions[source].pressed_at : 0;
        if (began < wire->state.began) began = wire->state.began;
        if (!latch_wire_has(wire, LATCH_FLOWING, device, source) ||
            (leader && (began >= lead) != newest))
          continue;
        leader = wire;
        lead = began;
      }
    }
  }
  return leader && leader->lane % 2 == 0;
}

/* Gives one axis, and has `share` shaped by the side that it points to. Two sides of different
 * prefixes meet by the action's own `opposite`. */
static double resolve(const group *wires, const lane_levels *lanes, int axis, latch_share *share) {
  const double *pair = &lanes->levels[1 + 2 * axis];
  const latch_wire *const *sides = &lanes->strongest[1 + 2 * axis];
  if (!sides[0] && !sides[1]) return 0;
  double along = pair[1] - pair[0];
  if (sides[0] && sides[1]) {
    latch_opposite opposite = sides[0]->shaping == sides[1]->shaping
                                  ? sides[0]->shaping->opposite
                                  : wires->action->wiring->shaping.opposite;
    along = latch_oppose(opposite, axis, pair, positive_leads(wires, axis, opposite == LATCH_LAST));
  }
  share->shapings[axis] = sides[along > 0]->shaping;
  return along;
}

/* Bindings with the action's own rate are added first and multiplied once. The other order rounds
 * differently, and a game's old replays depend on every bit. */
static void add_rate(const latch_action *action, latch_summary *sum, const latch_share *share) {
  const latch_shaping *own = &action->wiring->shaping;
  if (share->shapings[0] == own && share->shapings[1] == own) {
    sum->at_own_rate = latch_sum(sum->at_own_rate, latch_curved(share));
  } else {
    sum->value = latch_sum(sum->value, latch_finished(share));
  }
}

static latch_vector total_rate(const latch_action *action, const latch_summary *sum) {
  latch_vector rate = action->wiring->shaping.level_factors;
  return (latch_vector){sum->value.x + sum->at_own_rate.x * rate.x,
                        sum->value.y + sum->at_own_rate.y * rate.y};
}

static LATCH_INLINE void add_value(const latch_action *action, latch_summary *sum,
                                   const latch_share *share, bool analog) {
  double square = latch_square(share->value);
  if (square > 1) square = 1;
  if (latch_is_delta(action->type)) {
    add_rate(action, sum, share);
    sum->analog = sum->analog || (analog && square > 0);
  } else if (square > sum->square + LATCH_LENGTH_MARGIN * sum->square) {
    /* Field by field, for the reason that latch_moment_of gives. */
    sum->longest =
        (latch_share){{share->value.x, share->value.y}, {share->shapings[0], share->shapings[1]}};
    sum->square = square;
    sum->analog = analog;
  }
}

/* One axis of a stick, given the wires of its two directions. */
static LATCH_INLINE double stick_axis(latch_summary *sum, const latch_wire *pair, int device,
                                      double along) {
  const latch_wire *wire = &pair[along > 0];
  if (!(wire->state.claims[LATCH_FLOWING] & LATCH_DEVICE_BIT(device))) return 0;
  if (fabs(along) > sum->levels[wire->lane]) sum->levels[wire->lane] = fabs(along);
  return along;
}

/* A faster add_group, for the two wires of one axis of a stick, on one device. */
static LATCH_INLINE void add_line(const group *wires, latch_summary *sum, int device) {
  const latch_wire *pair = wires->first;
  latch_vector shaped = latch_shape(wires->controls, pair, device);
  double along = stick_axis(sum, pair, device, pair->part < LATCH_UP ? shaped.x : shaped.y);
  add_value(wires->action, sum, &(latch_share){{along, 0}, {pair->shaping, pair->shaping}}, true);
}

/* The same, for the four wires of a whole stick. */
static LATCH_INLINE void add_stick(const group *wires, latch_summary *sum, int device) {
  latch_vector shaped = latch_shape(wires->controls, wires->first, device);
  latch_share share = {{stick_axis(sum, wires->first + LATCH_LEFT, device, shaped.x),
                        stick_axis(sum, wires->first + LATCH_UP, device, shaped.y)},
                       {wires->first->shaping, wires->first->shaping}};
  add_value(wires->action, sum, &share, true);
}

static double level_of(const group *wires, const latch_wire *wire, int device) {
  if (wire->kind == LATCH_INJECTED) return wires->action->injected[wire->lane];
  if (wire->kind != LATCH_ANALOG) return 1;
  return latch_level_of(wire, latch_shape(wires->controls, wire, device));
}

static void add_group(const group *wires, latch_summary *sum) {
  lane_levels lanes = {{0}, {NULL}};
  int analog_lanes = 0;
  for (const latch_wire *wire = wires->first; wire < wires->end; wire++) {
    for (latch_device_set flowing = wire->state.claims[LATCH_FLOWING] & wires->devices; flowing;) {
      double level = level_of(wires, wire, latch_take_device(&flowing));
      if (level <= lanes.levels[wire->lane]) continue;
      lanes.levels[wire->lane] = level;
      lanes.strongest[wire->lane] = wire;
      if (level > sum->levels[wire->lane]) sum->levels[wire->lane] = level;
      analog_lanes = (analog_lanes & ~(1 << wire->lane)) | latch_wire_is_analog(wire) << wire->lane;
    }
  }
  latch_share share = {LATCH_ZERO, {wires->first->shaping, wires->first->shaping}};
  share.value.x = resolve(wires, &lanes, 0, &share);
  share.value.y = resolve(wires, &lanes, 1, &share);
  add_value(wires->action, sum, &share, analog_lanes != 0);
}

/* A button has one lane, and its strongest wire gives the value. */
static LATCH_INLINE void add_button(const group *wires, latch_summary *sum) {
  const latch_wire *strongest = wires->first;
  double highest = 0;
  for (const latch_wire *wire = wires->first; wire < wires->end; wire++) {
    for (latch_device_set flowing = wire->state.claims[LATCH_FLOWING]; flowing;) {
      double level = level_of(wires, wire, latch_take_device(&flowing));
      if (level <= highest) continue;
      highest = level;
      strongest = wire;
    }
  }
  latch_share share = {{highest, 0}, {strongest->shaping, strongest->shaping}};
  add_value(wires->action, sum, &share, latch_wire_is_analog(strongest));
}

/* Gives the devices on which the wire flows. */
static LATCH_INLINE latch_device_set add_claims(latch_controls *controls, latch_wire *wire,
                                                latch_summary *sum) {
  latch_wire_state *state = &wire->state;
  latch_device_set flowing = state->claims[LATCH_FLOWING];
  if (!flowing) return (latch_device_set)(state->began = 0);
  bool is_digital = wire->kind == LATCH_DIGITAL;
  if (!state->began) state->began = ++controls->beginnings;
  if (state->claims[LATCH_OWNED]) sum->held |= (uint8_t)(1 << wire->lane);
  sum->is_moved |=
      state->claims[LATCH_OWNED] || (!is_digital && (flowing & ~state->past_press_point));
  sum->was_held |=
      is_digital || (flowing & (state->past_press_point | state->whole_past_press_point));
  return flowing;
}

/* Field by field, since GCC clears a struct of this size with an instruction that is slow to start.
 */
static LATCH_INLINE void start_summary(latch_summary *sum, const latch_shaping *own) {
  sum->held = sum->overridden = 0;
  sum->is_moved = sum->was_held = sum->analog = false;
  memset(sum->levels, 0, sizeof sum->levels);
  sum->longest = (latch_share){LATCH_ZERO, {own, own}};
  sum->square = 0;
  sum->at_own_rate = LATCH_ZERO;
  sum->value = LATCH_ZERO;
}

void latch_summarise(latch_controls *controls, const latch_action *action, latch_summary *sum) {
  latch_wire *wire = action->wiring->wires;
  const latch_wire *end = wire + action->wiring->wire_count;
  start_summary(sum, &action->wiring->shaping);
  while (wire < end) {
    const latch_wire *first = wire;
    latch_device_set devices = 0;
    for (; wire < end && wire->group == first->group; wire++)
      devices |= add_claims(controls, wire, sum);
    group wires = {controls, action, first, wire, devices};
    if (!devices) continue;
    if (action->type == LATCH_BUTTON) {
      add_button(&wires, sum);
      continue;
    }
    /* The directions are one binding together; any other is one for each device. */
    if (!first->group) add_group(&wires, sum);
    while (first->group && devices) {
      int device = latch_take_device(&devices);
      wires.devices = LATCH_DEVICE_BIT(device);
      if (first->kind == LATCH_ANALOG && wire - first == LATCH_DIRECTIONS) {
        add_stick(&wires, sum, device);
      } else if (first->kind == LATCH_ANALOG && wire - first == 2) {
        add_line(&wires, sum, device);
      } else {
        add_group(&wires, sum);
      }
    }
  }
  sum->value =
      latch_is_delta(action->type) ? total_rate(action, sum) : latch_finished(&sum->longest);
}
