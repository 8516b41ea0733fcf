#include "core/board/board.h"

#include <assert.h>

void latch_board_open(latch_board *board, latch_clock clock, latch_allocator *allocator,
                      size_t log_limit, size_t listing_limit) {
  assert(log_limit <= LATCH_MOST_WAITING);
  board->clock = clock;
  board->log_limit = log_limit;
  board->log.allocator = allocator;
  board->listing.limit = listing_limit;
  latch_board_close(board);
}

void latch_board_close(latch_board *board) {
  latch_allocator *allocator = board->log.allocator;
  latch_changes_reset(&board->log, allocator);
  latch_changes_reset(&board->listing.changes, allocator);
  LATCH_FREE_LIST(allocator, board->drops);
  board->drops.items = &board->first_drop;
  board->drops.room.capacity = 1;
  board->listing.current_count = 0;
  board->changed = NULL;
}

static void integrate(latch_flow *flow, int64_t time_ns) {
  if (time_ns <= flow->since_ns) return;
  flow->sum = latch_moved(flow->sum, flow->rate, flow->since_ns, time_ns);
  flow->since_ns = time_ns;
}

/* Says whether the clock is to hear of the edge. It hears nothing of a carry that is cancelled
 * before a tick has seen it, nor of the release of a skipped or dropped press. */
static bool apply_edge(latch_reading *reading, const latch_change *change) {
  bool is_silent = change->effect == LATCH_CANCEL ? reading->carried : reading->skipped;
  reading->skipped = false;
  reading->carried = change->effect == LATCH_CARRY;
  reading->down = latch_goes_down(change->effect);
  if (reading->down) {
    reading->since_ns = change->moment.time_ns;
    if (change->effect == LATCH_PRESS) reading->presses++;
  } else if (is_silent) {
    return false;
  } else if (change->effect == LATCH_CANCEL) {
    reading->cancelled = true;
  } else {
    reading->releases++;
    reading->held_ns = latch_later(change->moment.time_ns - reading->since_ns, 0);
  }
  return true;
}

static LATCH_COLD void apply_ramp(latch_board *board, latch_reading *reading,
                                  const latch_change *change) {
  latch_ramps *ramps = &change->cell->motion->ramps;
  latch_ramp *ramp = &ramps->on_clock[board->clock];
  reading->analog = false;
  board->has_ramps = true;
  if (change->effect == LATCH_RAMP) {
    latch_ramp_start(ramp, reading->value, change->value, change->moment.time_ns, ramps->full_ns);
  } else {
    ramp->is_running = false;
    reading->value = change->value;
  }
}

void latch_board_apply_rest(latch_board *board, const latch_change *change) {
  latch_reading *reading = latch_board_touch(board, board->clock, change->cell);
  latch_flow *flow = change->cell->motion ? &change->cell->motion->flows[board->clock] : NULL;
  latch_effect effect = change->effect;
  if (effect <= LATCH_CARRY) {
    if (effect != LATCH_NOTHING && !apply_edge(reading, change)) return;
  } else if (effect == LATCH_APPEND) {
    reading->value = (latch_vector){change->value.x, reading->value.y + change->value.y};
    reading->summed = true;
  } else if (flow && (effect == LATCH_RATE || effect == LATCH_ANALOG_RATE)) {
    integrate(flow, change->moment.time_ns);
    flow->rate = change->value;
    flow->is_running = true;
    reading->analog = effect == LATCH_ANALOG_RATE;
  } else if (effect == LATCH_RAMP || effect == LATCH_JUMP) {
    apply_ramp(board, reading, change);
  } else if (flow && effect == LATCH_PLACE) {
    reading->value = flow->sum = change->value;
    flow->since_ns = change->moment.time_ns;
  } else if (effect == LATCH_INTERRUPT) {
    if (flow && !flow->is_pointer) flow->sum = LATCH_ZERO;
    reading->interrupted = true;
  }
  if (change->listed_as) latch_listing_add(&board->listing, change);
}

bool latch_drop_covers(const latch_drop *drop, const latch_change *change) {
  const latch_moment *moment = &change->moment;
  bool is_edge = change->effect == LATCH_PRESS || change->effect == LATCH_RELEASE;
  bool is_spared = is_edge && drop->spares_press && drop->spared_serial - change->serial <= 1;
  return (is_edge || change->effect == LATCH_ADD) && !is_spared &&
         !latch_is_later(change->serial, drop->serial) &&
         (drop->device == LATCH_EVERY_DEVICE ||
          (drop->device == moment->device && drop->source == moment->cause));
}

bool latch_board_wants(const latch_board *board, const latch_change *change) {
  for (uint32_t place = change->cell->latches[board->clock].first_drop; place;
       place = board->drops.items[place - 1].next) {
    if (latch_drop_covers(&board->drops.items[place - 1], change)) return false;
  }
  return true;
}

