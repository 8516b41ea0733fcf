/* A pad's gyro and accelerometer. */
#ifndef LATCH_SDL_PADS_SENSORS_H
#define LATCH_SDL_PADS_SENSORS_H

#include "backend/sdl/pads/pad.h"

enum { LATCH_SENSORS = 2 };

typedef struct {
  bool are_wanted;
  bool switched_on[LATCH_SENSORS]; /* by this input, and not by the host */
  bool has_timestamps;             /* Events have them from SDL 2.26 on. */
  double rate_hz;                  /* It is 0 if SDL does not know. */
  double seconds;                  /* The last sample lasted so long. */
  uint64_t timestamp_us;           /* These three are of the last sample, or 0. */
  uint64_t pump;
  int64_t arrival_ns;
} latch_sdl_sensors;

/* Switches them on, or else leaves them as they were before that. */
void latch_sdl_switch_sensors(latch_sdl_sensors *sensors, SDL_GameController *controller, bool on);

/* Takes the accelerometer's sample out of the batch, if it follows the gyro's. */
void latch_sdl_deliver_sample(latch_sdl_sensors *sensors, const latch_sdl_pad *pad,
                              latch_batch batch, int index);

#endif
