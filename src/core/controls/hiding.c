#include "core/controls/hiding.h"

#include "core/action/look.h"
#include "core/action/why.h"

/* An action under review on one clock, and the layers before the change. */
typedef struct {
  latch_controls *controls;
  latch_clock clock;
  const latch_action *action;
  const latch_layers *before;
  bool is_wholly_hidden;
} subject;

static subject subject_of(latch_machine *machine, latch_clock clock, const latch_edit *edit,
                          int index) {
  const latch_action *action = &machine->actions[index];
  latch_place place = latch_place_of(&machine->controls->layers, action->wiring);
  return (subject){machine->controls, clock, action, &edit->before,
                   action->review.former.devices && !place.devices};
}

static bool has_become_hidden(const subject *own, int device, int source) {
  return own->is_wholly_hidden ||
         (latch_sees_from(own->controls, own->before, own->action->review.former, device, source) &&
          !latch_sees(own->controls, own->action, device, source));
}

static int lane_of(const subject *own, const latch_change *change) {
  return (int)(change->cell - own->controls->cells) - own->action->cell;
}

static latch_drop drop_for(const subject *own, const latch_change *change) {
  int lane = lane_of(own, change);
  return (latch_drop){change->cell,
                      own->controls->boards[own->clock].serial,
                      change->moment.cause,
                      own->is_wholly_hidden ? LATCH_EVERY_DEVICE : change->moment.device,
                      own->action->state.down >> lane & 1,
                      own->action->press_serials[own->clock][lane],
                      0};
}

/* Whether a waiting press or motion is one to drop, and has not been yet. */
static bool is_unwanted(const subject *own, const latch_change *change) {
  latch_drop drop = drop_for(own, change);
  return latch_drop_covers(&drop, change) &&
         has_become_hidden(own, change->moment.device, change->moment.cause) &&
         latch_board_wants(&own->controls->boards[own->clock], change);
}

/* A drop also has the next tick take the waiting levels, so no later step shows a hidden one. */
static bool needs_drop(const subject *own, const latch_change *change) {
  const latch_board *board = &own->controls->boards[own->clock];
  return is_unwanted(own, change) || (own->is_wholly_hidden && !latch_board_hastens(board, change));
}

static void note_if_dropped(const subject *own, const latch_change *press) {
  const latch_action *action = own->action;
  int lane = lane_of(own, press);
  if (press->effect != LATCH_PRESS || press->serial != action->press_serials[LATCH_STEP][lane] ||
      own->controls->fates[action->cell + lane].outcome != LATCH_FATE_PRESSED ||
      !is_unwanted(own, press))
    return;
  latch_fate fate =
      latch_why_hidden(own->controls, action, press->moment.device, press->moment.cause);
  fate.outcome = LATCH_FATE_DROPPED;
  latch_note_progress(own->controls->fates, action, lane, fate);
}

/* The lanes whose latest press was hidden, and that nothing holds or moves any more. They also lose
 * what has no known source: motion at a rate, and presses that a full log applied early. */
static int interrupted_lanes(const latch_action *action) {
  const latch_action_state *state = &action->state;
  int hidden = action->review.hidden_lanes & ~LATCH_MOTION_LANE;
  bool moves = latch_has_rate(action->type) && !latch_is_zero(state->value);
  return hidden ? (hidden | 1) & ~(state->held | state->down | moves) : 0;
}

/* Drops a lane's unspent presses from hidden sources, and says whether there were any. Those whose
 * source is no longer known are dropped with them, rather than leak. */
