/* Vectors, their parts, and dead zones. */
#ifndef LATCH_CORE_BASE_VECTOR_H
#define LATCH_CORE_BASE_VECTOR_H

#include <math.h>
#include <stdbool.h>

typedef struct {
  double x, y;
} latch_vector;

typedef struct {
  double x, y, width, height;
} latch_rectangle;

static inline bool latch_contains(latch_rectangle area, latch_vector point) {
  return point.x >= area.x && point.y >= area.y && point.x < area.x + area.width &&
         point.y < area.y + area.height;
}

/* The nearest point of an area, or of all the plane if the area is empty. */
static inline latch_vector latch_kept_in(latch_rectangle area, latch_vector point) {
  if (area.width == 0) return point;
  return (latch_vector){fmax(area.x, fmin(point.x, area.x + area.width)),
                        fmax(area.y, fmin(point.y, area.y + area.height))};
}

#define LATCH_ZERO ((latch_vector){0, 0})

/* The parts of a vector. `direction ^ 1` is the opposite direction, and `direction / 2` its axis.
 */
enum { LATCH_LEFT, LATCH_RIGHT, LATCH_UP, LATCH_DOWN, LATCH_X, LATCH_Y, LATCH_WHOLE };
enum { LATCH_DIRECTIONS = 4 };

static inline bool latch_is_zero(latch_vector vector) {
  return vector.x == 0 && vector.y == 0;
}

static inline latch_vector latch_sum(latch_vector first, latch_vector second) {
  return (latch_vector){first.x + second.x, first.y + second.y};
}

static inline latch_vector latch_scaled(latch_vector vector, double factor) {
  return (latch_vector){vector.x * factor, vector.y * factor};
}

static inline double latch_square(latch_vector vector) {
  return vector.x * vector.x + vector.y * vector.y;
}

/* Triggers, pedals and wheels have no y, and are spared the root and the divisions. */
static inline double latch_length(latch_vector vector) {
  return vector.y == 0 ? fabs(vector.x) : sqrt(latch_square(vector));
}

/* Maps `inner` to `outer` onto 0 to 1. */
static inline double latch_stretch(double length, double inner, double outer) {
  if (length <= inner) return 0;
  return length >= outer ? 1 : (length - inner) / (outer - inner);
}

static inline latch_vector latch_radial(latch_vector raw, double inner, double outer) {
  double length = latch_length(raw);
  if (length <= inner) return LATCH_ZERO;
  if (raw.y == 0)
    return (latch_vector){copysign(latch_stretch(length, inner, outer), raw.x), raw.y};
  return latch_scaled((latch_vector){raw.x / length, raw.y / length},
                      latch_stretch(length, inner, outer));
}

static inline latch_vector latch_at_most_unit(latch_vector vector) {
  if (latch_square(vector) <= 1) return vector;
  double length = latch_length(vector);
  return (latch_vector){vector.x / length, vector.y / length};
}

/* How far the vector goes in one of the four directions; never negative. */
static inline double latch_toward(latch_vector vector, int direction) {
  double along = direction < LATCH_UP ? vector.x : vector.y;
  if (direction % 2 == 0) along = -along;
  return along > 0 ? along : 0;
}

/* The margin lets a level that is on the point on paper reach it after rounding. */
static inline bool latch_reaches(double level, double point) {
  return level >= point - 1e-9 && level > 0;
}

#endif
