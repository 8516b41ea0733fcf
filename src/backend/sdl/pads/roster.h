/* Pads as they come and go, each in its slot. */
#ifndef LATCH_SDL_PADS_ROSTER_H
#define LATCH_SDL_PADS_ROSTER_H

#include "backend/sdl/pads/motors.h"
#include "backend/sdl/pads/sensors.h"
#include "backend/sdl/pads/unmoved.h"
#include "backend/sdl/reports/watch.h"

typedef struct {
  bool is_connected;
  bool is_awaited; /* It has not reported yet, and its first report will be what it holds. */
  latch_sdl_pad pad;
  latch_sdl_unmoved unmoved;
  latch_sdl_motors motors;
  latch_sdl_sensors sensors;
  latch_battery battery;
  bool was_asked_for_touch;
} latch_sdl_slot;

typedef struct {
  latch_input *input;
  latch_sdl_watch *watch;
  latch_slots claims;
  latch_sdl_slot slots[LATCH_PAD_SLOTS];
  int count; /* of those that are connected */
} latch_sdl_roster;

/* Connects the pads that SDL has and the roster lacks, as far as there are slots. */
void latch_sdl_scan_pads(latch_sdl_roster *roster, int64_t time_ns);

/* Drops what SDL made up for the removal at `index`. */
void latch_sdl_drop_removal_resets(latch_sdl_roster *roster, latch_batch batch, int index);

/* Reports what SDL has changed without an event. It comes before the batch is delivered. */
void latch_sdl_follow_pads(latch_sdl_roster *roster, latch_batch batch, int64_t now_ns);

/* It passes over a report that is not about pads. */
void latch_sdl_deliver_to_pads(latch_sdl_roster *roster, latch_batch batch, int index);

/* Brings motors and sensors in line with the core. Gives when to call again, or LATCH_NEVER. */
int64_t latch_sdl_sync_pads(latch_sdl_roster *roster, const latch_stopwatch *stopwatch);

/* SDL has quit: this forgets what that freed, and reports nothing. */
void latch_sdl_forget_pads(latch_sdl_roster *roster);

/* Reports that every pad is gone. */
void latch_sdl_lose_pads(latch_sdl_roster *roster, int64_t time_ns);

/* Stills and closes every pad, and reports nothing. */
void latch_sdl_close_pads(latch_sdl_roster *roster);

/* The open pad that is the core's `device`, or NULL. */
static inline SDL_GameController *latch_sdl_controller_of(const latch_sdl_roster *roster,
                                                          int device) {
  return roster->slots[device - LATCH_FIRST_PAD].pad.controller;
}

#endif
