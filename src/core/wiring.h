/* An action's bindings and options, compiled. lua/latch/action/wiring.lua expands each binding to
 * wires, and a wire leads from one physical source to one lane of the action. */
#ifndef LATCH_CORE_WIRING_H
#define LATCH_CORE_WIRING_H

#include "core/gestures.h"
#include "core/schema.h"
#include "core/sources.h"

enum { LATCH_CHORD_MODIFIERS = 3 };

/* Lane 0 is a button itself; lane 1 + direction is a direction of any other action. */
enum { LATCH_LANES = 1 + LATCH_DIRECTIONS };

typedef enum {
  LATCH_DIGITAL,
  LATCH_ANALOG,
  LATCH_THRESHOLD, /* an analog source that reads 1 past the press point */
  LATCH_DELTA,
  LATCH_INJECTED
} latch_wire_kind;

typedef enum { LATCH_NEUTRAL, LATCH_LAST, LATCH_FIRST, LATCH_UP_WINS } latch_opposite;

/* For each device that has the wire's source, a bit in each set. */
typedef struct {
  latch_device_set visible;
  latch_device_set shown;   /* has just become visible, and is yet to be followed */
  latch_device_set flowing; /* its level counts towards the value */
  latch_device_set owned;   /* its press belongs to this wire */
  latch_device_set engaged; /* an analog source is past the press point */
  latch_device_set barred;  /* it got there while something else had it */
  latch_device_set caused;  /* it gave the lane its latest press */
  uint32_t began;           /* the action's `beginnings` when it last began to flow */
} latch_wire_state;

typedef struct latch_wire {
  struct latch_wire *next, **link; /* among the wires with the same base */
  latch_wire_state state;
  uint32_t character; /* of a `char:` binding, or 0 */
  uint16_t source;    /* for a character, the key that types it on a US board */
  uint16_t base; /* the key or button itself, or the first part of its stick, motion or wheel */
  uint16_t modifiers[LATCH_CHORD_MODIFIERS];
  uint16_t action;
  uint8_t modifier_count, kind, part, lane;
  uint8_t group; /* the wires of one binding; the directions' are group 0 */
  bool retrigger;
} latch_wire;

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
  int action, wire_count;
  latch_wire *wires; /* those of a group are together */
} latch_wiring;

/* The size of a wiring with that many wires of its own. */
size_t latch_wiring_bytes(int wire_count);

/* Makes a wiring with no wires in a zeroed block of latch_wiring_bytes. */
latch_wiring *latch_wiring_create(void *block, int action, const latch_options *options);

/* Adds a wire, of which the caller gives the source, character, modifiers, lane, group and
 * retrigger, and the kind if it is LATCH_THRESHOLD. Refuses one that the action cannot have. */
bool latch_wiring_add(latch_wiring *wiring, latch_type type, latch_wire wire);

/* Adds the wires that `inject` drives. */
void latch_wiring_finish(latch_wiring *wiring, latch_type type);

/* Whether two wires come from the same binding and lead to the same lane. */
bool latch_wires_match(const latch_wire *first, const latch_wire *second);

/* The directions of its base that a wire's source covers, a bit each. */
static inline int latch_wire_directions(const latch_wire *wire) {
  static const uint8_t directions[] = {1, 2, 4, 8, 1 | 2, 4 | 8, 1 | 2 | 4 | 8};
  return directions[wire->part];
}

/* Those of them for which `value` reaches the entry of `bars`. A delta keeps each direction by
 * itself; any other wire keeps all or none. */
static inline int latch_wire_directions_at(const latch_wire *wire, const uint8_t *bars, int value) {
  int covered = latch_wire_directions(wire);
  int kept = covered;
  for (int direction = 0; direction < LATCH_DIRECTIONS; direction++) {
    if ((covered >> direction & 1) && bars[direction] > value) kept &= ~(1 << direction);
  }
  return wire->kind == LATCH_DELTA || kept == covered ? kept : 0;
}

/* Raises the entries of `bars` for those directions to at least `value`. */
static inline void latch_raise_bars(uint8_t *bars, int directions, int value) {
  for (int direction = 0; direction < LATCH_DIRECTIONS; direction++) {
    bool covered = directions >> direction & 1;
    if (covered && value > bars[direction]) bars[direction] = (uint8_t)value;
  }
}

/* The first part of the stick, motion or wheel that `source` is a part of, or itself. */
static inline int latch_base_of(int source) {
  if (latch_within(source, LATCH_MOTION, LATCH_MOTION_WHOLE)) return LATCH_MOTION;
  if (latch_within(source, LATCH_WHEEL, LATCH_WHEEL_WHOLE)) return LATCH_WHEEL;
  return latch_stick_of(source) ? latch_stick_of(source) : source;
}

#endif
