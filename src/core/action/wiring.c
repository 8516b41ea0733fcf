#include "core/action/wiring.h"

enum { INJECTED_GROUP = UINT8_MAX, MOST_WIRES_OF_BINDING = 8, RIGHT_LANE = 1 + LATCH_RIGHT };

typedef struct {
  int count;
  latch_wire wires[MOST_WIRES_OF_BINDING];
} expansion;

/* NOLINTNEXTLINE(misc-no-recursion): groups nest three deep */
static void add_wires(expansion *out, latch_wire wire, int source, latch_type type) {
  const latch_source *row = &latch_sources[source];
  if (row->form == LATCH_FORM_GROUP) {
    wire.kind = LATCH_THRESHOLD;
    add_wires(out, wire, row->members[0], type);
    add_wires(out, wire, row->members[1], type);
    return;
  }
  if (row->form != LATCH_FORM_ANALOG) {
    bool is_delta =
        row->form == LATCH_FORM_DELTA || (row->form == LATCH_FORM_NOTCH && latch_is_delta(type));
    wire.kind = is_delta ? LATCH_DELTA : LATCH_DIGITAL;
  }
  wire.source = (uint16_t)source;
  wire.part = (uint8_t)(source - latch_base_of(source));
  out->wires[out->count++] = wire;
}

/* In the list part of an axis or vector, a button pushes the positive way, and a stick or d-pad
 * leads to a lane with each of its directions. */
static expansion expand(const latch_wiring_plan *plan, const latch_binding *binding) {
  const latch_source *row = &latch_sources[binding->trigger];
  int dimensions = latch_dimensions(plan->type);
  expansion out = {0};
  latch_wire wire = {.binding = *binding,
                     .action = (uint16_t)plan->action,
                     .kind = LATCH_ANALOG,
                     .lane = binding->list,
                     .is_new = true};
  if (dimensions && !binding->list) {
    wire.group = (uint8_t)(binding->place + 1);
    wire.lane = dimensions == 2 && row->part == LATCH_Y ? 1 + LATCH_DOWN : RIGHT_LANE;
  }
  if (!wire.group || row->part < LATCH_DIRECTIONS || row->form == LATCH_FORM_DELTA) {
    add_wires(&out, wire, binding->trigger, plan->type);
    return out;
  }
  int first = row->part == LATCH_Y ? LATCH_UP : LATCH_LEFT;
  for (int direction = first; direction <= (row->part == LATCH_X ? LATCH_RIGHT : LATCH_DOWN);
       direction++) {
    wire.lane = (uint8_t)(1 + direction - (dimensions == 1 ? first : 0));
    add_wires(&out, wire, binding->trigger - row->part + direction, plan->type);
  }
  return out;
}

static void add_injected_wires(latch_wiring *wiring, latch_type type) {
  for (int lane = type != LATCH_BUTTON; lane < latch_cells_for(type); lane++) {
    wiring->wires[wiring->wire_count++] = (latch_wire){.shaping = &wiring->shaping,
                                                       .source = LATCH_NO_SOURCE,
                                                       .binding.trigger = LATCH_NO_SOURCE,
                                                       .action = (uint16_t)wiring->action,
                                                       .kind = LATCH_INJECTED,
                                                       .lane = (uint8_t)lane,
                                                       .group = INJECTED_GROUP};
  }
}

static latch_shaping completed(latch_shaping shaping) {
  shaping.is_as_devices = shaping.deadzone < 0 && shaping.outer == 1 && !shaping.axial &&
                          !shaping.snapback_ns && !shaping.ways;
  return shaping;
}

/* Takes the memory that only some options need. */
static void carve_stick_states(latch_arena *arena, const latch_wiring_plan *plan, size_t wire_count,
                               latch_wiring *wiring) {
  bool has_snapback = false;
  bool has_ways = false;
  for (int index = 0; index < plan->shaping_count; index++) {
    has_snapback |= plan->shapings[index].snapback_ns != 0;
    has_ways |= plan->shapings[index].ways != 0;
  }
  if (has_snapback) wiring->snapbacks = latch_carve(arena, 1, sizeof(latch_snapbacks));
  if (has_ways) wiring->ways = latch_carve(arena, wire_count, sizeof *wiring->ways);
  wiring->is_steered = plan->type != LATCH_BUTTON && (has_ways || plan->options.gesture.toggle);
}

latch_wiring *latch_wiring_carve(latch_arena *arena, const latch_wiring_plan *plan) {
  latch_wiring *wiring = latch_carve(arena, 1, sizeof *wiring);
  latch_wiring made = {.options = plan->options,
                       .shaping = completed(plan->shapings[0]),
                       .fits = true,
                       .action = plan->action};
  latch_shaping *own = latch_carve(arena, (size_t)plan->shaping_count - 1, sizeof *own);
  for (int index = 1; wiring && index < plan->shaping_count; index++)
    own[index - 1] = completed(plan->shapings[index]);
  size_t count = (size_t)latch_cells_for(plan->type);
  for (int index = 0; index < plan->count; index++)
    count += (size_t)expand(plan, &plan->bindings[index]).count;
  made.wires = latch_carve(arena, count, sizeof(latch_wire));
  carve_stick_states(arena, plan, count, &made);
  for (int index = 0; index < plan->count; index++) {
    expansion out = expand(plan, &plan->bindings[index]);
    for (latch_wire *wire = out.wires; wire < out.wires + out.count; wire++) {
      if (latch_has_form(wire->source, LATCH_FORM_ANY))
        wire->members = latch_carve(arena, LATCH_CLAIMS, latch_wire_claim_bytes(wire));
      if (latch_base_of(wire->source) == LATCH_AIM &&
          plan->shapings[wire->binding.shaping].aim.smooth > 0)
        wire->smoothers = latch_carve(arena, LATCH_PAD_SLOTS, sizeof *wire->smoothers);
      made.fits &= wire->lane < latch_cells_for(plan->type) &&
                   (wire->kind != LATCH_DELTA || latch_is_delta(plan->type));
      if (!wiring) continue;
      wire->shaping = wire->binding.shaping ? &own[wire->binding.shaping - 1] : &wiring->shaping;
      made.wires[made.wire_count++] = *wire;
    }
  }
  if (!wiring) return NULL;
  *wiring = made;
  add_injected_wires(wiring, plan->type);
  return wiring;
}

