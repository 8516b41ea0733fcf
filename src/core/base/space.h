/* Vectors in three dimensions. For a pad, x is to the right, y up and z towards the player. */
#ifndef LATCH_CORE_BASE_SPACE_H
#define LATCH_CORE_BASE_SPACE_H

#include "core/base/vector.h"

#define LATCH_RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

typedef struct {
  double x, y, z;
} latch_triple;

static inline double latch_dot(latch_triple first, latch_triple second) {
  return first.x * second.x + first.y * second.y + first.z * second.z;
}

static inline latch_triple latch_cross(latch_triple first, latch_triple second) {
  return (latch_triple){first.y * second.z - first.z * second.y,
                        first.z * second.x - first.x * second.z,
                        first.x * second.y - first.y * second.x};
}

/* `start`, plus `factor` times `step`. */
static inline latch_triple latch_along(latch_triple start, latch_triple step, double factor) {
  return (latch_triple){start.x + step.x * factor, start.y + step.y * factor,
                        start.z + step.z * factor};
}

static inline latch_triple latch_times(latch_triple triple, double factor) {
  return (latch_triple){triple.x * factor, triple.y * factor, triple.z * factor};
}

static inline double latch_magnitude(latch_triple triple) {
  return sqrt(latch_dot(triple, triple));
}

#endif
