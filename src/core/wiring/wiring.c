#include "core/wiring/wiring.h"

enum { INJECTED_GROUP = UINT8_MAX };

typedef struct {
  int count;
  latch_wire wires[LATCH_WIRES_OF_BINDING];
} expansion;

static latch_wire_kind kind_for(int source, latch_type type, latch_wire_kind if_analog) {
  switch (latch_sources[source].form) {
  case LATCH_FORM_ANALOG: return if_analog;
  case LATCH_FORM_ANY: return LATCH_ANY_BUTTON;
  case LATCH_FORM_POSITION: return LATCH_POSITION;
  case LATCH_FORM_DELTA: return LATCH_DELTA;
  case LATCH_FORM_NOTCH: return latch_has_rate(type) ? LATCH_DELTA : LATCH_DIGITAL;
  default: return LATCH_DIGITAL;
  }
}

/* NOLINTNEXTLINE(misc-no-recursion): groups nest three deep */
static void add_wires(expansion *out, latch_wire wire, int source, latch_type type) {
  if (latch_has_form(source, LATCH_FORM_GROUP)) {
    wire.kind = LATCH_THRESHOLD;
    add_wires(out, wire, latch_sources[source].members[0], type);
    add_wires(out, wire, latch_sources[source].members[1], type);
    return;
  }
  wire.kind = (uint8_t)kind_for(source, type, (latch_wire_kind)wire.kind);
  wire.source = (uint16_t)source;
  wire.part = (uint8_t)(source - latch_base_of(source));
  out->wires[out->count++] = wire;
}

/* For a binding of an axis or vector that names no direction, a button or a delta is one wire, to
 * the positive lane. A stick or d-pad has a wire for each of its directions. */
static expansion expand(const latch_wiring_plan *plan, const latch_binding *binding) {
  const latch_source *row = &latch_sources[binding->trigger];
  int dimensions = latch_dimensions(plan->type);
  expansion out;
  out.count = 0;
  latch_wire wire = {.binding = *binding,
                     .action = (uint16_t)plan->action,
                     .level_key = LATCH_NO_SOURCE,
                     .kind = LATCH_ANALOG,
                     .lane = binding->list};
  if (dimensions && !binding->list) {
    wire.group = (uint8_t)(binding->place + 1);
    wire.lane = 1 + (dimensions == 2 && row->part == LATCH_Y ? LATCH_DOWN : LATCH_RIGHT);
  }
  if (!wire.group || row->part < LATCH_DIRECTIONS || row->form == LATCH_FORM_DELTA) {
    add_wires(&out, wire, binding->trigger, plan->type);
    return out;
  }
  for (int direction = 0; direction < 2 * dimensions; direction++) {
    int part = latch_source_towards(binding->trigger, dimensions, direction);
    wire.lane = (uint8_t)(1 + direction);
    if (part != LATCH_NO_SOURCE) add_wires(&out, wire, part, plan->type);
  }
  return out;
}

static void add_injected_wires(latch_wiring *wiring, latch_type type) {
  for (int lane = type != LATCH_BUTTON; lane < latch_cells_for(type); lane++) {
    *wiring->end++ = (latch_wire){.options = &wiring->options,
                                  .binding.trigger = LATCH_NO_SOURCE,
                                  .source = LATCH_NO_SOURCE,
                                  .action = (uint16_t)wiring->action,
                                  .level_key = LATCH_NO_SOURCE,
                                  .kind = LATCH_INJECTED,
                                  .lane = (uint8_t)lane,
                                  .group = INJECTED_GROUP};
  }
}

static int prefix_of(const latch_binding *binding) {
  if (binding->character) return LATCH_KIND_KEYBOARD;
  return (int)(latch_kind_with(binding->trigger) - latch_kinds);
}

