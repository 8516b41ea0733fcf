/* Gives SDL a controller database. */
#ifndef LATCH_SDL_PADS_MAPPINGS_H
#define LATCH_SDL_PADS_MAPPINGS_H

#include "backend/platform.h"
#include "backend/sdl/base.h"

/* Reads and checks the database that the options name, and leaves its text for SDL_free.
 * Gives NULL, or what is wrong. */
const char *latch_sdl_read_mappings(const latch_platform_options *options, char **text);

void latch_sdl_add_mappings(const char *text);

#endif
