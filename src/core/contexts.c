/* Which wires are visible: layers, devices, and bindings that come and go. None of it is the
 * player's doing, so every pass here is quiet. */
#include <string.h>

#include "core/pass.h"

/* Takes `devices` off a wire. Gives its lane's bit if it held or had caused a press. */
static int cut(latch_wire *wire, latch_device_set devices) {
  latch_wire_state *state = &wire->state;
  bool hit = (state->owned | state->caused) & devices;
  state->flowing &= ~devices;
  state->owned &= ~devices;
  state->engaged &= ~devices;
  state->barred &= ~devices;
  state->caused &= ~devices;
  return hit << wire->lane;
}

static void settle_cut(latch_pass *pass, latch_action *action, int cut_lanes) {
  latch_action_settle(pass, action);
  if (cut_lanes && !action->held) latch_action_end_gesture(pass, action);
}

static latch_device_set visibility(const latch_controls *controls, const latch_action *action,
                                   const latch_wire *wire) {
  if (wire->kind == LATCH_INJECTED) return action->heard & LATCH_DEVICE_BIT(LATCH_SCRIPT);
  if (!latch_wire_shown_directions(controls, wire)) return 0;
  return action->heard & latch_devices_with(wire->base);
}

static void update_heard(const latch_controls *controls, latch_action *action) {
  const latch_context *context = latch_context_of(controls, action->wiring->action);
  bool always = action->wiring->options.always && context->depth;
  action->heard = (always ? LATCH_ALL_DEVICES : context->heard) &
                  (controls->devices | LATCH_DEVICE_BIT(LATCH_SCRIPT));
}

/* Hides and shows an action's wires. What it shows is left in each wire's `shown`. */
static int update_visibility(const latch_controls *controls, latch_action *action) {
  int cut_lanes = 0;
  update_heard(controls, action);
  for (int index = 0; index < action->wiring->wire_count; index++) {
    latch_wire *wire = &action->wiring->wires[index];
    latch_device_set visible = visibility(controls, action, wire);
    cut_lanes |= cut(wire, ~visible);
    wire->state.shown = visible & ~wire->state.visible;
    wire->state.visible = visible;
  }
  return cut_lanes;
}

static void follow_shown(latch_pass *pass, latch_action *action) {
  for (int index = 0; index < action->wiring->wire_count; index++) {
    latch_wire *wire = &action->wiring->wires[index];
    while (wire->state.shown) {
      latch_wire_refresh(pass, action, wire, latch_take_device(&wire->state.shown));
    }
  }
}

/* Drops the unseen and unspent presses of the lanes that were cut and are no longer held, and the
 * unseen motion of a delta that nothing moves any more. */
static void interrupt(latch_controls *controls, const latch_action *action, int cut_lanes) {
  bool moves = latch_is_delta(action->type) && (action->value.x != 0 || action->value.y != 0);
  int ended = (cut_lanes | 1) & ~(action->held | action->down | moves);
  for (int lane = 0; lane < LATCH_LANES; lane++) {
    if (ended >> lane & 1) latch_board_interrupt(&controls->board, action->cell + lane);
  }
}

/* Everything is hidden before anything follows, so that only visible chords count as rivals. */
static void refresh(latch_pass *pass, bool interrupts) {
  latch_controls *controls = pass->controls;
  int count = controls->schema->action_count;
  for (int index = 0; index < count; index++) {
    latch_action *action = &controls->actions[index];
    bool was_heard = action->heard;
    action->cut_lanes = (uint8_t)update_visibility(controls, action);
    /* No wire may be left to tell of its waiting presses and motion. */
    if (was_heard && !action->heard) {
      action->cut_lanes = (uint8_t)((1 << latch_cells_for(action->type)) - 1);
    }
  }
  for (int index = 0; index < count; index++) {
    latch_action *action = &controls->actions[index];
    follow_shown(pass, action);
    settle_cut(pass, action, action->cut_lanes);
    if (interrupts && action->cut_lanes) interrupt(controls, action, action->cut_lanes);
  }
}

