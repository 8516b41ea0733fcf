#include "core/action/look.h"

#include "core/action/action.h"
#include "core/action/chords.h"
#include "core/action/why.h"
#include "core/base/ways.h"

/* What a wire reads from its source. */
typedef struct {
  int source;
  double level;
  bool is_past, is_stick_past;
  bool remembers_stick; /* its grip is to keep `is_stick_past`, even with no level of its own */
} wire_sample;

static void move_grip(latch_action *action, latch_grip *grip, latch_grip_event event,
                      latch_allowance allowance) {
  bool was_owned = grip->state == LATCH_OWNED;
  grip->state = (uint8_t)latch_grip_after(grip, event, allowance);
  if (was_owned == (grip->state == LATCH_OWNED)) return;
  action->state.causes[0] = action->state.causes[grip->lane] = grip->source;
  if (was_owned) return;
  action->gained |= (uint8_t)(1 << grip->lane);
  action->retriggers |= grip->wire->kind == LATCH_ANY_BUTTON;
}

int latch_let_go(latch_grip *grip) {
  bool had_press = grip->state == LATCH_OWNED || grip->is_latest;
  grip->state = (uint8_t)latch_grip_after(grip, LATCH_IS_HIDDEN, LATCH_MAY_NOT_HAVE);
  grip->counts = grip->is_latest = false;
  grip->began = 0;
  if (!had_press) return 0;
  return grip->wire->kind == LATCH_DELTA ? LATCH_MOTION_LANE : 1 << grip->lane;
}

void latch_stop_smoothing(const latch_machine *machine, const latch_wire *wire,
                          latch_device_set pads) {
  for (int slot = 0; wire->smoothers && slot < LATCH_PAD_SLOTS; slot++) {
    if (pads & LATCH_DEVICE_BIT(LATCH_FIRST_PAD + slot))
      latch_smoothers_in(machine, wire)[slot] = (latch_smoother){0};
  }
}

/* What the filter says of the source. A button goes by the verdict on its press, and an axis by
 * what is blocked now. */
static latch_verdict verdict_on(const latch_pass *pass, const latch_wire *wire) {
  const latch_position *position = &pass->held->position;
  if (latch_wire_is_digital(wire)) return latch_verdict_for(position->verdict, wire->options);
  return latch_blocked_for(pass->machine->senses.latest.blocks, position->device, wire->options);
}

/* Whether the filter and the chords let a visible wire have its source. */
static bool wins(const latch_pass *pass, const latch_wire *wire) {
  if (wire->kind == LATCH_INJECTED) return true;
  bool is_kept = verdict_on(pass, wire) != LATCH_IS_ADMITTED;
  pass->held->was_blocked |= is_kept && !latch_wire_is_digital(wire);
  return !is_kept && !pass->held->position.is_swallowed && latch_won_directions(pass, wire);
}

static latch_allowance allowance_for(const latch_pass *pass, const latch_action *action,
                                     bool is_won) {
  if (!is_won) return LATCH_MAY_NOT_HAVE;
  bool may_own = pass->reason == LATCH_MOVED ? !latch_action_is_cooling(pass, action)
                                             : action->wiring->options.carry;
  return may_own ? LATCH_MAY_OWN : LATCH_MAY_FOLLOW;
}

/* The fate of a press that a visible grip has just been offered. For one that it owns, this is
 * "already down" for now. The action overwrites that if the press makes an edge. */
static latch_fate fate_of_press(const latch_pass *pass, const latch_action *action,
                                const latch_grip *grip) {
  if (grip->state == LATCH_OWNED) return (latch_fate){.outcome = LATCH_FATE_ALREADY_DOWN};
  if (grip->state == LATCH_FOLLOWED) {
    return (latch_fate){LATCH_FATE_COOLING,
                        .got = latch_to_seconds(pass->moment->time_ns - action->state.accepted_ns),
                        .needed = latch_to_seconds(action->wiring->options.cooldown_ns)};
  }
  latch_verdict verdict = verdict_on(pass, grip->wire);
  if (verdict) return latch_why_kept(verdict);
  /* An axis that was swallowed has had its fate since the filter took it. */
  return pass->held->position.is_swallowed ? (latch_fate){0} : latch_why_lost(pass, grip->wire);
}

static void note_offer(latch_pass *pass, const latch_action *action, const latch_grip *grip,
                       bool is_won) {
  if (!latch_fates_for(pass->machine)) return;
  if (pass->reason != LATCH_MOVED) {
    if (is_won) latch_note_found(pass, grip->wire, grip->source);
    return;
  }
  latch_fate fate = fate_of_press(pass, action, grip);
  if (fate.outcome) latch_note_press(pass, grip->wire, grip->source, fate);
}

