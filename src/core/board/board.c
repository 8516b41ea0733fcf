#include "core/board/board.h"

void latch_board_open(latch_board *board, latch_allocator *allocator, size_t log_limit,
                      size_t listing_limit) {
  board->log_limit = log_limit;
  board->log.allocator = allocator;
  for (int clock = 0; clock < LATCH_CLOCKS; clock++) board->listings[clock].limit = listing_limit;
  latch_board_close(board);
}

void latch_board_close(latch_board *board) {
  latch_changes_reset(&board->log, board->log.allocator);
  for (int clock = 0; clock < LATCH_CLOCKS; clock++) {
    latch_changes_reset(&board->listings[clock].changes, board->log.allocator);
    board->listings[clock].current_count = board->cursors[clock] = 0;
    board->changed[clock] = NULL;
  }
}

/* The pending reading of a cell that is about to change. */
static LATCH_INLINE latch_reading *touch(latch_board *board, latch_clock clock, latch_cell *cell) {
  latch_latch *latch = &cell->latches[clock];
  if (!latch->is_linked) {
    latch->next = board->changed[clock];
    board->changed[clock] = cell;
  }
  latch->is_linked = latch->is_pending = true;
  return &latch->pending;
}

static void integrate(latch_flow *flow, int64_t time_ns) {
  if (time_ns <= flow->since_ns) return;
  flow->sum =
      latch_sum(flow->sum, latch_scaled(flow->rate, latch_to_seconds(time_ns - flow->since_ns)));
  flow->since_ns = time_ns;
}

/* Says whether the clock is to hear of the edge: not of the end of a carry that it never saw. */
static bool apply_edge(latch_reading *reading, const latch_change *change) {
  bool unseen_carry = reading->carried;
  reading->carried = change->effect == LATCH_CARRY;
  reading->down = latch_goes_down(change->effect);
  if (reading->down) {
    reading->since_ns = change->moment.time_ns;
    reading->presses += change->effect == LATCH_PRESS;
  } else if (unseen_carry) {
    return false;
  } else if (change->effect == LATCH_CANCEL) {
    reading->cancelled = true;
  } else {
    reading->releases++;
    reading->held_ns = latch_later(change->moment.time_ns - reading->since_ns, 0);
  }
  return true;
}

static LATCH_INLINE void apply(latch_board *board, latch_clock clock, const latch_change *change) {
  latch_reading *reading = touch(board, clock, change->cell);
  latch_flow *flows = change->cell->flows;
  latch_effect effect = change->effect;
  if (effect == LATCH_LEVEL || effect == LATCH_ANALOG_LEVEL) {
    reading->value = change->value;
    reading->analog = effect == LATCH_ANALOG_LEVEL;
  } else if (effect == LATCH_ADD || effect == LATCH_APPEND) {
    if (effect == LATCH_APPEND) reading->value.x = 0;
    reading->value = latch_sum(reading->value, change->value);
    reading->summed = true;
  } else if (effect == LATCH_RATE || effect == LATCH_ANALOG_RATE) {
    integrate(&flows[clock], change->moment.time_ns);
    flows[clock].rate = change->value;
    flows[clock].is_running = true;
    reading->analog = effect == LATCH_ANALOG_RATE;
  } else if (effect == LATCH_INTERRUPT) {
    if (flows) flows[clock].sum = LATCH_ZERO;
    reading->interrupted = true;
  } else if (effect != LATCH_NOTHING && !apply_edge(reading, change)) {
    return;
  }
  if (change->listed_as) latch_listing_add(&board->listings[clock], change);
}

/* An urgent change takes along the earlier ones of its cell, which would otherwise undo it. */
static LATCH_COLD void take_urgent(latch_board *board) {
  latch_change *first = board->log.items + board->cursors[LATCH_STEP];
  latch_change *end = board->log.items + board->log.count;
  for (latch_change *change = end; change-- > first;) {
    change->moment.is_urgent = change->cell->is_urgent |= change->moment.is_urgent;
  }
  for (latch_change *change = first; change < end; change++) {
    change->cell->is_urgent = false;
    if (change->moment.is_urgent && !change->is_stepped) apply(board, LATCH_STEP, change);
    change->is_stepped |= change->moment.is_urgent;
  }
  board->has_urgent = false;
}

static void take_changes(latch_board *board, latch_clock clock, int64_t last_change_ns) {
  if (clock == LATCH_STEP && board->has_urgent) take_urgent(board);
  const latch_change *change = board->log.items + board->cursors[clock];
  for (const latch_change *end = board->log.items + board->log.count; change < end; change++) {
    if (clock == LATCH_STEP && change->is_stepped) continue;
    if (change->moment.time_ns > last_change_ns) break;
    apply(board, clock, change);
  }
  board->cursors[clock] = (size_t)(change - board->log.items);
}

/* Hands the oldest changes, or only the oldest motion, to the step until a quarter is free. A
 * level does not overtake an earlier one of its cell, which would undo it. */