static bool have_same_role(const latch_wire *first, const latch_wire *second) {
  return first->lane == second->lane && first->kind == second->kind &&
         !first->group == !second->group &&
         memcmp(first->binding.modifiers, second->binding.modifiers,
                sizeof first->binding.modifiers) == 0 &&
         first->binding.model == second->binding.model &&
         memcmp(first->binding.modifier_models, second->binding.modifier_models,
                sizeof first->binding.modifier_models) == 0;
}

/* A character's key may have changed since, so the character itself is compared. Of two bindings
 * that lead the same way, such as a d-pad and `nav`, it prefers the wire's own. */
const latch_wire *latch_wiring_find(const latch_wiring *wiring, const latch_wire *wire) {
  const latch_wire *found = NULL;
  for (const latch_wire *other = wiring->wires; other < latch_wires_end(wiring); other++) {
    if ((other->source != wire->source && !wire->binding.character) ||
        other->binding.character != wire->binding.character || !have_same_role(other, wire))
      continue;
    if (other->binding.trigger == wire->binding.trigger) return other;
    if (!found) found = other;
  }
  return found;
}

latch_wire *latch_wire_from(const latch_wiring *wiring, int lane, int source) {
  for (latch_wire *wire = wiring->wires; wire < latch_wires_end(wiring); wire++) {
    if (wire->lane == lane &&
        latch_within(source, latch_wire_end(wire, 0), latch_wire_end(wire, 1)))
      return wire;
  }
  return NULL;
}

bool latch_find_cause(const latch_wiring *wiring, int lane, latch_origin *origin) {
  for (const latch_wire *wire = wiring->wires; wire < latch_wires_end(wiring); wire++) {
    latch_device_set devices = wire->state.claims[LATCH_CAUSED];
    if (wire->lane != lane || wire->kind == LATCH_DELTA || !devices) continue;
    int device = latch_take_device(&devices);
    int source = latch_wire_end(wire, 0);
    while (!latch_wire_has(wire, LATCH_CAUSED, device, source)) source++;
    *origin = (latch_origin){(uint16_t)source, (uint8_t)device};
    return true;
  }
  return false;
}

static size_t member_number(const latch_wire *wire, int slot, int source) {
  const uint16_t *ends = latch_sources[wire->source].members;
  return (size_t)slot * (size_t)(ends[1] - ends[0] + 1) + (size_t)(source - ends[0]);
}

size_t latch_wire_claim_bytes(const latch_wire *wire) {
  return member_number(wire, latch_kind_with(wire->source)->slots,
                       latch_sources[wire->source].members[0]) /
             8 +
         1;
}

static size_t member_bit(const latch_wire *wire, latch_claim claim, int device, int source) {
  return 8 * (size_t)claim * latch_wire_claim_bytes(wire) +
         member_number(wire, device - latch_kind_of(device)->first_device, source);
}

bool latch_wire_has(const latch_wire *wire, latch_claim claim, int device, int source) {
  bool has_some = wire->state.claims[claim] & LATCH_DEVICE_BIT(device);
  if (!wire->members || !has_some) return has_some;
  size_t bit = member_bit(wire, claim, device, source);
  return wire->members[bit / 8] >> bit % 8 & 1;
}

void latch_wire_set(latch_wire *wire, latch_claim claim, int device, int source, bool has) {
  if (wire->members) {
    if (has == latch_wire_has(wire, claim, device, source)) return;
    size_t bit = member_bit(wire, claim, device, source);
    wire->members[bit / 8] ^= (uint8_t)(1 << bit % 8);
    size_t last = bit + (size_t)(latch_wire_end(wire, 1) - source);
    for (bit -= (size_t)(source - latch_wire_end(wire, 0)); bit <= last && !has; bit++)
      has = wire->members[bit / 8] >> bit % 8 & 1;
  }
  latch_put_devices(&wire->state.claims[claim], LATCH_DEVICE_BIT(device), has);
}

void latch_wire_hand_over(latch_wire *from, latch_wire *to) {
  int source = from->members ? to->source : from->source;
  if (!from->members == !to->members || !latch_sources_meet(from->source, to->source) ||
      !have_same_role(from, to))
    return;
  for (latch_claim claim = LATCH_FLOWING; claim < LATCH_CLAIMS; claim++) {
    for (latch_device_set devices = from->state.claims[claim]; devices;) {
      int device = latch_take_device(&devices);
      if (!latch_wire_has(from, claim, device, source)) continue;
      latch_wire_set(from, claim, device, source, false);
      latch_wire_set(to, claim, device, source, true);
      if (!to->state.began) to->state.began = from->state.began;
    }
  }
}
