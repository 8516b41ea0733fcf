#include "backend/sdl/pads/motors.h"

#include <math.h>

/* SDL cuts a rumble off after 65.5 seconds, so a longer one is sent again before that. */
#define LONGEST_RUMBLE_NS (INT64_C(60000) * LATCH_NS_PER_MS)

static Uint16 strength_of(double level) {
  return (Uint16)(level * SDL_MAX_UINT16 + 0.5);
}

static bool is_stale(latch_rumble sent, latch_rumble wanted, int64_t now_ns) {
  return wanted.low != sent.low || wanted.high != sent.high || now_ns >= sent.end_ns;
}

/* With a duration, SDL ends the rumble even if the game stops polling. It would take 0 for ever. */
void latch_sdl_drive_motors(latch_sdl_motors *motors, SDL_GameController *controller,
                            latch_rumble level, int64_t now_ns) {
  if (!is_stale(motors->sent, level, now_ns)) return;
  Uint32 duration_ms = 0;
  if (level.end_ns != LATCH_NEVER) {
    level.end_ns = latch_earlier(level.end_ns, now_ns + LONGEST_RUMBLE_NS);
    duration_ms = (Uint32)((level.end_ns - now_ns) / LATCH_NS_PER_MS) + 2;
  }
  motors->sent = level;
  SDL_GameControllerRumble(controller, strength_of(level.low), strength_of(level.high),
                           duration_ms);
}

void latch_sdl_stop_motors(const latch_sdl_motors *motors, SDL_GameController *controller) {
  if (motors->sent.low > 0 || motors->sent.high > 0) SDL_GameControllerRumble(controller, 0, 0, 0);
}

bool latch_sdl_set_led(SDL_GameController *controller, const double red_green_blue[3]) {
  Uint8 bytes[3];
  for (int part = 0; part < 3; part++) bytes[part] = (Uint8)lround(red_green_blue[part] * 255);
  return SDL_GameControllerSetLED(controller, bytes[0], bytes[1], bytes[2]) == 0;
}

void latch_sdl_set_player(SDL_GameController *controller, int player) {
  SDL_GameControllerSetPlayerIndex(controller, player - 1);
}
