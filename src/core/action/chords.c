#include "core/action/chords.h"

/* The modifier keys count even when they were down first, and so were no press. */
static bool is_holding(const latch_devices *devices, int device, int source) {
  if (latch_is_modifier(source))
    return devices->modifier_keys >> (source - LATCH_KEY_FIRST_MODIFIER) & 1;
  if (latch_within(source, LATCH_KEY_CTRL, LATCH_KEY_GUI))
    return devices->now.modifiers >> (source - LATCH_KEY_CTRL) & 1;
  return latch_is_down(devices, device, source);
}

/* Whether something other than the trigger holds a modifier down on one device. */
static bool is_holding_beside(const latch_pass *pass, int device, int modifier, int trigger) {
  const latch_devices *devices = pass->controls->hardware;
  if (device != pass->device) return is_holding(devices, device, modifier);
  if (latch_has_form(modifier, LATCH_FORM_ANY) && latch_counts_as_any(trigger)) {
    return devices->list[device]->held_buttons > latch_is_down(devices, device, trigger);
  }
  if (latch_is_modifier(trigger) && latch_has_form(modifier, LATCH_FORM_GROUP) &&
      latch_sources_meet(modifier, trigger)) {
    modifier = trigger ^ LATCH_MODIFIER_KINDS; /* its other side */
  }
  return modifier != trigger && is_holding(devices, device, modifier);
}

/* Whether a withhold, a capture or a "bound" context hides a part of a modifier, and leaves none
 * that holds it down. */
static bool is_covered(const latch_controls *controls, int depth, int device, int modifier,
                       int trigger) {
  const latch_device *holder = controls->hardware->list[device];
  bool hides_some = false;
  latch_device_set blocked = latch_filter_blocked(controls->filter) & LATCH_DEVICE_BIT(device);
  if (!blocked && (!controls->cover.is_used || depth >= controls->stack_size)) return false;
  for (int part = holder->first_source; part < holder->end_source; part++) {
    if (!latch_is_single(part) || !latch_sources_meet(modifier, part)) continue;
    if (controls->cover.depths[latch_cover_place(device, part)] > depth ||
        (controls->filter->kept[part] & controls->hardware->down[part] & blocked)) {
      hides_some = true;
    } else if (part != trigger && is_holding(controls->hardware, device, part)) {
      return false;
    }
  }
  return hides_some;
}

static int trigger_of(const latch_pass *pass, const latch_wire *wire) {
  return wire->members ? pass->source : wire->source;
}

/* Gives the first modifier that is not held, or LATCH_NO_SOURCE.
 * A chord is made on one pad or joystick, unless its modifier names a model.
 * A visible modifier counts whoever got its press. */
static int missing_modifier(const latch_pass *pass, const latch_wire *wire) {
  latch_standing standing = pass->controls->actions[wire->action].standing;
  int trigger = trigger_of(pass, wire);
  for (int index = 0; index < wire->binding.modifier_count; index++) {
    bool is_held = false;
    int modifier = wire->binding.modifiers[index];
    latch_device_set holders = latch_devices_of(latch_kind_with(modifier));
    uint32_t model = wire->binding.modifier_models[index];
    if (!model && (holders & LATCH_DEVICE_BIT(pass->device)))
      holders = LATCH_DEVICE_BIT(pass->device);
    for (holders &= standing.devices; holders && !is_held;) {
      int holder = latch_take_device(&holders);
      is_held = latch_is_of_model(pass->controls->hardware, holder, model) &&
                is_holding_beside(pass, holder, modifier, trigger) &&
                !is_covered(pass->controls, standing.depth, holder, modifier, trigger);
    }
    if (!is_held) return modifier;
  }
  return LATCH_NO_SOURCE;
}

static bool has_modifiers(const latch_pass *pass, const latch_wire *wire) {
  return missing_modifier(pass, wire) == LATCH_NO_SOURCE;
}

static int visible_directions(const latch_pass *pass, const latch_wire *wire) {
  int trigger = trigger_of(pass, wire);
  latch_standing standing = pass->controls->actions[wire->action].standing;
  return latch_directions_of(trigger) &
         latch_visible(&pass->controls->cover, standing, pass->device, trigger);
}

/* A "bound" context hides the trigger of its chord only while the modifiers are down. */
static int directions_past_chords(const latch_pass *pass, const latch_wire *wire) {
  int depth = pass->controls->actions[wire->action].standing.depth;
  return visible_directions(pass, wire) &
         latch_directions_over(trigger_of(pass, wire), pass->rivals.depths, depth);
}

static bool is_rival(const latch_pass *pass, const latch_wire *wire) {
  return wire->binding.modifier_count && latch_is_for_device(pass, wire) &&
         visible_directions(pass, wire) &&
         (latch_wire_has(wire, LATCH_OWNED, pass->device, pass->source) ||
          has_modifiers(pass, wire));
}

static void find_rivals(latch_pass *pass) {
  latch_walk walk = latch_walk_from(pass->controls, pass->source);
  for (const latch_wire *wire; (wire = latch_walk_on(&walk));) {
    const latch_context *context = latch_context_of(pass->controls, wire->action);
    if (!context->blocks_bound || !is_rival(pass, wire)) continue;
    latch_raise_bars(pass->rivals.depths, visible_directions(pass, wire), context->standing.depth);
  }
  walk = latch_walk_from(pass->controls, pass->source);
  for (const latch_wire *wire; (wire = latch_walk_on(&walk));) {
    if (!is_rival(pass, wire)) continue;
    latch_raise_bars(pass->rivals.modifier_counts, directions_past_chords(pass, wire),
                     wire->binding.modifier_count);
  }
  pass->rivals.are_known = true;
}

int latch_won_directions(latch_pass *pass, const latch_wire *wire) {
  const latch_junction *junctions = pass->controls->junctions;
  if (!junctions[latch_base_of(pass->source)].has_chords &&
      !(latch_counts_as_any(pass->source) && junctions[latch_any_for(pass->source)].has_chords)) {
    return visible_directions(pass, wire);
  }
  if (!pass->rivals.are_known) find_rivals(pass);
  int directions = directions_past_chords(pass, wire) &
                   latch_directions_over(trigger_of(pass, wire), pass->rivals.modifier_counts,
                                         wire->binding.modifier_count);
  return directions && has_modifiers(pass, wire) ? directions : 0;
}

latch_fate latch_why_lost(const latch_pass *pass, const latch_wire *wire) {
  int missing = missing_modifier(pass, wire);
  if (missing != LATCH_NO_SOURCE) return (latch_fate){LATCH_FATE_NO_MODIFIER, .by = missing};
  bool is_hidden = !directions_past_chords(pass, wire);
  int directions = latch_directions_of(trigger_of(pass, wire));
  latch_fate fate = {.outcome = is_hidden ? LATCH_FATE_HIDDEN : LATCH_FATE_OUTDONE};
  latch_walk walk = latch_walk_from(pass->controls, pass->source);
  int highest = 0;
  for (const latch_wire *rival; (rival = latch_walk_on(&walk));) {
    const latch_context *context = latch_context_of(pass->controls, rival->action);
    if (!is_rival(pass, rival) || !(directions_past_chords(pass, rival) & directions)) continue;
    int height =
        is_hidden ? context->blocks_bound * context->standing.depth : rival->binding.modifier_count;
    if (height <= highest) continue;
    highest = height;
    fate.by = is_hidden ? pass->controls->stack[height - 1] : rival->action;
  }
  return fate;
}
