#include "core/action/hiding.h"

#include "core/action/noting.h"
#include "core/action/ownership.h"

static bool is_wholly_hidden(const latch_action *action) {
  return action->review.old_standing.devices && !action->standing.devices;
}

static bool has_become_hidden(const latch_pass *pass, const latch_action *action, int device,
                              int source) {
  return is_wholly_hidden(action) ||
         (latch_visible(pass->old_cover, action->review.old_standing, device, source) &&
          !latch_visible(&pass->controls->cover, action->standing, device, source));
}

/* The lanes whose latest press was hidden, and that nothing holds or moves any more. They also lose
 * what can no longer be told by its source: motion at a rate, and the presses of a flood. */
static int interrupted_lanes(const latch_action *action) {
  int hidden = action->review.hidden_lanes & ~LATCH_MOTION_CUT;
  bool moves = latch_is_delta(action->type) && !latch_is_zero(action->value);
  return hidden ? (hidden | 1) & ~(action->held | action->down | moves) : 0;
}

/* A dropped press becomes a carry, whose end a clock that never saw it does not hear of. */
static void disarm(latch_change *change) {
  latch_effect effect = change->effect;
  if (effect == LATCH_ADD) change->value = LATCH_ZERO;
  if (effect != LATCH_PRESS && effect != LATCH_RELEASE) return;
  change->effect = effect == LATCH_PRESS ? LATCH_CARRY : LATCH_CANCEL;
  change->listed_as = (uint8_t)latch_list_edge(change->effect);
}

static void note_dropped(latch_controls *controls, const latch_action *action, int lane,
                         const latch_change *press) {
  bool was_stepped =
      press->is_stepped || press < controls->board.log.items + controls->board.cursors[LATCH_STEP];
  if (was_stepped || press->serial != action->press_serials[lane] ||
      controls->fates[action->cell + lane].outcome != LATCH_FATE_PRESSED)
    return;
  latch_fate fate = latch_hider_of(controls, action, press->moment.device, press->moment.cause);
  fate.outcome = LATCH_FATE_DROPPED;
  latch_note_progress(controls, action, lane, fate);
}

static void drop_change(const latch_pass *pass, latch_change *change) {
  latch_controls *controls = pass->controls;
  int cell = (int)(change->cell - controls->cells);
  if (cell == controls->schema->cell_count) return;
  latch_action *action = &controls->actions[controls->schema->cell_actions[cell]];
  int lane = cell - action->cell;
  latch_effect effect = change->effect;
  bool is_edge = effect == LATCH_PRESS || effect == LATCH_RELEASE;
  /* The change before a press that goes on is the release of a retrigger, if it is an edge at all.
   */
  bool goes_on =
      is_edge && (action->down >> lane & 1) && action->press_serials[lane] - change->serial <= 1;
  if (goes_on || !(is_edge || effect == LATCH_ADD || is_wholly_hidden(action))) return;
  if (!has_become_hidden(pass, action, change->moment.device, change->moment.cause)) return;
  action->review.dropped_lanes |= (uint8_t)(1 << lane);
  if (effect == LATCH_PRESS) note_dropped(controls, action, lane, change);
  disarm(change);
}

static bool has_hidden_source(const latch_pass *pass, const latch_action *action,
                              const latch_unspent *unspent) {
  for (const latch_presses *presses = unspent->entries; presses < unspent->entries + unspent->count;
       presses++) {
    if (presses->device != LATCH_UNKNOWN_DEVICE &&
        has_become_hidden(pass, action, presses->device, presses->source))
      return true;
  }
  return false;
}

/* Presses that can no longer be told by their source go with any others, rather than leak. */
static void drop_unspent(const latch_pass *pass, latch_action *action, int lane,
                         latch_unspent *unspent) {
  bool goes_on =
      (action->down >> lane & 1) && unspent->newest_serial == action->press_serials[lane];
  for (int index = 0; index < unspent->count; index++) {
    latch_presses *presses = &unspent->entries[index];
    bool is_hidden =
        presses->device == LATCH_UNKNOWN_DEVICE
            ? (interrupted_lanes(action) >> lane & 1) || has_hidden_source(pass, action, unspent)
            : has_become_hidden(pass, action, presses->device, presses->source);
    bool keeps_one = goes_on && index == unspent->newest_entry;
    if (presses->count <= keeps_one || !is_hidden) continue;
    presses->flags &= LATCH_SAME_TICK;
    presses->flags |= LATCH_DROP_ALL | (keeps_one ? LATCH_KEEP_ONE : 0);
    unspent->has_drops = true;
    action->review.dropped_lanes |= (uint8_t)(1 << lane);
  }
}

/* The urgent change makes the next tick of each clock take all that is left of the cell's. */
static void drop_lane(const latch_pass *pass, latch_action *action, int lane) {
  latch_controls *controls = pass->controls;
  latch_cell *cell = &controls->cells[action->cell + lane];
  bool is_interrupted = interrupted_lanes(action) >> lane & 1;
  for (int clock = 0; clock < LATCH_CLOCKS; clock++)
    drop_unspent(pass, action, lane, &controls->pasts[clock].unspent[action->cell + lane]);
  if (is_interrupted || (!lane && (action->review.hidden_lanes & LATCH_MOTION_CUT)))
    latch_board_forget(&controls->board, cell);
  if (is_interrupted && !lane && (action->type == LATCH_VECTOR || cell->flows)) {
    latch_board_post(&controls->board, pass->moment, cell, LATCH_INTERRUPT, LATCH_AS_NONE,
                     LATCH_ZERO);
  } else if (action->review.dropped_lanes >> lane & 1) {
    latch_board_post(&controls->board, pass->moment, cell, LATCH_NOTHING, LATCH_AS_NONE,
                     LATCH_ZERO);
  }
}

void latch_drop_hidden(const latch_pass *pass) {
  latch_controls *controls = pass->controls;
  latch_board *board = &controls->board;
  for (size_t index = latch_board_taken(board); index < board->log.count; index++)
    drop_change(pass, &board->log.items[index]);
  for (latch_action *action = controls->actions;
       action < controls->actions + controls->schema->action_count; action++) {
    for (int lane = 0; lane < latch_cells_for(action->type); lane++) drop_lane(pass, action, lane);
  }
}

void latch_drop_all(const latch_pass *pass, latch_cell *cell) {
  latch_controls *controls = pass->controls;
  latch_board *board = &controls->board;
  for (size_t index = latch_board_taken(board); index < board->log.count; index++) {
    if (board->log.items[index].cell == cell) disarm(&board->log.items[index]);
  }
  for (int clock = 0; clock < LATCH_CLOCKS; clock++) {
    latch_unspent *unspent = &controls->pasts[clock].unspent[cell - controls->cells];
    for (int index = 0; index < unspent->count; index++) unspent->entries[index].count = 0;
  }
  latch_board_forget(board, cell);
  latch_board_post(board, pass->moment, cell, LATCH_INTERRUPT, LATCH_AS_NONE, LATCH_ZERO);
}
