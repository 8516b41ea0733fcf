#include "core/action/noting.h"

static bool is_owned_fate(const latch_fate *fate) {
  return latch_within((int)fate->outcome, LATCH_FATE_PRESSED, LATCH_FATE_TOGGLED_OFF);
}

static bool is_about(const latch_fate *fate, int device, int source) {
  return fate->outcome && fate->device == device && fate->source == source;
}

/* The wires of one action are neighbours in a walk, so a pass remembers only the latest action. */
static void note_lane(latch_pass *pass, const latch_action *action, int lane,
                      const latch_fate *fate) {
  latch_fate *noted = &pass->controls->fates[action->cell + lane];
  if (pass->noted != action) pass->noted_lanes = 0;
  if (!(pass->noted_lanes >> lane & 1) || fate->outcome < noted->outcome) *noted = *fate;
  pass->noted = action;
  pass->noted_lanes |= 1 << lane;
}

/* A stick that is pushed one way always strays a little to the side. */
static void note_wire(latch_pass *pass, const latch_wire *wire, const latch_fate *fate) {
  const latch_action *action = &pass->controls->actions[wire->action];
  note_lane(pass, action, wire->lane, fate);
  if (wire->lane && !(fate->outcome == LATCH_FATE_WEAK && action->down))
    note_lane(pass, action, 0, fate);
}

static uint32_t model_of(const latch_pass *pass) {
  return pass->controls->hardware->list[pass->device]->model;
}

void latch_note_press(latch_pass *pass, const latch_wire *wire, int source, latch_fate fate) {
  fate.time_ns = pass->moment->time_ns;
  fate.source = (uint16_t)source;
  fate.device = (uint8_t)pass->device;
  fate.model = model_of(pass);
  note_wire(pass, wire, &fate);
}

static bool leads_from(const latch_wire *wire, int source) {
  return wire->kind != LATCH_DELTA &&
         (wire->source == source || latch_sources_meet(wire->source, source));
}

void latch_note_refusal(latch_pass *pass, latch_outcome outcome) {
  latch_walk walk = latch_walk_from(pass->controls, pass->source);
  for (const latch_wire *wire; (wire = latch_walk_on(&walk));) {
    if (leads_from(wire, pass->source) && latch_is_for_device(pass, wire))
      latch_note_press(pass, wire, pass->source, (latch_fate){.outcome = outcome});
  }
}

/* In a review the press may be one that is known already, or older than the one that is. */
static void note_revealed(latch_fate *noted, const latch_fate *found) {
  bool was_unseen = noted->outcome == LATCH_FATE_HIDDEN ||
                    noted->outcome == LATCH_FATE_NOT_PUSHED ||
                    noted->outcome == LATCH_FATE_OTHER_DEVICE || noted->outcome == LATCH_FATE_WEAK;
  if (!noted->outcome || found->time_ns > noted->time_ns) {
    *noted = *found;
  } else if (was_unseen && is_about(noted, found->device, found->source)) {
    noted->outcome = LATCH_FATE_FOUND;
  }
}

/* An axis that is short of its device's own press point has no time but that of the review. */
static int64_t down_since_ns(const latch_pass *pass, int source) {
  const latch_device *device = pass->controls->hardware->list[pass->device];
  if (!latch_is_down(pass->controls->hardware, pass->device, source)) return pass->moment->time_ns;
  return device->cells[source - device->first_source].latches[LATCH_FRAME].pending.since_ns;
}

void latch_note_found(latch_pass *pass, const latch_wire *wire, int source) {
  latch_fate found = {LATCH_FATE_FOUND, .source = (uint16_t)source, .device = (uint8_t)pass->device,
                      .model = model_of(pass)};
  if (pass->found) latch_note_press(pass, wire, source, found);
  if (!pass->old_cover) return;
  if (wire->kind != LATCH_INJECTED) found.time_ns = down_since_ns(pass, source);
  latch_fate *fates = &pass->controls->fates[pass->controls->actions[wire->action].cell];
  note_revealed(&fates[wire->lane], &found);
  note_revealed(fates, &found);
}

