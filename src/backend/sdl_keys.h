/* What a key event of SDL's means. It needs no SDL, because LÖVE passes such events on to a feed.
 */
#ifndef LATCH_BACKEND_SDL_KEYS_H
#define LATCH_BACKEND_SDL_KEYS_H

#include "core/event/event.h"

/* What the window system's own events tell about a key event. */
typedef enum {
  LATCH_KEY_UNCONFIRMED,
  LATCH_KEY_CONFIRMED, /* It did go down, repeat or come up. */
  LATCH_KEY_HELD,      /* It repeats, and was down before focus or the pointer arrived. */
  LATCH_KEY_INFERRED,  /* It was worked out from the keyboard's state. */
} latch_key_origin;

typedef struct {
  int place;   /* The scancode. */
  int meaning; /* The scancode of the key that usually does what this one does, or 0. */
  bool is_down, repeats;
  bool follows_focus; /* Focus was gained earlier in its pump. */
  bool is_altgr;      /* If it is the right Alt key, the system says that it is AltGr. */
  latch_key_origin origin;
} latch_sdl_key;

/* The event has no time yet. */
latch_event latch_sdl_key_event(latch_sdl_key key);

#endif
