/* Dead zones and press points. */
#ifndef LATCH_CORE_ANALOG_H
#define LATCH_CORE_ANALOG_H

#include <math.h>

#include "core/sources.h"

#define LATCH_STICK_DEAD_ZONE 0.25
#define LATCH_TRIGGER_DEAD_ZONE 0.1
#define LATCH_PRESS_POINT 0.5
#define LATCH_RELEASE_POINT 0.375

typedef struct {
  double x, y;
} latch_vector;

/* Maps `inner` to `outer` onto 0 to 1. */
static inline double latch_stretch(double length, double inner, double outer) {
  if (length <= inner) return 0;
  return length >= outer ? 1 : (length - inner) / (outer - inner);
}

static inline double latch_length(latch_vector vector) {
  return sqrt(vector.x * vector.x + vector.y * vector.y);
}

static inline latch_vector latch_radial(latch_vector raw, double inner, double outer) {
  double length = latch_length(raw);
  if (length <= inner) return (latch_vector){0, 0};
  double stretched = latch_stretch(length, inner, outer);
  return (latch_vector){raw.x / length * stretched, raw.y / length * stretched};
}

static inline latch_vector latch_axial(latch_vector raw, double inner, double outer) {
  return (latch_vector){copysign(latch_stretch(fabs(raw.x), inner, outer), raw.x),
                        copysign(latch_stretch(fabs(raw.y), inner, outer), raw.y)};
}

static inline latch_vector latch_at_most_unit(latch_vector vector) {
  if (vector.x * vector.x + vector.y * vector.y <= 1) return vector;
  double length = latch_length(vector);
  return (latch_vector){vector.x / length, vector.y / length};
}

/* How far the vector goes in one of the four directions; never negative. */
static inline double latch_toward(latch_vector vector, int direction) {
  double along = direction < LATCH_UP ? vector.x : vector.y;
  if (direction % 2 == 0) along = -along;
  return along > 0 ? along : 0;
}

/* The level of one part of a vector: a direction, an axis either way, or the whole. */
static inline double latch_level_of(latch_vector vector, int part) {
  if (part < LATCH_DIRECTIONS) return latch_toward(vector, part);
  if (part == LATCH_WHOLE) return latch_length(vector);
  return fabs(part == LATCH_X ? vector.x : vector.y);
}

/* The margin lets a level that is on the point on paper reach it after rounding. */
static inline bool latch_reaches(double level, double point) {
  return level > 0 && level >= point - 1e-9;
}

#endif
