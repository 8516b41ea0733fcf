/* Where reports wait between the thread that pushed them and the next collection.
 * It grows with a flood, up to a bound. Past that, the reports of one key, button or axis fold
 * into one: levels, presses and totals stay right. Their order is lost, and so are typed text, a
 * gyro's samples, and the way that an axis or a joystick's hat went. */
#ifndef LATCH_SDL_REPORTS_INBOX_H
#define LATCH_SDL_REPORTS_INBOX_H

#include "backend/sdl/reports/report.h"

/* The caller locks around every call but the first and the last. */
typedef struct {
  latch_batch filling, taken;
} latch_inbox;

/* Says whether there was memory. Either way it is to be destroyed. */
bool latch_inbox_create(latch_inbox *inbox);

void latch_inbox_put(latch_inbox *inbox, const latch_report *report);

/* Empties it. The batch is the caller's, with no lock, until the next take. */
latch_batch latch_inbox_take(latch_inbox *inbox);

void latch_inbox_destroy(latch_inbox *inbox);

#endif