static void raise_floors(latch_controls *controls, const latch_wiring *wiring, int depth) {
  for (int index = 0; index < wiring->wire_count; index++) {
    const latch_wire *wire = &wiring->wires[index];
    if (wire->modifier_count) continue;
    latch_raise_bars(&controls->floors[wire->base], latch_wire_directions(wire), depth);
  }
}

static void lay_out_stack(latch_controls *controls) {
  latch_device_set heard = LATCH_ALL_DEVICES;
  for (int index = 0; index <= LATCH_MAX_CONTEXTS; index++) {
    controls->contexts[index].depth = 0;
    controls->contexts[index].heard = 0;
  }
  controls->wants_text = false;
  for (int depth = controls->stack_size; depth > 0; depth--) {
    latch_context *context = &controls->contexts[controls->stack[depth - 1]];
    bool hears_keys = heard & controls->devices & LATCH_DEVICE_BIT(LATCH_KEYBOARD);
    controls->wants_text = controls->wants_text || (context->text && hears_keys);
    context->depth = depth;
    context->heard = heard;
    heard &= ~context->blocks;
  }
  memset(controls->floors, 0, sizeof controls->floors);
  for (int index = 0; index < controls->schema->action_count; index++) {
    const latch_context *context = latch_context_of(controls, index);
    if (context->blocks_bound)
      raise_floors(controls, controls->actions[index].wiring, context->depth);
  }
  latch_keyboard_update_text(controls->input);
}

void latch_controls_restack(latch_controls *controls, const latch_moment *moment) {
  latch_pass pass = {.controls = controls, .moment = moment, .quiet = true};
  lay_out_stack(controls);
  refresh(&pass, true);
}

void latch_controls_assign(latch_controls *controls, const latch_moment *moment,
                           latch_device_set devices) {
  latch_pass pass = {.controls = controls, .moment = moment, .quiet = true};
  controls->devices = devices;
  lay_out_stack(controls);
  refresh(&pass, false);
  if (!controls->last_device || (devices & LATCH_DEVICE_BIT(controls->last_device - 1))) return;
  latch_controls_set_last_device(controls, moment, 0);
}

void latch_controls_lose_devices(latch_controls *controls, const latch_moment *moment,
                                 latch_device_set devices) {
  latch_pass pass = {.controls = controls, .moment = moment, .quiet = true};
  for (int index = 0; index < controls->schema->action_count; index++) {
    latch_action *action = &controls->actions[index];
    int cut_lanes = 0;
    for (int wire = 0; wire < action->wiring->wire_count; wire++) {
      cut_lanes |= cut(&action->wiring->wires[wire], devices);
    }
    if (devices & LATCH_DEVICE_BIT(LATCH_SCRIPT))
      memset(action->injected, 0, sizeof action->injected);
    if (devices & LATCH_DEVICE_BIT(action->snapback.device)) action->snapback = (latch_snapback){0};
    settle_cut(&pass, action, cut_lanes);
  }
}

/* A character that no key types, such as z in a Russian layout, stays where a US board has it. */
static uint16_t key_that_types(const latch_devices *devices, const latch_wire *wire) {
  if (wire->source < LATCH_KEY_CODES && devices->characters[wire->source] == wire->character) {
    return wire->source;
  }
  for (int key = 0; key < LATCH_KEY_CODES; key++) {
    if (devices->characters[key] == wire->character) return (uint16_t)key;
  }
  return wire->source;
}

static void link_wires(latch_controls *controls, latch_wiring *wiring) {
  for (int index = wiring->wire_count - 1; index >= 0; index--) {
    latch_wire *wire = &wiring->wires[index];
    if (wire->character) wire->base = key_that_types(&controls->input->devices, wire);
    wire->link = &controls->wires[wire->base];
    wire->next = *wire->link;
    if (wire->next) wire->next->link = &wire->next;
    *wire->link = wire;
    controls->chord_counts[wire->base] += wire->modifier_count > 0;
  }
}

