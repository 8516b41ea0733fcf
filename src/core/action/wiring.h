/* An action's bindings and options, compiled to wires. A wire leads from one source to one lane.
 * Lane 0 is a button itself, and lane 1 + direction is a direction of any other action. */
#ifndef LATCH_CORE_ACTION_WIRING_H
#define LATCH_CORE_ACTION_WIRING_H

#include "core/action/gestures.h"
#include "core/action/snapback.h"
#include "core/device/aim.h"
#include "core/step/schema.h"

enum { LATCH_CHORD_MODIFIERS = 3, LATCH_MAX_BINDINGS = 64, LATCH_LANES = 1 + LATCH_DIRECTIONS };
enum { LATCH_MAX_SHAPINGS = 1 + LATCH_KIND_COUNT };

typedef enum { LATCH_NEUTRAL, LATCH_LAST, LATCH_FIRST, LATCH_UP_WINS } latch_opposite;

/* The options that shape a value: an action's own, or those for the sources of one prefix. */
typedef struct {
  double deadzone; /* negative for each source's default */
  double outer, curve, press, release;
  latch_vector level_factors, motion_factors; /* negative where inverted */
  int64_t snapback_ns;
  latch_aim_options aim;
  latch_opposite opposite;
  int ways; /* 4, 8, or 0 for any */
  bool axial;
  bool is_as_devices; /* a stick reads as its device has it; latch_wiring_carve works this out */
} latch_shaping;

typedef struct {
  uint32_t character; /* of a `char:` binding, whose trigger is then its key on a US board; or 0 */
  uint32_t model, modifier_models[LATCH_CHORD_MODIFIERS]; /* of joysticks, or 0 for any */
  uint16_t trigger, modifiers[LATCH_CHORD_MODIFIERS];
  uint8_t modifier_count;
  uint8_t list, place; /* the direction's lane or 0 for the list part, and its place in there */
  uint8_t shaping;     /* its place among those of the plan */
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
  latch_device_set stirred;  /* it is out of its dead zone */
  uint64_t began;            /* orders the wires by when they began to flow; 0 while it does not */
} latch_wire_state;

typedef struct latch_wire {
  struct latch_wire *next;   /* with the same base, in the order of the actions */
  uint8_t *members;          /* for `any`, a bit for each claim on each of its buttons; else NULL */
  latch_smoother *smoothers; /* for a gyro with `smooth`, one for each pad; else NULL */
  const latch_shaping *shaping;
  latch_wire_state state;
  latch_binding binding;
  uint16_t source, action;
  uint8_t kind, part, lane;
  uint8_t group; /* wires that make one value together; the directions' are group 0 */
  bool is_new;   /* it has yet to look at what is held */
} latch_wire;

typedef struct {
  latch_gesture_options gesture;
  latch_repeats repeats;
  int64_t cooldown_ns;
  bool retrigger, linger, carry, always;
} latch_options;

typedef struct {
  latch_options options;
  latch_shaping shaping; /* of the wires whose prefix has none of its own */
  bool is_steered;       /* it has directions, and ways or a toggle */
  bool fits;             /* every wire is one that the action can have */
  int action, wire_count;
  latch_wire *wires;                   /* those of a group are together */
  latch_snapbacks *snapbacks;          /* or NULL */
  uint8_t (*ways)[LATCH_DEVICE_COUNT]; /* by wire, where its stick last pointed; or NULL */
} latch_wiring;

typedef struct {
  int action, count, shaping_count;
  latch_type type;
  latch_options options;
  latch_shaping shapings[LATCH_MAX_SHAPINGS]; /* the action's own first */
  latch_binding bindings[LATCH_MAX_BINDINGS]; /* the directions' first */
} latch_wiring_plan;

/* One source on one device. */
typedef struct {
  uint16_t source;
  uint8_t device;
} latch_origin;

latch_wiring *latch_wiring_carve(latch_arena *arena, const latch_wiring_plan *plan);

/* The wire of another wiring that comes from the same binding and leads to the same lane, or NULL.
 */
const latch_wire *latch_wiring_find(const latch_wiring *wiring, const latch_wire *wire);

static inline latch_wire *latch_wires_end(const latch_wiring *wiring) {
  return wiring->wires + wiring->wire_count;
}

/* The first wire that leads from a key, button or direction to a lane, or NULL. */
latch_wire *latch_wire_from(const latch_wiring *wiring, int lane, int source);

/* Finds what gave a lane its latest press, unless that has been hidden or lost since. */
bool latch_find_cause(const latch_wiring *wiring, int lane, latch_origin *origin);

static inline bool latch_wire_is_analog(const latch_wire *wire) {
  return wire->kind == LATCH_ANALOG || wire->kind == LATCH_THRESHOLD;
}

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
