#include "core/action/chords.h"

static const latch_action *action_of_wire(const latch_pass *pass, const latch_wire *wire) {
  return &pass->machine->actions[wire->action];
}

static latch_place place_of(const latch_pass *pass, const latch_wire *wire) {
  return latch_place_of(&pass->machine->controls->layers, action_of_wire(pass, wire)->wiring);
}

static int trigger_of(const latch_pass *pass, const latch_wire *wire) {
  return wire->kind == LATCH_ANY_BUTTON ? pass->held->position.source : wire->source;
}

/* Whether a key, button or direction that is down can be a wire's modifier. It can even if another
 * action got its press, but not if it is hidden, or the filter kept its press and still blocks it.
 * A chord is made on one pad or joystick, unless its modifier names a model. */
static bool can_modify(const latch_pass *pass, const latch_wire *wire, latch_modifier modifier,
                       latch_origin held, bool was_kept) {
  const latch_controls *controls = pass->machine->controls;
  int device = pass->held->position.device;
  bool is_on_other_pad =
      held.device != device && latch_kind_of(held.device) == latch_kind_of(device);
  if (is_on_other_pad ? !modifier.model
                      : held.device == device && held.source == trigger_of(pass, wire))
    return false;
  latch_blocks blocks = pass->machine->senses.latest.blocks;
  return latch_sources_meet(modifier.source, held.source) &&
         latch_suits_role(controls->devices, held.device, held.source, modifier.source) &&
         latch_is_of_model(controls->devices, held.device, modifier.model) &&
         !(was_kept && latch_blocked_for(blocks, held.device, wire->options)) &&
         latch_sees(controls, action_of_wire(pass, wire), held.device, held.source);
}

/* Ctrl, Shift, Alt and GUI count even if they were down before the window had focus, and so were
 * no press. AltGr is no `key:alt`. */
static bool is_modifier_key_held(const latch_pass *pass, const latch_wire *wire,
                                 latch_modifier modifier) {
  const latch_senses *senses = &pass->machine->senses;
  bool is_either_side = !latch_is_modifier(modifier.source);
  if (is_either_side && !(senses->latest.modifiers >> (modifier.source - LATCH_KEY_CTRL) & 1))
    return false;
  for (int bit = 0; senses->latest.modifier_keys >> bit; bit++) {
    if (!(senses->latest.modifier_keys >> bit & 1)) continue;
    latch_origin key = {(uint16_t)(LATCH_KEY_FIRST_MODIFIER + bit), LATCH_KEYBOARD};
    const latch_held *held = latch_senses_find(senses, key.device, key.source);
    if (can_modify(pass, wire, modifier, key, held && held->position.kept)) return true;
  }
  return false;
}

static bool is_held(const latch_pass *pass, const latch_wire *wire, latch_modifier modifier) {
  if (latch_is_modifier(modifier.source) ||
      latch_within(modifier.source, LATCH_KEY_CTRL, LATCH_KEY_GUI))
    return is_modifier_key_held(pass, wire, modifier);
  LATCH_EACH_HELD(held, pass->machine->senses) {
    const latch_position *position = &held->position;
    int first =
        latch_is_axis(position->source) ? latch_base_of(position->source) : position->source;
    for (int part = 0; position->down >> part; part++) {
      latch_origin origin = {(uint16_t)(first + part), position->device};
      if ((position->down >> part & 1) &&
          can_modify(pass, wire, modifier, origin, position->kept >> part & 1))
        return true;
    }
  }
  return false;
}

/* Gives the first modifier that is not held, or LATCH_NO_SOURCE. */
static int missing_modifier(const latch_pass *pass, const latch_wire *wire) {
  for (int index = 0; index < latch_modifier_count(wire); index++) {
    latch_modifier modifier = latch_modifier_at(wire, index);
    if (!is_held(pass, wire, modifier)) return modifier.source;
  }
  return LATCH_NO_SOURCE;
}

static int visible_directions(const latch_pass *pass, const latch_wire *wire) {
  int trigger = trigger_of(pass, wire);
  return latch_directions_of(trigger) & latch_wire_sees(pass->machine, action_of_wire(pass, wire),
                                                        wire, pass->held->position.device, trigger);
}

/* Whether a wire is a visible chord that owns the source's press, or has all its modifiers held. */
static bool is_rival(const latch_pass *pass, const latch_wire *wire) {
  int device = pass->held->position.device;
  if (!latch_modifier_count(wire) || !latch_is_for_device(pass->machine->controls, wire, device) ||
      !visible_directions(pass, wire))
    return false;
  const latch_grip *grip =
      latch_grip_find(&action_of_wire(pass, wire)->grips, wire, device, trigger_of(pass, wire));
  return (grip && grip->state == LATCH_OWNED) || missing_modifier(pass, wire) == LATCH_NO_SOURCE;
}

