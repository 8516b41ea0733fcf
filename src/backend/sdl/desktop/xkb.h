/* What latch asks the X server about the keyboard. With a window that is not X11's, or none, these
 * change nothing. */
#ifndef LATCH_SDL_DESKTOP_XKB_H
#define LATCH_SDL_DESKTOP_XKB_H

#include "backend/sdl/reports/x11.h"

enum { LATCH_PRESENT_GROUP = -1 };

/* Fills in one of the keymap's layouts, and says whether the right Alt key is AltGr in it. */
bool latch_xkb_read_layout(SDL_Window *window, int group, latch_layout *layout);

void latch_xkb_read_held_keys(SDL_Window *window, latch_x11_keys *keys);

#endif
