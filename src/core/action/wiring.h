/* An action's bindings and options, compiled to wires. A wire leads from one source to one lane.
 * Lane 0 is a button itself, and lane 1 + direction is a direction of any other action. */
#ifndef LATCH_CORE_ACTION_WIRING_H
#define LATCH_CORE_ACTION_WIRING_H

#include "core/action/gestures.h"
#include "core/action/snapback.h"
#include "core/step/schema.h"

enum { LATCH_CHORD_MODIFIERS = 3, LATCH_MAX_BINDINGS = 64, LATCH_LANES = 1 + LATCH_DIRECTIONS };

typedef struct {
  uint32_t character; /* of a `char:` binding, whose trigger is then its key on a US board; or 0 */
  uint16_t trigger, modifiers[LATCH_CHORD_MODIFIERS];
  uint8_t modifier_count;
  uint8_t list, place; /* the direction's lane or 0 for the list part, and its place in there */
} latch_binding;

typedef enum {
  LATCH_DIGITAL,
  LATCH_ANALOG,
  LATCH_THRESHOLD, /* an analog source that reads 1 past the press point */
  LATCH_DELTA,
  LATCH_INJECTED
} latch_wire_kind;

/* What a wire can have of its source on one device. */
typedef enum {
  LATCH_FLOWING, /* its level counts towards the value */
  LATCH_OWNED,   /* its press belongs to this wire */
  LATCH_CAUSED,  /* it gave the lane its latest press */
  LATCH_CLAIMS
} latch_claim;

/* A set has a bit for each device. The press points are followed even while the wire is hidden. */
typedef struct {
  latch_device_set claims[LATCH_CLAIMS];
  latch_device_set past_press_point, whole_past_press_point; /* the source, and its whole stick */
  latch_device_set too_late; /* it passed the press point while something else had it */
  uint64_t began;            /* orders the wires by when they began to flow; 0 while it does not */
} latch_wire_state;

typedef struct latch_wire {
  struct latch_wire *next; /* with the same base, in the order of the actions */
  uint8_t *members;        /* for `any`, a bit for each claim on each of its buttons; else NULL */
  latch_wire_state state;
  latch_binding binding;
  uint16_t source, action;
  uint8_t kind, part, lane;
  uint8_t group; /* wires that make one value together; the directions' are group 0 */
  bool is_new;   /* it has yet to look at what is held */
} latch_wire;

typedef enum { LATCH_NEUTRAL, LATCH_LAST, LATCH_FIRST, LATCH_UP_WINS } latch_opposite;

typedef struct {
  double deadzone; /* negative for each source's default */
  double outer, curve, scale, press, release, rate;
  int64_t snapback_ns;
  latch_gesture_options gesture;
  latch_repeats repeats;
  latch_opposite opposite;
  bool axial, invert_x, invert_y, retrigger, carry, always;
} latch_options;

typedef struct {
  latch_options options;
  bool shapes_as_devices; /* it has the default dead zone and no snapback */
  bool fits;              /* every wire is one that the action can have */
  int action, wire_count;
  latch_wire *wires;          /* those of a group are together */
  latch_snapbacks *snapbacks; /* or NULL */
} latch_wiring;

typedef struct {
  int action, count;
  latch_type type;
  latch_options options;
  latch_binding bindings[LATCH_MAX_BINDINGS]; /* the directions' first */
} latch_wiring_plan;

latch_wiring *latch_wiring_carve(latch_arena *arena, const latch_wiring_plan *plan);

/* The wire of another wiring that comes from the same binding and leads to the same lane, or NULL.
 */
const latch_wire *latch_wiring_find(const latch_wiring *wiring, const latch_wire *wire);

/* The first and the last source that it leads from. */
static inline int latch_wire_end(const latch_wire *wire, int which) {
  return wire->members ? latch_sources[wire->source].members[which] : wire->source;
}

/* The bytes of its `members` that one claim takes. */
size_t latch_wire_claim_bytes(const latch_wire *wire);

bool latch_wire_has(const latch_wire *wire, latch_claim claim, int device, int source);
void latch_wire_set(latch_wire *wire, latch_claim claim, int device, int source, bool has);

/* If one wire is an `any` in the place of the other's button, moves what `from` has of that button.
 */
void latch_wire_hand_over(latch_wire *from, latch_wire *to);

#endif