static void give_way(latch_board *board, bool only_motion) {
  latch_changes *log = &board->log;
  size_t count = log->count;
  log->count = 0;
  for (size_t index = 0; index < count; index++) {
    const latch_change *change = &log->items[index];
    bool is_motion = change->effect >= LATCH_LEVEL && change->listed_as <= LATCH_AS_WHEEL;
    bool is_crowded = log->count + count - index > log->capacity / 4 * 3;
    if (change->is_stepped || index < board->cursors[LATCH_STEP]) continue;
    if (is_crowded && (!only_motion || (is_motion && !change->cell->has_waiting_level))) {
      apply(board, LATCH_STEP, change);
    } else {
      change->cell->has_waiting_level |= change->effect >= LATCH_LEVEL;
      log->items[log->count++] = *change;
    }
  }
  for (size_t index = 0; index < log->count; index++)
    log->items[index].cell->has_waiting_level = false;
  board->cursors[LATCH_STEP] = 0;
  board->cursors[LATCH_FRAME] = log->count;
}

static void drop_taken(latch_board *board, size_t taken) {
  latch_changes_drop_first(&board->log, taken);
  board->cursors[LATCH_FRAME] -= taken;
  board->cursors[LATCH_STEP] -= taken;
}

void latch_board_make_room(latch_board *board) {
  size_t taken = latch_board_taken(board);
  drop_taken(board, taken);
  if (taken || (board->log.capacity < board->log_limit && latch_changes_grow(&board->log))) return;
  take_changes(board, LATCH_FRAME, LATCH_NEVER);
  give_way(board, true);
  if (board->log.count > board->log.capacity / 8 * 7) give_way(board, false);
}

/* Moves the motion at a rate, up to `end_ns`, into the pending totals. */
static void collect_flows(latch_board *board, latch_clock clock, int64_t end_ns) {
  for (latch_cell *cell = board->changed[clock]; cell; cell = cell->latches[clock].next) {
    latch_flow *flow = cell->flows ? &cell->flows[clock] : NULL;
    if (!flow || !flow->is_running) continue;
    latch_reading *reading = touch(board, clock, cell);
    integrate(flow, end_ns);
    reading->value = latch_sum(reading->value, flow->sum);
    reading->summed = true;
    flow->sum = LATCH_ZERO;
    flow->is_running = !latch_is_zero(flow->rate);
  }
}

static void clear_edges_and_totals(latch_reading *reading) {
  reading->presses = reading->releases = 0;
  if (reading->summed) reading->value = LATCH_ZERO;
  reading->cancelled = reading->summed = reading->carried = false;
}

/* A cell that changed stays linked for one more tick, which clears its edges. */
static void publish(latch_board *board, latch_clock clock) {
  for (latch_cell **link = &board->changed[clock]; *link;) {
    latch_latch *latch = &(*link)->latches[clock];
    latch->current = latch->pending;
    clear_edges_and_totals(&latch->pending);
    latch->is_linked = latch->is_pending;
    latch->is_pending = latch->pending.interrupted = false;
    if (latch->is_linked) {
      link = &latch->next;
    } else {
      *link = latch->next;
    }
  }
}

void latch_board_tick(latch_board *board, latch_clock clock, int64_t end_ns,
                      int64_t last_change_ns) {
  latch_listing_clear(&board->listings[clock]);
  take_changes(board, clock, end_ns);
  /* A rate counts for exactly the step's time, even if the step takes later changes. */
  collect_flows(board, clock, end_ns);
  take_changes(board, clock, last_change_ns);
  publish(board, clock);
  latch_listing_publish(&board->listings[clock]);
  /* Emptying the log here is free. Making room in a full one would move its waiting changes. */
  if (latch_board_taken(board) == board->log.count) drop_taken(board, board->log.count);
}

void latch_board_show(latch_board *board, latch_clock clock, latch_cell *cell, latch_vector value) {
  touch(board, clock, cell);
  cell->latches[clock].current.value = value;
}

/* Leaves of a cell's pending changes only its level, and a cancel if what was down has ended. */
static void forget(latch_latch *latch) {
  latch_reading *reading = &latch->pending;
  bool ended = latch->current.down && (reading->releases || reading->cancelled);
  clear_edges_and_totals(reading);
  reading->cancelled = latch->owes_cancel = ended;
  reading->carried = reading->down && (ended || !latch->current.down);
}

void latch_board_skip(latch_board *board, int64_t time_ns) {
  take_changes(board, LATCH_STEP, time_ns);
  collect_flows(board, LATCH_STEP, time_ns);
  for (latch_cell *cell = board->changed[LATCH_STEP]; cell; cell = cell->latches[LATCH_STEP].next) {
    forget(&cell->latches[LATCH_STEP]);
  }
  latch_listing_forget(&board->listings[LATCH_STEP], LATCH_STEP, NULL);
}

void latch_board_forget(latch_board *board, latch_cell *cell) {
  for (latch_clock clock = LATCH_FRAME; clock < LATCH_CLOCKS; clock++) {
    if (!cell->latches[clock].is_pending) continue;
    forget(&cell->latches[clock]);
    latch_listing_forget(&board->listings[clock], clock, cell);
  }
}
