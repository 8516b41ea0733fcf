#include "core/post.h"

enum { EVERY_CELL = -1 };

static latch_ring carve_ring(latch_arena *arena, size_t capacity) {
  return (latch_ring){.items = latch_carve(arena, capacity, sizeof(latch_change)),
                      .capacity = capacity};
}

void latch_board_carve(latch_board *board, latch_arena *arena, latch_board_sizes sizes) {
  size_t flows = sizes.has_rates ? sizes.cells : 0;
  for (int clock = 0; clock < LATCH_CLOCKS; clock++) {
    latch_latch *latch = &board->latches[clock];
    latch->cells = latch_carve(arena, sizes.cells, sizeof(latch_cell));
    latch->pending_cells.items = latch_carve(arena, sizes.cells, sizeof(uint16_t));
    latch->shown_cells.items = latch_carve(arena, sizes.cells, sizeof(uint16_t));
    latch->flowing_cells.items = latch_carve(arena, flows, sizeof(uint16_t));
    latch->marks = latch_carve(arena, sizes.cells, sizeof(uint8_t));
    latch->flows = latch_carve(arena, flows, sizeof(latch_flow));
    latch->pending_notes = carve_ring(arena, sizes.notes);
    latch->shown_notes = carve_ring(arena, sizes.notes);
  }
  board->journal = carve_ring(arena, sizes.journal);
  board->journal_ends = latch_carve(arena, sizes.cells, sizeof(uint64_t));
}

static void integrate(latch_flow *flow, int64_t time_ns) {
  if (time_ns <= flow->since_ns) return;
  double seconds = latch_to_seconds(time_ns - flow->since_ns);
  flow->sum_x += flow->rate_x * seconds;
  flow->sum_y += flow->rate_y * seconds;
  flow->since_ns = time_ns;
}

static void set_rate(latch_latch *latch, const latch_change *change) {
  latch_flow *flow = &latch->flows[change->cell];
  integrate(flow, change->time_ns);
  flow->rate_x = change->x;
  flow->rate_y = change->y;
  if (!flow->listed) latch->flowing_cells.items[latch->flowing_cells.count++] = change->cell;
  flow->listed = true;
}

/* Says whether the clock is to hear of the edge: not of the end of a carry that it never saw. */
static bool apply_edge(latch_reading *reading, const latch_change *change) {
  bool unseen_carry = reading->carried;
  reading->carried = change->effect == LATCH_CARRY;
  reading->down = latch_goes_down(change->effect);
  if (reading->down) {
    reading->since_ns = change->time_ns;
    reading->presses += change->effect == LATCH_PRESS;
  } else if (unseen_carry) {
    return false;
  } else if (change->effect == LATCH_CANCEL) {
    reading->cancelled = true;
  } else {
    reading->releases++;
    reading->held_ns = latch_later(change->time_ns - reading->since_ns, 0);
  }
  return true;
}

static LATCH_INLINE void apply_measure(latch_latch *latch, const latch_change *change) {
  latch_apply_measure(latch, change->cell, change->effect, (latch_vector){change->x, change->y});
  if (change->note) *latch_place_note(&latch->pending_notes, change->time_ns) = *change;
}

static void apply_other(latch_latch *latch, const latch_change *change) {
  latch_reading *reading = latch_touch(latch, change->cell);
  if (change->effect >= LATCH_ANALOG_RATE) {
    set_rate(latch, change);
    reading->analog = change->effect == LATCH_ANALOG_RATE;
  } else if (change->effect != LATCH_NOTHING && !apply_edge(reading, change)) {
    return;
  }
  if (change->note) *latch_place_note(&latch->pending_notes, change->time_ns) = *change;
}

static LATCH_INLINE void apply(latch_latch *latch, const latch_change *change) {
  if (latch_is_measure(change->effect)) {
    apply_measure(latch, change);
  } else {
    apply_other(latch, change);
  }
}

static void drain(latch_board *board, int64_t last_change_ns) {
  latch_ring journal = board->journal;
  for (; journal.first < journal.end; journal.first++) {
    const latch_change *change = latch_ring_at(&journal, journal.first);
    if (change->time_ns > last_change_ns) break;
    apply(&board->latches[LATCH_STEP], change);
  }
  board->journal.first = journal.first;
}

/* Hands the step latch a cell's waiting changes now, leaving blanks in the journal. */
static void hasten(latch_board *board, int cell) {
  latch_ring *journal = &board->journal;
  for (uint64_t position = journal->first; position < board->journal_ends[cell]; position++) {
    latch_change *change = latch_ring_at(journal, position);
    if (change->cell != cell) continue;
    apply(&board->latches[LATCH_STEP], change);
    change->effect = LATCH_NOTHING;
    change->note = LATCH_NOTE_NONE;
  }
  board->journal_ends[cell] = 0;
}

void latch_board_post_change(latch_board *board, const latch_change *change) {
  latch_ring *journal = &board->journal;
  apply(&board->latches[LATCH_FRAME], change);
  if (board->urgent) {
    hasten(board, change->cell);
    apply(&board->latches[LATCH_STEP], change);
    return;
  }
  if (latch_ring_is_full(journal)) {
    apply(&board->latches[LATCH_STEP], latch_ring_at(journal, journal->first++));
  }
  *latch_ring_at(journal, journal->end++) = *change;
  board->journal_ends[change->cell] = journal->end;
}

