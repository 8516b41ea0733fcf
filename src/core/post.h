/* Posting a change to a board. Mice and sticks post thousands of levels and totals a second, so
 * that path is inlined, where the effect is a constant. board.c has all the others. */
#ifndef LATCH_CORE_POST_H
#define LATCH_CORE_POST_H

#include "core/analog.h"
#include "core/board.h"
#include "core/hints.h"

enum { LATCH_MARK_PENDING = 1, LATCH_MARK_OWES_CANCEL_NOTE = 2 };

/* Posts any change. */
void latch_board_post_change(latch_board *board, const latch_change *change);

/* The pending reading of a cell that is about to change. */
static LATCH_INLINE latch_reading *latch_touch(latch_latch *latch, int cell) {
  if (!latch->marks[cell]) {
    latch->marks[cell] = LATCH_MARK_PENDING;
    latch->pending_cells.items[latch->pending_cells.count++] = (uint16_t)cell;
  }
  return &latch->cells[cell].pending;
}

/* Makes room for a note, in the order of time: an urgent change overtakes those in the journal. */
static LATCH_INLINE latch_change *latch_place_note(latch_ring *notes, int64_t time_ns) {
  if (latch_ring_is_full(notes)) notes->first++;
  uint64_t position = notes->end++;
  while (position > notes->first && latch_ring_at(notes, position - 1)->time_ns > time_ns) {
    *latch_ring_at(notes, position) = *latch_ring_at(notes, position - 1);
    position--;
  }
  return latch_ring_at(notes, position);
}

static LATCH_INLINE bool latch_is_measure(latch_effect effect) {
  return effect >= LATCH_LEVEL && effect <= LATCH_ADD;
}

static LATCH_INLINE void latch_apply_measure(latch_latch *latch, int cell, latch_effect effect,
                                             latch_vector value) {
  latch_reading *reading = latch_touch(latch, cell);
  if (effect == LATCH_ADD) {
    reading->x += value.x;
    reading->y += value.y;
    reading->summed = true;
  } else {
    reading->x = value.x;
    reading->y = value.y;
    reading->analog = effect == LATCH_ANALOG_LEVEL;
  }
}

static LATCH_INLINE void latch_board_post(latch_board *board, const latch_moment *moment, int cell,
                                          latch_effect effect, latch_note note,
                                          latch_vector value) {
  latch_ring *journal = &board->journal;
  if (!latch_is_measure(effect) || board->urgent || latch_ring_is_full(journal)) {
    latch_change change;
    latch_write_change(&change, moment, cell, effect, note, value);
    latch_board_post_change(board, &change);
    return;
  }
  latch_latch *frame = &board->latches[LATCH_FRAME];
  board->journal_ends[cell] = ++journal->end;
  latch_write_change(latch_ring_at(journal, journal->end - 1), moment, cell, effect, note, value);
  latch_apply_measure(frame, cell, effect, value);
  if (!note) return;
  latch_change *listed = latch_place_note(&frame->pending_notes, moment->time_ns);
  latch_write_change(listed, moment, cell, effect, note, value);
}

#endif
