#include "core/controls/review.h"

#include "core/action/action.h"
#include "core/action/look.h"

static int all_lanes_of(const latch_action *action) {
  return (1 << latch_cells_for(action->type)) - 1;
}

static bool reads(const latch_wire *wire, const latch_position *position) {
  if (wire->kind == LATCH_ANY_BUTTON) return latch_leads_from(wire, position->source);
  int source = latch_wire_is_analog(wire) ? latch_whole_of(wire->source) : wire->source;
  return wire->kind != LATCH_DELTA && source == position->source;
}

/* Gives a wire the grips that it lacks on what is held on some devices. The wire has no history of
 * those sources, so the device's default press point decides which are down. */
static void grip_held(latch_machine *machine, latch_action *action, const latch_wire *wire,
                      latch_device_set devices, bool is_hidden) {
  LATCH_EACH_HELD(held, machine->senses) {
    const latch_position *position = &held->position;
    int source = wire->kind == LATCH_ANY_BUTTON ? position->source : wire->source;
    if (!(devices & LATCH_DEVICE_BIT(position->device)) || !reads(wire, position) ||
        !latch_is_for_device(machine->controls, wire, position->device) ||
        latch_grip_find(&action->grips, wire, position->device, source))
      continue;
    latch_grip *grip = latch_grip_add(&action->grips, machine->controls->allocator, wire,
                                      position->device, source);
    if (!grip) return;
    int whole = latch_sources[position->source].is_part ? LATCH_WHOLE : 0;
    bool is_past = latch_wire_is_digital(wire) ? position->down : position->past >> wire->part & 1;
    grip->state = is_past ? LATCH_LOST : LATCH_AT_REST;
    grip->is_stick_past = position->past >> whole & 1;
    grip->is_hidden = is_hidden;
  }
}

void latch_review_moved_wire(latch_machine *machine, const latch_wire *wire, bool was_visible) {
  latch_action *action = &machine->actions[wire->action];
  LATCH_EACH_GRIP(grip, action->grips) {
    if (grip->wire != wire) continue;
    action->review.unbound_lanes |= (uint8_t)latch_let_go(grip);
    *grip = (latch_grip){.wire = wire};
  }
  latch_grips_prune(&action->grips);
  grip_held(machine, action, wire, LATCH_ALL_DEVICES, !was_visible);
}

/* A gesture whose rules change midway has no right outcome, so it is cancelled. */
static void cancel_gesture(latch_pass *pass, latch_action *action) {
  LATCH_EACH_GRIP(grip, action->grips) action->review.unbound_lanes |= (uint8_t)latch_let_go(grip);
  latch_action_settle(pass, action);
  latch_action_end_gesture(pass, action);
  action->state.parked = 0;
  action->review.is_revealed = true;
}

/* Gives a wire of the new wiring a copy of a grip of the old one. */
static void hand_over(latch_machine *machine, latch_grips *grips, latch_grip grip,
                      const latch_wire *heir) {
  latch_grip *own = latch_grip_find(grips, heir, grip.device, grip.source);
  if (own && own->state == LATCH_OWNED) return;
  if (!own)
    own = latch_grip_add(grips, machine->controls->allocator, heir, grip.device, grip.source);
  if (!own) return;
  grip.wire = heir;
  grip.group = own->group;
  *own = grip;
}

/* Copies the grips and smoothers of the matching former wire, and says whether there was one. */
static bool inherit_wire(latch_machine *machine, latch_action *action, const latch_wire *wire,
                         const latch_wiring *former, const latch_grips *former_grips) {
  const latch_wire *same = latch_wiring_find(former, wire);
  if (!same) return false;
  action->review.is_reshaped |= latch_shapes_differ(same->options, wire->options);
  LATCH_EACH_GRIP(grip, *former_grips) {
    if (grip->wire == same) hand_over(machine, &action->grips, *grip, wire);
  }
  if (wire->smoothers && same->smoothers)
    memcpy(latch_smoothers_in(machine, wire), latch_smoothers_in(machine, same),
           sizeof *wire->smoothers);
  return true;
}

