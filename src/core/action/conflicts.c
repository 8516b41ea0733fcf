#include "core/action/conflicts.h"

#include "core/device/keyboard.h"

/* Whether `lower` hears a source while the context of `upper`, which binds it too, is above it. */
static bool shows_through(const latch_controls *controls, int lower, int upper,
                          const latch_wire *wire) {
  const latch_context *context = latch_context_of(controls, upper);
  latch_device_set holders = latch_devices_of(
      wire->binding.character ? latch_kind_of(LATCH_KEYBOARD) : latch_kind_with(wire->source));
  if (context == controls->contexts) return false;
  return controls->actions[lower].wiring->options.always ||
         (!context->blocks_bound && (holders & ~context->blocks));
}

static bool share_a_model(uint32_t first, uint32_t second) {
  return !first || !second || first == second;
}

static bool has_modifiers_of(const latch_binding *binding, const latch_binding *other) {
  bool has = true;
  for (int wanted = 0; wanted < other->modifier_count && has; wanted++) {
    has = false;
    for (int index = 0; index < binding->modifier_count; index++)
      has |= latch_sources_meet(binding->modifiers[index], other->modifiers[wanted]) &&
             share_a_model(binding->modifier_models[index], other->modifier_models[wanted]);
  }
  return has;
}

/* Of two chords on one trigger, the one with more modifiers wins, so only equals fire together. */
static bool fire_together(const latch_controls *controls, const latch_wire *own,
                          const latch_wire *other) {
  const latch_binding *binding = &own->binding;
  int source = binding->character
                   ? latch_key_that_types(controls->hardware, binding->character, binding->trigger)
                   : own->source;
  if (source == LATCH_NO_SOURCE && binding->character != other->binding.character) return false;
  return binding->modifier_count == other->binding.modifier_count &&
         share_a_model(binding->model, other->binding.model) &&
         latch_sources_overlap(source, other->source) &&
         has_modifiers_of(binding, &other->binding) && has_modifiers_of(&other->binding, binding);
}

/* Whether a press that is short enough for the one is always too short for the other. */
static bool is_tap_beside_hold(const latch_action *tap, const latch_action *hold) {
  const latch_gesture_options *brief = &tap->wiring->options.gesture;
  const latch_gesture_options *held = &hold->wiring->options.gesture;
  return brief->within_ns && brief->within_ns <= held->hold_ns && brief->taps >= held->taps;
}

bool latch_conflicts(const latch_controls *controls, const latch_wiring *candidate,
                     const latch_wire *other) {
  int action = candidate->action;
  const latch_action *first = &controls->actions[action];
  const latch_action *second = &controls->actions[other->action];
  if (is_tap_beside_hold(first, second) || is_tap_beside_hold(second, first)) return false;
  for (const latch_wire *own = candidate->wires;
       own->kind != LATCH_INJECTED && other->kind != LATCH_INJECTED; own++) {
    if (!fire_together(controls, own, other)) continue;
    if (action != other->action) {
      return latch_context_of(controls, action) == latch_context_of(controls, other->action) ||
             shows_through(controls, action, other->action, own) ||
             shows_through(controls, other->action, action, own);
    }
    /* In a delta, two that push the same way would add up. */
    bool differs = own->lane != other->lane || latch_is_delta(controls->actions[action].type);
    if (differs && own->binding.list != other->binding.list) return true;
  }
  return false;
}
