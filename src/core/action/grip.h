/* A grip is one wire on one device. Its state says what came of its source's press. */
#ifndef LATCH_CORE_ACTION_GRIP_H
#define LATCH_CORE_ACTION_GRIP_H

#include "core/base/list.h"
#include "core/wiring/wiring.h"

typedef enum {
  LATCH_AT_REST,  /* the source is short of its press point */
  LATCH_OWNED,    /* the action has the press */
  LATCH_FOLLOWED, /* no press, but an axis or vector takes its value from the source */
  LATCH_LOST      /* it counts for nothing */
} latch_grip_state;

typedef enum {
  LATCH_GOES_DOWN,
  LATCH_COMES_UP,
  LATCH_IS_REVEALED, /* the wire finds its source down, or looks at it again */
  LATCH_IS_HIDDEN    /* by a context, by losing its binding or device, or by `clear` */
} latch_grip_event;

/* How much of a press the layers, the filter, the chords and the action's options allow a grip. */
typedef enum { LATCH_MAY_NOT_HAVE, LATCH_MAY_FOLLOW, LATCH_MAY_OWN } latch_allowance;

typedef struct {
  const latch_wire *wire;
  double level;    /* of its source, from 0 to 1, even while it is hidden */
  uint64_t began;  /* orders the grips by when they began to count; 0 while it does not */
  uint16_t source; /* the wire's, or for an `any` the one button */
  uint8_t device, state;
  uint8_t lane;       /* its wire's */
  uint16_t group;     /* shared by grips that make one value; the list is sorted by it */
  bool counts;        /* its level goes into the action's value */
  bool is_hidden;     /* its next look at a visible source is a reveal */
  bool is_latest;     /* it gave its lane the latest press, or a delta some motion */
  bool is_stick_past; /* the length of its whole stick is past the press point */
} latch_grip;

/* The grips of one action, by group: all those of the directions, and then those of each other
 * binding on each device. A grip at rest with nothing to remember is left out. */
typedef LATCH_LIST_OF(latch_grip) latch_grips;

#define LATCH_EACH_GRIP(grip, grips) \
  for (latch_grip *grip = (grips).items; grip < (grips).items + (grips).count; grip++)

/* The table of docs/architecture.md. Only going down and being revealed use the allowance. */
latch_grip_state latch_grip_after(const latch_grip *grip, latch_grip_event event,
                                  latch_allowance allowance);

latch_grip *latch_grip_find(const latch_grips *grips, const latch_wire *wire, int device,
                            int source);

/* Adds one that is at rest. Gives NULL if there is no memory, and then the source is not heard. */
latch_grip *latch_grip_add(latch_grips *grips, latch_allocator *allocator, const latch_wire *wire,
                           int device, int source);

/* Removes the grips that are at rest, with no level, `is_latest` or `is_stick_past`. */
void latch_grips_prune(latch_grips *grips);

/* The first grip that gave a lane its latest press and has not been hidden since; or NULL. */
const latch_grip *latch_latest_grip(const latch_grips *grips, int lane);

#endif
