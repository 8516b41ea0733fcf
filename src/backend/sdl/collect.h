/* The collection of events: at once, or while sleeping. */
#ifndef LATCH_SDL_COLLECT_H
#define LATCH_SDL_COLLECT_H

#include "backend/sdl/lifetime.h"

/* Submits the events that have come since the last call, and gives the time to poll with. */
int64_t latch_sdl_collect(latch_sdl *sdl);

/* Sleeps until then. Unless attached, it collects events as they come. */
void latch_sdl_wait(latch_sdl *sdl, int64_t until_ns);

#endif
