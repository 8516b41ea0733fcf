/* From window units to the game's logical units, and back. */
#ifndef LATCH_CORE_DEVICE_VIEWPORT_H
#define LATCH_CORE_DEVICE_VIEWPORT_H

#include "core/base/vector.h"

typedef enum {
  LATCH_FIT_NONE,
  LATCH_FIT_LETTERBOX,
  LATCH_FIT_INTEGER,
  LATCH_FIT_STRETCH
} latch_fit;

typedef struct {
  latch_fit fit;
  latch_vector logical, window, pixels; /* sizes; the window's is 0 until known */
  latch_vector origin, extent;          /* of the picture, in window units; 0 when there is none */
} latch_viewport;

/* Works out the picture after the fit or a size changed. */
void latch_viewport_update(latch_viewport *viewport);

static inline latch_vector latch_to_logical(const latch_viewport *viewport, latch_vector point) {
  if (viewport->extent.x == 0) return point;
  return (latch_vector){(point.x - viewport->origin.x) * viewport->logical.x / viewport->extent.x,
                        (point.y - viewport->origin.y) * viewport->logical.y / viewport->extent.y};
}

latch_vector latch_to_window(const latch_viewport *viewport, latch_vector point);

#endif
