#include "core/controls/hearing.h"

#include "core/action/action.h"
#include "core/action/chords.h"
#include "core/action/look.h"
#include "core/action/why.h"
#include "core/controls/pointing.h"

static latch_action *action_of(const latch_pass *pass, const latch_wire *wire) {
  return latch_touch_action(pass->machine, wire->action);
}

static const latch_wire *next_action_after(const latch_wire *wire) {
  int action = wire->action;
  while (wire && wire->action == action) wire = wire->next;
  return wire;
}

static void finish_action(latch_pass *pass, latch_action *action, bool must_settle) {
  if (must_settle) {
    latch_action_settle(pass, action);
  } else {
    latch_grips_prune(&action->grips);
  }
}

/* The wires of one action come one after another, so it settles once. */
static void hear_button(latch_pass *pass, latch_walk walk) {
  for (const latch_wire *wire = latch_walk_on(&walk); wire;) {
    latch_action *action = action_of(pass, wire);
    bool must_settle = false;
    for (int index = wire->action; wire && wire->action == index; wire = latch_walk_on(&walk))
      must_settle |= latch_look_at_button(pass, action, wire);
    finish_action(pass, action, must_settle);
  }
}

static const latch_wire *wires_from(const latch_pass *pass) {
  return pass->machine->controls->wires_from[latch_base_of(pass->moment->source)];
}

static void hear_axis_signal(latch_pass *pass) {
  for (const latch_wire *wire = wires_from(pass); wire; wire = next_action_after(wire)) {
    latch_action *action = action_of(pass, wire);
    finish_action(pass, action, latch_look(pass, action, wire));
  }
}

/* To `pad:any` a trigger is a button. An action that binds both settles after both have looked. */
static void hear_trigger(latch_pass *pass) {
  const latch_wire *first =
      pass->machine->controls->wires_from[latch_any_for(pass->moment->source)];
  for (const latch_wire *wire = first; wire; wire = wire->next)
    latch_look_at_button(pass, action_of(pass, wire), wire);
  hear_axis_signal(pass);
  for (const latch_wire *wire = first; wire; wire = next_action_after(wire))
    latch_action_settle(pass, action_of(pass, wire));
}

/* What a wire gets of a delta, in the directions that it has won. A wire from the whole source
 * keeps both axes. One from a part, such as `.x` or `.up`, turns that part to point along its lane.
 */
static latch_vector share_of(const latch_wire *wire, latch_vector delta, int directions) {
  if (!(directions >> (delta.x < 0 ? LATCH_LEFT : LATCH_RIGHT) & 1)) delta.x = 0;
  if (!(directions >> (delta.y < 0 ? LATCH_UP : LATCH_DOWN) & 1)) delta.y = 0;
  if (wire->part == LATCH_WHOLE) return delta;
  double amount =
      wire->part < LATCH_DIRECTIONS ? latch_toward(delta, wire->part) : delta.x + delta.y;
  int direction = wire->lane - 1;
  if (direction % 2 == 0) amount = -amount;
  return direction < LATCH_UP ? (latch_vector){amount, 0} : (latch_vector){0, amount};
}

static latch_vector aim_of(const latch_pass *pass, const latch_wire *wire, const latch_turn *turn) {
  const latch_options *options = wire->options;
  latch_aim_options aim = {(latch_space)options->space, options->tighten, options->smooth};
  int slot = pass->moment->device - LATCH_FIRST_PAD;
  return latch_aim(turn, &aim,
                   wire->smoothers ? &latch_smoothers_in(pass->machine, wire)[slot] : NULL);
}

static void add_motion(latch_pass *pass, const latch_wire *wire, latch_vector motion) {
  latch_action *action = action_of(pass, wire);
  int device = pass->moment->device;
  latch_grip *grip = latch_grip_find(&action->grips, wire, device, wire->source);
  if (!grip)
    grip = latch_grip_add(&action->grips, pass->machine->controls->allocator, wire, device,
                          wire->source);
  if (grip) grip->is_latest = true;
  latch_action_add(pass, action, wire->options, wire->source, motion);
}