bool latch_board_hastens(const latch_board *board, const latch_change *change) {
  uint32_t drop = change->cell->latches[board->clock].first_drop;
  return change->moment.is_urgent ||
         (drop && !latch_is_later(change->serial, board->drops.items[drop - 1].serial));
}

/* The clock reads a dropped press as a carry and its release as a cancel. So the cell still ends up
 * as it should, and a tick that has both hears of neither. */
static void read_from_log(latch_board *board, const latch_change *change) {
  if (latch_board_wants(board, change)) {
    latch_board_apply(board, board->clock, change);
    return;
  }
  latch_change harmless = *change;
  harmless.value = LATCH_ZERO;
  if (change->effect != LATCH_ADD)
    harmless.effect = change->effect == LATCH_PRESS ? LATCH_CARRY : LATCH_CANCEL;
  harmless.listed_as = (uint8_t)latch_list_edge(harmless.effect);
  latch_board_apply(board, board->clock, &harmless);
  if (change->effect == LATCH_PRESS) change->cell->latches[board->clock].pending.skipped = true;
}

/* Reads the urgent changes, and with each the earlier ones of its cell, which would otherwise undo
 * it. That is also the end of the drops. */
static void take_urgent(latch_board *board) {
  latch_changes *log = &board->log;
  size_t count = log->count;
  for (size_t index = 0; index < count; index++) {
    const latch_change *change = &log->items[index];
    if (latch_board_hastens(board, change)) change->cell->last_urgent = (uint16_t)(index + 1);
  }
  log->count = 0;
  for (size_t index = 0; index < count; index++) {
    const latch_change *change = &log->items[index];
    if (!change->cell->last_urgent) {
      log->items[log->count++] = *change;
      continue;
    }
    if (change->cell->last_urgent == index + 1) change->cell->last_urgent = 0;
    read_from_log(board, change);
  }
  while (board->drops.count)
    board->drops.items[--board->drops.count].cell->latches[board->clock].first_drop = 0;
  board->has_urgent = false;
}

void latch_board_end_drops(latch_board *board) {
  if (board->drops.count) take_urgent(board);
}

/* Moves changes to their cells' heirs. Gives how many of the first `counted` had an heir. */
static size_t move_changes(latch_changes *changes, latch_changes *old, size_t counted,
                           latch_find_heir *find_heir, const void *context) {
  size_t moved = 0;
  *changes = *old;
  if (old->items == old->first_room) changes->items = changes->first_room;
  changes->count = 0;
  for (size_t index = 0; index < old->count; index++) {
    latch_change change = old->items[index];
    change.cell = find_heir(context, change.cell);
    if (change.cell) changes->items[changes->count++] = change;
    moved += change.cell && index < counted;
  }
  old->room.is_allocated = false;
  latch_changes_reset(old, old->allocator);
  return moved;
}

void latch_board_take_over(latch_board *board, latch_board *old, latch_find_heir *find_heir,
                           const void *context) {
  latch_listing *listing = &board->listing;
  latch_board_close(board);
  *listing = old->listing;
  listing->current_count = move_changes(&listing->changes, &old->listing.changes,
                                        listing->current_count, find_heir, context);
  move_changes(&board->log, &old->log, 0, find_heir, context);
  board->serial = old->serial;
  board->has_urgent = old->has_urgent;
  board->has_ramps = old->has_ramps;
  latch_cell **link = &board->changed;
  for (const latch_cell *cell = old->changed; cell; cell = cell->latches[old->clock].next) {
    *link = find_heir(context, cell);
    if (*link) link = &(*link)->latches[old->clock].next;
  }
  *link = NULL;
}

static void take_changes(latch_board *board, int64_t last_change_ns) {
  if (board->has_urgent) take_urgent(board);
  const latch_change *change = board->log.items;
  const latch_change *end = change + board->log.count;
  for (latch_clock clock = board->clock; change < end && change->moment.time_ns <= last_change_ns;
       change++)
    latch_board_apply(board, clock, change);
  LATCH_SHIFT_ITEMS(board->log, change - board->log.items, 0);
}

/* Applies the oldest changes, or only the oldest motion, ahead of their tick until a quarter of the
 * log is free. A level does not overtake an earlier one of its cell, which would undo it. */
static void apply_oldest(latch_board *board, bool only_motion) {
  latch_changes *log = &board->log;
  size_t count = log->count;
  log->count = 0;
  for (size_t index = 0; index < count; index++) {
    const latch_change *change = &log->items[index];
    bool is_motion = change->effect >= LATCH_LEVEL && change->listed_as <= LATCH_AS_WHEEL;
    bool is_crowded = log->count + count - index > log->room.capacity / 4 * 3;
    if (is_crowded && (!only_motion || (is_motion && !change->cell->has_waiting_level))) {
      read_from_log(board, change);
    } else {
      change->cell->has_waiting_level |= change->effect >= LATCH_LEVEL;
      log->items[log->count++] = *change;
    }
  }
  for (size_t index = 0; index < log->count; index++)
    log->items[index].cell->has_waiting_level = false;
}

