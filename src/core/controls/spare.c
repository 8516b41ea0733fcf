#include "core/controls/spare.h"

#include "core/action/action.h"
#include "core/controls/hearing.h"

void latch_copy_state(latch_allocator *allocator, latch_action *action,
                      const latch_action *original) {
  action->wiring = original->wiring;
  action->state = original->state;
  memcpy(action->press_serials[LATCH_STEP], original->press_serials[LATCH_STEP],
         sizeof *action->press_serials);
  LATCH_COPY_LIST(allocator, action->grips, original->grips);
  LATCH_COPY_LIST(allocator, action->sticks, original->sticks);
}

static void copy_action(latch_machine *machine, const latch_machine *other, int index) {
  latch_action *action = &machine->actions[index];
  latch_copy_state(machine->controls->allocator, action, &other->actions[index]);
  for (const latch_wire *wire = action->wiring->wires; wire < action->wiring->end; wire++) {
    if (wire->smoothers)
      memcpy(latch_smoothers_in(machine, wire), latch_smoothers_in(other, wire),
             sizeof *wire->smoothers);
  }
  latch_timers_copy(&machine->timers, &other->timers, index);
}

static void copy_machine(latch_machine *machine, const latch_machine *other) {
  latch_controls *controls = machine->controls;
  for (; controls->touched_count; controls->touched_count--) {
    int index = controls->touched[controls->touched_count - 1];
    controls->is_touched[index] = false;
    copy_action(machine, other, index);
  }
  LATCH_COPY_LIST(controls->allocator, machine->senses.held, other->senses.held);
  machine->senses.latest = other->senses.latest;
  machine->heard = other->heard;
  machine->now_ns = other->now_ns;
  controls->spare_serial = controls->boards[LATCH_STEP].serial;
  controls->boards[LATCH_STEP].has_overflowed = false;
}

void latch_end_edit(latch_controls *controls) {
  if (!controls->is_split) copy_machine(&controls->machines[LATCH_SPARE], controls->machines);
}

void latch_commit_signals(latch_controls *controls) {
  const latch_machine *main = &controls->machines[LATCH_MAIN];
  latch_machine *spare = &controls->machines[LATCH_SPARE];
  if (controls->is_split) {
    latch_hear_signals(spare, LATCH_NEVER);
    if (spare->now_ns < main->now_ns) latch_play_until(spare, main->now_ns);
  } else if (!latch_is_committed(controls)) {
    copy_machine(spare, main);
  }
  spare->now_ns = main->now_ns;
}

void latch_rejoin(latch_controls *controls) {
  latch_commit_signals(controls);
  if (!controls->is_split) return;
  latch_machine *main = &controls->machines[LATCH_MAIN];
  latch_machine *spare = &controls->machines[LATCH_SPARE];
  latch_moment moment = latch_moment_of(controls->devices, LATCH_SCRIPT, LATCH_NO_SOURCE);
  latch_pass pass = latch_start_pass(main, &moment, LATCH_CHANGED);
  LATCH_EACH_MACHINE(machine, controls) latch_run_timers(machine, main->now_ns, main->now_ns);
  for (int place = 0; place < controls->touched_count; place++) {
    int index = controls->touched[place];
    latch_action_show(&pass, &main->actions[index], &spare->actions[index].state);
  }
  copy_machine(main, spare);
  main->clocks = LATCH_BOTH_CLOCKS;
  controls->is_split = false;
}

/* The steps have seen what the main machine posted up to `reach_ns`, so the spare only has to
 * get there. They will not see the rest, which the spare makes anew. */
static void split(latch_controls *controls, int64_t reach_ns) {
  latch_machine *spare = &controls->machines[LATCH_SPARE];
  latch_board_take_back(&controls->boards[LATCH_STEP], controls->spare_serial);
  latch_play_until(spare, reach_ns);
  controls->machines[LATCH_MAIN].clocks = 1 << LATCH_FRAME;
  controls->boards[LATCH_STEP].already_read = 0;
  controls->is_split = true;
}

void latch_begin_edit(latch_controls *controls, int64_t reach_ns) {
  const latch_machine *main = &controls->machines[LATCH_MAIN];
  const latch_machine *spare = &controls->machines[LATCH_SPARE];
  int64_t now_ns = main->now_ns;
  bool is_final = reach_ns >= now_ns || controls->group.menu ||
                  (spare->now_ns >= now_ns && spare->heard == main->heard) ||
                  (controls->boards[LATCH_STEP].has_overflowed && !controls->is_split);
  if (is_final) {
    latch_commit_signals(controls);
  } else if (!controls->is_split) {
    split(controls, reach_ns);
  }
  /* A modifier key can be found down with no signal to tell of it. */
  LATCH_EACH_MACHINE(machine, controls) {
    if (machine->heard != latch_signals_end(controls->signals)) continue;
    machine->senses.latest.modifier_keys = controls->devices->modifier_keys;
    machine->senses.latest.modifiers = controls->devices->now.modifiers;
  }
}
