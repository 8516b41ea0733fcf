/* The event watch, which turns SDL's events into reports. It runs on whichever thread pushes an
 * event, so it only fills the inbox. The functions here are for the thread that runs Lua. */
#ifndef LATCH_SDL_REPORTS_WATCH_H
#define LATCH_SDL_REPORTS_WATCH_H

#include "backend/sdl/reports/first_report.h"
#include "backend/sdl/reports/inbox.h"
#include "backend/sdl/reports/win32.h"
#include "backend/sdl/reports/x11.h"

typedef struct {
  int64_t start_ns;        /* The input's time starts here. */
  Uint64 added_count;      /* SDL's performance counter stood at this when the watch was added. */
  SDL_threadID thread;     /* This one started the watch, and is taken to be the one that pumps. */
  bool rewritten;          /* Only that thread uses it. See latch_undo_logical_size. */
  uint8_t cocoa_modifiers; /* Likewise. See latch_cocoa_explain. */
  SDL_atomic_t hears_joysticks; /* The arrival of one makes a report. */
  SDL_mutex *lock;              /* It guards all below. */
  latch_inbox inbox;
  latch_x11 x11;
  latch_win32 win32;
  latch_first_reports first_reports;
  SDL_JoystickID joysticks[LATCH_JOY_SLOTS]; /* It is -1 for a free slot. */
  uint64_t pump;
  bool follows_focus;
  int64_t taken_ns;
} latch_sdl_watch;

/* The input's time. Any thread may read it, whether SDL is running or not. */
static inline int64_t latch_sdl_now_ns(const latch_sdl_watch *watch) {
  return latch_real_time_ns() - watch->start_ns;
}

/* Says whether there was memory. Either way it is to be destroyed. */
bool latch_sdl_create_watch(latch_sdl_watch *watch);
void latch_sdl_destroy_watch(latch_sdl_watch *watch);

void latch_sdl_start_watching(latch_sdl_watch *watch);
void latch_sdl_stop_watching(latch_sdl_watch *watch);

/* Tells the other inputs of a stop. Call it only while SDL is running. */
void latch_sdl_announce_stop(const latch_sdl_watch *watch);

/* These keys were down before the watch started, so their repeats are no presses. SDL knows
 * which modifiers were. */
void latch_sdl_note_held_keys(latch_sdl_watch *watch, latch_x11_keys keys);

/* The batch is the caller's until the next take. */
latch_batch latch_sdl_take_reports(latch_sdl_watch *watch);

/* Whether SDL has finished with the pad's first report. The caller holds the joysticks' lock. */
bool latch_sdl_has_reported(latch_sdl_watch *watch, SDL_Joystick *joystick);

/* Has the events of the first report of the pad in `slot` marked as such. NULL ends that, and must
 * come before the joystick is closed. */
void latch_sdl_await_pad(latch_sdl_watch *watch, int slot, SDL_Joystick *joystick);

/* All that the joystick in `slot` does makes a report. An `instance` of -1 ends that. */
void latch_sdl_watch_joystick(latch_sdl_watch *watch, int slot, SDL_JoystickID instance);

/* Gives the number that later reports will have at least, and earlier ones have not. */
uint64_t latch_sdl_end_pump(latch_sdl_watch *watch);

#endif
