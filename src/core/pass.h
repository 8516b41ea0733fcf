/* What the files of a Controls share while they handle one change. */
#ifndef LATCH_CORE_PASS_H
#define LATCH_CORE_PASS_H

#include "core/controls.h"

/* For each direction of one source, what the chords that could have it ask of other wires. */
typedef struct {
  int cell; /* plus 1, or 0 until it is worked out */
  uint8_t modifier_counts[LATCH_DIRECTIONS], depths[LATCH_DIRECTIONS];
} latch_rivals;

typedef struct {
  latch_controls *controls;
  const latch_moment *moment;
  bool quiet; /* the player did not do it: what goes down is carried, what comes up cancelled */
  latch_rivals rivals;
  const latch_action *shaped_action; /* the last dead zone that was worked out */
  int shaped_cell;
  latch_vector shaped;
} latch_pass;

static inline const latch_context *latch_context_of(const latch_controls *controls, int action) {
  return &controls->contexts[controls->schema->actions[action].context];
}

/* The directions that a wire keeps, given for each the depth below which it is hidden. */
static inline int latch_wire_directions_over(const latch_controls *controls, const latch_wire *wire,
                                             const uint8_t *floors) {
  if (controls->actions[wire->action].wiring->options.always) return latch_wire_directions(wire);
  return latch_wire_directions_at(wire, floors, latch_context_of(controls, wire->action)->depth);
}

/* The directions of a wire that no "bound" context hides by a binding with no modifiers. */
static inline int latch_wire_shown_directions(const latch_controls *controls,
                                              const latch_wire *wire) {
  return latch_wire_directions_over(controls, wire, &controls->floors[wire->base]);
}

/* Whether a wire's modifiers are down, for its trigger on `device`. */
bool latch_wire_has_modifiers(const latch_controls *controls, const latch_wire *wire, int device);

latch_vector latch_pass_shape_anew(latch_pass *pass, const latch_action *action, int device,
                                   int base);

/* A stick or trigger after the action's dead zone and snapback. */
static LATCH_INLINE latch_vector latch_pass_shape(latch_pass *pass, const latch_action *action,
                                                  int device, int base) {
  if (action->wiring->shapes_as_devices) {
    return pass->controls->input->devices.pads[device - LATCH_FIRST_PAD]
        .shaped[latch_axis_of(base)];
  }
  bool is_known = pass->shaped_action == action && pass->shaped_cell == latch_cell_of(device, base);
  return is_known ? pass->shaped : latch_pass_shape_anew(pass, action, device, base);
}

/* The level of an analog wire, given its stick or trigger after the dead zone. */
static LATCH_INLINE double latch_analog_level(const latch_wire *wire, latch_vector shaped) {
  return latch_is_trigger(wire->base) ? shaped.x : latch_level_of(shaped, wire->part);
}

/* The level of a wire's source on one device, from 0 to 1. */
static inline double latch_wire_level(latch_pass *pass, const latch_action *action,
                                      const latch_wire *wire, int device) {
  if (wire->kind == LATCH_DIGITAL) return 1;
  if (wire->kind == LATCH_INJECTED) return action->injected[wire->lane];
  return latch_analog_level(wire, latch_pass_shape(pass, action, device, wire->base));
}

/* Brings a visible wire up to date with what its source is doing on one device. */
void latch_wire_refresh(latch_pass *pass, latch_action *action, latch_wire *wire, int device);

/* Lets the action's wires on one stick follow it, after its snapback has run out. */
void latch_action_refresh_stick(latch_pass *pass, latch_action *action, int device, int stick);

/* Posts whatever has changed about the action, given the state of its wires. */
void latch_action_settle(latch_pass *pass, latch_action *action);

/* Adds to the total of a delta, before its scale and inversion. */
void latch_action_add(latch_pass *pass, const latch_action *action, latch_vector delta);

/* Cancels a gesture that nothing holds any more, such as a toggle. */
void latch_action_end_gesture(latch_pass *pass, latch_action *action);

void latch_action_run_timers(latch_controls *controls, latch_action *action, int64_t now_ns);

/* Has latch_action_run_timers called when the action's next timer is due. */
void latch_action_schedule(latch_controls *controls, latch_action *action);

/* `last_device` is a device plus 1, or 0 for none. */
void latch_controls_set_last_device(latch_controls *controls, const latch_moment *moment,
                                    int last_device);

#endif
