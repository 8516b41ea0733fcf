#include "core/action/why.h"

static bool is_owned(const latch_fate *fate) {
  return latch_within((int)fate->outcome, LATCH_FATE_PRESSED, LATCH_FATE_TOGGLED_OFF);
}

static bool is_about(const latch_fate *fate, int device, int source) {
  return fate->outcome && fate->device == device && fate->source == source;
}

static latch_fate *fates_of(const latch_pass *pass, const latch_wire *wire) {
  return &pass->machine->controls->fates[pass->machine->actions[wire->action].cell];
}

/* Of the wires that one press reaches on a lane, the one that got furthest counts. Those of one
 * action come one after another, so a pass has to remember only the latest action. */
static void note_lane(latch_pass *pass, const latch_action *action, int lane,
                      const latch_fate *fate) {
  latch_fate *noted = &pass->machine->controls->fates[action->cell + lane];
  if (pass->noted != action) pass->noted_lanes = 0;
  if (!(pass->noted_lanes >> lane & 1) || fate->outcome < noted->outcome) *noted = *fate;
  pass->noted = action;
  pass->noted_lanes |= 1 << lane;
}

static latch_fate stamped(const latch_pass *pass, int source, latch_fate fate) {
  fate.time_ns = pass->moment->time_ns;
  fate.source = (uint16_t)source;
  fate.device = pass->held->position.device;
  const latch_device *device = pass->machine->controls->devices->list[fate.device];
  fate.model = device->model;
  fate.twin = (uint16_t)device->twin;
  return fate;
}

/* A stick that is pushed one way always strays a little to the side. That weak pull is not to
 * replace the fate of the action as a whole. */
void latch_note_press(latch_pass *pass, const latch_wire *wire, int source, latch_fate fate) {
  if (!latch_fates_for(pass->machine)) return;
  const latch_action *action = &pass->machine->actions[wire->action];
  fate = stamped(pass, source, fate);
  note_lane(pass, action, wire->lane, &fate);
  if (wire->lane && !(fate.outcome == LATCH_FATE_WEAK && action->state.down))
    note_lane(pass, action, 0, &fate);
}

/* A revealed press replaces an older fate. If it is the press noted as unseen, it is now FOUND. */
static void note_revealed(latch_fate *noted, const latch_fate *found) {
  bool was_unseen = noted->outcome == LATCH_FATE_HIDDEN || noted->outcome == LATCH_FATE_MUTED ||
                    noted->outcome == LATCH_FATE_NOT_PUSHED ||
                    noted->outcome == LATCH_FATE_OTHER_DEVICE || noted->outcome == LATCH_FATE_WEAK;
  if (!noted->outcome || found->time_ns > noted->time_ns) {
    *noted = *found;
  } else if (was_unseen && is_about(noted, found->device, found->source)) {
    noted->outcome = LATCH_FATE_FOUND;
  }
}

void latch_note_found(latch_pass *pass, const latch_wire *wire, int source) {
  latch_fate found = {.outcome = LATCH_FATE_FOUND};
  if (pass->reason == LATCH_FOUND) latch_note_press(pass, wire, source, found);
  if (pass->reason != LATCH_CHANGED || !latch_fates_for(pass->machine)) return;
  found = stamped(pass, source, found);
  const latch_device *device = pass->machine->controls->devices->list[found.device];
  if (latch_is_down(device->all, found.device, source))
    found.time_ns =
        device->cells[source - device->first_source].latches[LATCH_FRAME].pending.since_ns;
  if (wire->kind == LATCH_INJECTED) found.time_ns = 0; /* it is no later than any real press */
  /* A muted wire has noted its presses, and the device may be ahead of the timer that frees it. */
  if (wire->options->unless && !pass->moment->is_urgent && fates_of(pass, wire)->outcome)
    found.time_ns = 0;
  note_revealed(&fates_of(pass, wire)[wire->lane], &found);
  note_revealed(fates_of(pass, wire), &found);
}

void latch_note_weak(latch_pass *pass, const latch_wire *wire, double level, bool was_centred) {
  if (!latch_fates_for(pass->machine)) return;
  if (was_centred) {
    double needed = latch_modifier_count(wire) ? LATCH_PRESS_POINT : wire->options->press;
    latch_note_press(pass, wire, wire->source,
                     (latch_fate){LATCH_FATE_WEAK, .got = level, .needed = needed});
    return;
  }
  latch_fate *whole = fates_of(pass, wire);
  latch_fate *fate = &whole[wire->lane];
  if (fate->outcome != LATCH_FATE_WEAK ||
      !is_about(fate, pass->held->position.device, wire->source) || latch_reaches(fate->got, level))
    return;
  fate->got = level;
  if (whole->outcome == LATCH_FATE_WEAK && !latch_reaches(whole->got, level)) *whole = *fate;
}

