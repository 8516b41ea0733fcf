#include "core/action/sight.h"

void latch_cover_stack(latch_layers *layers, const latch_controls *controls, uint64_t left_out) {
  memset(layers->cover, 0, sizeof layers->cover);
  layers->has_cover = false;
  for (int depth = 1; depth < layers->count; depth++) {
    int context = layers->stack[depth];
    if (!layers->contexts[context].blocks_bound || latch_has_context(left_out, context)) continue;
    LATCH_EACH_ACTION_IN(index, controls, context) {
      latch_layers_cover(layers, controls->devices, controls->wirings[index], depth + 1);
    }
  }
  for (const latch_controls *menu = controls->group.above; menu; menu = menu->group.above) {
    if (!menu->group.hides.blocks_bound) continue;
    LATCH_EACH_ACTION_IN(index, menu, 1) { /* its base has the pointer, which hides no source */
      latch_layers_cover(layers, controls->devices, menu->wirings[index], LATCH_MENU_DEPTH);
    }
  }
}

/* The cover tells only of the highest context that binds a source. That may be a keeper, with
 * another below it that is not. */
int latch_visible_past_keepers(const latch_controls *controls, const latch_layers *layers,
                               latch_place place, int device, int source) {
  int visible = latch_visible(layers, place, device, source);
  if (visible == latch_directions_of(source) || !(place.devices & LATCH_DEVICE_BIT(device)))
    return visible;
  latch_layers others = *layers;
  latch_cover_stack(&others, controls, place.keepers);
  return latch_visible(&others, place, device, source);
}
