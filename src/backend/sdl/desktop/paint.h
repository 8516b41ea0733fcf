/* Wayland shows a window, and gives it input, only as far as something has been drawn in it. So the
 * input's own window is painted black there, unless the program draws in it. */
#ifndef LATCH_SDL_DESKTOP_PAINT_H
#define LATCH_SDL_DESKTOP_PAINT_H

#include "backend/sdl/desktop/window.h"

typedef struct {
  bool is_left_alone;
  int64_t due_ns;   /* The program has until then to draw. It is 0 before the first call. */
  SDL_Point pixels; /* The window had this size when it was last painted. */
} latch_sdl_paint;

/* Call it at each collection. */
void latch_sdl_keep_painted(latch_sdl_paint *paint, const latch_sdl_windows *windows,
                            int64_t now_ns);

#endif