static void hear_delta(latch_machine *machine, const latch_entry *entry) {
  const latch_moment *moment = &entry->moment;
  latch_held source = {.position = {.source = moment->source, .device = moment->device}};
  latch_pass pass = latch_start_pass(machine, moment, LATCH_MOVED);
  pass.held = &source;
  for (const latch_wire *wire = wires_from(&pass); wire; wire = wire->next) {
    if (wire->kind != LATCH_DELTA || latch_verdict_for(entry->verdict, wire->options)) continue;
    int directions = latch_is_muted(machine, wire->options) ? 0 : latch_won_directions(&pass, wire);
    if (!directions) {
      latch_stop_smoothing(machine, wire, LATCH_DEVICE_BIT(moment->device));
      continue;
    }
    latch_vector delta = entry->is_turn ? aim_of(&pass, wire, &entry->turn) : entry->delta;
    latch_vector share = share_of(wire, delta, directions);
    if (!latch_is_zero(share)) add_motion(&pass, wire, share);
  }
}

/* Notes a press that the wires from its source will not be offered. */
static void refuse(latch_pass *pass, const latch_entry *entry, latch_fate fate) {
  const latch_controls *controls = pass->machine->controls;
  if (entry->edge != LATCH_PRESS || !latch_fates_for(pass->machine)) return;
  latch_walk walk = latch_walk_from(controls, entry->moment.source);
  for (const latch_wire *wire; (wire = latch_walk_on(&walk));) {
    bool is_kept =
        fate.outcome == LATCH_FATE_OTHER_DEVICE || latch_verdict_for(entry->verdict, wire->options);
    if (is_kept && latch_leads_from(wire, entry->moment.source) &&
        latch_is_for_device(controls, wire, entry->moment.device))
      latch_note_press(pass, wire, entry->moment.source, fate);
  }
}

/* A device that is not this player's has moved, so the grips on that source are stale, and are
 * removed. If the player gets the device back, grip_held in review.c makes them anew. */
static void hear_other_device(latch_pass *pass, const latch_entry *entry) {
  const latch_position *position = &pass->held->position;
  if (entry->kind != LATCH_SIGNAL_AXIS)
    refuse(pass, entry, (latch_fate){.outcome = LATCH_FATE_OTHER_DEVICE});
  latch_walk walk = latch_walk_from(pass->machine->controls, position->source);
  for (const latch_wire *wire; (wire = latch_walk_on(&walk));) {
    latch_grips *grips = &action_of(pass, wire)->grips;
    int source = wire->kind == LATCH_ANY_BUTTON ? position->source : wire->source;
    const latch_grip *grip = latch_grip_find(grips, wire, position->device, source);
    if (grip) LATCH_SHIFT_ITEMS(*grips, grip - grips->items + 1, grip - grips->items);
  }
}

static void hear_position(latch_machine *machine, const latch_entry *entry, bool is_own) {
  bool is_found = entry->edge == LATCH_CARRY || entry->edge == LATCH_CANCEL;
  latch_pass pass = latch_start_pass(machine, &entry->moment, is_found ? LATCH_FOUND : LATCH_MOVED);
  latch_held at_rest;
  pass.held =
      latch_senses_put(&machine->senses, machine->controls->allocator, &entry->position, &at_rest);
  if (!is_own) {
    hear_other_device(&pass, entry);
  } else if (entry->kind == LATCH_SIGNAL_EDGE) {
    hear_button(&pass, latch_walk_from(machine->controls, entry->moment.source));
  } else if (entry->kind == LATCH_SIGNAL_AXIS) {
    if (latch_counts_as_any(entry->moment.source)) {
      hear_trigger(&pass);
    } else {
      hear_axis_signal(&pass);
    }
    if (!is_found && (machine->clocks & 1 << LATCH_FRAME))
      latch_last_used_push(&machine->controls->used, &entry->moment, pass.growth);
  } else if (entry->verdict) {
    refuse(&pass, entry, latch_why_kept((latch_verdict)entry->verdict));
  }
}

