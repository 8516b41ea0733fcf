/* The buttons, hats and axes of one connected joystick. */
#ifndef LATCH_SDL_JOYSTICKS_JOYSTICK_H
#define LATCH_SDL_JOYSTICKS_JOYSTICK_H

#include "backend/sdl/plug.h"

/* Each of SDL's axes has a bit in the masks. */
typedef struct {
  latch_sdl_plug plug;
  bool is_unread;   /* Its driver has never heard from it. */
  uint32_t unmoved; /* These have had no event. */
  uint32_t known;   /* The core has been told where these are. */
  Sint16 axes[LATCH_JOY_AXES];
  Uint8 hats[LATCH_JOY_HATS];
} latch_sdl_joystick;

/* Reports what a new joystick holds. */
void latch_sdl_survey_joystick(latch_sdl_joystick *joystick);

/* It marks a first report, drops
 * the events that only repeat an old position, and reports what SDL has changed with none. */
void latch_sdl_follow_joystick(latch_sdl_joystick *joystick, latch_batch batch, int64_t time_ns);

/* Whether it is a move to rest that SDL may have made up for the joystick's removal. */
bool latch_sdl_is_joystick_reset(const latch_sdl_joystick *joystick, const SDL_Event *event);

/* It passes over a report that is no news of this joystick's controls. */
void latch_sdl_deliver_joystick(latch_sdl_joystick *joystick, const latch_report *report,
                                bool has_focus);

#endif
