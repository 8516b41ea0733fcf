#include "core/action/layers.h"

#include "core/action/action.h"
#include "core/action/hiding.h"
#include "core/action/ownership.h"
#include "core/action/parking.h"
#include "core/action/sticks.h"
#include "core/device/keyboard.h"

static void lay_out_stack(latch_controls *controls) {
  latch_device_set heard = controls->devices | LATCH_DEVICE_BIT(LATCH_SCRIPT);
  for (int index = 0; index <= LATCH_MAX_CONTEXTS; index++)
    controls->contexts[index].standing = (latch_standing){0};
  controls->wants_text = false;
  for (int depth = controls->stack_size; depth > 0; depth--) {
    latch_context *context = &controls->contexts[controls->stack[depth - 1]];
    controls->wants_text |= context->text && (heard & LATCH_DEVICE_BIT(LATCH_KEYBOARD));
    context->standing = (latch_standing){heard, depth};
    heard &= ~context->blocks;
  }
}

/* Puts an action's wires at the front of their junctions. */
static void link_action(latch_controls *controls, int index) {
  latch_action *action = &controls->actions[index];
  const latch_context *context = latch_context_of(controls, index);
  action->review.old_standing = action->standing;
  action->standing = context->standing;
  controls->lingers |= action->wiring->options.linger;
  if (action->wiring->options.always && context->standing.depth) {
    action->standing =
        (latch_standing){controls->devices | LATCH_DEVICE_BIT(LATCH_SCRIPT), UINT8_MAX};
  }
  for (latch_wire *wire = latch_wires_end(action->wiring); wire-- > action->wiring->wires;) {
    int base = latch_base_of(wire->source);
    if (base == LATCH_NO_SOURCE) continue;
    wire->next = controls->junctions[base].wires;
    controls->junctions[base].wires = wire;
    controls->junctions[base].has_chords |= wire->binding.modifier_count > 0;
    controls->binds_joysticks |= latch_within(base, LATCH_JOY_BUTTON1, LATCH_JOY_ANY);
    if (context->blocks_bound && context->standing.depth && !wire->binding.modifier_count)
      latch_cover_wire(&controls->cover, controls->hardware, wire, context->standing.depth);
  }
}

static void link_wires(latch_controls *controls) {
  controls->cover = (latch_cover){0};
  controls->lingers = false;
  for (int source = 0; source < LATCH_SOURCE_COUNT; source++) {
    controls->junctions[source].wires = NULL;
    controls->junctions[source].has_chords = false;
  }
  for (int index = controls->schema->action_count; index-- > 0;) link_action(controls, index);
}

/* A wire that has not followed its axis takes the device's word for whether that is held. */
static void catch_up(const latch_controls *controls, latch_wire *wire) {
  const latch_device_set *past = controls->hardware->past_press_point;
  latch_device_set behind = wire->is_new
                                ? LATCH_ALL_DEVICES
                                : controls->junctions[latch_base_of(wire->source)].unfollowed;
  latch_wire_state *state = &wire->state;
  state->stirred &= ~behind;
  state->past_press_point = (state->past_press_point & ~behind) | (past[wire->source] & behind);
  state->whole_past_press_point =
      (state->whole_past_press_point & ~behind) | (past[latch_whole_of(wire->source)] & behind);
}

static void cut_hidden(const latch_controls *controls, latch_action *action) {
  if (action->wiring->options.gesture.toggle) latch_park(controls, action);
  latch_forget_ways(action->wiring, ~controls->devices);
  for (latch_wire *wire = action->wiring->wires; wire < latch_wires_end(action->wiring); wire++) {
    action->review.hidden_lanes |= (uint8_t)latch_cut(controls, wire, 0);
    catch_up(controls, wire);
  }
  /* No wire may be left to tell of its waiting presses and motion. */
  if (action->review.old_standing.devices && !action->standing.devices) {
    action->review.hidden_lanes = (uint8_t)((1 << latch_cells_for(action->type)) - 1);
  }
}

/* It goes by source, so that the chords on each are weighed once. */
static void follow_held(latch_pass *pass) {
  latch_controls *controls = pass->controls;
  for (latch_device_set devices = controls->devices; devices;) {
    const latch_device *device =
        controls->hardware->list[pass->device = latch_take_device(&devices)];
    latch_device_set bit = LATCH_DEVICE_BIT(pass->device);
    for (int source = device ? device->first_source : 0; device && source < device->end_source;
         source++) {
      pass->source = source;
      pass->rivals = (latch_rivals){0};
      controls->junctions[source].unfollowed &= ~bit;
      if (latch_is_axis(source) && !latch_is_zero(latch_axis_of(device, source)->raw))
        latch_follow_axis(pass);
      bool is_free = controls->hardware->down[source] & ~controls->filter->kept[source] & bit;
      if (is_free && latch_has_form(source, LATCH_FORM_BUTTON)) latch_follow_button(pass, true);
    }
  }
}