bool latch_chord_takes(latch_machine *machine, const latch_entry *entry) {
  latch_held held = {.position = {.source = entry->moment.source, .device = entry->moment.device}};
  latch_pass pass = {.machine = machine, .held = &held};
  int directions = entry->kind == LATCH_SIGNAL_DELTA ? 0 : LATCH_ALL_DIRECTIONS;
  if (entry->kind == LATCH_SIGNAL_AXIS && latch_sources[entry->position.source].is_part)
    directions = entry->position.past;
  for (int way = 0; entry->kind == LATCH_SIGNAL_DELTA && way < LATCH_DIRECTIONS; way++)
    directions |= (latch_toward(entry->delta, way) > 0) << way;
  latch_walk walk = latch_walk_from(machine->controls, entry->moment.source);
  for (const latch_wire *wire; (wire = latch_walk_on(&walk));) {
    if (is_rival(&pass, wire) && (visible_directions(&pass, wire) & directions)) return true;
  }
  return false;
}

/* The depth of a wire's context if that is "bound" and not among `keepers`, or else 0. */
static int hiding_depth(const latch_pass *pass, const latch_wire *wire, uint64_t keepers) {
  const latch_layers *layers = &pass->machine->controls->layers;
  int context = action_of_wire(pass, wire)->wiring->context;
  bool hides = layers->contexts[context].blocks_bound && !latch_has_context(keepers, context);
  return hides ? layers->places[context].depth : 0;
}

/* A "bound" context hides the trigger of its chord only while the modifiers are down. */
static void find_hiding_chords(const latch_pass *pass, uint64_t keepers, uint8_t *depths) {
  latch_walk walk = latch_walk_from(pass->machine->controls, pass->held->position.source);
  for (const latch_wire *wire; (wire = latch_walk_on(&walk));) {
    int depth = hiding_depth(pass, wire, keepers);
    if (depth && is_rival(pass, wire))
      latch_raise_bars(depths, visible_directions(pass, wire), depth);
  }
}

static int directions_past_chords(const latch_pass *pass, const latch_wire *wire) {
  latch_place place = place_of(pass, wire);
  uint8_t own_depths[LATCH_DIRECTIONS] = {0};
  if (place.keepers) find_hiding_chords(pass, place.keepers, own_depths);
  const uint8_t *depths = place.keepers ? own_depths : pass->held->rivals.depths;
  return visible_directions(pass, wire) &
         latch_directions_over(trigger_of(pass, wire), depths, place.depth);
}

static void find_rivals(const latch_pass *pass) {
  latch_rivals *rivals = &pass->held->rivals;
  *rivals = (latch_rivals){.pass_number = pass->number};
  find_hiding_chords(pass, 0, rivals->depths);
  latch_walk walk = latch_walk_from(pass->machine->controls, pass->held->position.source);
  for (const latch_wire *wire; (wire = latch_walk_on(&walk));) {
    if (!is_rival(pass, wire)) continue;
    latch_raise_bars(rivals->modifier_counts, directions_past_chords(pass, wire),
                     latch_modifier_count(wire));
  }
}

int latch_won_among_chords(const latch_pass *pass, const latch_wire *wire) {
  if (pass->held->rivals.pass_number != pass->number) find_rivals(pass);
  int directions = directions_past_chords(pass, wire) &
                   latch_directions_over(trigger_of(pass, wire), pass->held->rivals.modifier_counts,
                                         latch_modifier_count(wire));
  return directions && missing_modifier(pass, wire) == LATCH_NO_SOURCE ? directions : 0;
}

latch_fate latch_why_lost(const latch_pass *pass, const latch_wire *wire) {
  const latch_controls *controls = pass->machine->controls;
  int missing = missing_modifier(pass, wire);
  if (missing != LATCH_NO_SOURCE) return (latch_fate){LATCH_FATE_NO_MODIFIER, .by = missing};
  bool is_hidden = !directions_past_chords(pass, wire);
  int directions = latch_directions_of(trigger_of(pass, wire));
  latch_fate fate = {.outcome = is_hidden ? LATCH_FATE_HIDDEN : LATCH_FATE_OUTDONE};
  latch_walk walk = latch_walk_from(controls, pass->held->position.source);
  int highest = 0;
  for (const latch_wire *rival; (rival = latch_walk_on(&walk));) {
    if (!is_rival(pass, rival) || !(directions_past_chords(pass, rival) & directions)) continue;
    int height = is_hidden ? hiding_depth(pass, rival, place_of(pass, wire).keepers)
                           : latch_modifier_count(rival);
    if (height <= highest) continue;
    highest = height;
    fate.by = is_hidden ? controls->layers.stack[height - 1] : rival->action;
  }
  return fate;
}