static void unlink_wires(latch_controls *controls, latch_wiring *wiring) {
  for (int index = 0; index < wiring->wire_count; index++) {
    latch_wire *wire = &wiring->wires[index];
    *wire->link = wire->next;
    if (wire->next) wire->next->link = wire->link;
    controls->chord_counts[wire->base] -= wire->modifier_count > 0;
  }
}

void latch_controls_change_layout(latch_controls *controls, const latch_moment *moment) {
  latch_pass pass = {.controls = controls, .moment = moment, .quiet = true};
  for (int index = controls->schema->action_count - 1; index >= 0; index--) {
    latch_action *action = &controls->actions[index];
    int cut_lanes = 0;
    for (int number = 0; number < action->wiring->wire_count; number++) {
      latch_wire *wire = &action->wiring->wires[number];
      if (!wire->character || key_that_types(&controls->input->devices, wire) == wire->base)
        continue;
      cut_lanes |= cut(wire, LATCH_ALL_DEVICES);
    }
    unlink_wires(controls, action->wiring);
    link_wires(controls, action->wiring);
    settle_cut(&pass, action, cut_lanes);
  }
  lay_out_stack(controls);
  refresh(&pass, false);
}

static bool same_gestures(const latch_gesture_options *old, const latch_gesture_options *new) {
  return old->hold_ns == new->hold_ns && old->within_ns == new->within_ns &&
         old->taps == new->taps && old->toggle == new->toggle;
}

/* Hands the presses under way to the new wires of the same bindings. Gives the lanes that lost one.
 */
static int hand_over(const latch_wiring *old, const latch_wiring *new) {
  int cut_lanes = 0;
  for (int index = 0; index < old->wire_count; index++) {
    latch_wire *wire = &old->wires[index];
    if (!(wire->state.flowing | wire->state.engaged | wire->state.caused)) continue;
    bool kept = false;
    for (int heir = 0; heir < new->wire_count; heir++) {
      bool is_same_part = !wire->group == !new->wires[heir].group; /* list part, or directions */
      if (!is_same_part || !latch_wires_match(wire, &new->wires[heir])) continue;
      new->wires[heir].state = wire->state;
      new->wires[heir].state.visible = 0;
      kept = true;
    }
    if (!kept) cut_lanes |= cut(wire, LATCH_ALL_DEVICES);
  }
  return cut_lanes;
}

/* A gesture that changes its rules midway has no right outcome, so it is cancelled. */
static void cancel_whole(latch_pass *pass, latch_action *action) {
  for (int index = 0; index < action->wiring->wire_count; index++) {
    cut(&action->wiring->wires[index], LATCH_ALL_DEVICES);
  }
  settle_cut(pass, action, 1);
}

bool latch_controls_install(latch_controls *controls, const latch_moment *moment,
                            latch_wiring *wiring) {
  latch_pass pass = {.controls = controls, .moment = moment, .quiet = true};
  latch_action *action = &controls->actions[wiring->action];
  if (!same_gestures(&action->wiring->options.gesture, &wiring->options.gesture)) {
    cancel_whole(&pass, action);
  }
  int cut_lanes = hand_over(action->wiring, wiring);
  unlink_wires(controls, action->wiring);
  link_wires(controls, wiring);
  action->wiring = wiring;
  action->snapback = (latch_snapback){0};
  pass.shaped_action = NULL;
  const latch_context *context = latch_context_of(controls, wiring->action);
  /* The chords that it hides must not be its rivals for what is held. */
  if (context->blocks_bound) raise_floors(controls, wiring, context->depth);
  cut_lanes |= update_visibility(controls, action);
  follow_shown(&pass, action);
  settle_cut(&pass, action, cut_lanes);
  return context->blocks_bound && context->depth;
}
