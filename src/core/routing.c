/* Who gets a press. Owners are chosen as it goes down, and keep it until it comes up. */
#include "core/pass.h"

/* Counts of travel that make the mouse the last device. Less is a knock on the desk. */
#define MOUSE_USE_COUNTS 8.0

static bool is_free(const latch_devices *devices, int device, int source) {
  return (devices->flags[latch_cell_of(device, source)] & (LATCH_IS_DOWN | LATCH_IS_SWALLOWED)) ==
         LATCH_IS_DOWN;
}

static bool is_rival(const latch_controls *controls, const latch_wire *wire, int device) {
  latch_device_set bit = LATCH_DEVICE_BIT(device);
  return wire->modifier_count && (wire->state.visible & bit) &&
         ((wire->state.owned & bit) || latch_wire_has_modifiers(controls, wire, device));
}

/* A "bound" context hides the trigger of its chord only while the modifiers are down. */
static int unburied_directions(const latch_pass *pass, const latch_wire *wire) {
  return latch_wire_shown_directions(pass->controls, wire) &
         latch_wire_directions_over(pass->controls, wire, pass->rivals.depths);
}

static void find_rivals(latch_pass *pass, int base, int device) {
  const latch_controls *controls = pass->controls;
  pass->rivals = (latch_rivals){.cell = latch_cell_of(device, base) + 1};
  for (const latch_wire *wire = controls->wires[base]; wire; wire = wire->next) {
    const latch_context *context = latch_context_of(controls, wire->action);
    if (context->blocks_bound && is_rival(controls, wire, device)) {
      latch_raise_bars(pass->rivals.depths, latch_wire_shown_directions(controls, wire),
                       context->depth);
    }
  }
  for (const latch_wire *wire = controls->wires[base]; wire; wire = wire->next) {
    if (!is_rival(controls, wire, device)) continue;
    latch_raise_bars(pass->rivals.modifier_counts, unburied_directions(pass, wire),
                     wire->modifier_count);
  }
}

/* The directions that the chords on its source let a wire have: the most modifiers win. */
static int won_directions(latch_pass *pass, const latch_wire *wire, int device) {
  if (pass->rivals.cell != latch_cell_of(device, wire->base) + 1) {
    find_rivals(pass, wire->base, device);
  }
  int directions =
      unburied_directions(pass, wire) &
      latch_wire_directions_at(wire, pass->rivals.modifier_counts, wire->modifier_count);
  return directions && latch_wire_has_modifiers(pass->controls, wire, device) ? directions : 0;
}

static inline bool wins(latch_pass *pass, const latch_wire *wire, int device) {
  return !pass->controls->chord_counts[wire->base] || won_directions(pass, wire, device);
}

static void own(latch_action *action, latch_wire *wire, latch_device_set bit) {
  wire->state.owned |= bit;
  action->gained |= (uint8_t)(1 << wire->lane);
  action->retriggered = action->retriggered || wire->retrigger;
}

static void set_flowing(latch_action *action, latch_wire *wire, latch_device_set bit, bool flows) {
  if (flows && !wire->state.flowing) wire->state.began = ++action->beginnings;
  wire->state.flowing = flows ? wire->state.flowing | bit : wire->state.flowing & ~bit;
}

/* What was down before the wire could see it only gives axes and vectors their value. */
static void hold_button(latch_pass *pass, latch_action *action, latch_wire *wire, int device) {
  latch_device_set bit = LATCH_DEVICE_BIT(device);
  if ((wire->state.owned & bit) || !wins(pass, wire, device)) return;
  if (!pass->quiet || action->wiring->options.carry) own(action, wire, bit);
  set_flowing(action, wire, bit, (wire->state.owned & bit) || action->type != LATCH_BUTTON);
}

static latch_vector dead_zone(const latch_options *options, int base, latch_vector raw) {
  double inner = options->deadzone;
  if (inner < 0) inner = latch_is_trigger(base) ? LATCH_TRIGGER_DEAD_ZONE : LATCH_STICK_DEAD_ZONE;
  return options->axial ? latch_axial(raw, inner, options->outer)
                        : latch_radial(raw, inner, options->outer);
}

static latch_vector raw_axis(const latch_pass *pass, int device, int base) {
  return pass->controls->input->devices.pads[device - LATCH_FIRST_PAD].axes[latch_axis_of(base)];
}

latch_vector latch_pass_shape_anew(latch_pass *pass, const latch_action *action, int device,
                                   int base) {
  latch_vector shaped = dead_zone(&action->wiring->options, base, raw_axis(pass, device, base));
  if (latch_snapback_hides(&action->snapback, device, base, shaped)) shaped = (latch_vector){0, 0};
  pass->shaped_action = action;
  pass->shaped_cell = latch_cell_of(device, base);
  pass->shaped = shaped;
  return shaped;
}

static bool admits_axis(latch_pass *pass, const latch_wire *wire, int device) {
  if (wire->kind == LATCH_INJECTED) return true;
  const latch_input *input = pass->controls->input;
  int reporter = latch_axis_source(latch_axis_of(wire->base));
  return !(latch_input_withheld(input) & LATCH_DEVICE_BIT(device)) &&
         !latch_has_flag(&input->devices, device, reporter, LATCH_IS_SWALLOWED) &&
         wins(pass, wire, device);
}

