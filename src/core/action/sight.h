/* Which wires lead from a source, and whether the layers and `unless` let each see it. */
#ifndef LATCH_CORE_ACTION_SIGHT_H
#define LATCH_CORE_ACTION_SIGHT_H

#include "core/action/machine.h"

/* Fills in `layers->cover` from the stack and the open menus, without the contexts `left_out`. */
void latch_cover_stack(latch_layers *layers, const latch_controls *controls, uint64_t left_out);

int latch_visible_past_keepers(const latch_controls *controls, const latch_layers *layers,
                               latch_place place, int device, int source);

/* As latch_visible, but a "bound" context whose `keeps` names the action hides nothing. */
static inline int latch_sees_from(const latch_controls *controls, const latch_layers *layers,
                                  latch_place place, int device, int source) {
  if (layers->has_cover && place.keepers)
    return latch_visible_past_keepers(controls, layers, place, device, source);
  return latch_visible(layers, place, device, source);
}

/* The directions of a source on a device that no layer hides from an action. */
static inline int latch_sees(const latch_controls *controls, const latch_action *action, int device,
                             int source) {
  const latch_layers *layers = &controls->layers;
  return latch_sees_from(controls, layers, latch_place_of(layers, action->wiring), device, source);
}

/* The action that `unless` names, or names a direction of. */
static inline int latch_muter_of(const latch_controls *controls, const latch_options *options) {
  return controls->schema->cell_actions[options->unless - 1];
}

static inline bool latch_is_muted(const latch_machine *machine, const latch_options *options) {
  if (!options->unless) return false;
  const latch_action *muter = &machine->actions[latch_muter_of(machine->controls, options)];
  return muter->state.muting >> (options->unless - 1 - muter->cell) & 1;
}

/* As latch_sees, but for one wire, which sees nothing while its `unless` is down. */
static inline int latch_wire_sees(const latch_machine *machine, const latch_action *action,
                                  const latch_wire *wire, int device, int source) {
  if (latch_is_muted(machine, wire->options)) return 0;
  return latch_sees(machine->controls, action, device, source);
}

static inline bool latch_is_for_device(const latch_controls *controls, const latch_wire *wire,
                                       int device) {
  return latch_suits_role(controls->devices, device, wire->source, wire->binding.trigger) &&
         latch_is_of_model(controls->devices, device, wire->binding.model);
}

/* A walk over the wires from a source, those of `any` among them, in the order of the actions. */
typedef struct {
  const latch_wire *own, *any;
} latch_walk;

static inline latch_walk latch_walk_from(const latch_controls *controls, int source) {
  latch_walk walk = {controls->wires_from[latch_base_of(source)], NULL};
  if (latch_counts_as_any(source)) walk.any = controls->wires_from[latch_any_for(source)];
  return walk;
}

static inline const latch_wire *latch_walk_on(latch_walk *walk) {
  const latch_wire **first =
      walk->own && (!walk->any || walk->own->action <= walk->any->action) ? &walk->own : &walk->any;
  const latch_wire *wire = *first;
  if (wire) *first = wire->next;
  return wire;
}

#endif
