/* Snapping a vector to four or eight ways. A way is a set of directions, a bit for each. */
#ifndef LATCH_CORE_BASE_WAYS_H
#define LATCH_CORE_BASE_WAYS_H

#include "core/base/vector.h"

/* The way of a vector, or 0 at rest. It keeps its `former` way for 7.5 degrees past the border. On
 * the border of two of four ways, up or down wins. */
int latch_way_of(latch_vector vector, int ways, int former);

/* A vector of that length, which points that way. */
latch_vector latch_along_way(int way, double length);

/* With an axial dead zone a stick's corner is longer than 1. */
static inline latch_vector latch_snapped(latch_vector vector, int ways, int former) {
  return latch_along_way(latch_way_of(vector, ways, former), fmin(latch_length(vector), 1));
}

#endif
