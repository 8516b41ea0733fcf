/* What a connected pad and a connected joystick have in common. */
#ifndef LATCH_SDL_PLUG_H
#define LATCH_SDL_PLUG_H

#include "backend/sdl/reports/report.h"

/* Some devices report only when they are touched. So a first report that is later is news. */
#define LATCH_FIRST_REPORT_WAIT_NS (INT64_C(500) * LATCH_NS_PER_MS)

typedef struct {
  latch_input *input;
  uint8_t device;
  SDL_Joystick *handle; /* It is NULL once SDL has quit. */
  SDL_JoystickID instance;
  int64_t connected_ns;
  uint64_t first_pump; /* Earlier reports are older than the state that was found. */
  bool is_awaited;     /* It has not reported yet, and its first report will be what it holds. */
} latch_sdl_plug;

/* `report` is of a pad's or a joystick's event. */
static inline bool latch_sdl_is_news_of(const latch_sdl_plug *plug, const latch_report *report) {
  return report->event.jdevice.which == plug->instance && report->pump >= plug->first_pump;
}

/* Sends the core an event of the device. */
static inline void latch_sdl_tell(const latch_sdl_plug *plug, latch_event event) {
  event.device = plug->device;
  latch_input_submit(plug->input, &event);
}

/* The 15th byte of a GUID names SDL's driver. */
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

#endif
