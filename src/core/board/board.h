/* A board latches its cells once for each clock.
 *
 * A posted change goes into one log, which each clock reads with a cursor of its own. A tick
 * applies the changes that it covers. So answers are frozen, each clock sees each change once, and
 * a tick costs what changed in it. */
#ifndef LATCH_CORE_BOARD_BOARD_H
#define LATCH_CORE_BOARD_BOARD_H

#include "core/base/hints.h"
#include "core/board/listing.h"

typedef struct {
  size_t cursors[LATCH_CLOCKS];
  latch_cell *changed[LATCH_CLOCKS]; /* lists; right after a tick, of the cells that it changed */
  size_t log_limit;                  /* it grows no more once it has room for so many */
  uint32_t serial;                   /* of the last change */
  bool has_urgent;                   /* changes that the step clock is yet to take */
  latch_changes log;
  latch_listing listings[LATCH_CLOCKS];
} latch_board;

/* Starts a zeroed board. */
void latch_board_open(latch_board *board, latch_allocator *allocator, size_t log_limit,
                      size_t listing_limit);

/* Gives back what it took from the allocator. */
void latch_board_close(latch_board *board);

/* Past its limit, the log hands the oldest changes to the next step: motion first. */
LATCH_COLD void latch_board_make_room(latch_board *board);

static LATCH_INLINE latch_change *latch_board_post(latch_board *board, const latch_moment *moment,
                                                   latch_cell *cell, latch_effect effect,
                                                   latch_listed_as listed_as, latch_vector value) {
  if (board->log.count == board->log.capacity) latch_board_make_room(board);
  latch_change *change = &board->log.items[board->log.count++];
  *change = (latch_change){
      *moment, value, cell, ++board->serial, (uint8_t)effect, (uint8_t)listed_as, false};
  board->has_urgent |= moment->is_urgent;
  return change;
}

/* How many of the log's changes both clocks have taken. */
static inline size_t latch_board_taken(const latch_board *board) {
  return board->cursors[board->cursors[LATCH_STEP] < board->cursors[LATCH_FRAME] ? LATCH_STEP
                                                                                 : LATCH_FRAME];
}

/* Whether a tick of `clock` would neither change an answer nor move anything along. */
static inline bool latch_board_is_idle(const latch_board *board, latch_clock clock) {
  return board->cursors[clock] == board->log.count && !board->changed[clock];
}

/* Starts a tick that ends at `end_ns`, and takes the changes up to `last_change_ns`. */
void latch_board_tick(latch_board *board, latch_clock clock, int64_t end_ns,
                      int64_t last_change_ns);

/* Right after a tick, gives a cell another value for that tick alone. */
void latch_board_show(latch_board *board, latch_clock clock, latch_cell *cell, latch_vector value);

/* Drops the presses and motion up to `time_ns` that no step has seen. */
void latch_board_skip(latch_board *board, int64_t time_ns);

/* Drops the presses and motion of a cell that have left the log, and that no tick has shown. */
void latch_board_forget(latch_board *board, latch_cell *cell);

#endif
