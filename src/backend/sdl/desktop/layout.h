/* What each key types. SDL tells that only for a key alone, so X11 and Windows are asked too. */
#ifndef LATCH_SDL_DESKTOP_LAYOUT_H
#define LATCH_SDL_DESKTOP_LAYOUT_H

#include "backend/sdl/reports/x11.h"

enum { LATCH_PRESENT_GROUP = -1 };

typedef struct {
  latch_layout reported;
  bool has_altgr; /* X11 says that the right Alt key is AltGr. */
} latch_sdl_layout;

/* Reports what has changed. `window` may be NULL, and `group` is X11's or LATCH_PRESENT_GROUP. */
void latch_sdl_read_layout(latch_sdl_layout *layout, latch_input *input, SDL_Window *window,
                           int group, int64_t time_ns, bool found);

/* With a window that is not X11's, or none, it changes nothing. */
void latch_xkb_read_held_keys(SDL_Window *window, latch_x11_keys *keys);

#endif
