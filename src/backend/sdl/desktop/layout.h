/* What is printed on each key. */
#ifndef LATCH_SDL_DESKTOP_LAYOUT_H
#define LATCH_SDL_DESKTOP_LAYOUT_H

#include "backend/sdl/desktop/xkb.h"

typedef struct {
  uint32_t characters[LATCH_KEY_CODES]; /* They are by scancode, and as last reported. */
  bool has_altgr;                       /* X11 says that the right Alt key is AltGr. */
} latch_sdl_layout;

/* Reports what has changed. `window` may be NULL, and `group` is X11's or LATCH_PRESENT_GROUP. */
void latch_sdl_read_layout(latch_sdl_layout *layout, latch_input *input, SDL_Window *window,
                           int group, int64_t time_ns, bool found);

#endif
