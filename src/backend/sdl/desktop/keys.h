/* Keys going down and up. */
#ifndef LATCH_SDL_DESKTOP_KEYS_H
#define LATCH_SDL_DESKTOP_KEYS_H

#include "backend/sdl/reports/report.h"

/* Drops the key-ups that SDL made up for the loss of focus at `index`. */
void latch_sdl_drop_key_resets(latch_batch batch, int index);

void latch_sdl_deliver_key(latch_input *input, const latch_report *report);

#endif
