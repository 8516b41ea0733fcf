/* What is sent to a pad: rumble and lights. */
#ifndef LATCH_SDL_PADS_MOTORS_H
#define LATCH_SDL_PADS_MOTORS_H

#include "backend/sdl/base.h"

typedef struct {
  latch_rumble sent; /* Its `end_ns` is when to send again. */
} latch_sdl_motors;

static inline latch_sdl_motors latch_sdl_still_motors(void) {
  return (latch_sdl_motors){.sent.end_ns = LATCH_NEVER};
}

/* Sends `level`, unless the motors are at it already. */
void latch_sdl_drive_motors(latch_sdl_motors *motors, SDL_GameController *controller,
                            latch_rumble level, int64_t now_ns);

/* Stops them only if this input drives them. */
void latch_sdl_stop_motors(const latch_sdl_motors *motors, SDL_GameController *controller);

/* Red, green and blue are from 0 to 1. Says whether the pad took them. */
bool latch_sdl_set_led(SDL_GameController *controller, const double red_green_blue[3]);

/* `player` counts from 1, and 0 switches the lights off. */
void latch_sdl_set_player(SDL_GameController *controller, int player);

#endif