/* In a chord an analog source counts at the default press point, as the device has it. */
static bool is_engaged(const latch_pass *pass, const latch_action *action, const latch_wire *wire,
                       int device, double level) {
  if (wire->modifier_count) {
    return latch_has_flag(&pass->controls->input->devices, device, wire->source, LATCH_IS_ENGAGED);
  }
  const latch_options *options = &action->wiring->options;
  bool stays = pass->quiet || (wire->state.engaged & LATCH_DEVICE_BIT(device));
  return latch_reaches(level, stays ? options->release : options->press);
}

/* Whether a new level leaves a wire as it is: at rest, or held past its release point. */
static LATCH_INLINE bool stays_put(const latch_action *action, const latch_wire *wire,
                                   latch_device_set bit, double level) {
  if (wire->modifier_count) return false;
  if (wire->state.owned & bit) return latch_reaches(level, action->wiring->options.release);
  return level == 0 && !((wire->state.flowing | wire->state.engaged) & bit);
}

static void follow_axis(latch_pass *pass, latch_action *action, latch_wire *wire, int device,
                        double level) {
  latch_wire_state *state = &wire->state;
  latch_device_set bit = LATCH_DEVICE_BIT(device);
  bool engaged = is_engaged(pass, action, wire, device, level);
  bool admitted = (engaged && (state->owned & bit)) || admits_axis(pass, wire, device);
  if (!engaged) {
    state->engaged &= ~bit;
    state->owned &= ~bit;
    state->barred &= ~bit;
  } else if (!(state->owned & bit) && (pass->quiet || !(state->engaged & bit))) {
    state->engaged |= bit;
    state->barred = admitted ? state->barred & ~bit : state->barred | bit;
    if (admitted && (!pass->quiet || action->wiring->options.carry)) own(action, wire, bit);
  }
  bool counts = wire->kind == LATCH_THRESHOLD || wire->modifier_count ? engaged : level > 0;
  bool follows =
      counts && admitted && !(state->barred & bit) && !(engaged && action->type == LATCH_BUTTON);
  set_flowing(action, wire, bit, (state->owned & bit) || follows);
}

/* A stick that is found on the far side counts as held there. Were it hidden as an overshoot, the
 * end of the snapback would press it. */
static void find_stick(const latch_pass *pass, latch_action *action, int device, int stick) {
  if (!pass->quiet || !latch_snapback_watches(&action->snapback, device, stick)) return;
  latch_vector value = dead_zone(&action->wiring->options, stick, raw_axis(pass, device, stick));
  if (latch_snapback_hides(&action->snapback, device, stick, value)) {
    action->snapback = (latch_snapback){0};
  }
}

void latch_wire_refresh(latch_pass *pass, latch_action *action, latch_wire *wire, int device) {
  if (wire->kind == LATCH_DIGITAL) {
    bool held = is_free(&pass->controls->input->devices, device, wire->base + wire->part);
    if (held) hold_button(pass, action, wire, device);
  } else if (wire->kind != LATCH_DELTA) {
    find_stick(pass, action, device, wire->base);
    follow_axis(pass, action, wire, device, latch_wire_level(pass, action, wire, device));
  }
}

/* The wires of one action are neighbours in a list, so it settles once for each event. */
static bool ends_its_action(const latch_wire *wire) {
  return !wire->next || wire->next->action != wire->action;
}

void latch_controls_hear_button(latch_controls *controls, const latch_moment *moment,
                                latch_effect edge) {
  latch_device_set bit = LATCH_DEVICE_BIT(moment->device);
  int base = latch_base_of(moment->source);
  if (!(controls->devices & bit) || !controls->wires[base]) return;
  latch_pass pass = {.controls = controls, .moment = moment, .quiet = edge == LATCH_CARRY};
  bool changed = false;
  for (latch_wire *wire = controls->wires[base]; wire; wire = wire->next) {
    latch_action *action = &controls->actions[wire->action];
    if ((wire->state.visible & bit) && wire->kind == LATCH_DIGITAL &&
        base + wire->part == moment->source) {
      changed = true;
      if (latch_goes_down(edge)) {
        hold_button(&pass, action, wire, moment->device);
      } else {
        wire->state.owned &= ~bit;
        wire->state.flowing &= ~bit;
      }
    }
    if (!changed || !ends_its_action(wire)) continue;
    latch_action_settle(&pass, action);
    changed = false;
  }
}

static void watch_snapback(latch_pass *pass, latch_action *action, int device, int stick) {
  const latch_options *options = &action->wiring->options;
  latch_vector value = dead_zone(options, stick, raw_axis(pass, device, stick));
  latch_snapback_feed(&action->snapback, device, stick, value,
                      latch_reaches(latch_length(value), options->release),
                      pass->moment->time_ns + options->snapback_ns);
  latch_action_schedule(pass->controls, action);
}

