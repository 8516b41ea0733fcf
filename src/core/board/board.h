/* A board latches some cells for one clock.
 *
 * A posted change waits in a log until a tick covers its time. So answers are frozen, the clock
 * sees each change once, and a tick costs what changed in it. A frame covers all that the player
 * did, so there only the script's changes wait. */
#ifndef LATCH_CORE_BOARD_BOARD_H
#define LATCH_CORE_BOARD_BOARD_H

#include "core/board/listing.h"

/* Multiplies the limits on what waits for a step. spec/model has none, so its soak raises them. */
#ifndef LATCH_WAITING_FACTOR
#define LATCH_WAITING_FACTOR 1
#endif

enum { LATCH_EVERY_DEVICE = UINT8_MAX, LATCH_MOST_WAITING = 1 << 15 };

/* Says that the clock no longer wants a cell's waiting presses and motion from one source. */
typedef struct {
  latch_cell *cell;
  uint32_t serial; /* of the last change that it applies to */
  uint16_t source;
  uint8_t device;    /* or LATCH_EVERY_DEVICE, for every source too */
  bool spares_press; /* it exempts a press that is still down, and the release just before */
  uint32_t spared_serial;
  uint32_t next; /* the cell's next drop, numbered as `first_drop` is */
} latch_drop;

typedef struct {
  latch_clock clock;
  latch_cell *changed;   /* a list; right after a tick, of the cells that it changed */
  uint32_t serial;       /* of the last change */
  uint32_t already_read; /* see latch_board_take_back */
  bool has_urgent;       /* changes that the next tick takes whatever their time */
  bool has_ramps;        /* one of its cells has had a ramp */
  bool has_overflowed;   /* its log has been full; its owner clears this */
  size_t log_limit;      /* a full log of this size applies its oldest changes rather than grow */
  latch_changes log;
  LATCH_LIST_OF(latch_drop) drops;
  latch_drop first_drop;
  latch_listing listing;
} latch_board;

/* Starts a zeroed board. */
void latch_board_open(latch_board *board, latch_clock clock, latch_allocator *allocator,
                      size_t log_limit, size_t listing_limit);

/* Gives back what it took from the allocator. */
void latch_board_close(latch_board *board);

/* These serve latch_board_post, which every event goes through several times. */
void latch_board_make_room(latch_board *board);
void latch_board_flush(latch_board *board);
void latch_board_apply_rest(latch_board *board, const latch_change *change);

/* The pending reading of a cell that is about to change. */
static inline latch_reading *latch_board_touch(latch_board *board, latch_clock clock,
                                               latch_cell *cell) {
  latch_latch *latch = &cell->latches[clock];
  if (latch->is_pending) return &latch->pending;
  if (!latch->is_linked) {
    latch->next = board->changed;
    board->changed = cell;
  }
  latch->is_linked = latch->is_pending = true;
  return &latch->pending;
}

static LATCH_INLINE void latch_board_apply(latch_board *board, latch_clock clock,
                                           const latch_change *change) {
  if (change->effect < LATCH_LEVEL || change->effect > LATCH_ADD) {
    latch_change copy = latch_copy_change(change);
    latch_board_apply_rest(board, &copy);
    return;
  }
  latch_reading *reading = latch_board_touch(board, clock, change->cell);
  if (change->effect == LATCH_ADD) {
    reading->value = latch_sum(reading->value, change->value);
    reading->summed = true;
  } else {
    reading->value = change->value;
    reading->analog = change->effect == LATCH_ANALOG_LEVEL;
  }
  if (change->listed_as) latch_listing_add(&board->listing, change);
}

/* Gives the change the board's next serial. `clock` is the board's. */
static LATCH_INLINE void latch_board_post(latch_board *board, latch_clock clock,
                                          latch_change *change) {
  change->serial = ++board->serial;
  if (clock == LATCH_FRAME && !change->moment.is_urgent) {
    if (board->log.count) latch_board_flush(board);
    latch_board_apply(board, clock, change);
    return;
  }
  if (board->log.count == board->log.room.capacity) latch_board_make_room(board);
  board->log.items[board->log.count++] = latch_copy_change(change);
  board->has_urgent |= change->moment.is_urgent;
}

/* Goes back to just after a change, so that the later ones can be posted again. It forgets those
 * that still wait, and counts the others in `already_read`. */
void latch_board_take_back(latch_board *board, uint32_t serial);

/* Adds a drop, and has the next tick take the cell's earlier changes whatever their time. If there
 * is no memory for the drop, it first makes room by reading the urgent changes, and gives false. */
bool latch_board_drop(latch_board *board, latch_drop drop);

bool latch_drop_covers(const latch_drop *drop, const latch_change *change);

/* Whether no drop covers a change that waits. */
bool latch_board_wants(const latch_board *board, const latch_change *change);

/* Whether a change that waits is urgent, or is older than a drop of its cell. */
bool latch_board_hastens(const latch_board *board, const latch_change *change);

/* Reads the urgent changes now, if there are drops. */
void latch_board_end_drops(latch_board *board);

/* Gives a cell's heir, which takes its place after a redeclaration; or NULL. */
typedef latch_cell *latch_find_heir(const void *context, const latch_cell *cell);

/* Moves the changes of `old`, which must have no drops, to the heirs of their cells. The heirs must
 * already have copies of those cells' latches. */
void latch_board_take_over(latch_board *board, latch_board *old, latch_find_heir *find_heir,
                           const void *context);

/* Whether a tick would neither change an answer nor move anything along. */
static inline bool latch_board_is_idle(const latch_board *board) {
  return !board->log.count && !board->changed && !board->has_urgent;
}

/* Starts a tick that ends at `end_ns`, and takes the changes up to `reach_ns`. */
void latch_board_tick(latch_board *board, int64_t end_ns, int64_t reach_ns);

/* Right after a tick, gives a cell another value for that tick alone. */
void latch_board_show(latch_board *board, latch_cell *cell, latch_vector value);

/* Drops the presses and motion up to `time_ns` that no tick has shown. */
void latch_board_skip(latch_board *board, int64_t time_ns);

/* Drops the presses and motion of a cell that have left the log, and that no tick has shown. */
void latch_board_forget(latch_board *board, latch_cell *cell);

#endif
