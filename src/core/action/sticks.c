#include "core/action/sticks.h"

/* The first wire from a part of the same stick as `source`, or NULL. */
static const latch_wire *wire_on_stick(const latch_wiring *wiring, int source) {
  for (const latch_wire *wire = wiring->wires; wire < latch_wires_end(wiring); wire++) {
    if (latch_whole_of(wire->source) == latch_whole_of(source)) return wire;
  }
  return NULL;
}

static void inherit_snapbacks(const latch_wiring *wiring, const latch_snapbacks *old) {
  for (int index = 0; index < old->count; index++) {
    const latch_wire *wire = wire_on_stick(wiring, old->sticks[index].stick);
    if (!wire || wire->shaping->snapback_ns)
      wiring->snapbacks->sticks[wiring->snapbacks->count++] = old->sticks[index];
  }
}

void latch_inherit_sticks(const latch_wiring *wiring, const latch_wiring *old) {
  if (wiring->snapbacks && old->snapbacks) inherit_snapbacks(wiring, old->snapbacks);
  for (int index = 0; wiring->ways && old->ways && index < wiring->wire_count; index++) {
    const latch_wire *former = wire_on_stick(old, wiring->wires[index].source);
    if (former && former->shaping->ways == wiring->wires[index].shaping->ways)
      memcpy(wiring->ways[index], old->ways[former - old->wires], sizeof *wiring->ways);
  }
}

void latch_forget_ways(const latch_wiring *wiring, latch_device_set devices) {
  for (int index = 0; wiring->ways && index < wiring->wire_count; index++) {
    for (latch_device_set left = devices & LATCH_ALL_DEVICES; left;)
      wiring->ways[index][latch_take_device(&left)] = 0;
  }
}

void latch_forget_snapbacks(const latch_wiring *wiring, latch_device_set devices) {
  latch_snapbacks *snapbacks = wiring->snapbacks;
  for (int index = snapbacks ? snapbacks->count : 0; index-- > 0;) {
    if (devices & LATCH_DEVICE_BIT(snapbacks->sticks[index].device))
      latch_snapback_end(snapbacks, &snapbacks->sticks[index]);
  }
}