/* Follows an axis with the wires of one action from `wire` on, and gives the first of the next. */
static inline latch_wire *follow_with(latch_pass *pass, latch_wire *wire, int device) {
  int index = wire->action;
  latch_action *action = &pass->controls->actions[index];
  latch_device_set bit = LATCH_DEVICE_BIT(device);
  latch_device_set stirred = 0;
  if (action->wiring->options.snapback_ns && !latch_is_trigger(wire->base)) {
    watch_snapback(pass, action, device, wire->base);
    find_stick(pass, action, device, wire->base);
  }
  latch_vector shaped = latch_pass_shape(pass, action, device, wire->base);
  for (; wire && wire->action == index; wire = wire->next) {
    if (!(wire->state.visible & bit)) continue;
    stirred |= wire->state.flowing;
    double level = latch_analog_level(wire, shaped);
    if (stays_put(action, wire, bit, level)) continue;
    follow_axis(pass, action, wire, device, level);
    stirred |= wire->state.flowing;
  }
  if (stirred & bit) latch_action_settle(pass, action);
  return wire;
}

void latch_controls_hear_axis(latch_controls *controls, const latch_moment *moment, bool quiet) {
  latch_wire *wire = controls->wires[latch_base_of(moment->source)];
  if (!wire || !(controls->devices & LATCH_DEVICE_BIT(moment->device))) return;
  latch_pass pass = {.controls = controls, .moment = moment, .quiet = quiet};
  while (wire) wire = follow_with(&pass, wire, moment->device);
}

void latch_action_refresh_stick(latch_pass *pass, latch_action *action, int device, int stick) {
  for (int index = 0; index < action->wiring->wire_count; index++) {
    latch_wire *wire = &action->wiring->wires[index];
    if (wire->base != stick) continue;
    follow_with(pass, wire, device);
    return;
  }
}

/* A part of the delta goes along the wire's lane; the whole of it goes as it is. */
static latch_vector delta_along(const latch_wire *wire, latch_vector delta) {
  if (wire->part == LATCH_WHOLE) return delta;
  double amount = wire->part < LATCH_DIRECTIONS ? latch_toward(delta, wire->part)
                  : wire->part == LATCH_X       ? delta.x
                                                : delta.y;
  int direction = wire->lane - 1;
  if (direction % 2 == 0) amount = -amount;
  return direction < LATCH_UP ? (latch_vector){amount, 0} : (latch_vector){0, amount};
}

/* Whether a chord or a "bound" context could take a direction of a delta from one of its wires. */
static bool is_contested(const latch_controls *controls, int base) {
  const uint8_t *floors = &controls->floors[base];
  return controls->chord_counts[base] | floors[LATCH_LEFT] | floors[LATCH_RIGHT] |
         floors[LATCH_UP] | floors[LATCH_DOWN];
}

static latch_vector delta_within(latch_vector delta, int directions) {
  bool keeps_x = directions >> (delta.x < 0 ? LATCH_LEFT : LATCH_RIGHT) & 1;
  bool keeps_y = directions >> (delta.y < 0 ? LATCH_UP : LATCH_DOWN) & 1;
  return (latch_vector){keeps_x ? delta.x : 0, keeps_y ? delta.y : 0};
}

static void note_travel(latch_controls *controls, const latch_moment *moment, latch_vector delta) {
  controls->mouse_travel.x += delta.x;
  controls->mouse_travel.y += delta.y;
  if (moment->source == LATCH_WHEEL_WHOLE ||
      latch_length(controls->mouse_travel) >= MOUSE_USE_COUNTS) {
    latch_controls_note_use(controls, moment);
  }
}

void latch_controls_hear_delta(latch_controls *controls, const latch_moment *moment,
                               latch_vector delta) {
  const latch_device_set bit = LATCH_DEVICE_BIT(LATCH_MOUSE);
  if (!(controls->devices & bit)) return;
  if (controls->last_device != LATCH_MOUSE + 1) note_travel(controls, moment, delta);
  latch_wire *wire = controls->wires[moment->source - LATCH_WHOLE];
  if (!wire || (latch_input_withheld(controls->input) & bit)) return;
  latch_pass pass = {.controls = controls, .moment = moment};
  bool is_shared_out = is_contested(controls, wire->base);
  for (; wire; wire = wire->next) {
    if (wire->kind != LATCH_DELTA || !wire->state.visible) continue;
    latch_vector share = delta;
    if (is_shared_out) {
      int directions = won_directions(&pass, wire, LATCH_MOUSE);
      if (!directions) continue;
      share = delta_within(delta, directions);
    }
    wire->state.caused = bit;
    latch_action_add(&pass, &controls->actions[wire->action], delta_along(wire, share));
  }
}

void latch_controls_note_use(latch_controls *controls, const latch_moment *moment) {
  if (!(controls->devices & LATCH_DEVICE_BIT(moment->device))) return;
  controls->mouse_travel = (latch_vector){0, 0};
  if (controls->last_device == moment->device + 1) return;
  latch_controls_set_last_device(controls, moment, moment->device + 1);
}
