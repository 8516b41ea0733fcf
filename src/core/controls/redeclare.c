#include "core/controls/redeclare.h"

#include "core/controls/edit.h"
#include "core/controls/spare.h"

/* The number of the new cell that goes on from an old one, or -1. */
static int heir_of(const latch_handover *handover, int cell) {
  int heir = handover->cells[cell];
  if (heir < 0) return -1;
  latch_type type = latch_schema_action(handover->old->schema, cell)->type;
  return latch_schema_action(handover->fresh->schema, heir)->type == type ? heir : -1;
}

static latch_cell *heir_of_cell(const void *context, const latch_cell *cell) {
  const latch_handover *handover = context;
  int heir = heir_of(handover, (int)(cell - handover->old->cells));
  return heir < 0 ? NULL : &handover->fresh->cells[heir];
}

/* A fate that tells of a context or an action that has gone is forgotten. */
static latch_fate renumbered(const latch_handover *handover, latch_fate fate) {
  if (fate.outcome == LATCH_FATE_OUTDONE || fate.outcome == LATCH_FATE_MUTED) {
    int heir = handover->cells[handover->old->schema->actions[fate.by].cell];
    fate.by = heir < 0 ? -1 : handover->fresh->schema->cell_actions[heir];
  } else if (fate.outcome == LATCH_FATE_DROPPED || fate.outcome >= LATCH_FATE_HIDDEN) {
    fate.by = fate.by && !handover->contexts[fate.by] ? -1 : handover->contexts[fate.by];
  }
  return fate.by < 0 ? (latch_fate){0} : fate;
}

static void hand_over_cell(const latch_handover *handover, int cell, int heir) {
  const latch_controls *old = handover->old;
  latch_controls *fresh = handover->fresh;
  fresh->tallies[heir] = old->tallies[cell];
  if (old->cells[cell].motion) *fresh->cells[heir].motion = *old->cells[cell].motion;
  fresh->fates[heir] = renumbered(handover, old->fates[cell]);
  for (latch_clock clock = LATCH_FRAME; clock < LATCH_CLOCKS; clock++) {
    fresh->pasts[clock].unspent[heir] = old->pasts[clock].unspent[cell];
    fresh->cells[heir].latches[clock] = old->cells[cell].latches[clock];
  }
}

/* The action keeps its old wiring until the review, which hands its grips over to the new wires. */
static void hand_over_action(const latch_handover *handover, int index, int heir) {
  const latch_controls *old = handover->old;
  latch_controls *fresh = handover->fresh;
  const latch_action *original = &old->machines->actions[index];
  latch_action *action = &fresh->machines->actions[heir];
  latch_wiring *wiring = old->wirings[index];
  wiring->action = heir;
  if (wiring->options.at) wiring->options.at = heir_of(handover, wiring->options.at - 1) + 1;
  for (latch_wire *wire = wiring->wires; wire < wiring->end; wire++) wire->action = (uint16_t)heir;
  latch_copy_state(fresh->allocator, action, original);
  memcpy(action->press_serials, original->press_serials, sizeof action->press_serials);
  if (!latch_has_action(fresh->muters, heir)) action->state.muting = 0;
  if (latch_has_action(old->rebound, index)) latch_add_action(fresh->rebound, heir);
  for (int lane = 0; lane < latch_cells_for(action->type); lane++)
    hand_over_cell(handover, original->cell + lane, action->cell + lane);
  if (action->type == LATCH_VECTOR) {
    fresh->pasts[LATCH_STEP].histories[fresh->schema->actions[heir].history] =
        old->pasts[LATCH_STEP].histories[old->schema->actions[index].history];
  }
}

void latch_hand_over(const latch_handover *handover, const latch_moment *moment) {
  latch_controls *old = handover->old;
  latch_controls *fresh = handover->fresh;
  latch_machine *machine = fresh->machines;
  latch_rejoin(old);
  for (latch_clock clock = LATCH_FRAME; clock < LATCH_CLOCKS; clock++)
    latch_board_end_drops(&old->boards[clock]);
  for (int cell = 0; cell < fresh->schema->cell_count; cell++)
    fresh->cells[cell] = (latch_cell){.motion = fresh->cells[cell].motion};
  for (int index = 0; index < fresh->schema->action_count; index++) {
    machine->actions[index].wiring = &fresh->no_wiring;
    machine->actions[index].grips.count = 0;
  }
  for (int index = 0; index < old->schema->action_count; index++) {
    int heir = heir_of(handover, old->schema->actions[index].cell);
    if (heir >= 0) hand_over_action(handover, index, fresh->schema->cell_actions[heir]);
  }
  for (latch_clock clock = LATCH_FRAME; clock < LATCH_CLOCKS; clock++) {
    latch_board_take_over(&fresh->boards[clock], &old->boards[clock], heir_of_cell, handover);
    fresh->used_in_tick[clock] = old->used_in_tick[clock];
  }
  LATCH_COPY_LIST(fresh->allocator, machine->senses.held, old->machines->senses.held);
  machine->senses.latest = old->machines->senses.latest;
  machine->heard = old->machines->heard;
  machine->now_ns = old->machines->now_ns;
  fresh->passes += old->passes;
  fresh->used = old->used;
  fresh->rumble_strength = old->rumble_strength;
  fresh->layers.devices = old->layers.devices;
  latch_controls_follow_earlier(fresh, moment, old);
}