/* A grip whose wire has gone is let go, unless it can pass between an `any` and its one button. */
static void inherit_leftovers(latch_machine *machine, latch_action *action,
                              const latch_grips *former_grips) {
  LATCH_EACH_GRIP(grip, *former_grips) {
    if (latch_wiring_find(action->wiring, grip->wire)) continue;
    const latch_wire *heir = latch_wiring_find_heir(action->wiring, grip->wire, grip->source);
    if (heir && (grip->counts || grip->is_latest)) {
      hand_over(machine, &action->grips, *grip, heir);
    } else {
      action->review.unbound_lanes |= (uint8_t)latch_let_go(grip);
    }
  }
}

static const latch_wire *wire_on_stick(const latch_wiring *wiring, int source) {
  for (const latch_wire *wire = wiring->wires; wire < wiring->end; wire++) {
    if (latch_whole_of(wire->source) == source) return wire;
  }
  return NULL;
}

static void inherit_sticks(latch_action *action, const latch_wiring *former) {
  for (size_t index = 0; index < action->sticks.count; index++) {
    latch_stick *stick = &action->sticks.items[index];
    const latch_wire *before = wire_on_stick(former, stick->source);
    const latch_wire *wire = wire_on_stick(action->wiring, stick->source);
    if (!(wire ? wire->options : &action->wiring->options)->snapback_ns) latch_end_snapback(stick);
    if (!wire || !before || wire->options->ways != before->options->ways) stick->way = 0;
  }
}

/* A wire that was hidden, or is new, sees its stick for the first time. */
static void meet_sticks(latch_machine *machine, latch_action *action, const latch_wire *wire,
                        latch_device_set devices) {
  for (size_t index = 0; index < action->sticks.count; index++) {
    const latch_stick *stick = &action->sticks.items[index];
    const latch_held *held = latch_senses_find(&machine->senses, stick->device, stick->source);
    if (held && (devices & LATCH_DEVICE_BIT(stick->device)) && reads(wire, &held->position) &&
        latch_sees(machine->controls, action, stick->device, wire->source))
      action->review.is_reshaped |= latch_meet_stick(action, wire, &held->position);
  }
}

/* Bindings that stay keep what they hold. */
static void rewire(latch_pass *pass, latch_action *action, const latch_wiring *wiring) {
  latch_machine *machine = pass->machine;
  const latch_wiring *former = action->wiring;
  if (latch_gestures_differ(&former->options, &wiring->options)) cancel_gesture(pass, action);
  action->review.is_revealed |= wiring->options.carry && !former->options.carry;
  latch_grip room[LATCH_LANES * LATCH_LANES];
  latch_grips former_grips = {room, 0, {sizeof room / sizeof *room, false}};
  LATCH_COPY_LIST(machine->controls->allocator, former_grips, action->grips);
  action->wiring = wiring;
  if (action->type == LATCH_POINTER) latch_action_anchor(pass, action);
  action->grips.count = 0;
  inherit_sticks(action, former);
  for (const latch_wire *wire = wiring->wires; wire < wiring->end; wire++) {
    if (inherit_wire(machine, action, wire, former, &former_grips)) continue;
    grip_held(machine, action, wire, LATCH_ALL_DEVICES, true);
    meet_sticks(machine, action, wire, LATCH_ALL_DEVICES);
  }
  inherit_leftovers(machine, action, &former_grips);
  LATCH_FREE_LIST(machine->controls->allocator, former_grips);
}

/* A toggle with `carry` stands in for a held key. While the source that switched it on is hidden,
 * it is parked: cancelled, but carried again once that source is visible. */
static void park_toggles(const latch_machine *machine, latch_action *action) {
  int left_on = action->state.gesture.toggles.on & ~action->state.gesture.toggles.undecided;
  for (int lane = 0; action->wiring->options.carry && left_on >> lane; lane++) {
    const latch_grip *grip = latch_latest_grip(&action->grips, lane);
    if (!(left_on >> lane & 1) || !grip ||
        latch_wire_sees(machine, action, grip->wire, grip->device, grip->source))
      continue;
    action->state.parked |= (uint8_t)(1 << lane);
    action->state.parked_origins[lane] = (latch_origin){grip->source, grip->device};
  }
}

