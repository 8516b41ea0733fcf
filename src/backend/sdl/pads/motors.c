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

/* On Bluetooth a PlayStation pad takes no effects until a hint puts it in another mode. That mode
 * confuses other programs until the pad is switched off, so it waits for the first need. The hint
 * for the PS4 is the default of that for the PS5, and sdl2-compat has one for both. */
static void enable_effects(SDL_GameController *controller) {
  SDL_GameControllerType type = SDL_GameControllerGetType(controller);
  if (type != SDL_CONTROLLER_TYPE_PS4 && type != SDL_CONTROLLER_TYPE_PS5) return;
  if (SDL_GameControllerHasRumble(controller)) return;
  if (!SDL_GetHintBoolean(SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, SDL_TRUE)) return;
  latch_sdl_suggest_hint(type == SDL_CONTROLLER_TYPE_PS4 ? SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE
                                                         : SDL_HINT_JOYSTICK_HIDAPI_PS5_RUMBLE,
                         "1");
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
  enable_effects(controller);
  SDL_GameControllerRumble(controller, strength_of(level.low), strength_of(level.high),
                           duration_ms);
}

void latch_sdl_stop_motors(const latch_sdl_motors *motors, SDL_GameController *controller) {
  if (motors->sent.low > 0 || motors->sent.high > 0) SDL_GameControllerRumble(controller, 0, 0, 0);
}

bool latch_sdl_set_led(SDL_GameController *controller, const double red_green_blue[3]) {
  Uint8 bytes[3];
  for (int part = 0; part < 3; part++) bytes[part] = (Uint8)lround(red_green_blue[part] * 255);
  enable_effects(controller);
  return SDL_GameControllerSetLED(controller, bytes[0], bytes[1], bytes[2]) == 0;
}

void latch_sdl_set_player(SDL_GameController *controller, int player) {
  enable_effects(controller);
  SDL_GameControllerSetPlayerIndex(controller, player - 1);
}
