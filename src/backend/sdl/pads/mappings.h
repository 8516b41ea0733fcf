/* Controller databases. SDL's own reader takes a file of any content without a word, and passes
 * over a line that names no platform or follows a byte-order mark. */
#ifndef LATCH_SDL_PADS_MAPPINGS_H
#define LATCH_SDL_PADS_MAPPINGS_H

#include "backend/platform.h"
#include "backend/sdl/base.h"

/* Reads and checks the database that the options name, and leaves its text for SDL_free.
 * Gives NULL, or what is wrong. */
const char *latch_sdl_read_mappings(const latch_platform_options *options, char **text);

/* Gives SDL the lines that apply. */
void latch_sdl_add_mappings(const char *text);

#endif