static bool drop_unspent(const subject *own, int lane) {
  const latch_action *action = own->action;
  latch_unspent *unspent = &own->controls->pasts[own->clock].unspent[action->cell + lane];
  bool goes_on = (action->state.down >> lane & 1) &&
                 unspent->newest_serial == action->press_serials[own->clock][lane];
  uint32_t hidden = 0;
  uint32_t unknown = 0;
  for (int index = 0; index < unspent->count; index++) {
    const latch_presses *presses = &unspent->entries[index];
    if (presses->device == LATCH_UNKNOWN_DEVICE) {
      unknown |= UINT32_C(1) << index;
    } else if (has_become_hidden(own, presses->device, presses->source)) {
      hidden |= UINT32_C(1) << index;
    }
  }
  if (hidden || (interrupted_lanes(action) >> lane & 1)) hidden |= unknown;
  return latch_unspent_drop(unspent, hidden, goes_on);
}

static void post_hiding(const latch_pass *pass, latch_board *board, latch_cell *cell,
                        latch_effect effect) {
  latch_board_post(board, board->clock,
                   &(latch_change){*pass->moment, LATCH_ZERO, cell, .effect = (uint8_t)effect});
}

/* The change posted here is urgent, so the next tick takes all the cell's remaining changes. */
static void drop_lane(const latch_pass *pass, const subject *own, int lane) {
  const latch_action *action = own->action;
  latch_board *board = &own->controls->boards[own->clock];
  latch_cell *cell = &own->controls->cells[action->cell + lane];
  bool is_interrupted = interrupted_lanes(action) >> lane & 1;
  bool has_dropped = drop_unspent(own, lane);
  if (is_interrupted || (!lane && (action->review.hidden_lanes & LATCH_MOTION_LANE)))
    latch_board_forget(board, cell);
  if (is_interrupted && !lane && (action->type == LATCH_VECTOR || latch_has_rate(action->type))) {
    post_hiding(pass, board, cell, LATCH_INTERRUPT);
  } else if (has_dropped) {
    post_hiding(pass, board, cell, LATCH_NOTHING);
  }
}

/* Finds the subject of a waiting change, and says whether the edit affects it. */
static bool find_subject(subject *own, const latch_pass *pass, latch_clock clock,
                         const latch_edit *edit, const latch_change *change) {
  const latch_controls *controls = pass->machine->controls;
  int index = controls->schema->cell_actions[change->cell - controls->cells];
  if (!latch_has_action(edit->affected, index)) return false;
  *own = subject_of(pass->machine, clock, edit, index);
  return true;
}

void latch_drop_hidden(const latch_pass *pass, latch_clock clock, const latch_edit *edit) {
  latch_board *board = &pass->machine->controls->boards[clock];
  const latch_change *log = board->log.items;
  subject own;
  for (size_t place = 0; clock == LATCH_STEP && place < board->log.count; place++) {
    if (find_subject(&own, pass, clock, edit, &log[place])) note_if_dropped(&own, &log[place]);
  }
  for (size_t place = 0; place < board->log.count; place++) {
    if (!find_subject(&own, pass, clock, edit, &log[place]) || !needs_drop(&own, &log[place]))
      continue;
    /* With no memory for a drop the board reads some of its log, so the search starts again. */
    if (!latch_board_drop(board, drop_for(&own, &log[place]))) place = (size_t)-1;
  }
  LATCH_EACH_ACTION(index, edit->affected) {
    own = subject_of(pass->machine, clock, edit, index);
    for (int lane = 0; lane < latch_cells_for(own.action->type); lane++)
      drop_lane(pass, &own, lane);
  }
}

void latch_drop_all(const latch_pass *pass, latch_clock clock, int cell) {
  latch_controls *controls = pass->machine->controls;
  latch_board *board = &controls->boards[clock];
  latch_drop drop = {&controls->cells[cell], board->serial, .device = LATCH_EVERY_DEVICE};
  latch_unspent *unspent = &controls->pasts[clock].unspent[cell];
  for (int index = 0; index < unspent->count; index++) unspent->entries[index].count = 0;
  latch_board_drop(board, drop);
  latch_board_forget(board, drop.cell);
  post_hiding(pass, board, drop.cell, LATCH_INTERRUPT);
}
