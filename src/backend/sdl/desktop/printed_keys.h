/* The keys that layouts print characters on. */
#ifndef LATCH_SDL_DESKTOP_PRINTED_KEYS_H
#define LATCH_SDL_DESKTOP_PRINTED_KEYS_H

#include "backend/sdl/base.h"

enum { LATCH_EVDEV_RO = 89, LATCH_EVDEV_YEN = 124 };

/* Linux's number for such a key, or 0 for any other. */
static inline unsigned latch_evdev_code(int scancode) {
  static const uint8_t codes[LATCH_KEY_CODES] = {
      /* clang-format off */
      [SDL_SCANCODE_A] = 30, 48, 46, 32, 18, 33, 34, 35, 23, 36, 37, 38, 50,
      [SDL_SCANCODE_N] = 49, 24, 25, 16, 19, 31, 20, 22, 47, 17, 45, 21, 44,
      [SDL_SCANCODE_1] = 2, 3, 4, 5, 6, 7, 8, 9, 10, 11,
      [SDL_SCANCODE_MINUS] = 12, 13, 26, 27, 43,
      [SDL_SCANCODE_SEMICOLON] = 39, 40, 41, 51, 52, 53,
      [SDL_SCANCODE_NONUSBACKSLASH] = 86,
      [SDL_SCANCODE_INTERNATIONAL1] = LATCH_EVDEV_RO, [SDL_SCANCODE_INTERNATIONAL3] = LATCH_EVDEV_YEN
      /* clang-format on */
  };
  return codes[scancode];
}

#endif
