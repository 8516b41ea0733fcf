#include "core/wiring/layers.h"

void latch_layers_place(latch_layers *layers) {
  latch_device_set heard =
      (layers->devices | LATCH_DEVICE_BIT(LATCH_SCRIPT)) & ~layers->under_menus;
  memset(layers->places, 0, sizeof layers->places);
  layers->wants_text = false;
  for (int depth = layers->count; depth > 0; depth--) {
    int number = layers->stack[depth - 1];
    layers->wants_text |=
        layers->contexts[number].text && (heard & LATCH_DEVICE_BIT(LATCH_KEYBOARD));
    layers->places[number] = (latch_place){heard, depth, 0};
    heard &= ~layers->contexts[number].blocks;
  }
}

latch_place latch_kept_place(const latch_layers *layers, const latch_wiring *wiring) {
  latch_place place = {layers->places[layers->stack[layers->count - 1]].devices,
                       layers->places[wiring->context].depth, wiring->keepers};
  for (int above = place.depth; above < layers->count; above++) {
    if (!latch_has_context(place.keepers, layers->stack[above]))
      place.devices &= ~layers->contexts[layers->stack[above]].blocks;
  }
  return place;
}

void latch_raise_bars(uint8_t *bars, int directions, int height) {
  for (int direction = 0; direction < LATCH_DIRECTIONS; direction++) {
    if ((directions >> direction & 1) && height > bars[direction])
      bars[direction] = (uint8_t)height;
  }
}

int latch_directions_over(int source, const uint8_t *bars, int height) {
  int all = latch_directions_of(source);
  int kept = all;
  for (int direction = 0; direction < LATCH_DIRECTIONS; direction++) {
    if ((all >> direction & 1) && bars[direction] > height) kept &= ~(1 << direction);
  }
  return kept == all || latch_has_form(source, LATCH_FORM_DELTA) ? kept : 0;
}

static void cover_one(latch_layers *layers, int device, int source, int depth) {
  latch_raise_bars(&layers->cover[latch_cover_row(device, latch_base_of(source))],
                   latch_directions_of(source), depth);
}

/* Covering an `any` covers its buttons too, and covering an axis the sources that overlap it. */
static bool goes_with(int source, int other) {
  if (latch_has_form(source, LATCH_FORM_ANY)) return latch_counts_as_any(other);
  return (latch_sources[source].view_of || latch_sources[other].view_of) &&
         latch_sources_overlap(source, other);
}

static void cover_source(latch_layers *layers, int device, int source, int depth) {
  const latch_kind *kind = latch_kind_with(source);
  layers->has_cover = true;
  cover_one(layers, device, source, depth);
  if (latch_has_form(source, LATCH_FORM_BUTTON)) return;
  for (int other = latch_first_source(kind); other < kind->end_source; other++) {
    if (goes_with(source, other)) cover_one(layers, device, other, depth);
  }
}

void latch_layers_cover(latch_layers *layers, const latch_devices *devices,
                        const latch_wiring *wiring, int depth) {
  for (const latch_wire *wire = wiring->wires; wire < wiring->end; wire++) {
    if (wire->source == LATCH_NO_SOURCE || latch_modifier_count(wire)) continue;
    bool has_pad_rows = wire->source == LATCH_PAD_ANY ||
                        latch_within(wire->source, LATCH_PAD_SOUTH, LATCH_PAD_EAST);
    for (int pad = LATCH_PAD; has_pad_rows && pad <= LATCH_LAST_PAD; pad++) {
      if (latch_suits_role(devices, pad, wire->source, wire->binding.trigger))
        cover_source(layers, pad, wire->source, depth);
    }
    if (latch_kind_with(wire->source) != &latch_kinds[LATCH_KIND_JOY]) {
      cover_source(layers, LATCH_KEYBOARD, wire->source, depth); /* the rest share their rows */
      continue;
    }
    for (int device = LATCH_JOY; device <= LATCH_LAST_JOY; device++) {
      if (devices->list[device] && latch_is_of_model(devices, device, wire->binding.model))
        cover_source(layers, device, wire->source, depth);
    }
  }
}