/* Moves the motion at a rate, up to `end_ns`, into the pending totals. */
static void collect_flows(latch_latch *latch, int64_t end_ns) {
  latch_cell_list *list = &latch->flowing_cells;
  uint32_t kept = 0;
  for (uint32_t index = 0; index < list->count; index++) {
    uint16_t cell = list->items[index];
    latch_flow *flow = &latch->flows[cell];
    latch_reading *reading = latch_touch(latch, cell);
    integrate(flow, end_ns);
    reading->x += flow->sum_x;
    reading->y += flow->sum_y;
    reading->summed = true;
    flow->sum_x = flow->sum_y = 0;
    flow->listed = flow->rate_x != 0 || flow->rate_y != 0;
    if (flow->listed) list->items[kept++] = cell;
  }
  list->count = kept;
}

static void clear_edges_and_totals(latch_reading *reading) {
  reading->presses = reading->releases = 0;
  if (reading->summed) reading->x = reading->y = 0;
  reading->cancelled = reading->summed = reading->carried = false;
}

static void show_pending(latch_latch *latch) {
  latch_cell_list stale = latch->shown_cells;
  for (uint32_t index = 0; index < stale.count; index++) {
    latch_cell *cell = &latch->cells[stale.items[index]];
    cell->shown = cell->pending;
  }
  latch->shown_cells = latch->pending_cells;
  latch->pending_cells = (latch_cell_list){.items = stale.items};
  for (uint32_t index = 0; index < latch->shown_cells.count; index++) {
    int changed = latch->shown_cells.items[index];
    latch_cell *cell = &latch->cells[changed];
    cell->shown = cell->pending;
    clear_edges_and_totals(&cell->pending);
    cell->pending.interrupted = false;
    latch->marks[changed] = 0;
  }
  latch_ring notes = latch->shown_notes;
  latch->shown_notes = latch->pending_notes;
  latch->pending_notes = (latch_ring){.items = notes.items, .capacity = notes.capacity};
}

void latch_board_tick(latch_board *board, latch_clock clock, int64_t end_ns,
                      int64_t last_change_ns) {
  latch_latch *latch = &board->latches[clock];
  if (clock == LATCH_STEP) drain(board, end_ns);
  /* A rate counts for exactly the step's time, even if the step takes later changes. */
  collect_flows(latch, end_ns);
  if (clock == LATCH_STEP) drain(board, last_change_ns);
  show_pending(latch);
}

/* Leaves of a cell's unseen changes only its level, and a cancel if what was shown down ended. */
static void forget(latch_latch *latch, int cell) {
  latch_reading *reading = latch_touch(latch, cell);
  bool was_down = latch->cells[cell].shown.down;
  bool ended = was_down && (reading->releases || reading->cancelled);
  clear_edges_and_totals(reading);
  reading->cancelled = ended;
  reading->carried = reading->down && (ended || !was_down);
  latch->marks[cell] =
      ended ? LATCH_MARK_PENDING | LATCH_MARK_OWES_CANCEL_NOTE : LATCH_MARK_PENDING;
}

/* Says whether a note of a forgotten cell stays. The first end of what was down becomes its cancel.
 */
static bool revise_note(latch_latch *latch, latch_change *change) {
  if (change->note >= LATCH_NOTE_CONNECT) return true;
  bool ends = change->note == LATCH_NOTE_RELEASE || change->note == LATCH_NOTE_CANCEL;
  if (!ends || !(latch->marks[change->cell] & LATCH_MARK_OWES_CANCEL_NOTE)) return false;
  latch->marks[change->cell] = LATCH_MARK_PENDING;
  change->note = LATCH_NOTE_CANCEL;
  return true;
}

static void forget_notes(latch_latch *latch, int cell) {
  latch_ring *notes = &latch->pending_notes;
  uint64_t kept = notes->first;
  for (uint64_t position = notes->first; position < notes->end; position++) {
    latch_change *change = latch_ring_at(notes, position);
    bool spared = cell != EVERY_CELL && change->cell != cell;
    if (spared || revise_note(latch, change)) *latch_ring_at(notes, kept++) = *change;
  }
  notes->end = kept;
}

void latch_board_skip(latch_board *board, int64_t time_ns) {
  latch_latch *latch = &board->latches[LATCH_STEP];
  drain(board, time_ns);
  collect_flows(latch, time_ns);
  for (uint32_t index = 0; index < latch->pending_cells.count; index++) {
    forget(latch, latch->pending_cells.items[index]);
  }
  forget_notes(latch, EVERY_CELL);
}

void latch_board_interrupt(latch_board *board, int cell) {
  hasten(board, cell);
  for (int clock = 0; clock < LATCH_CLOCKS; clock++) {
    latch_latch *latch = &board->latches[clock];
    bool may_have_notes = latch->marks[cell];
    forget(latch, cell);
    if (may_have_notes) forget_notes(latch, cell);
    latch->flows[cell].sum_x = latch->flows[cell].sum_y = 0;
    latch->cells[cell].pending.interrupted = true;
  }
}
