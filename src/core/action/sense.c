#include "core/action/sense.h"

latch_held *latch_senses_find(const latch_senses *senses, int device, int source) {
  LATCH_EACH_HELD(held, *senses) {
    if (held->position.source == source && held->position.device == device) return held;
  }
  return NULL;
}

static bool position_comes_after(const latch_position *first, const latch_position *second) {
  return first->source != second->source ? first->source > second->source
                                         : first->device > second->device;
}

static latch_held *add_held(latch_senses *senses, const latch_position *position) {
  latch_held *place = &senses->held.items[senses->held.count++];
  for (; place > senses->held.items && position_comes_after(&place[-1].position, position); place--)
    place[0] = place[-1];
  *place = (latch_held){0};
  return place;
}

latch_held *latch_senses_put(latch_senses *senses, latch_allocator *allocator,
                             const latch_position *position, latch_held *at_rest) {
  latch_held *held = latch_senses_find(senses, position->device, position->source);
  bool is_at_rest = latch_is_at_rest(position);
  if (held && is_at_rest) {
    senses->held.count--;
    for (; held < senses->held.items + senses->held.count; held++) held[0] = held[1];
    held = NULL;
  } else if (!held && !is_at_rest && LATCH_MAKE_ROOM(allocator, senses->held)) {
    held = add_held(senses, position);
  }
  if (!held) *(held = at_rest) = (latch_held){0};
  held->position = *position;
  return held;
}

void latch_senses_lose(latch_senses *senses, latch_device_set lost) {
  size_t kept = 0;
  LATCH_EACH_HELD(held, *senses) {
    if (!(lost & LATCH_DEVICE_BIT(held->position.device))) senses->held.items[kept++] = *held;
  }
  senses->held.count = kept;
}

latch_stick *latch_stick_find(const latch_sticks *sticks, int device, int source) {
  for (size_t index = 0; index < sticks->count; index++) {
    latch_stick *stick = &sticks->items[index];
    if (stick->device == device && stick->source == source) return stick;
  }
  return NULL;
}

latch_stick *latch_stick_of(latch_sticks *sticks, latch_allocator *allocator,
                            const latch_position *position) {
  latch_stick *stick = latch_stick_find(sticks, position->device, position->source);
  if (stick || !LATCH_MAKE_ROOM(allocator, *sticks)) return stick;
  stick = &sticks->items[sticks->count++];
  *stick = (latch_stick){position->source, position->device, .due_ns = LATCH_NEVER};
  return stick;
}

static bool is_on_far_side(const latch_stick *stick, latch_vector value) {
  return stick->side.x * value.x + stick->side.y * value.y < 0;
}

void latch_stick_move(latch_stick *stick, const latch_options *options, latch_vector value,
                      int64_t time_ns) {
  if (latch_reaches(latch_length(value), options->release) && !is_on_far_side(stick, value)) {
    stick->side = value;
    stick->due_ns = LATCH_NEVER;
  } else if (!latch_is_zero(stick->side) && stick->due_ns == LATCH_NEVER) {
    stick->due_ns = time_ns + options->snapback_ns;
  }
}

bool latch_stick_overshoots(const latch_stick *stick, latch_vector value) {
  return stick->due_ns != LATCH_NEVER && is_on_far_side(stick, value);
}

latch_stick *latch_next_snapback(const latch_sticks *sticks) {
  latch_stick *next = NULL;
  for (size_t index = 0; index < sticks->count; index++) {
    if (sticks->items[index].due_ns < (next ? next->due_ns : LATCH_NEVER))
      next = &sticks->items[index];
  }
  return next;
}

latch_vector latch_past_dead_zone(const latch_options *options, const latch_position *position) {
  if (options->has_default_dead_zone) return position->shaped;
  latch_vector raw = position->raw;
  double inner = options->deadzone == LATCH_DEPENDS ? latch_default_dead_zone(position->source)
                                                    : options->deadzone;
  if (options->shape == LATCH_RADIAL) return latch_radial(raw, inner, options->outer);
  return (latch_vector){copysign(latch_stretch(fabs(raw.x), inner, options->outer), raw.x),
                        copysign(latch_stretch(fabs(raw.y), inner, options->outer), raw.y)};
}
