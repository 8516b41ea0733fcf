#include "backend/sdl/switches.h"

static const char *const count_hints[LATCH_SWITCHES] = {
    "LATCH_TEXT_SHARES", "LATCH_BACKGROUND_SHARES", "LATCH_RAW_EVENT_SHARES"};

static int count_shares(latch_sdl_switch which) {
  const char *count = SDL_GetHint(count_hints[which]);
  return count ? SDL_atoi(count) : 0;
}

static bool is_on(latch_sdl_switch which) {
  switch (which) {
  case LATCH_SWITCH_TEXT: return SDL_IsTextInputActive();
  case LATCH_SWITCH_BACKGROUND:
    return SDL_GetHintBoolean(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, SDL_FALSE);
  default: return SDL_GetEventState(SDL_SYSWMEVENT) == SDL_ENABLE;
  }
}

static void turn_switch(latch_sdl_switch which, bool on) {
  if (which == LATCH_SWITCH_BACKGROUND) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, on ? "1" : "0");
  } else if (which == LATCH_SWITCH_RAW_EVENTS) {
    SDL_EventState(SDL_SYSWMEVENT, on ? SDL_ENABLE : SDL_DISABLE);
  } else if (on) {
    SDL_StartTextInput();
  } else {
    SDL_StopTextInput();
  }
}

void latch_sdl_hold_switch(latch_sdl_shares *shares, latch_sdl_switch which, bool held) {
  if (held == shares->holds[which]) return;
  int count = count_shares(which);
  if (held && count == 0 && is_on(which)) return;
  char digits[sizeof "-2147483648"];
  count += held ? 1 : -1;
  SDL_SetHint(count_hints[which], SDL_itoa(count, digits, 10));
  shares->holds[which] = held;
  if (held || count == 0) turn_switch(which, held);
}

void latch_sdl_restore_switches(bool is_attached) {
  turn_switch(LATCH_SWITCH_RAW_EVENTS, true);
  if (!is_attached && count_shares(LATCH_SWITCH_TEXT) == 0) SDL_StopTextInput();
}
