#include "core/controls/unless.h"

#include "core/controls/review.h"

void latch_note_unless(latch_controls *controls, const latch_wiring *wiring) {
  for (const latch_wire *wire = wiring->wires; wire < wiring->end; wire++) {
    if (!wire->options->unless) continue;
    latch_add_action(controls->mutables, wiring->action);
    latch_add_action(controls->muters, latch_muter_of(controls, wire->options));
    controls->has_unless = true;
  }
}

/* The first action that an `unless` names whose latest edge is not yet applied, or -1. */
static int next_changed_muter(const latch_machine *machine) {
  LATCH_EACH_ACTION(index, machine->controls->muters) {
    const latch_action_state *state = &machine->actions[index].state;
    if (state->muting != state->down) return index;
  }
  return -1;
}

/* An action that is muted or unmuted may itself be named by an `unless`. The limit is for actions
 * with `carry` that name each other in a circle, and so never come to rest. */
void latch_update_muting(latch_machine *machine, const latch_moment *moment) {
  const latch_controls *controls = machine->controls;
  int turns_left = 4 * controls->schema->action_count;
  for (int index; turns_left-- && (index = next_changed_muter(machine)) >= 0;) {
    latch_edit edit = {.before = controls->layers};
    memcpy(edit.affected, controls->mutables, sizeof edit.affected);
    latch_action_state *state = &latch_touch_action(machine, index)->state;
    state->muting = state->down;
    latch_review(machine, moment, &edit);
  }
}