static void note_hidden(latch_pass *pass, const latch_action *action, const latch_grip *grip) {
  if (!latch_fates_for(pass->machine)) return;
  latch_verdict verdict = latch_wire_is_digital(grip->wire) ? verdict_on(pass, grip->wire) : 0;
  if (pass->reason == LATCH_FOUND && !verdict) latch_note_found(pass, grip->wire, grip->source);
  if (pass->reason != LATCH_MOVED || pass->held->position.is_swallowed) return;
  latch_note_press(pass, grip->wire, grip->source,
                   verdict ? latch_why_kept(verdict)
                           : latch_why_unseen(pass->machine->controls, action, grip->wire,
                                              grip->device, grip->source));
}

/* A hidden grip still tracks the press point, so that a reveal knows what is held. */
static void look_hidden(latch_pass *pass, latch_action *action, latch_grip *grip,
                        bool is_level_past) {
  grip->is_hidden = true;
  if (is_level_past == (grip->state != LATCH_AT_REST)) return;
  move_grip(action, grip, is_level_past ? LATCH_GOES_DOWN : LATCH_COMES_UP, LATCH_MAY_NOT_HAVE);
  if (is_level_past) note_hidden(pass, action, grip);
}

/* Short of its press point, a stick or trigger gives its level unless it is in a chord. */
static bool counts(const latch_action *action, const latch_grip *grip, bool is_won) {
  const latch_wire *wire = grip->wire;
  switch ((latch_grip_state)grip->state) {
  case LATCH_OWNED: return true;
  case LATCH_FOLLOWED:
    return action->type != LATCH_BUTTON && (is_won || latch_wire_is_digital(wire));
  case LATCH_AT_REST:
    return is_won && grip->level > 0 && wire->kind != LATCH_THRESHOLD &&
           !latch_modifier_count(wire);
  case LATCH_LOST: break;
  }
  return false;
}

static void look_visible(latch_pass *pass, latch_action *action, latch_grip *grip,
                         bool is_level_past) {
  bool was_past = grip->state != LATCH_AT_REST;
  bool is_first_look =
      grip->is_hidden || pass->reason == LATCH_FOUND || pass->reason == LATCH_FREED;
  bool is_won = (is_level_past && grip->state == LATCH_OWNED) ||
                ((is_level_past || grip->level > 0) && wins(pass, grip->wire));
  grip->is_hidden = false;
  if (was_past && !is_level_past) {
    move_grip(action, grip, LATCH_COMES_UP, LATCH_MAY_NOT_HAVE);
  } else if (is_level_past && grip->state != LATCH_OWNED && (is_first_look || !was_past)) {
    latch_grip_event event = pass->reason == LATCH_MOVED ? LATCH_GOES_DOWN : LATCH_IS_REVEALED;
    move_grip(action, grip, event, allowance_for(pass, action, is_won));
    note_offer(pass, action, grip, is_won);
  }
  grip->counts = counts(action, grip, is_won);
  if (!grip->counts) grip->began = 0;
}

/* Says whether the grip counted before, or does now. `grip` is NULL if it was left out. */
static bool look(latch_pass *pass, latch_action *action, const latch_wire *wire, latch_grip *grip,
                 const wire_sample *seen) {
  latch_machine *machine = pass->machine;
  int device = pass->held->position.device;
  if (!grip && (seen->is_past || seen->level > 0 || seen->remembers_stick)) {
    grip = latch_grip_add(&action->grips, machine->controls->allocator, wire, device, seen->source);
    if (grip) grip->is_hidden = pass->reason == LATCH_CHANGED;
  }
  if (!grip) return false;
  bool counted = grip->counts;
  double former_level = grip->level;
  grip->level = seen->level;
  grip->is_stick_past = seen->is_stick_past && (seen->level > 0 || seen->remembers_stick);
  if (!latch_wire_sees(machine, action, wire, device, seen->source)) {
    look_hidden(pass, action, grip, seen->is_past);
    return false;
  }
  /* A change of the Controls leaves alone the grips that it does not concern. */
  bool is_reshaped = action->review.is_reshaped && !latch_wire_is_digital(wire);
  if (pass->reason == LATCH_CHANGED && !grip->is_hidden && !is_reshaped) return false;
  look_visible(pass, action, grip, seen->is_past);
  bool is_weak = !seen->is_past && seen->level > 0 && !pass->held->position.is_swallowed;
  if (pass->reason == LATCH_MOVED && is_weak)
    latch_note_weak(pass, wire, seen->level, former_level == 0);
  if (counted || grip->counts) pass->growth += seen->level - former_level;
  return counted || grip->counts;
}

bool latch_look_at_button(latch_pass *pass, latch_action *action, const latch_wire *wire) {
  const latch_position *position = &pass->held->position;
  bool is_its_own = wire->kind == LATCH_ANY_BUTTON ||
                    (wire->kind == LATCH_DIGITAL && wire->source == position->source);
  if (!is_its_own || !latch_is_for_device(pass->machine->controls, wire, position->device))
    return false;
  bool is_down = position->down & 1;
  action->state.causes[0] = position->source;
  return look(pass, action, wire,
              latch_grip_find(&action->grips, wire, position->device, position->source),
              &(wire_sample){position->source, is_down, is_down, false, false});
}

