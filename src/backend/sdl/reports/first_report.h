/* HIDAPI and RawInput know nothing of a pad until its first report, some milliseconds after it is
 * opened. SDL passes that report on like any other, with the button that woke the pad as a press.
 */
#ifndef LATCH_SDL_REPORTS_FIRST_REPORT_H
#define LATCH_SDL_REPORTS_FIRST_REPORT_H

#include "backend/sdl/plug.h"

typedef struct {
  SDL_JoystickID instance;
  SDL_Joystick *joystick; /* It is NULL while no pad is awaited in this slot. */
} latch_awaited_pad;

typedef struct {
  latch_awaited_pad awaited[LATCH_PAD_SLOTS];
  SDL_JoystickID with_battery[LATCH_PAD_SLOTS]; /* These were the last to tell their battery. */
  unsigned battery_count;
} latch_first_reports;

/* The pads that are open already are taken to have reported. */
void latch_start_first_reports(latch_first_reports *reports);

void latch_note_battery(latch_first_reports *reports, SDL_JoystickID instance);

/* Whether SDL has finished with the pad's first report, or there is no telling. */
bool latch_has_first_report(const latch_first_reports *reports, SDL_Joystick *joystick);

/* Whether the event that SDL is pushing for a pad is from the first report of an awaited one. */
bool latch_is_in_first_report(const latch_first_reports *reports, SDL_JoystickID instance);

#endif
