/* One change to one cell of a board, and the listing that keeps a tick's changes in order. */
#ifndef LATCH_CORE_CHANGE_H
#define LATCH_CORE_CHANGE_H

#include "core/analog.h"

typedef enum {
  LATCH_NOTHING, /* is only listed */
  LATCH_PRESS,
  LATCH_RELEASE,
  LATCH_CANCEL,
  LATCH_CARRY, /* down without a press */
  LATCH_LEVEL,
  LATCH_ANALOG_LEVEL,
  LATCH_ADD,         /* to the tick's total */
  LATCH_ANALOG_RATE, /* in units a second, summed over time */
  LATCH_RATE
} latch_effect;

/* How `events` lists a change. The edges have the numbers of their effects. From CONNECT on they
 * tell of the world rather than of the player's hands, and survive `skip`. */
/* clang-format off */
#define LATCH_NOTES(X) \
  X(NONE, "") X(PRESS, "press") X(RELEASE, "release") X(CANCEL, "cancel") X(REPEAT, "repeat") \
  X(MOVE, "move") X(WHEEL, "wheel") X(TEXT, "text") X(COMPOSE, "compose") X(CONNECT, "connect") \
  X(DISCONNECT, "disconnect") X(LEAVE, "leave") X(FOCUS, "focus") X(BLUR, "blur") \
  X(RESIZE, "resize") X(LAYOUT, "layout") X(QUIT, "quit")

#define LATCH_NOTE_ENUMERATOR(id, name) LATCH_NOTE_##id,
typedef enum { LATCH_NOTES(LATCH_NOTE_ENUMERATOR) } latch_note;
/* clang-format on */

/* The circumstances of a change. */
typedef struct {
  int64_t time_ns;
  float pointer_x, pointer_y; /* NaN until the pointer has a position */
  uint16_t source;
  uint8_t device;
  uint8_t modifiers; /* a bit each for ctrl, shift, alt and gui */
} latch_moment;

typedef struct {
  int64_t time_ns;
  float pointer_x, pointer_y;
  uint16_t source;
  uint8_t device;
  uint8_t modifiers;
  /* The fields above repeat latch_moment, whose padding a member would waste. */
  uint16_t cell;
  uint8_t effect;
  uint8_t note;
  double x, y;
} latch_change;

static inline void latch_write_change(latch_change *change, const latch_moment *moment, int cell,
                                      latch_effect effect, latch_note note, latch_vector value) {
  change->time_ns = moment->time_ns;
  change->pointer_x = moment->pointer_x;
  change->pointer_y = moment->pointer_y;
  change->source = moment->source;
  change->device = moment->device;
  change->modifiers = moment->modifiers;
  change->cell = (uint16_t)cell;
  change->effect = (uint8_t)effect;
  change->note = (uint8_t)note;
  change->x = value.x;
  change->y = value.y;
}

static inline bool latch_goes_down(latch_effect edge) {
  return edge == LATCH_PRESS || edge == LATCH_CARRY;
}

/* The note of an edge: a carry has none. */
static inline latch_note latch_note_of(latch_effect edge) {
  return edge == LATCH_CARRY ? LATCH_NOTE_NONE : (latch_note)edge;
}

/* A ring of changes. Positions count up for ever; the capacity is a power of two. */
typedef struct {
  latch_change *items;
  uint64_t capacity;
  uint64_t first, end;
} latch_ring;

static inline latch_change *latch_ring_at(const latch_ring *ring, uint64_t position) {
  return &ring->items[position & (ring->capacity - 1)];
}

static inline bool latch_ring_is_full(const latch_ring *ring) {
  return ring->end - ring->first == ring->capacity;
}

#endif