/* Says whether the lane's toggle comes back now. A toggle that never can is unparked too. */
static bool unpark_lane(latch_machine *machine, latch_action *action, int lane) {
  latch_controls *controls = machine->controls;
  latch_origin origin = action->state.parked_origins[lane];
  const latch_wire *wire = latch_wire_from(action->wiring, lane, origin.source);
  latch_device_set own = controls->layers.devices | LATCH_DEVICE_BIT(LATCH_SCRIPT);
  bool can_return = wire && (own & LATCH_DEVICE_BIT(origin.device)) &&
                    action->wiring->options.carry &&
                    !(action->state.gesture.toggles.on >> lane & 1);
  if (can_return && !latch_wire_sees(machine, action, wire, origin.device, origin.source))
    return false;
  action->state.parked &= (uint8_t) ~(1 << lane);
  if (!can_return) return false;
  latch_grip *grip = latch_grip_find(&action->grips, wire, origin.device, origin.source);
  if (!grip)
    grip = latch_grip_add(&action->grips, controls->allocator, wire, origin.device, origin.source);
  if (grip) grip->is_latest = true;
  action->state.causes[0] = action->state.causes[lane] = origin.source;
  return grip;
}

static void unpark_toggles(latch_pass *pass, latch_action *action) {
  int resumed = 0;
  for (int lane = 0; lane < LATCH_LANES; lane++) {
    if (action->state.parked >> lane & 1)
      resumed |= unpark_lane(pass->machine, action, lane) << lane;
  }
  if (resumed) latch_action_resume(pass, action, resumed);
}

/* The devices on which a place cannot see a source. */
static latch_device_set hidden_devices(const latch_controls *controls, const latch_layers *layers,
                                       latch_place place, int source) {
  latch_device_set hidden = ~place.devices;
  for (latch_device_set left = place.devices & latch_devices_of(latch_kind_with(source)); left;) {
    int device = latch_take_device(&left);
    if (!latch_sees_from(controls, layers, place, device, source))
      hidden |= LATCH_DEVICE_BIT(device);
  }
  return hidden;
}

static void hide(latch_machine *machine, latch_action *action) {
  const latch_controls *controls = machine->controls;
  latch_place place = latch_place_of(&controls->layers, action->wiring);
  park_toggles(machine, action);
  LATCH_EACH_GRIP(grip, action->grips) {
    bool is_visible = latch_wire_sees(machine, action, grip->wire, grip->device, grip->source);
    if (!is_visible) action->review.hidden_lanes |= (uint8_t)latch_let_go(grip);
    grip->is_hidden |= !is_visible || action->review.is_revealed;
  }
  for (const latch_wire *wire = action->wiring->wires; wire < action->wiring->end; wire++) {
    if (wire->smoothers)
      latch_stop_smoothing(machine, wire,
                           latch_is_muted(machine, wire->options)
                               ? LATCH_ALL_DEVICES
                               : hidden_devices(controls, &controls->layers, place, wire->source));
  }
  for (size_t index = 0; index < action->sticks.count; index++) {
    latch_stick *stick = &action->sticks.items[index];
    if (!(controls->layers.devices & LATCH_DEVICE_BIT(stick->device))) stick->way = 0;
  }
  /* Once it is hidden altogether, even presses whose grips have gone are to be dropped. */
  if (action->review.former.devices && !place.devices)
    action->review.hidden_lanes = (uint8_t)all_lanes_of(action);
}

