#include "core/action/value.h"

#include "core/action/shaping.h"

/* The share that a binding must be longer by to take the value over, so that rounding decides no
 * tie. */
#define LENGTH_MARGIN 1e-9

/* The wires of one group, from `first` up to `end`, on some devices. */
typedef struct {
  const latch_controls *controls;
  const latch_action *action;
  const latch_wire *first, *end;
  latch_device_set devices;
} group;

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

static double resolve(const group *wires, const double *levels, int axis) {
  double negative = levels[1 + 2 * axis];
  double positive = levels[2 + 2 * axis];
  latch_opposite opposite = wires->action->wiring->options.opposite;
  if (negative == 0 || positive == 0 || opposite == LATCH_NEUTRAL) return positive - negative;
  if (opposite == LATCH_UP_WINS) return axis == 1 ? -negative : positive - negative;
  return positive_leads(wires, axis, opposite == LATCH_LAST) ? positive : -negative;
}

static LATCH_INLINE latch_vector curved(const latch_options *options, latch_vector vector) {
  vector = latch_at_most_unit(vector);
  double length = options->curve == 1 ? 0 : latch_length(vector);
  return length == 0 ? vector : latch_scaled(vector, pow(length, options->curve) / length);
}

static LATCH_INLINE void add_value(const latch_action *action, latch_summary *sum,
                                   latch_vector value, bool analog) {
  double square = value.x * value.x + value.y * value.y;
  if (square > 1) square = 1;
  if (latch_is_delta(action->type)) {
    sum->value = latch_sum(sum->value, curved(&action->wiring->options, value));
    sum->analog = sum->analog || (analog && square > 0);
  } else if (square > sum->square + LENGTH_MARGIN * sum->square) {
    sum->value = value;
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

/* A faster add_group, for the four wires of a whole stick on one device. */
static LATCH_INLINE void add_stick(const group *wires, latch_summary *sum, int device) {
  latch_vector shaped =
      latch_shape(wires->controls, wires->action->wiring, device, wires->first->source);
  latch_vector value = {stick_axis(sum, wires->first + LATCH_LEFT, device, shaped.x),
                        stick_axis(sum, wires->first + LATCH_UP, device, shaped.y)};
  add_value(wires->action, sum, value, true);
}

static double level_of(const group *wires, const latch_wire *wire, int device) {
  if (wire->kind == LATCH_INJECTED) return wires->action->injected[wire->lane];
  if (wire->kind != LATCH_ANALOG) return 1;
  return latch_level_of(wire,
                        latch_shape(wires->controls, wires->action->wiring, device, wire->source));
}

static void add_group(const group *wires, latch_summary *sum) {
  double levels[LATCH_LANES] = {0};
  int analog_lanes = 0;
  for (const latch_wire *wire = wires->first; wire < wires->end; wire++) {
    for (latch_device_set flowing = wire->state.claims[LATCH_FLOWING] & wires->devices; flowing;) {
      double level = level_of(wires, wire, latch_take_device(&flowing));
      if (level <= levels[wire->lane]) continue;
      levels[wire->lane] = level;
      if (level > sum->levels[wire->lane]) sum->levels[wire->lane] = level;
      bool analog = wire->kind == LATCH_ANALOG || wire->kind == LATCH_THRESHOLD;
      analog_lanes = (analog_lanes & ~(1 << wire->lane)) | analog << wire->lane;
    }
  }
  latch_vector value = {levels[0], 0};
  if (wires->action->type != LATCH_BUTTON)
    value = (latch_vector){resolve(wires, levels, 0), resolve(wires, levels, 1)};
  add_value(wires->action, sum, value, analog_lanes != 0);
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

void latch_summarise(latch_controls *controls, const latch_action *action, latch_summary *sum) {
  latch_wire *wire = action->wiring->wires;
  const latch_wire *end = wire + action->wiring->wire_count;
  while (wire < end) {
    const latch_wire *first = wire;
    latch_device_set devices = 0;
    for (; wire < end && wire->group == first->group; wire++)
      devices |= add_claims(controls, wire, sum);
    group wires = {controls, action, first, wire, devices};
    /* The directions are one binding together; any other is one for each device. */
    if (!first->group && devices) add_group(&wires, sum);
    while (first->group && devices) {
      int device = latch_take_device(&devices);
      wires.devices = LATCH_DEVICE_BIT(device);
      if (first->kind == LATCH_ANALOG && wire - first == LATCH_DIRECTIONS) {
        add_stick(&wires, sum, device);
      } else {
        add_group(&wires, sum);
      }
    }
  }
  if (!latch_is_delta(action->type)) sum->value = curved(&action->wiring->options, sum->value);
}
