/* The joysticks that are no pads as they come and go, each in its slot. */
#ifndef LATCH_SDL_JOYSTICKS_RACK_H
#define LATCH_SDL_JOYSTICKS_RACK_H

#include "backend/sdl/joysticks/forces.h"
#include "backend/sdl/joysticks/joystick.h"
#include "backend/sdl/reports/watch.h"
#include "backend/sdl/switches.h"

typedef struct {
  bool is_connected;
  latch_sdl_joystick joystick;
  latch_sdl_forces forces;
} latch_sdl_berth;

typedef struct {
  latch_input *input;
  latch_sdl_watch *watch;
  latch_sdl_shares shares;
  bool is_in_use; /* Until it is, nothing here has anything to do. */
  latch_slots claims;
  latch_sdl_berth berths[LATCH_JOY_SLOTS];
} latch_sdl_rack;

/* Once the script wants joysticks, connects those that SDL has, as far as there are slots. One that
 * has become a pad leaves. */
void latch_sdl_scan_joysticks(latch_sdl_rack *rack, int64_t time_ns);

/* Drops what SDL made up for the removal at `index`. */
void latch_sdl_drop_rack_resets(latch_sdl_rack *rack, latch_batch batch, int index);

/* It comes before the batch is delivered, under the joysticks' lock. */
void latch_sdl_follow_joysticks(latch_sdl_rack *rack, latch_batch batch, int64_t now_ns);

/* It passes over a report that is not about joysticks. */
void latch_sdl_deliver_to_joysticks(latch_sdl_rack *rack, const latch_report *report,
                                    bool has_focus);

/* Brings the wheels in line with the core. */
void latch_sdl_sync_forces(latch_sdl_rack *rack);

/* SDL has quit: this forgets what that freed, and reports nothing. */
void latch_sdl_forget_joysticks(latch_sdl_rack *rack);

/* Reports that every joystick is gone. */
void latch_sdl_lose_joysticks(latch_sdl_rack *rack, int64_t time_ns);

/* Stills and closes every joystick, and reports nothing. */
void latch_sdl_close_joysticks(latch_sdl_rack *rack);

#endif
