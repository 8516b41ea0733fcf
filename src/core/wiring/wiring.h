/* An action's bindings and options, compiled to wires. A wire leads from one source to one lane.
 * Lane 0 is a button itself, and lane 1 + direction is a direction of any other action. */
#ifndef LATCH_CORE_WIRING_WIRING_H
#define LATCH_CORE_WIRING_WIRING_H

#include "core/base/arena.h"
#include "core/device/smoothing.h"
#include "core/wiring/options.h"

enum { LATCH_CHORD_MODIFIERS = 3, LATCH_MAX_BINDINGS = 64, LATCH_LANES = 1 + LATCH_DIRECTIONS };
enum {
  LATCH_WIRES_OF_BINDING = 8,
  LATCH_MAX_WIRES = LATCH_MAX_BINDINGS * LATCH_WIRES_OF_BINDING + LATCH_LANES
};

typedef struct {
  uint16_t source;
  uint32_t model; /* of joystick, or 0 for any */
} latch_modifier;

typedef struct {
  uint32_t character; /* of a `char:` binding, whose trigger is then its key on a US board; or 0 */
  uint32_t model;     /* of joystick, or 0 for any */
  uint16_t trigger;
  uint8_t list, place; /* the direction's lane, or 0 if it has none; its index in that list */
  uint8_t modifier_count;
  latch_modifier modifiers[LATCH_CHORD_MODIFIERS];
} latch_binding;

typedef enum {
  LATCH_DIGITAL,
  LATCH_ANY_BUTTON, /* digital, from every button of a kind of device */
  LATCH_ANALOG,
  LATCH_THRESHOLD, /* an analog source that reads 1 past the press point */
  LATCH_DELTA,
  LATCH_POSITION,
  LATCH_INJECTED
} latch_wire_kind;

typedef struct latch_wire {
  struct latch_wire *next;      /* from the same key, button or axis, in the order of the actions */
  const latch_options *options; /* as they apply to its prefix */
  latch_smoother (
      *smoothers)[LATCH_PAD_SLOTS]; /* by machine, for a gyro with `smooth`; else NULL */
  latch_binding binding;
  uint16_t source, action;
  uint16_t level_key; /* the Shift or AltGr that its character needs, or LATCH_NO_SOURCE */
  uint8_t kind, part, lane;
  uint8_t group; /* wires that make one value together; the directions' are group 0 */
} latch_wire;

typedef struct {
  latch_options options; /* the action's own */
  int action, context;
  bool has_ways;           /* for any prefix */
  bool fits;               /* every wire is one that the action can have */
  latch_wire *wires, *end; /* those of a group are together */
  uint64_t keepers;        /* the contexts whose `keeps` names the action */
} latch_wiring;

typedef struct {
  int action, context, binding_count;
  uint64_t keepers;
  latch_type type;
  latch_options options;
  const latch_options *prefix_options[LATCH_KIND_COUNT]; /* by kind of device, or NULL */
  latch_binding bindings[LATCH_MAX_BINDINGS];            /* those of directions come first */
} latch_wiring_plan;

/* Given an arena with no block, this only counts the bytes needed, and gives NULL. */
latch_wiring *latch_wiring_make(latch_arena *arena, const latch_wiring_plan *plan);

/* The wire of another wiring that does the same job as `wire`, or NULL. */
const latch_wire *latch_wiring_find(const latch_wiring *wiring, const latch_wire *wire);

/* The wire that takes `button` over from `wire` when a binding changes from that button to an
 * `any`, or back; or NULL. */
const latch_wire *latch_wiring_find_heir(const latch_wiring *wiring, const latch_wire *wire,
                                         int button);

/* The first wire that leads from a key, button or direction to a lane, or NULL. */
const latch_wire *latch_wire_from(const latch_wiring *wiring, int lane, int source);

static inline bool latch_wire_is_digital(const latch_wire *wire) {
  return wire->kind <= LATCH_ANY_BUTTON;
}

static inline bool latch_wire_is_analog(const latch_wire *wire) {
  return wire->kind == LATCH_ANALOG || wire->kind == LATCH_THRESHOLD;
}

static inline int latch_modifier_count(const latch_wire *wire) {
  return wire->binding.modifier_count + (wire->level_key != LATCH_NO_SOURCE);
}

static inline latch_modifier latch_modifier_at(const latch_wire *wire, int index) {
  if (index < wire->binding.modifier_count) return wire->binding.modifiers[index];
  return (latch_modifier){wire->level_key, 0};
}

/* Whether a press of a key, button or direction is one of the wire's source. */
static inline bool latch_leads_from(const latch_wire *wire, int source) {
  return wire->kind != LATCH_DELTA &&
         (wire->source == source || latch_sources_meet(wire->source, source));
}

#endif
