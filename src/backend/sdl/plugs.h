/* Pads and joysticks as they come and go, each in its slot. */
#ifndef LATCH_SDL_PLUGS_H
#define LATCH_SDL_PLUGS_H

#include "backend/sdl/joysticks/forces.h"
#include "backend/sdl/joysticks/joystick.h"
#include "backend/sdl/pads/motors.h"
#include "backend/sdl/pads/sensors.h"
#include "backend/sdl/pads/unmoved.h"
#include "backend/sdl/reports/watch.h"
#include "backend/sdl/switches.h"
#include "backend/slots.h"

typedef struct {
  union {
    latch_sdl_plug plug; /* Both of the others start with this. */
    latch_sdl_pad pad;
    latch_sdl_joystick joystick;
  };
  latch_sdl_unmoved unmoved;
  latch_sdl_motors motors;
  latch_sdl_sensors sensors;
  latch_battery battery;
  bool was_asked_for_touch;
  latch_sdl_forces forces;
} latch_sdl_slot;

typedef struct {
  latch_input *input;
  latch_sdl_watch *watch;
  latch_sdl_shares shares;
  bool has_joysticks; /* The script's wish for them has been seen. */
  latch_slots owners;
  latch_sdl_slot slots[LATCH_DEVICE_COUNT]; /* by the core's numbers */
} latch_sdl_plugs;

/* Connects the devices that SDL has, as far as there are slots. One that has changed from joystick
 * to pad, or back, leaves first. */
void latch_sdl_scan_plugs(latch_sdl_plugs *plugs, int64_t time_ns);

/* SDL brings a device's controls to rest as it goes. This drops that for the removal at `index`. */
void latch_sdl_drop_plug_resets(latch_sdl_plugs *plugs, latch_batch batch, int index);

/* Reports what SDL has changed without an event. It comes before the batch is delivered, under the
 * joysticks' lock. */
void latch_sdl_follow_plugs(latch_sdl_plugs *plugs, latch_batch batch, int64_t now_ns);

/* It passes over a report that is about neither pads nor joysticks. */
void latch_sdl_deliver_to_plugs(latch_sdl_plugs *plugs, latch_batch batch, int index,
                                bool has_focus);

/* Brings motors, sensors and forces in line with the core. Gives when to call again, or
 * LATCH_NEVER. */
int64_t latch_sdl_sync_plugs(latch_sdl_plugs *plugs);

/* SDL has quit: this forgets what that freed, and reports nothing. */
void latch_sdl_forget_plugs(latch_sdl_plugs *plugs);

/* Reports that every device is gone. */
void latch_sdl_lose_plugs(latch_sdl_plugs *plugs, int64_t time_ns);

/* Stills and closes every device, and reports nothing. */
void latch_sdl_close_plugs(latch_sdl_plugs *plugs);

#endif
