/* Keys going down and up. */
#ifndef LATCH_SDL_DESKTOP_KEYS_H
#define LATCH_SDL_DESKTOP_KEYS_H

#include "backend/sdl/reports/report.h"

/* Drops the key-ups that SDL made up for the loss of focus at `index`. */
void latch_sdl_drop_key_resets(latch_batch batch, int index);

/* When the window with focus is destroyed, sdl2-compat lets go of the keys and tells of no loss of
 * focus. This makes that loss of the last such key-up. */
void latch_sdl_infer_focus_loss(latch_batch batch, Uint32 destroyed_id);

/* Drops the key-down that SDL sent ahead of time for the one at `index`. */
void latch_sdl_drop_early_modifier(latch_batch batch, int index);

/* With `has_altgr`, the layout makes the right Alt key AltGr. */
void latch_sdl_deliver_key(latch_input *input, const latch_report *report, bool has_altgr);

#endif