/* Everything is hidden before anything follows, so that only visible chords count as rivals. */
void latch_review(latch_controls *controls, const latch_moment *moment, bool drops) {
  const latch_cover old_cover = controls->cover;
  latch_pass pass = {
      .controls = controls, .moment = moment, .unprompted = true, .old_cover = &old_cover};
  latch_action *end = controls->actions + controls->schema->action_count;
  lay_out_stack(controls);
  link_wires(controls);
  for (latch_action *action = controls->actions; action < end; action++)
    cut_hidden(controls, action);
  follow_held(&pass);
  for (latch_action *action = controls->actions; action < end; action++) {
    latch_action_follow_injected(&pass, action);
    latch_action_settle_cut(&pass, action,
                            action->review.hidden_lanes | action->review.unbound_lanes);
    if (action->parked) latch_unpark(&pass, action);
  }
  if (drops) latch_drop_hidden(&pass);
  for (latch_action *action = controls->actions; action < end; action++) {
    memset(&action->review, 0, sizeof action->review);
    for (latch_wire *wire = action->wiring->wires; wire < latch_wires_end(action->wiring); wire++)
      wire->is_new = false;
  }
}

static int key_of(const latch_controls *controls, const latch_wire *wire) {
  return latch_key_that_types(controls->hardware, wire->binding.character, wire->binding.trigger);
}

void latch_follow_layout(latch_controls *controls) {
  for (latch_action *action = controls->actions;
       action < controls->actions + controls->schema->action_count; action++) {
    for (latch_wire *wire = action->wiring->wires; wire < latch_wires_end(action->wiring); wire++) {
      if (!wire->binding.character || key_of(controls, wire) == wire->source) continue;
      action->review.unbound_lanes |= (uint8_t)latch_cut(controls, wire, LATCH_ALL_DEVICES);
      wire->is_new =
          wire->source == LATCH_NO_SOURCE ||
          !latch_visible(&controls->cover, action->standing, LATCH_KEYBOARD, wire->source);
      wire->source = (uint16_t)key_of(controls, wire);
    }
  }
}

static bool is_same_gesture(const latch_gesture_options *old, const latch_gesture_options *new) {
  return old->hold_ns == new->hold_ns && old->within_ns == new->within_ns &&
         old->taps == new->taps && old->toggle == new->toggle && old->turbo_hz == new->turbo_hz;
}

static bool is_same_shape(const latch_shaping *old, const latch_shaping *new) {
  return old->deadzone == new->deadzone && old->outer == new->outer && old->axial == new->axial &&
         old->press == new->press && old->release == new->release &&
         !old->snapback_ns == !new->snapback_ns && old->ways == new->ways;
}

static void inherit(const latch_controls *controls, latch_action *action, latch_wire *wire,
                    const latch_wire *old) {
  if (wire->binding.character)
    wire->source = (uint16_t)(old ? old->source : key_of(controls, wire));
  if (!old) return;
  action->review.is_reshaped |= !is_same_shape(old->shaping, wire->shaping);
  wire->state = old->state;
  wire->is_new = old->is_new;
  if (wire->smoothers && old->smoothers)
    memcpy(wire->smoothers, old->smoothers, LATCH_PAD_SLOTS * sizeof *wire->smoothers);
  if (wire->members)
    memcpy(wire->members, old->members, LATCH_CLAIMS * latch_wire_claim_bytes(wire));
}

/* Takes from a wire that has gone what no wire of the new wiring can go on holding. */
static int unbind(const latch_controls *controls, latch_wire *gone, const latch_wiring *wiring) {
  for (latch_wire *wire = wiring->wires; wire < latch_wires_end(wiring); wire++)
    latch_wire_hand_over(gone, wire);
  return latch_cut(controls, gone, LATCH_ALL_DEVICES);
}

/* A gesture that changes its rules midway has no right outcome, so it is cancelled. */
void latch_rewire(latch_controls *controls, const latch_moment *moment, latch_wiring *wiring) {
  latch_action *action = &controls->actions[wiring->action];
  const latch_wiring *old = action->wiring;
  bool is_cancelled = !is_same_gesture(&old->options.gesture, &wiring->options.gesture);
  for (latch_wire *wire = old->wires; is_cancelled && wire < latch_wires_end(old); wire++)
    action->review.unbound_lanes |= (uint8_t)latch_cut(controls, wire, LATCH_ALL_DEVICES);
  if (is_cancelled)
    latch_action_settle_cut(
        &(latch_pass){.controls = controls, .moment = moment, .unprompted = true}, action, 1);
  for (latch_wire *wire = wiring->wires; wire < latch_wires_end(wiring); wire++)
    inherit(controls, action, wire, latch_wiring_find(old, wire));
  for (latch_wire *wire = old->wires; wire < latch_wires_end(old); wire++) {
    if (!latch_wiring_find(wiring, wire))
      action->review.unbound_lanes |= (uint8_t)unbind(controls, wire, wiring);
  }
  latch_inherit_sticks(wiring, old);
  if (is_cancelled) action->parked = 0;
  action->review.looks_again |= is_cancelled || wiring->options.carry > old->options.carry;
  action->wiring = wiring;
}