void latch_board_make_room(latch_board *board) {
  latch_changes *log = &board->log;
  if (log->count < board->log_limit && LATCH_MAKE_ROOM(log->allocator, *log)) return;
  board->has_overflowed = true;
  apply_oldest(board, true);
  if (log->count > log->room.capacity / 8 * 7) apply_oldest(board, false);
}

void latch_board_flush(latch_board *board) {
  take_changes(board, LATCH_NEVER);
}

void latch_board_take_back(latch_board *board, uint32_t serial) {
  latch_changes *log = &board->log;
  for (; log->count && latch_is_later(log->items[log->count - 1].serial, serial); log->count--)
    board->serial--;
  board->already_read = board->serial - serial;
  board->serial = serial;
}

bool latch_board_drop(latch_board *board, latch_drop drop) {
  bool has_room = LATCH_MAKE_ROOM(board->log.allocator, board->drops);
  if (!has_room) take_urgent(board);
  latch_latch *latch = &drop.cell->latches[board->clock];
  drop.next = latch->first_drop;
  board->drops.items[board->drops.count++] = drop;
  latch->first_drop = (uint32_t)board->drops.count;
  board->has_urgent = true;
  return has_room;
}

/* Moves the motion at a rate, up to `end_ns`, into the pending totals. */
static void collect_flows(latch_board *board, int64_t end_ns) {
  latch_clock clock = board->clock;
  for (latch_cell *cell = board->changed; cell; cell = cell->latches[clock].next) {
    latch_flow *flow = cell->motion ? &cell->motion->flows[clock] : NULL;
    if (!flow || !flow->is_running) continue;
    latch_reading *reading = latch_board_touch(board, board->clock, cell);
    flow->is_running = !latch_is_zero(flow->rate);
    if (flow->is_pointer) {
      reading->value =
          latch_kept_in(flow->bounds, latch_moved(flow->sum, flow->rate, flow->since_ns, end_ns));
      continue;
    }
    integrate(flow, end_ns);
    reading->value = latch_sum(reading->value, flow->sum);
    reading->summed = true;
    flow->sum = LATCH_ZERO;
  }
}

/* Touching a cell keeps it in the list for the next tick. */
static void follow_ramps(latch_board *board, int64_t end_ns) {
  for (latch_cell *cell = board->changed; cell; cell = cell->latches[board->clock].next) {
    latch_ramp *ramp = cell->motion ? &cell->motion->ramps.on_clock[board->clock] : NULL;
    if (ramp && ramp->is_running)
      latch_board_touch(board, board->clock, cell)->value = latch_ramp_follow(ramp, end_ns);
  }
}

static void clear_edges_and_totals(latch_reading *reading) {
  reading->presses = reading->releases = 0;
  if (reading->summed) reading->value = LATCH_ZERO;
  reading->cancelled = reading->summed = reading->carried = reading->skipped = false;
}

/* A cell that changed stays linked for one more tick, which clears its edges. */
static void publish(latch_board *board) {
  for (latch_cell **link = &board->changed; *link;) {
    latch_latch *latch = &(*link)->latches[board->clock];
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

void latch_board_tick(latch_board *board, int64_t end_ns, int64_t reach_ns) {
  /* A rate or a ramp counts for the tick's own time, even if the tick takes later changes. */
  end_ns = latch_earlier(end_ns, reach_ns);
  latch_listing_clear(&board->listing);
  if (board->log.count || board->has_urgent) take_changes(board, end_ns);
  collect_flows(board, end_ns);
  if (board->has_ramps) follow_ramps(board, end_ns);
  if (board->log.count) take_changes(board, reach_ns);
  publish(board);
  latch_listing_publish(&board->listing);
}

void latch_board_show(latch_board *board, latch_cell *cell, latch_vector value) {
  latch_board_touch(board, board->clock, cell);
  cell->latches[board->clock].current.value = value;
}

/* Leaves of a cell's pending changes only its level, and a cancel if what was down has ended. */
static void forget(latch_latch *latch) {
  latch_reading *reading = &latch->pending;
  bool ended = latch->current.down && (reading->releases || reading->cancelled);
  clear_edges_and_totals(reading);
  reading->cancelled = latch->owes_cancel = ended;
  reading->carried = reading->skipped = reading->down && (ended || !latch->current.down);
}

void latch_board_skip(latch_board *board, int64_t time_ns) {
  take_changes(board, time_ns);
  collect_flows(board, time_ns);
  for (latch_cell *cell = board->changed; cell; cell = cell->latches[board->clock].next)
    forget(&cell->latches[board->clock]);
  latch_listing_forget(&board->listing, board->clock, NULL);
}

void latch_board_forget(latch_board *board, latch_cell *cell) {
  if (!cell->latches[board->clock].is_pending) return;
  forget(&cell->latches[board->clock]);
  latch_listing_forget(&board->listing, board->clock, cell);
}