/* `options` are the wiring's own copies, by prefix. `wiring` is NULL while it is only measured. */
static void add_binding(latch_arena *arena, const latch_wiring_plan *plan,
                        const latch_binding *binding, const latch_options *const *options,
                        latch_wiring *wiring) {
  const latch_options *planned = plan->prefix_options[prefix_of(binding)];
  expansion out = expand(plan, binding);
  for (latch_wire *wire = out.wires; wire < out.wires + out.count; wire++) {
    if (latch_base_of(wire->source) == LATCH_AIM &&
        (planned ? planned : &plan->options)->smooth > 0)
      wire->smoothers = latch_arena_take(arena, LATCH_CLOCKS, sizeof *wire->smoothers);
    if (!wiring) continue;
    wire->options = planned ? options[prefix_of(binding)] : &wiring->options;
    wiring->fits &= wire->lane < latch_cells_for(plan->type) &&
                    (wire->kind != LATCH_DELTA || latch_has_rate(plan->type)) &&
                    (wire->kind != LATCH_POSITION || plan->type == LATCH_POINTER);
    *wiring->end++ = *wire;
  }
}

latch_wiring *latch_wiring_make(latch_arena *arena, const latch_wiring_plan *plan) {
  latch_wiring *wiring = latch_arena_take(arena, 1, sizeof *wiring);
  const latch_options *options[LATCH_KIND_COUNT] = {NULL};
  bool has_ways = plan->options.ways;
  for (int prefix = 0; prefix < LATCH_KIND_COUNT; prefix++) {
    if (!plan->prefix_options[prefix]) continue;
    latch_options *copy = latch_arena_take(arena, 1, sizeof *copy);
    if (copy) *copy = *plan->prefix_options[prefix];
    options[prefix] = copy;
    has_ways |= plan->prefix_options[prefix]->ways != 0;
  }
  size_t count = (size_t)latch_cells_for(plan->type);
  for (int index = 0; index < plan->binding_count; index++)
    count += (size_t)expand(plan, &plan->bindings[index]).count;
  latch_wire *wires = latch_arena_take(arena, count, sizeof *wires);
  if (wiring) {
    *wiring = (latch_wiring){plan->options, plan->action, plan->context, has_ways,
                             true,          wires,        wires,         plan->keepers};
  }
  for (int index = 0; index < plan->binding_count; index++)
    add_binding(arena, plan, &plan->bindings[index], options, wiring);
  if (wiring) add_injected_wires(wiring, plan->type);
  return wiring;
}

/* Whether two wires differ in nothing but their source. */
static bool have_same_role(const latch_wire *first, const latch_wire *second) {
  const latch_binding *one = &first->binding;
  const latch_binding *other = &second->binding;
  bool is_same = first->lane == second->lane && !first->group == !second->group &&
                 one->model == other->model && one->modifier_count == other->modifier_count;
  for (int index = 0; is_same && index < one->modifier_count; index++) {
    is_same = one->modifiers[index].source == other->modifiers[index].source &&
              one->modifiers[index].model == other->modifiers[index].model;
  }
  return is_same;
}

/* A `char:` wire's key changes with the layout, so its character is compared instead. A d-pad and
 * `nav` compile to the same wires, so a wire with the same trigger is preferred. */
const latch_wire *latch_wiring_find(const latch_wiring *wiring, const latch_wire *wire) {
  const latch_wire *found = NULL;
  for (const latch_wire *other = wiring->wires; other < wiring->end; other++) {
    if ((other->source != wire->source && !wire->binding.character) || other->kind != wire->kind ||
        other->binding.character != wire->binding.character || !have_same_role(other, wire))
      continue;
    if (other->binding.trigger == wire->binding.trigger) return other;
    if (!found) found = other;
  }
  return found;
}

const latch_wire *latch_wiring_find_heir(const latch_wiring *wiring, const latch_wire *wire,
                                         int button) {
  for (const latch_wire *other = wiring->wires; other < wiring->end; other++) {
    if (latch_wire_is_digital(wire) && latch_wire_is_digital(other) && other->kind != wire->kind &&
        latch_leads_from(other, button) && have_same_role(other, wire))
      return other;
  }
  return NULL;
}

const latch_wire *latch_wire_from(const latch_wiring *wiring, int lane, int source) {
  for (const latch_wire *wire = wiring->wires; wire < wiring->end; wire++) {
    bool is_its_any = wire->kind == LATCH_ANY_BUTTON && latch_leads_from(wire, source);
    if (wire->lane == lane && (wire->source == source || is_its_any)) return wire;
  }
  return NULL;
}
