/* The buttons, hats and axes of one connected joystick. */
#ifndef LATCH_SDL_JOYSTICKS_JOYSTICK_H
#define LATCH_SDL_JOYSTICKS_JOYSTICK_H

#include "backend/sdl/plugs.h"
#include "backend/sdl/reports/report.h"

/* Each of SDL's axes has a bit in the masks. */
typedef struct {
  latch_input *input;
  uint8_t device;
  SDL_Joystick *handle; /* It is NULL once SDL has quit. */
  SDL_JoystickID instance;
  int64_t connected_ns;
  uint64_t first_pump; /* Earlier reports are older than the state that was found. */
  bool is_awaited;     /* It has shown nothing yet, and may be about to send what it holds. */
  bool is_unread;      /* Its driver has never heard from it. */
  uint32_t unmoved;    /* These have had no event. */
  uint32_t known;      /* The core has been told where these are. */
  Sint16 axes[LATCH_JOY_AXES];
  Uint8 hats[LATCH_JOY_HATS];
} latch_sdl_joystick;

/* Reports what a new joystick holds. */
void latch_sdl_survey_joystick(latch_sdl_joystick *joystick);

/* Comes before the batch is delivered, under the joysticks' lock. It marks a first report, drops
 * the events that only repeat an old position, and reports what SDL has changed with none. */
void latch_sdl_follow_joystick(latch_sdl_joystick *joystick, latch_batch batch, int64_t now_ns);

/* Drops the moves to rest that SDL made up for the joystick's removal at `index`. */
void latch_sdl_drop_joystick_resets(const latch_sdl_joystick *joystick, latch_batch batch,
                                    int index);

/* It passes over a report that is no news of this joystick's controls. */
void latch_sdl_deliver_joystick(latch_sdl_joystick *joystick, const latch_report *report,
                                bool has_focus);

#endif
