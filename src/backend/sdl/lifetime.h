/* The backend's parts, and how they join and leave SDL, which a host may quit and start again at
 * any time. */
#ifndef LATCH_SDL_LIFETIME_H
#define LATCH_SDL_LIFETIME_H

#include "backend/sdl/desktop/desktop.h"
#include "backend/sdl/plugs.h"

enum { LATCH_MESSAGE_BYTES = 512 };

typedef struct {
  latch_backend backend;
  bool is_attached;
  Uint32 subsystems;             /* It holds these, and none while it has not joined SDL. */
  char epoch[LATCH_COUNT_BYTES]; /* This tells the present life of SDL from the next. */
  latch_sdl_shares shares;
  latch_sdl_watch watch;
  latch_sdl_desktop desktop;
  latch_sdl_plugs plugs;
  int64_t next_scan_ns;
  char *mappings;  /* This is the text of the controller database, or NULL. */
  char *clipboard; /* This is the text that was last read, or NULL. */
  char message[LATCH_MESSAGE_BYTES];
} latch_sdl;

/* Only `backend` is set beforehand. Gives NULL, or `message`, having undone everything. */
const char *latch_sdl_open(latch_sdl *sdl, const latch_platform_options *options);

void latch_sdl_close(latch_backend *backend);

/* Whether SDL may be called. It notices a host's SDL_Quit, and forgets what that freed. */
bool latch_sdl_is_joined(latch_sdl *sdl);

/* Connects the pads and joysticks that SDL has. No event says that a new mapping has made one of
 * the latter a pad, so this is due again in a second. */
void latch_sdl_scan(latch_sdl *sdl, int64_t time_ns);

/* After a host's SDL_Quit, this ends what was held, and joins again if SDL is back. */
void latch_sdl_recover(latch_sdl *sdl, int64_t now_ns);

#endif