static void set_outcome(latch_fate *fate, latch_fate progress) {
  fate->outcome = progress.outcome;
  fate->by = progress.by;
  fate->got = progress.got;
  fate->needed = progress.needed;
}

/* A slanting stick can press an action as a whole, though it is too weak for either direction. */
void latch_note_progress(latch_fate *fates, const latch_action *action, int lane,
                         latch_fate progress) {
  if (!fates) return;
  latch_fate *whole = &fates[action->cell];
  latch_fate *fate = &whole[lane];
  bool is_slanting = !lane && action->type != LATCH_BUTTON && whole->outcome == LATCH_FATE_WEAK;
  if (is_owned(fate) || is_slanting) set_outcome(fate, progress);
  if (lane && is_owned(whole) && is_about(whole, fate->device, fate->source))
    set_outcome(whole, progress);
}

void latch_note_take(latch_controls *controls, latch_clock clock, int cell, latch_attempt take) {
  const latch_machine *machine = &controls->machines[clock == LATCH_STEP && controls->is_split];
  const latch_action *action = &machine->actions[controls->schema->cell_actions[cell]];
  const latch_unspent *unspent = &controls->pasts[clock].unspent[cell];
  latch_fate *fate = &controls->fates[cell];
  if (unspent->newest_serial != action->press_serials[clock][cell - action->cell]) return;
  bool is_left = latch_unspent_find(unspent, unspent->tick_entry, 0) >= 0;
  if (take.has_spent && !is_left && fate->outcome == LATCH_FATE_EXPIRED)
    fate->outcome = LATCH_FATE_PRESSED;
  if (!take.has_spent && is_left && fate->outcome == LATCH_FATE_PRESSED)
    set_outcome(fate, (latch_fate){LATCH_FATE_EXPIRED, .got = take.age_seconds,
                                   .needed = take.allowed_seconds});
}

/* The highest context that hides a source on a device from an action. */
static int hiding_context(const latch_controls *controls, uint64_t keepers, int device,
                          int source) {
  const latch_layers *layers = &controls->layers;
  int depth = layers->count;
  if (!latch_visible(layers, (latch_place){~layers->under_menus, depth, 0}, device, source))
    return 0; /* a menu */
  for (; depth > 1; depth--) {
    int context = layers->stack[depth - 1];
    latch_place below = {~layers->contexts[context].blocks, depth - 1, keepers};
    if (!latch_has_context(keepers, context) &&
        !latch_sees_from(controls, layers, below, device, source))
      break;
  }
  return layers->stack[depth - 1];
}

latch_fate latch_why_hidden(const latch_controls *controls, const latch_action *action, int device,
                            int source) {
  int context = action->wiring->context;
  if (!controls->layers.places[context].depth)
    return (latch_fate){LATCH_FATE_NOT_PUSHED, .by = context};
  return (latch_fate){LATCH_FATE_HIDDEN,
                      .by = hiding_context(controls, action->wiring->keepers, device, source)};
}

latch_fate latch_why_unseen(const latch_controls *controls, const latch_action *action,
                            const latch_wire *wire, int device, int source) {
  if (!latch_sees(controls, action, device, source))
    return latch_why_hidden(controls, action, device, source);
  return (latch_fate){LATCH_FATE_MUTED, .by = latch_muter_of(controls, wire->options)};
}

latch_fate latch_why_kept(latch_verdict verdict) {
  if (verdict == LATCH_IS_WITHHELD) return (latch_fate){.outcome = LATCH_FATE_WITHHELD};
  return (latch_fate){.outcome =
                          verdict == LATCH_IS_CAPTURED ? LATCH_FATE_CAPTURED : LATCH_FATE_JOINED};
}

const latch_fate *latch_fate_of(const latch_controls *controls, int cell) {
  int index = controls->schema->cell_actions[cell];
  int lane = cell - controls->schema->actions[index].cell;
  const latch_wiring *wiring = controls->wirings[index];
  const latch_fate *fate = &controls->fates[cell];
  for (const latch_wire *wire = wiring->wires; fate->outcome && wire < wiring->end; wire++) {
    bool is_its_model = latch_stands_for(wire->binding.model, fate->model, fate->twin);
    if ((!lane || wire->lane == lane) && is_its_model && latch_leads_from(wire, fate->source))
      return fate;
  }
  return NULL;
}
