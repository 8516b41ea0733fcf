/* SDL has no raw key events on macOS. But AppKit's own event is at hand while SDL handles it, and
 * that says whether a key repeats. */
#ifndef LATCH_SDL_REPORTS_COCOA_H
#define LATCH_SDL_REPORTS_COCOA_H

#include "backend/sdl/reports/report.h"

/* Call it from the watch, on the thread that pumps. It does nothing under another video driver. */
void latch_cocoa_explain(latch_report *report);

#endif
