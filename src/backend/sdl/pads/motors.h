/* What is sent to a pad: rumble, trigger effects and lights. */
#ifndef LATCH_SDL_PADS_MOTORS_H
#define LATCH_SDL_PADS_MOTORS_H

#include "backend/sdl/base.h"

enum { LATCH_TRIGGER_BLOCK_BYTES = 11 };

/* What one trigger is told. All zeros stand for no effect. */
typedef struct {
  Uint8 bytes[LATCH_TRIGGER_BLOCK_BYTES];
} latch_trigger_block;

/* Two motors. */
typedef struct {
  latch_rumble sent; /* Its `end_ns` is when to send again. */
  int64_t calm_ns;   /* A small change waits until then. */
  Uint16 nudge;      /* This bit is flipped in what is sent, so that SDL takes it for news. */
} latch_sdl_motor_pair;

typedef struct {
  latch_sdl_motor_pair grips, triggers;
  latch_trigger_block blocks[LATCH_TRIGGERS];
  int64_t calm_ns; /* A new trigger effect waits until then. */
} latch_sdl_motors;

static inline latch_sdl_motors latch_sdl_still_motors(void) {
  return (latch_sdl_motors){.grips.sent.end_ns = LATCH_NEVER, .triggers.sent.end_ns = LATCH_NEVER};
}

/* Sends what differs from the last time, and gives the time to call again, or LATCH_NEVER.
 * `pad_count` is how many pads share SDL's one thread for writing. */
int64_t latch_sdl_drive_motors(latch_sdl_motors *motors, SDL_GameController *controller,
                               const latch_haptics *haptics, int64_t now_ns, int pad_count);

/* Stops only what this input drives. Says whether a write to the pad may still be under way, which
 * is to be awaited before the pad is closed. */
bool latch_sdl_stop_motors(latch_sdl_motors *motors, SDL_GameController *controller);
void latch_sdl_await_writes(int pad_count);

/* Whether it is a PlayStation pad that has its motors, lights, sensors and touchpad only after
 * latch_sdl_enable_reports. */
bool latch_sdl_is_holding_back(SDL_GameController *controller);
void latch_sdl_enable_reports(SDL_GameController *controller);

/* Red, green and blue are from 0 to 1. Says whether the pad took them. */
bool latch_sdl_set_led(SDL_GameController *controller, const double red_green_blue[3]);

/* `player` counts from 1, and 0 switches the lights off. */
void latch_sdl_set_player(SDL_GameController *controller, int player);

#endif
