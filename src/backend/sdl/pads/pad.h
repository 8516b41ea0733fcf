/* One connected pad: what model it is, and the news of its buttons, axes, sensors, touchpad and
 * battery. */
#ifndef LATCH_SDL_PADS_PAD_H
#define LATCH_SDL_PADS_PAD_H

#include "backend/sdl/pads/motors.h"
#include "backend/sdl/plug.h"

typedef struct {
  uint32_t axes, buttons;                 /* These have had no event. Each of SDL's has a bit. */
  Sint16 values[SDL_CONTROLLER_AXIS_MAX]; /* SDL had these at the last look. */
} latch_sdl_unmoved;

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

typedef struct {
  latch_sdl_plug plug;
  SDL_GameController *controller; /* It is NULL once SDL has quit. */
  latch_pad_model model;
  uint32_t down; /* Each of SDL's buttons has a bit. */
  Sint16 axes[SDL_CONTROLLER_AXIS_MAX];
  latch_sdl_unmoved unmoved;
  latch_sdl_sensors sensors;
  latch_sdl_motors motors;
  latch_battery battery;
  bool was_asked_for_touch;
} latch_sdl_pad;

/* Reads what a new pad holds, and reports its axes. */
void latch_sdl_survey_pad(latch_sdl_pad *pad);

/* Comes before the batch is delivered. It drops the events that only repeat a kept value, and
 * reports what has changed with none. With `found`, that is the pad's first state. */
void latch_sdl_follow_unmoved(latch_sdl_pad *pad, latch_batch batch, int64_t time_ns, bool found);

/* Whether it is a zero or a button-up that SDL may have made up for the pad's removal. */
bool latch_sdl_is_pad_reset(const latch_sdl_pad *pad, const SDL_Event *event);

latch_pad_model latch_sdl_model_of(SDL_GameController *controller);

/* Gives its latch_features. */
uint32_t latch_sdl_features_of(SDL_GameController *controller);

void latch_sdl_deliver_to_pad(latch_sdl_pad *pad, latch_batch batch, int index);

/* Switches the sensors on, or else leaves them as they were before that. */
void latch_sdl_switch_sensors(latch_sdl_pad *pad, bool on);

/* Reports the battery if that has changed. */
void latch_sdl_read_battery(latch_sdl_pad *pad, int64_t time_ns);

#endif
