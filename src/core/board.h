/* A board is a set of cells, latched once for each clock.
 *
 * A posted change reaches the frame latch at once. It reaches the step latch through the journal,
 * when a step's time covers it or the journal runs out of room. A latch gathers changes in its
 * pending readings, and a tick copies those to the shown readings that queries answer from. So
 * answers are frozen, each clock sees each change once, and a tick costs what changed in it.
 * post.h does the posting. */
#ifndef LATCH_CORE_BOARD_H
#define LATCH_CORE_BOARD_H

#include "core/arena.h"
#include "core/change.h"
#include "core/reading.h"

typedef struct {
  latch_reading shown, pending;
} latch_cell;

/* Motion at a steady rate, and what of it no tick has taken yet. */
typedef struct {
  double rate_x, rate_y, sum_x, sum_y;
  int64_t since_ns;
  bool listed;
} latch_flow;

typedef struct {
  uint16_t *items;
  uint32_t count;
} latch_cell_list;

typedef struct {
  latch_cell *cells;
  latch_cell_list pending_cells, shown_cells; /* those that changed */
  latch_cell_list flowing_cells;
  uint8_t *marks;
  latch_flow *flows;
  /* Each starts at position 0, so `first` counts the notes that were cut. */
  latch_ring pending_notes, shown_notes;
} latch_latch;

typedef struct {
  latch_latch latches[LATCH_CLOCKS];
  latch_ring journal;
  uint64_t *journal_ends; /* for each cell, the position after its last change */
  bool urgent;            /* while set, posts reach the next step whatever their time */
} latch_board;

typedef struct {
  size_t cells, journal, notes; /* the last two are powers of two */
  bool has_rates;
} latch_board_sizes;

void latch_board_carve(latch_board *board, latch_arena *arena, latch_board_sizes sizes);

/* Whether a tick of `clock` would neither change an answer nor move anything along. */
static inline bool latch_board_is_idle(const latch_board *board, latch_clock clock) {
  const latch_latch *latch = &board->latches[clock];
  uint64_t waiting = clock == LATCH_STEP ? board->journal.end - board->journal.first : 0;
  return !(waiting | latch->pending_cells.count | latch->shown_cells.count |
           latch->flowing_cells.count);
}

/* Starts a tick that ends at `end_ns`. A step takes the changes up to `last_change_ns`. */
void latch_board_tick(latch_board *board, latch_clock clock, int64_t end_ns,
                      int64_t last_change_ns);

/* Drops the presses and motion up to `time_ns` that no step has seen. */
void latch_board_skip(latch_board *board, int64_t time_ns);

/* Drops a cell's unseen presses and motion on both clocks, and marks it interrupted. */
void latch_board_interrupt(latch_board *board, int cell);

static inline const latch_reading *latch_board_read(const latch_board *board, latch_clock clock,
                                                    int cell) {
  return &board->latches[clock].cells[cell].shown;
}

#endif
