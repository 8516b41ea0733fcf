#include "core/wiring.h"

#include <string.h>

enum { INJECTED_GROUP = UINT8_MAX };

size_t latch_wiring_bytes(int wire_count) {
  return sizeof(latch_wiring) + (size_t)(wire_count + LATCH_DIRECTIONS) * sizeof(latch_wire);
}

latch_wiring *latch_wiring_create(void *block, int action, const latch_options *options) {
  latch_wiring *wiring = block;
  bool is_default =
      options->deadzone < 0 && options->outer == 1 && !options->axial && !options->snapback_ns;
  *wiring = (latch_wiring){*options, is_default, action, 0, (latch_wire *)(wiring + 1)};
  return wiring;
}

static latch_wire_kind kind_of(const latch_wire *wire, latch_type type) {
  if (latch_is_trigger(wire->source) || latch_stick_of(wire->source)) {
    return wire->kind == LATCH_THRESHOLD ? LATCH_THRESHOLD : LATCH_ANALOG;
  }
  if (wire->base == LATCH_WHEEL && wire->part < LATCH_DIRECTIONS && !latch_is_delta(type)) {
    return LATCH_DIGITAL;
  }
  return wire->base == LATCH_WHEEL || wire->base == LATCH_MOTION ? LATCH_DELTA : LATCH_DIGITAL;
}

static bool is_sound(const latch_wire *wire, latch_type type) {
  if (wire->modifier_count > LATCH_CHORD_MODIFIERS) return false;
  for (int index = 0; index < wire->modifier_count; index++) {
    if (!latch_devices_with(wire->modifiers[index])) return false;
  }
  if (!latch_devices_with(wire->source) && wire->source != LATCH_NO_SOURCE) return false;
  if (wire->kind == LATCH_DELTA && !latch_is_delta(type)) return false;
  return type == LATCH_BUTTON ? wire->lane == 0
                              : latch_within(wire->lane, 1, latch_cells_for(type) - 1);
}

/* action.c reads a listed binding that starts with a stick as that stick alone. */
static bool suits_group(const latch_wiring *wiring, const latch_wire *wire) {
  if (!wire->group || !wiring->wire_count) return true;
  const latch_wire *last = &wiring->wires[wiring->wire_count - 1];
  return last->group != wire->group || last->kind != LATCH_ANALOG ||
         (wire->kind == LATCH_ANALOG && wire->base == last->base);
}

bool latch_wiring_add(latch_wiring *wiring, latch_type type, latch_wire wire) {
  wire.action = (uint16_t)wiring->action;
  wire.base = (uint16_t)latch_base_of(wire.source);
  wire.part = (uint8_t)(wire.source - wire.base);
  wire.kind = (uint8_t)kind_of(&wire, type);
  if (!is_sound(&wire, type) || !suits_group(wiring, &wire)) return false;
  wiring->wires[wiring->wire_count++] = wire;
  return true;
}

void latch_wiring_finish(latch_wiring *wiring, latch_type type) {
  for (int lane = type != LATCH_BUTTON; lane < latch_cells_for(type); lane++) {
    wiring->wires[wiring->wire_count++] = (latch_wire){.source = LATCH_NO_SOURCE,
                                                       .base = LATCH_NO_SOURCE,
                                                       .action = (uint16_t)wiring->action,
                                                       .kind = LATCH_INJECTED,
                                                       .lane = (uint8_t)lane,
                                                       .group = INJECTED_GROUP};
  }
}

bool latch_wires_match(const latch_wire *first, const latch_wire *second) {
  return first->source == second->source && first->character == second->character &&
         first->kind == second->kind && first->lane == second->lane &&
         memcmp(first->modifiers, second->modifiers, sizeof first->modifiers) == 0;
}
