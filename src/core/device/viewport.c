#include "core/device/viewport.h"

/* The fit is worked out in pixels: that is where an integer scale has to be whole. */
static latch_vector picture_pixels(const latch_viewport *viewport) {
  if (viewport->fit == LATCH_FIT_STRETCH) return viewport->pixels;
  latch_vector logical = viewport->logical;
  double scale = fmin(viewport->pixels.x / logical.x, viewport->pixels.y / logical.y);
  if (viewport->fit == LATCH_FIT_INTEGER) scale = fmax(floor(scale), 1);
  return (latch_vector){logical.x * scale, logical.y * scale};
}

void latch_viewport_update(latch_viewport *viewport) {
  viewport->origin = viewport->extent = (latch_vector){0, 0};
  if (viewport->fit == LATCH_FIT_NONE || viewport->window.x == 0) return;
  latch_vector pixels = viewport->pixels;
  latch_vector picture = picture_pixels(viewport);
  latch_vector bar = {(pixels.x - picture.x) / 2, (pixels.y - picture.y) / 2};
  if (viewport->fit == LATCH_FIT_INTEGER) bar = (latch_vector){floor(bar.x), floor(bar.y)};
  latch_vector density = {pixels.x / viewport->window.x, pixels.y / viewport->window.y};
  viewport->origin = (latch_vector){bar.x / density.x, bar.y / density.y};
  viewport->extent = (latch_vector){picture.x / density.x, picture.y / density.y};
}

latch_vector latch_to_window(const latch_viewport *viewport, latch_vector point) {
  if (viewport->extent.x == 0) return point;
  return (latch_vector){point.x * viewport->extent.x / viewport->logical.x + viewport->origin.x,
                        point.y * viewport->extent.y / viewport->logical.y + viewport->origin.y};
}