static void look_at_held(latch_pass *pass, latch_action *action) {
  const latch_wiring *wiring = action->wiring;
  LATCH_EACH_HELD(held, pass->machine->senses) {
    if (!(pass->machine->controls->layers.devices & LATCH_DEVICE_BIT(held->position.device)))
      continue;
    pass->held = held;
    for (const latch_wire *wire = wiring->wires; wire < wiring->end; wire++) {
      if (!reads(wire, &held->position)) continue;
      if (latch_wire_is_digital(wire)) {
        latch_look_at_button(pass, action, wire);
      } else if (wire == wire_on_stick(wiring, held->position.source)) {
        latch_look(pass, action, wire);
      }
    }
  }
}

static void reveal(latch_pass *pass, latch_action *action, const latch_edit *edit) {
  latch_machine *machine = pass->machine;
  const latch_wiring *wiring = action->wiring;
  latch_device_set assigned = machine->controls->layers.devices & ~edit->before.devices;
  for (const latch_wire *wire = wiring->wires; wire < wiring->end; wire++) {
    if (assigned) grip_held(machine, action, wire, assigned, true);
    if (!action->sticks.count) continue;
    latch_device_set unseen =
        hidden_devices(machine->controls, &edit->before, action->review.former, wire->source);
    meet_sticks(machine, action, wire, action->review.is_revealed ? LATCH_ALL_DEVICES : unseen);
  }
  look_at_held(pass, action);
  latch_look_at_injected(pass, action);
  latch_action_settle(pass, action);
  if (action->review.hidden_lanes | action->review.unbound_lanes)
    latch_action_end_gesture(pass, action);
  latch_action_schedule(machine, action);
  if (action->state.parked) unpark_toggles(pass, action);
}

/* Everything is hidden before anything is revealed, so that only visible chords count as rivals. */
void latch_review(latch_machine *machine, const latch_moment *moment, const latch_edit *edit) {
  latch_pass pass = latch_start_pass(machine, moment, LATCH_CHANGED);
  LATCH_EACH_ACTION(index, edit->affected) {
    latch_action *action = latch_touch_action(machine, index);
    const latch_wiring *wiring = machine->controls->wirings[index];
    if (action->wiring != &machine->controls->no_wiring)
      action->review.former = latch_place_of(&edit->before, action->wiring);
    if (action->wiring != wiring) rewire(&pass, action, wiring);
    hide(machine, action);
  }
  LATCH_EACH_ACTION(index, edit->affected) reveal(&pass, &machine->actions[index], edit);
  LATCH_EACH_CLOCK(clock, machine) {
    if (edit->drops) latch_drop_hidden(&pass, clock, edit);
  }
  LATCH_EACH_ACTION(index, edit->affected) {
    memset(&machine->actions[index].review, 0, sizeof machine->actions->review);
  }
}

/* A stick or trigger that is short of its press point is not held, and goes on giving its level. */
void latch_clear(latch_machine *machine, const latch_moment *moment, int cell) {
  latch_pass pass = latch_start_pass(machine, moment, LATCH_FOUND);
  latch_action *action = latch_touch_action(machine, machine->controls->schema->cell_actions[cell]);
  int lanes = cell == action->cell ? all_lanes_of(action) : 1 << (cell - action->cell);
  LATCH_EACH_GRIP(grip, action->grips) {
    if (!(lanes >> grip->lane & 1)) continue;
    if (grip->state != LATCH_AT_REST) latch_let_go(grip);
    grip->is_latest = false;
    if (grip->wire->kind == LATCH_INJECTED) *grip = (latch_grip){.wire = grip->wire};
  }
  for (const latch_wire *wire = action->wiring->wires; wire < action->wiring->end; wire++) {
    if (!(lanes >> wire->lane & 1)) continue;
    latch_stop_smoothing(machine, wire, LATCH_ALL_DEVICES);
    action->state.injected[wire->lane] = 0;
  }
  action->state.parked &= (uint8_t)~lanes;
  latch_action_settle(&pass, action);
  latch_action_end_gesture(&pass, action);
  for (int lane = 0; lanes >> lane; lane++) {
    if (!(lanes >> lane & 1)) continue;
    LATCH_EACH_CLOCK(clock, machine) latch_drop_all(&pass, clock, action->cell + lane);
  }
}
