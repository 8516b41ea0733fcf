#include "core/action/cover.h"

static void cover_source(latch_cover *cover, int device, int source, int depth) {
  latch_raise_bars(&cover->depths[latch_cover_place(device, latch_base_of(source))],
                   latch_directions_of(source), depth);
}

static bool goes_with(int source, int other) {
  if (latch_has_form(source, LATCH_FORM_ANY)) return latch_counts_as_any(other);
  return (latch_sources[source].view_of || latch_sources[other].view_of) &&
         latch_sources_overlap(source, other);
}

static void cover_on(latch_cover *cover, int device, int source, int depth) {
  const latch_kind *kind = latch_kind_with(source);
  cover_source(cover, device, source, depth);
  if (latch_has_form(source, LATCH_FORM_BUTTON)) return;
  for (int other = latch_first_source(kind); other < kind->end_source; other++) {
    if (goes_with(source, other)) cover_source(cover, device, other, depth);
  }
}

void latch_cover_wire(latch_cover *cover, const latch_devices *devices, const latch_wire *wire,
                      int depth) {
  const latch_kind *kind = latch_kind_with(wire->source);
  cover->is_used = true;
  if (kind != &latch_kinds[LATCH_KIND_JOY]) {
    cover_on(cover, LATCH_KEYBOARD, wire->source, depth);
    return;
  }
  for (int device = LATCH_JOY; device <= LATCH_LAST_JOY; device++) {
    if (devices->list[device] && latch_is_of_model(devices, device, wire->binding.model))
      cover_on(cover, device, wire->source, depth);
  }
}