static void hear_source(latch_machine *machine, const latch_entry *entry) {
  bool is_own = machine->controls->layers.devices & LATCH_DEVICE_BIT(entry->moment.device);
  if (entry->kind != LATCH_SIGNAL_DELTA) {
    hear_position(machine, entry, is_own);
  } else if (is_own) {
    hear_delta(machine, entry);
  }
  if (is_own && entry->kind != LATCH_SIGNAL_AXIS && (machine->clocks & 1 << LATCH_FRAME))
    latch_last_used_hear(&machine->controls->used, &machine->senses, entry);
}

static void lose_devices(latch_pass *pass, latch_action *action, latch_device_set lost) {
  latch_action_state *state = &action->state;
  int cut_lanes = 0;
  LATCH_EACH_GRIP(grip, action->grips) {
    if (!(lost & LATCH_DEVICE_BIT(grip->device))) continue;
    cut_lanes |= latch_let_go(grip);
    *grip = (latch_grip){.wire = grip->wire};
  }
  for (size_t index = action->sticks.count; index-- > 0;) {
    if (lost & LATCH_DEVICE_BIT(action->sticks.items[index].device))
      LATCH_SHIFT_ITEMS(action->sticks, index + 1, index);
  }
  for (const latch_wire *wire = action->wiring->wires; wire < action->wiring->end; wire++)
    latch_stop_smoothing(pass->machine, wire, lost);
  for (int lane = 0; lane < LATCH_LANES; lane++) {
    if (lost & LATCH_DEVICE_BIT(state->parked_origins[lane].device))
      state->parked &= (uint8_t) ~(1 << lane);
    if (lost & LATCH_DEVICE_BIT(LATCH_SCRIPT)) state->injected[lane] = 0;
  }
  latch_action_settle(pass, action);
  if (cut_lanes) latch_action_end_gesture(pass, action);
  if (lost & LATCH_DEVICE_BIT(LATCH_SCRIPT))
    latch_action_end_ramp(pass, action); /* focus has gone */
  latch_action_schedule(pass->machine, action);
}

static void hear_loss(latch_machine *machine, const latch_entry *entry) {
  latch_pass pass = latch_start_pass(machine, &entry->moment, LATCH_FOUND);
  latch_senses_lose(&machine->senses, entry->lost);
  for (int index = 0; index < machine->controls->schema->action_count; index++)
    lose_devices(&pass, latch_touch_action(machine, index), entry->lost);
}

/* Has the actions that the filter no longer keeps an axis from look at it again. */
static void free_axis(latch_machine *machine, latch_held *held, latch_moment moment,
                      latch_blocks before) {
  moment.device = held->position.device;
  moment.source = held->position.source;
  latch_pass pass = latch_start_pass(machine, &moment, LATCH_FREED);
  pass.held = held;
  for (const latch_wire *wire = wires_from(&pass); wire; wire = next_action_after(wire)) {
    if (!latch_blocked_for(before, moment.device, wire->options) ||
        latch_blocked_for(machine->senses.latest.blocks, moment.device, wire->options))
      continue;
    latch_action *action = action_of(&pass, wire);
    finish_action(&pass, action, latch_look(&pass, action, wire));
  }
}

static void hear_blocks(latch_machine *machine, const latch_entry *entry) {
  latch_blocks before = machine->senses.latest.blocks;
  machine->senses.latest.blocks = entry->blocks;
  LATCH_EACH_HELD(held, machine->senses) {
    latch_device_set device = LATCH_DEVICE_BIT(held->position.device);
    if (held->was_blocked && (machine->controls->layers.devices & device))
      free_axis(machine, held, entry->moment, before);
    if (!((entry->blocks.withheld | entry->blocks.captured) & device)) held->was_blocked = false;
  }
}

