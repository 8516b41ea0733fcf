/* Keys going down and up, typed text, and the IME's compositions. */
#ifndef LATCH_SDL_DESKTOP_KEYBOARD_H
#define LATCH_SDL_DESKTOP_KEYBOARD_H

#include "backend/sdl/reports/report.h"
#include "backend/sdl/switches.h"

/* It has no name in the headers before 2.0.22. */
#define LATCH_EXTENDED_TEXT_HINT "SDL_IME_SUPPORT_EXTENDED_TEXT"

typedef struct {
  bool is_on; /* The script wants text, as far as SDL has been told. */
  bool has_field;
  SDL_Rect field;
} latch_sdl_text;

void latch_sdl_deliver_text(latch_input *input, const latch_report *report);

void latch_sdl_switch_text(latch_sdl_text *text, latch_sdl_shares *shares, bool on);

/* Says where the IME is to show its candidates, in window units. */
void latch_sdl_place_text(latch_sdl_text *text, SDL_Rect field);

/* Windows and macOS forget that place while text is off, and at a loss of focus. */
void latch_sdl_place_text_again(const latch_sdl_text *text);

/* When the window with focus is destroyed, sdl2-compat lets go of the keys and tells of no loss of
 * focus. This makes that loss of the last such key-up. */
void latch_sdl_infer_focus_loss(latch_batch batch, Uint32 destroyed_id);

/* Drops what SDL made up for the report at `index`, and joins what it cut up. */
void latch_sdl_mend_keyboard(latch_batch batch, int index);

/* With `has_altgr`, the layout makes the right Alt key AltGr. */
void latch_sdl_deliver_key(latch_input *input, const latch_report *report, bool has_altgr);

#endif
