/* What every file of the SDL backend uses. */
#ifndef LATCH_SDL_BASE_H
#define LATCH_SDL_BASE_H

#include <SDL.h>

#include "backend/backend.h"
#include "backend/quirks.h"
#include "backend/sdl/library/optional.h"

#if !SDL_VERSION_ATLEAST(2, 0, 18)
#error "latch needs SDL 2.0.18 or later"
#endif

enum { LATCH_NS_PER_MS = 1000000 };

/* Room for any 64-bit count as text. SDL's hints are the one store that all inputs share. */
enum { LATCH_COUNT_BYTES = 24 };

static inline void latch_sdl_submit(latch_input *input, latch_event event) {
  latch_input_submit(input, &event);
}

/* Whether the library is sdl2-compat on SDL3, whose patch numbers start at 50. */
static inline bool latch_sdl_is_compat(void) {
  SDL_version version;
  SDL_GetVersion(&version);
  return version.patch >= 50;
}

static inline const char *latch_sdl_or_empty(const char *text_or_null) {
  return text_or_null ? text_or_null : "";
}

/* Leaves a hint alone if the host or the user has set it. */
static inline void latch_sdl_suggest_hint(const char *name, const char *value) {
  if (!SDL_GetHint(name)) SDL_SetHint(name, value);
}

static inline bool latch_sdl_video_is(const char *driver) {
  const char *current = SDL_GetCurrentVideoDriver();
  return current && SDL_strcmp(current, driver) == 0;
}

/* Ask this first: of a device that it does not know, SDL asks its video, running or not. */
static inline bool latch_sdl_knows_touch_device(SDL_TouchID device) {
  for (int index = SDL_GetNumTouchDevices() - 1; index >= 0; index--) {
    if (SDL_GetTouchDevice(index) == device) return true;
  }
  return false;
}

#endif
