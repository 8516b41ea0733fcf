/* A cell holds one thing that queries can ask about. A change is something that happens to it. */
#ifndef LATCH_CORE_BOARD_CHANGE_H
#define LATCH_CORE_BOARD_CHANGE_H

#include "core/base/hints.h"
#include "core/base/list.h"
#include "core/board/ramp.h"
#include "core/board/reading.h"

typedef enum {
  LATCH_NOTHING,
  LATCH_PRESS,
  LATCH_RELEASE,
  LATCH_CANCEL,
  LATCH_CARRY,  /* down without a press */
  LATCH_APPEND, /* sets x, and adds to the tick's total of y */
  /* The rest are values, not edges. They may reach a step before the edges that came earlier. */
  LATCH_LEVEL,
  LATCH_ANALOG_LEVEL,
  LATCH_ADD,  /* to the tick's total */
  LATCH_RATE, /* in units a second, summed over time */
  LATCH_ANALOG_RATE,
  LATCH_PLACE,    /* of a pointer, which moves on from there at its rate */
  LATCH_RAMP,     /* a level that is reached gradually */
  LATCH_JUMP,     /* a level that ends any such ramp */
  LATCH_INTERRUPT /* a layer has hidden it: what a rate has added so far is dropped */
} latch_effect;

/* How `events` lists a change. The edges have the numbers of their effects. From CONNECT on they
 * tell of the world rather than of the player's hands, and survive `skip`. */
/* clang-format off */
#define LATCH_LISTINGS(X) \
  X(NONE, "") X(PRESS, "press") X(RELEASE, "release") X(CANCEL, "cancel") X(REPEAT, "repeat") \
  X(MOVE, "move") X(WHEEL, "wheel") X(TEXT, "text") X(COMPOSE, "compose") X(CONNECT, "connect") \
  X(DISCONNECT, "disconnect") X(LEAVE, "leave") X(FOCUS, "focus") X(BLUR, "blur") \
  X(RESIZE, "resize") X(LAYOUT, "layout") X(QUIT, "quit") X(BATTERY, "battery")

#define LATCH_LISTING_NUMBER(id, name) LATCH_AS_##id,
typedef enum { LATCH_LISTINGS(LATCH_LISTING_NUMBER) } latch_listed_as;
/* clang-format on */

/* The circumstances of a change. */
typedef struct {
  int64_t time_ns;
  float pointer_x, pointer_y; /* NaN until the pointer has a position */
  int32_t finger;             /* its id, if the device is the touch screen */
  uint16_t source;
  uint16_t cause; /* for an action's change, the part of the source that brought it about */
  uint8_t device;
  uint8_t modifiers; /* a bit each for ctrl, shift, alt and gui */
  bool is_urgent;    /* the script did it, so it shows in the very next step whatever its time */
} latch_moment;

/* Motion at a steady rate, and what of it no tick has taken yet. */
typedef struct {
  latch_vector rate, sum;
  int64_t since_ns;
  bool is_running;
  bool is_pointer; /* then `sum` is where it was at `since_ns` */
  latch_rectangle bounds;
} latch_flow;

/* Where something is by `time_ns`, that has been moving from `start` since `since_ns`. */
static inline latch_vector latch_moved(latch_vector start, latch_vector rate, int64_t since_ns,
                                       int64_t time_ns) {
  return latch_sum(start, latch_scaled(rate, latch_to_seconds(latch_later(time_ns - since_ns, 0))));
}

/* How a cell's value goes on changing with no event. */
typedef struct {
  latch_flow flows[LATCH_CLOCKS];
  latch_ramps ramps;
} latch_motion;

/* One clock's view of a cell. Changes gather in `pending`, which a tick copies to `current`. */
typedef struct {
  latch_reading current, pending;
  struct latch_cell *next; /* among those that changed in the last tick or since */
  uint32_t first_drop;     /* its place in the board's drops, from 1; or 0 */
  bool is_linked, is_pending;
  bool owes_cancel; /* its first waiting release or cancel is to be listed as a cancel */
} latch_latch;

typedef struct latch_cell {
  latch_latch latches[LATCH_CLOCKS];
  latch_motion *motion;  /* only an action that is no button has it */
  uint32_t later_motion; /* these three are scratch for one loop over changes, else zero */
  uint16_t last_urgent;
  bool has_waiting_level;
} latch_cell;

typedef struct {
  latch_moment moment;
  latch_vector value;
  latch_cell *cell;
  uint32_t serial; /* orders the changes of one instant; it may wrap */
  uint8_t effect, listed_as;
} latch_change;

static inline bool latch_is_later(uint32_t serial, uint32_t other) {
  return other - serial > INT32_MAX;
}

static inline bool latch_goes_down(latch_effect edge) {
  return edge == LATCH_PRESS || edge == LATCH_CARRY;
}

static inline latch_listed_as latch_list_edge(latch_effect edge) {
  return edge >= LATCH_CARRY ? LATCH_AS_NONE : (latch_listed_as)edge;
}

/* These two copy field by field. Their argument has usually just been stored field by field, and a
 * wide load of it stalls the processor: that would be a fifth of an event's time. */
static LATCH_INLINE latch_moment latch_copy_moment(const latch_moment *moment) {
  return (latch_moment){moment->time_ns, moment->pointer_x, moment->pointer_y,
                        moment->finger,  moment->source,    moment->cause,
                        moment->device,  moment->modifiers, moment->is_urgent};
}

static LATCH_INLINE latch_change latch_copy_change(const latch_change *change) {
  return (latch_change){latch_copy_moment(&change->moment),
                        {change->value.x, change->value.y},
                        change->cell,
                        change->serial,
                        change->effect,
                        change->listed_as};
}

/* A list as in core/base/list.h, which uses `first_room` until it outgrows that. */
enum { LATCH_FIRST_CHANGES = 8 };
typedef struct {
  latch_change *items;
  size_t count;
  latch_room room;
  latch_allocator *allocator;
  latch_change first_room[LATCH_FIRST_CHANGES];
} latch_changes;

/* Empties it, and gives back its memory. A zeroed one needs this before its first use. */
static inline void latch_changes_reset(latch_changes *changes, latch_allocator *allocator) {
  LATCH_FREE_LIST(allocator, *changes);
  changes->allocator = allocator;
  changes->items = changes->first_room;
  changes->room.capacity = LATCH_FIRST_CHANGES;
}

#endif
