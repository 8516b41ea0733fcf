/* What model a pad is and what it has, and the news of its touchpad and battery. */
#ifndef LATCH_SDL_PADS_FEATURES_H
#define LATCH_SDL_PADS_FEATURES_H

#include "backend/sdl/pads/pad.h"

latch_pad_model latch_sdl_model_of(SDL_GameController *controller);

/* Gives its latch_features. */
uint32_t latch_sdl_features_of(SDL_GameController *controller);

void latch_sdl_deliver_stroke(const latch_sdl_pad *pad, const latch_report *report);

/* Reports the battery if it is not at `known` any more. */
void latch_sdl_read_battery(const latch_sdl_pad *pad, latch_battery *known, int64_t time_ns);

#endif
