/* A stick or trigger as one action reads it. */
#ifndef LATCH_CORE_ACTION_SHAPING_H
#define LATCH_CORE_ACTION_SHAPING_H

#include "core/action/state.h"

static inline latch_vector latch_past_dead_zone(const latch_options *options,
                                                const latch_device *device, int source) {
  latch_vector raw = latch_axis_of(device, source)->raw;
  double inner = options->deadzone < 0 ? latch_default_dead_zone(source) : options->deadzone;
  if (!options->axial) return latch_radial(raw, inner, options->outer);
  return (latch_vector){copysign(latch_stretch(fabs(raw.x), inner, options->outer), raw.x),
                        copysign(latch_stretch(fabs(raw.y), inner, options->outer), raw.y)};
}

/* After the action's dead zone and snapback. */
static LATCH_INLINE latch_vector latch_shape(const latch_controls *controls,
                                             const latch_wiring *wiring, int device, int source) {
  const latch_device *holder = controls->hardware->list[device];
  if (wiring->shapes_as_devices) return latch_axis_of(holder, source)->shaped;
  latch_vector shaped = latch_past_dead_zone(&wiring->options, holder, source);
  const latch_snapback *snapback =
      latch_snapback_of(wiring->snapbacks, device, latch_whole_of(source));
  return latch_snapback_hides(snapback, shaped) ? LATCH_ZERO : shaped;
}

/* The level of an analog wire, from 0 to 1: of a trigger, a direction, an axis either way, or a
 * whole stick. */
static LATCH_INLINE double latch_level_of(const latch_wire *wire, latch_vector shaped) {
  if (!latch_sources[wire->source].is_part) return shaped.x;
  if (wire->part < LATCH_DIRECTIONS) return latch_toward(shaped, wire->part);
  if (wire->part == LATCH_WHOLE) return latch_length(shaped);
  return fabs(wire->part == LATCH_X ? shaped.x : shaped.y);
}

#endif