/* A source that is found in place has no earlier level, so the release point decides. */
static bool is_level_past(const latch_pass *pass, const latch_options *options, bool was_past,
                          double level) {
  return latch_reaches(level,
                       was_past || pass->reason == LATCH_FOUND ? options->release : options->press);
}

/* In a chord an analog source counts at the default press point, as its device has it. */
static bool look_at_level(latch_pass *pass, latch_action *action, const latch_wire *wire,
                          latch_grip *grip, wire_sample *seen) {
  bool was_past = grip && grip->state != LATCH_AT_REST;
  seen->source = wire->source;
  seen->is_past = latch_modifier_count(wire)
                      ? pass->held->position.past >> wire->part & 1
                      : is_level_past(pass, wire->options, was_past, seen->level);
  if (!grip && !seen->is_past && seen->level == 0 && !seen->remembers_stick) return false;
  if (!grip || grip->state != LATCH_OWNED || !seen->is_past)
    return look(pass, action, wire, grip, seen);
  /* The fast path, for most moves of a stick: an owned press goes on at another level. */
  pass->growth += seen->level - grip->level;
  grip->level = seen->level;
  grip->is_stick_past = seen->is_stick_past;
  grip->is_hidden = false;
  return true;
}

bool latch_meet_stick(latch_action *action, const latch_wire *wire,
                      const latch_position *position) {
  latch_stick *stick = latch_stick_find(&action->sticks, position->device, position->source);
  if (!stick || !latch_stick_overshoots(stick, latch_past_dead_zone(wire->options, position)))
    return false;
  latch_end_snapback(stick);
  return true;
}

/* Applies `snapback` and `ways` to a stick that is past its dead zone. */
static latch_vector steady(latch_pass *pass, latch_action *action, const latch_wire *wire,
                           latch_vector value) {
  latch_machine *machine = pass->machine;
  const latch_options *options = wire->options;
  latch_stick *stick =
      latch_stick_of(&action->sticks, machine->controls->allocator, &pass->held->position);
  if (!stick) return value;
  if (options->snapback_ns && pass->reason != LATCH_CHANGED) {
    latch_stick_move(stick, options, value, pass->moment->time_ns);
    pass->held->was_blocked |= verdict_on(pass, wire) != LATCH_IS_ADMITTED;
    if (pass->reason != LATCH_MOVED) latch_meet_stick(action, wire, &pass->held->position);
    latch_action_schedule(machine, action);
  }
  if (latch_stick_overshoots(stick, value)) value = LATCH_ZERO;
  if (!options->ways) return value;
  stick->way = (uint8_t)latch_way_of(value, options->ways, stick->way);
  return latch_snapped(value, options->ways, stick->way);
}

static bool was_stick_past(const latch_action *action, const latch_position *position) {
  LATCH_EACH_GRIP(grip, action->grips) {
    if (grip->device == position->device && grip->is_stick_past &&
        latch_whole_of(grip->source) == position->source)
      return true;
  }
  return false;
}

bool latch_look(latch_pass *pass, latch_action *action, const latch_wire *wire) {
  const latch_position *position = &pass->held->position;
  const latch_options *options = wire->options;
  latch_vector value = latch_past_dead_zone(options, position);
  if ((options->snapback_ns || options->ways) && latch_sources[position->source].is_part)
    value = steady(pass, action, wire, value);
  wire_sample seen = {0};
  bool must_settle = false;
  bool has_level = false;
  seen.is_stick_past =
      action->type == LATCH_VECTOR &&
      is_level_past(pass, options, was_stick_past(action, position), latch_length(value));
  action->state.causes[0] = position->source;
  for (int index = wire->action; wire && wire->action == index; wire = wire->next) {
    if (!latch_is_for_device(pass->machine->controls, wire, position->device)) continue;
    seen.level = latch_level_of(wire, value);
    has_level |= seen.level > 0;
    seen.remembers_stick =
        seen.is_stick_past && !has_level && !(wire->next && wire->next->action == index);
    must_settle |=
        look_at_level(pass, action, wire,
                      latch_grip_find(&action->grips, wire, position->device, wire->source), &seen);
  }
  return must_settle;
}

void latch_look_at_injected(latch_pass *pass, latch_action *action) {
  latch_held script = {.position = {.source = LATCH_NO_SOURCE, .device = LATCH_SCRIPT}};
  pass->held = &script;
  action->state.causes[0] = LATCH_NO_SOURCE;
  for (const latch_wire *wire = action->wiring->wires; wire < action->wiring->end; wire++) {
    if (wire->kind != LATCH_INJECTED) continue;
    look_at_level(pass, action, wire,
                  latch_grip_find(&action->grips, wire, LATCH_SCRIPT, wire->source),
                  &(wire_sample){.level = action->state.injected[wire->lane]});
  }
  pass->held = NULL;
}
