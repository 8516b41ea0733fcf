/* What pads and joysticks have in common as they are found and read. */
#ifndef LATCH_SDL_PLUGS_H
#define LATCH_SDL_PLUGS_H

#include "backend/sdl/base.h"
#include "backend/slots.h"

/* Some devices report only when they are touched. So a first report that is later is news. */
#define LATCH_FIRST_REPORT_WAIT_NS (INT64_C(500) * LATCH_NS_PER_MS)

/* The 15th byte of a GUID names SDL's driver. */
enum {
  LATCH_DRIVER_HIDAPI = 'h',
  LATCH_DRIVER_RAW_INPUT = 'r',
  LATCH_DRIVER_VIRTUAL = 'v',
  LATCH_DRIVER_GAMING_INPUT = 'w'
};

static inline int latch_sdl_driver_of(SDL_Joystick *joystick) {
  return SDL_JoystickGetGUID(joystick).data[14];
}

static inline double latch_sdl_level_of(Sint16 raw) {
  return raw < 0 ? raw / -(double)SDL_JOYSTICK_AXIS_MIN : raw / (double)SDL_JOYSTICK_AXIS_MAX;
}

/* Otherwise SDL passes on only what moves towards rest while no window has the focus. */
static inline bool latch_sdl_hears_background(void) {
  return SDL_GetHintBoolean(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, SDL_FALSE);
}

/* What the core is told of a device that has a slot. */
typedef struct {
  int64_t time_ns;
  uint8_t device;
  const char *name; /* It may be NULL. */
  latch_pad_identity identity;
  bool is_returning;
  int maker, labels;
  uint32_t features, model;
} latch_sdl_arrival;

void latch_sdl_announce(latch_input *input, const latch_sdl_arrival *arrival);

latch_pad_identity latch_sdl_identity_of(SDL_Joystick *joystick);

/* The index of the device that was plugged in next after `instance`, or -1. It sets `instance` to
 * that one's. Start with -1, and hold the joysticks' lock. */
int latch_sdl_next_plugged(SDL_JoystickID *instance);

#endif
