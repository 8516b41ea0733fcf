/* SDL has no raw events on macOS. But AppKit's own event is at hand while SDL handles it, and that
 * says whether a key repeats, and which modifiers are down. Call these on the thread that pumps.
 * They do nothing under another video driver. */
#ifndef LATCH_SDL_REPORTS_COCOA_H
#define LATCH_SDL_REPORTS_COCOA_H

#include "backend/sdl/reports/report.h"

/* Gives a key's report its origin, and adds the modifiers that SDL does not know to be down.
 * `found_modifiers` is as for latch_find_modifiers. */
void latch_cocoa_explain(latch_report *report, uint8_t *found_modifiers,
                         latch_missing_events *missing);

/* SDL drops the release of such a modifier, so each collection has to look for it. */
void latch_cocoa_find_releases(uint8_t *found_modifiers, latch_missing_events *missing);

#endif
