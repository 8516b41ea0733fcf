/* A renderer with a logical size rewrites pointer events from a watch of its own, which runs before
 * ours if the renderer is the older of the two. SDL's own pointer state is never rewritten. */
#ifndef LATCH_SDL_REPORTS_LOGICAL_H
#define LATCH_SDL_REPORTS_LOGICAL_H

#include "backend/sdl/reports/report.h"

/* Brings a report back to window units. Call it from the watch, on the thread that pumps.
 * `rewritten` remembers the watches' order, for the points that a renderer leaves in place. */
void latch_undo_logical_size(latch_report *report, bool *rewritten);

#endif