/* The moment for a change that a timer makes. */
static latch_moment moment_now(const latch_machine *machine, uint8_t device, uint16_t source) {
  const latch_senses *senses = &machine->senses;
  return (latch_moment){machine->now_ns,
                        senses->latest.pointer_x,
                        senses->latest.pointer_y,
                        .source = source,
                        .cause = source,
                        .device = device,
                        .modifiers = senses->latest.modifiers};
}

static void end_snapback(latch_machine *machine, latch_action *action, latch_stick *stick) {
  latch_moment moment = moment_now(machine, stick->device, stick->source);
  latch_pass pass = latch_start_pass(machine, &moment, LATCH_MOVED);
  pass.held = latch_senses_find(&machine->senses, stick->device, stick->source);
  latch_end_snapback(stick);
  for (const latch_wire *wire = action->wiring->wires; pass.held && wire < action->wiring->end;
       wire++) {
    if (latch_whole_of(wire->source) != moment.source) continue;
    finish_action(&pass, action, latch_look(&pass, action, wire));
    return;
  }
}

void latch_run_timers(latch_machine *machine, int64_t time_ns, int64_t until_ns) {
  while (machine->timers.heap->due_ns <= time_ns) {
    latch_action *action = latch_touch_action(machine, machine->timers.heap->action);
    latch_stick *stick = latch_next_snapback(&action->sticks);
    machine->now_ns = latch_later(machine->now_ns, machine->timers.heap->due_ns);
    latch_action_expire(machine, action, until_ns);
    if (stick && stick->due_ns <= machine->now_ns) end_snapback(machine, action, stick);
    latch_action_schedule(machine, action);
    if (machine->timers.heap->due_ns <= machine->now_ns) continue;
    latch_moment moment = moment_now(machine, LATCH_SCRIPT, LATCH_NO_SOURCE);
    latch_follow_actions(machine, &moment);
  }
  machine->now_ns = latch_later(machine->now_ns, time_ns);
}

void latch_hear_entry(latch_machine *machine, const latch_entry *entry) {
  const latch_moment *moment = &entry->moment;
  if (machine->timers.heap->due_ns <= moment->time_ns && !moment->is_urgent)
    latch_run_timers(machine, moment->time_ns, moment->time_ns);
  machine->now_ns = latch_later(machine->now_ns, moment->time_ns);
  machine->senses.latest.modifier_keys = entry->modifier_keys;
  machine->senses.latest.modifiers = moment->modifiers;
  machine->senses.latest.pointer_x = moment->pointer_x;
  machine->senses.latest.pointer_y = moment->pointer_y;
  if (entry->kind <= LATCH_SIGNAL_DELTA) hear_source(machine, entry);
  if (entry->kind == LATCH_SIGNAL_POSITION) latch_hear_place(machine, entry);
  if (entry->kind == LATCH_SIGNAL_RESIZE) latch_anchor_pointers(machine, moment);
  if (entry->kind == LATCH_SIGNAL_LOST) hear_loss(machine, entry);
  if (entry->kind == LATCH_ENTRY_BLOCKS) hear_blocks(machine, entry);
  latch_follow_actions(machine, moment);
  machine->heard++;
}

void latch_hear_signals(latch_machine *machine, int64_t reach_ns) {
  const latch_controls *controls = machine->controls;
  while (machine->heard < controls->group.limit) {
    const latch_entry *entry = latch_signals_at(controls->signals, machine->heard);
    if (!entry || entry->moment.time_ns > reach_ns) return;
    latch_hear_entry(machine, entry);
  }
}

void latch_play_until(latch_machine *machine, int64_t reach_ns) {
  const latch_controls *controls = machine->controls;
  if (latch_is_behind(controls)) reach_ns = latch_earlier(reach_ns, controls->machines->now_ns);
  latch_hear_signals(machine, reach_ns);
  const latch_entry *next = latch_signals_at(controls->signals, machine->heard);
  if (reach_ns >= machine->now_ns)
    latch_run_timers(machine, reach_ns, next ? next->moment.time_ns : controls->machines->now_ns);
}