void latch_note_weak(latch_pass *pass, const latch_wire *wire, double level, bool has_just_moved) {
  if (has_just_moved) {
    double needed = wire->binding.modifier_count ? LATCH_PRESS_POINT : wire->shaping->press;
    latch_note_press(pass, wire, wire->source,
                     (latch_fate){LATCH_FATE_WEAK, .got = level, .needed = needed});
    return;
  }
  latch_fate *fates = &pass->controls->fates[pass->controls->actions[wire->action].cell];
  latch_fate *fate = &fates[wire->lane];
  if (fate->outcome != LATCH_FATE_WEAK || !is_about(fate, pass->device, wire->source) ||
      latch_reaches(fate->got, level))
    return;
  fate->got = level;
  if (fates->outcome == LATCH_FATE_WEAK && !latch_reaches(fates->got, level)) *fates = *fate;
}

static void carry_on(latch_fate *fate, latch_fate progress) {
  fate->outcome = progress.outcome;
  fate->by = progress.by;
  fate->got = progress.got;
  fate->needed = progress.needed;
}

/* A slanting stick can press an action as a whole, though it is too weak for either direction. */
void latch_note_progress(latch_controls *controls, const latch_action *action, int lane,
                         latch_fate progress) {
  latch_fate *fates = &controls->fates[action->cell];
  bool is_slanting = !lane && action->type != LATCH_BUTTON && fates->outcome == LATCH_FATE_WEAK;
  if (is_owned_fate(&fates[lane]) || is_slanting) carry_on(&fates[lane], progress);
  if (lane && is_owned_fate(fates) && is_about(fates, fates[lane].device, fates[lane].source))
    carry_on(fates, progress);
}

void latch_note_take(latch_controls *controls, int cell, const latch_unspent *unspent,
                     latch_attempt take) {
  const latch_action *action = &controls->actions[controls->schema->cell_actions[cell]];
  latch_fate *fate = &controls->fates[cell];
  if (unspent->newest_serial != action->press_serials[cell - action->cell]) return;
  bool is_left = latch_unspent_find(unspent, unspent->tick_entry, 0) >= 0;
  if (take.has_spent && !is_left && fate->outcome == LATCH_FATE_EXPIRED)
    fate->outcome = LATCH_FATE_PRESSED;
  if (!take.has_spent && is_left && fate->outcome == LATCH_FATE_PRESSED)
    carry_on(fate, (latch_fate){LATCH_FATE_EXPIRED, .got = take.age_seconds,
                                .needed = take.allowed_seconds});
}

latch_fate latch_hider_of(const latch_controls *controls, const latch_action *action, int device,
                          int source) {
  int index = (int)(action - controls->actions);
  if (!action->standing.depth)
    return (latch_fate){LATCH_FATE_NOT_PUSHED, .by = controls->schema->actions[index].context};
  int depth = controls->stack_size;
  latch_standing below = {LATCH_ALL_DEVICES, depth - 1};
  for (; depth > 1; below.depth = --depth - 1) {
    if ((controls->contexts[controls->stack[depth - 1]].blocks & LATCH_DEVICE_BIT(device)) ||
        !latch_visible(&controls->cover, below, device, source))
      break;
  }
  return (latch_fate){LATCH_FATE_HIDDEN, .by = controls->stack[depth - 1]};
}

const latch_fate *latch_fate_of(const latch_controls *controls, int cell) {
  const latch_action *action = &controls->actions[controls->schema->cell_actions[cell]];
  const latch_fate *fate = &controls->fates[cell];
  for (const latch_wire *wire = action->wiring->wires;
       fate->outcome && wire < latch_wires_end(action->wiring); wire++) {
    bool is_its_lane = cell == action->cell || wire->lane == cell - action->cell;
    bool is_its_model = !wire->binding.model || wire->binding.model == fate->model;
    if (is_its_lane && is_its_model && leads_from(wire, fate->source)) return fate;
  }
  return NULL;
}
