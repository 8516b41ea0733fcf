/* What is sent to pads: rumble and lights. */
#include "backend/sdl/state.h"

/* SDL cuts a rumble off after 65.5 seconds, so a longer one is sent again before that. */
#define LONGEST_RUMBLE_NS (INT64_C(60000) * LATCH_MS_NS)

static Uint16 strength_of(double level) {
  return (Uint16)(level * SDL_MAX_UINT16 + 0.5);
}

/* With a duration, SDL ends the rumble even if the game stops polling. It would take 0 for ever. */
static void drive(latch_sdl_pad *pad, latch_rumble level, int64_t now_ns) {
  Uint32 duration_ms = 0;
  if (level.end_ns != LATCH_NEVER) {
    level.end_ns = latch_earlier(level.end_ns, now_ns + LONGEST_RUMBLE_NS);
    duration_ms = (Uint32)((level.end_ns - now_ns) / LATCH_MS_NS) + 2;
  }
  pad->motors = level;
  SDL_GameControllerRumble(pad->controller, strength_of(level.low), strength_of(level.high),
                           duration_ms);
}

static bool is_stale(latch_rumble sent, latch_rumble wanted, int64_t now_ns) {
  return wanted.low != sent.low || wanted.high != sent.high || now_ns >= sent.end_ns;
}

/* Until the core has routed a pad's arrival, the slot's mixer is that of the pad before. */
int64_t latch_sdl_sync_motors(latch_sdl *sdl) {
  int64_t polled_ns = sdl->input->ticks[LATCH_FRAME].end_ns;
  int64_t now_ns = -1;
  int64_t next_ns = LATCH_NEVER;
  for (int slot = 0; slot < LATCH_PAD_SLOTS; slot++) {
    latch_sdl_pad *pad = &sdl->pads[slot];
    if (!pad->controller || pad->connected_ns > polled_ns) continue;
    if (now_ns < 0) now_ns = latch_sdl_now_ns(sdl);
    latch_rumble level = latch_input_motors(sdl->input, LATCH_FIRST_PAD + slot, now_ns);
    if (is_stale(pad->motors, level, now_ns) && latch_sdl_is_joined(sdl)) drive(pad, level, now_ns);
    next_ns = latch_earlier(next_ns, level.end_ns);
  }
  return next_ns;
}

void latch_sdl_release_pad(latch_sdl_pad *pad) {
  if (!pad->controller) return;
  if (pad->motors.low > 0 || pad->motors.high > 0)
    SDL_GameControllerRumble(pad->controller, 0, 0, 0);
  SDL_GameControllerClose(pad->controller);
  pad->controller = NULL;
}

static SDL_GameController *controller_in(latch_sdl *sdl, int slot) {
  return latch_sdl_is_joined(sdl) ? sdl->pads[slot].controller : NULL;
}

bool latch_sdl_set_led(latch_sdl *sdl, int slot, const uint8_t red_green_blue[3]) {
  SDL_GameController *controller = controller_in(sdl, slot);
  return controller && SDL_GameControllerSetLED(controller, red_green_blue[0], red_green_blue[1],
                                                red_green_blue[2]) == 0;
}

bool latch_sdl_set_player(latch_sdl *sdl, int slot, int player) {
  SDL_GameController *controller = controller_in(sdl, slot);
  if (controller) SDL_GameControllerSetPlayerIndex(controller, player - 1);
  return controller != NULL;
}
