/* A stick or trigger as one wire reads it, and the last stages of a value. */
#ifndef LATCH_CORE_ACTION_SHAPING_H
#define LATCH_CORE_ACTION_SHAPING_H

#include "core/action/state.h"
#include "core/action/ways.h"

/* By how much one length must lead another, so that rounding decides no tie. */
#define LATCH_LENGTH_MARGIN 1e-9

static inline latch_vector latch_past_dead_zone(const latch_shaping *shaping,
                                                const latch_device *device, int source) {
  latch_vector raw = latch_axis_of(device, source)->raw;
  double inner = shaping->deadzone < 0 ? latch_default_dead_zone(source) : shaping->deadzone;
  if (!shaping->axial) return latch_radial(raw, inner, shaping->outer);
  return (latch_vector){copysign(latch_stretch(fabs(raw.x), inner, shaping->outer), raw.x),
                        copysign(latch_stretch(fabs(raw.y), inner, shaping->outer), raw.y)};
}

/* After its dead zone and snapback. */
static inline latch_vector latch_unsnapped(const latch_controls *controls, const latch_wire *wire,
                                           int device) {
  latch_vector shaped =
      latch_past_dead_zone(wire->shaping, controls->hardware->list[device], wire->source);
  const latch_snapback *snapback = latch_snapback_of(
      controls->actions[wire->action].wiring->snapbacks, device, latch_whole_of(wire->source));
  return latch_snapback_hides(snapback, shaped) ? LATCH_ZERO : shaped;
}

/* Where the wire's stick last pointed, or NULL if that does not snap to ways. */
static inline uint8_t *latch_way_memory(const latch_controls *controls, const latch_wire *wire,
                                        int device) {
  const latch_wiring *wiring = controls->actions[wire->action].wiring;
  if (!wire->shaping->ways || !latch_sources[wire->source].is_part) return NULL;
  return &wiring->ways[wire - wiring->wires][device];
}

/* After those and its ways. */
static LATCH_INLINE latch_vector latch_shape(const latch_controls *controls, const latch_wire *wire,
                                             int device) {
  if (wire->shaping->is_as_devices)
    return latch_axis_of(controls->hardware->list[device], wire->source)->shaped;
  latch_vector shaped = latch_unsnapped(controls, wire, device);
  const uint8_t *way = latch_way_memory(controls, wire, device);
  return way ? latch_snapped(shaped, wire->shaping->ways, *way) : shaped;
}

/* The level of an analog wire, from 0 to 1: of a trigger, a direction, an axis either way, or a
 * whole stick. */
static LATCH_INLINE double latch_level_of(const latch_wire *wire, latch_vector shaped) {
  if (!latch_sources[wire->source].is_part) return shaped.x;
  if (wire->part < LATCH_DIRECTIONS) return latch_toward(shaped, wire->part);
  if (wire->part == LATCH_WHOLE) return latch_length(shaped);
  return fabs(wire->part == LATCH_X ? shaped.x : shaped.y);
}

/* One axis, from the levels of its negative and its positive direction. `positive_leads` is for
 * "last" and "first". */
static inline double latch_oppose(latch_opposite opposite, int axis, const double *pair,
                                  bool positive_leads) {
  if (pair[0] == 0 || pair[1] == 0 || opposite == LATCH_NEUTRAL) return pair[1] - pair[0];
  if (opposite == LATCH_UP_WINS) return axis == 1 ? -pair[0] : pair[1] - pair[0];
  return positive_leads ? pair[1] : -pair[0];
}

/* The value of one binding, and what shapes its x and its y. These differ only where the
 * directions have sources of several prefixes. */
typedef struct {
  latch_vector value;
  const latch_shaping *shapings[2];
} latch_share;

/* That of the longer axis, which has the say on the length. In a tie it is x. */
static LATCH_INLINE const latch_shaping *latch_main_shaping(const latch_share *share) {
  return share->shapings[fabs(share->value.y) > fabs(share->value.x) + LATCH_LENGTH_MARGIN];
}

static LATCH_INLINE latch_vector latch_curved(const latch_share *share) {
  double curve = latch_main_shaping(share)->curve;
  latch_vector value = latch_at_most_unit(share->value);
  double length = curve == 1 ? 0 : latch_length(value);
  return length == 0 ? value : latch_scaled(value, pow(length, curve) / length);
}

/* After the curve and the factors. */
static LATCH_INLINE latch_vector latch_finished(const latch_share *share) {
  latch_vector value = latch_curved(share);
  return (latch_vector){value.x * share->shapings[0]->level_factors.x,
                        value.y * share->shapings[1]->level_factors.y};
}

#endif
