#include "core/action/grip.h"

#include <assert.h>

static latch_grip_state as_allowed(latch_allowance allowance) {
  if (allowance == LATCH_MAY_OWN) return LATCH_OWNED;
  return allowance == LATCH_MAY_FOLLOW ? LATCH_FOLLOWED : LATCH_LOST;
}

/* A key that is followed stays so until it comes up or is hidden. A stick has to win again. */
static latch_grip_state revealed_while_followed(const latch_grip *grip, latch_allowance allowance) {
  if (allowance == LATCH_MAY_NOT_HAVE && latch_wire_is_digital(grip->wire)) return LATCH_FOLLOWED;
  return as_allowed(allowance);
}

latch_grip_state latch_grip_after(const latch_grip *grip, latch_grip_event event,
                                  latch_allowance allowance) {
  switch ((latch_grip_state)grip->state) {
  case LATCH_AT_REST:
    switch (event) {
    case LATCH_GOES_DOWN:
    case LATCH_IS_REVEALED: return as_allowed(allowance);
    case LATCH_IS_HIDDEN: return LATCH_AT_REST;
    case LATCH_COMES_UP: break;
    }
    break;
  case LATCH_OWNED:
    switch (event) {
    case LATCH_COMES_UP: return LATCH_AT_REST;
    case LATCH_IS_REVEALED: return LATCH_OWNED;
    case LATCH_IS_HIDDEN: return LATCH_LOST;
    case LATCH_GOES_DOWN: break;
    }
    break;
  case LATCH_FOLLOWED:
    switch (event) {
    case LATCH_COMES_UP: return LATCH_AT_REST;
    case LATCH_IS_REVEALED: return revealed_while_followed(grip, allowance);
    case LATCH_IS_HIDDEN: return LATCH_LOST;
    case LATCH_GOES_DOWN: break;
    }
    break;
  case LATCH_LOST:
    switch (event) {
    case LATCH_COMES_UP: return LATCH_AT_REST;
    case LATCH_IS_REVEALED: return as_allowed(allowance);
    case LATCH_IS_HIDDEN: return LATCH_LOST;
    case LATCH_GOES_DOWN: break;
    }
    break;
  }
  assert(false); /* only a grip at rest goes down, and only a held one comes up */
  return (latch_grip_state)grip->state;
}

latch_grip *latch_grip_find(const latch_grips *grips, const latch_wire *wire, int device,
                            int source) {
  LATCH_EACH_GRIP(grip, *grips) {
    if (grip->wire == wire && grip->device == device && grip->source == source) return grip;
  }
  return NULL;
}

static bool grip_comes_after(const latch_grip *first, const latch_grip *second) {
  if (first->group != second->group) return first->group > second->group;
  if (first->wire != second->wire) return first->wire > second->wire;
  if (first->device != second->device) return first->device > second->device;
  return first->source > second->source;
}

latch_grip *latch_grip_add(latch_grips *grips, latch_allocator *allocator, const latch_wire *wire,
                           int device, int source) {
  assert(!latch_grip_find(grips, wire, device, source));
  if (!LATCH_MAKE_ROOM(allocator, *grips)) return NULL;
  latch_grip added = {
      .wire = wire,
      .source = (uint16_t)source,
      .device = (uint8_t)device,
      .lane = wire->lane,
      .group = (uint16_t)(wire->group ? wire->group * LATCH_DEVICE_COUNT + device : 0)};
  latch_grip *place = &grips->items[grips->count++];
  for (; place > grips->items && grip_comes_after(place - 1, &added); place--) place[0] = place[-1];
  *place = added;
  return place;
}

void latch_grips_prune(latch_grips *grips) {
  latch_grip *kept = grips->items;
  LATCH_EACH_GRIP(grip, *grips) {
    assert(grip->state != LATCH_OWNED || grip->counts);
    assert(grip->state != LATCH_LOST || !grip->counts);
    if (grip->state == LATCH_AT_REST && grip->level == 0 && !grip->is_latest &&
        !grip->is_stick_past)
      continue;
    if (kept != grip) *kept = *grip;
    kept++;
  }
  grips->count = (size_t)(kept - grips->items);
}

const latch_grip *latch_latest_grip(const latch_grips *grips, int lane) {
  LATCH_EACH_GRIP(grip, *grips) {
    if (grip->is_latest && grip->lane == lane && grip->wire->kind != LATCH_DELTA) return grip;
  }
  return NULL;
}
