/* Typed text, and the IME's compositions. */
#ifndef LATCH_SDL_DESKTOP_TEXT_H
#define LATCH_SDL_DESKTOP_TEXT_H

#include "backend/sdl/reports/report.h"
#include "backend/sdl/switches.h"

/* It has no name in the headers before 2.0.22. */
#define LATCH_EXTENDED_TEXT_HINT "SDL_IME_SUPPORT_EXTENDED_TEXT"

typedef struct {
  bool is_on; /* The script wants text, as far as SDL has been told. */
  bool has_field;
  SDL_Rect field;
} latch_sdl_text;

/* Makes one composition of the pieces that end at `index`, and settles its cursor. */
void latch_sdl_join_composition(latch_batch batch, int index);

void latch_sdl_deliver_text(latch_input *input, const latch_report *report);

void latch_sdl_switch_text(latch_sdl_text *text, latch_sdl_shares *shares, bool on);

/* Says where the IME is to show its candidates, in window units. */
void latch_sdl_place_text(latch_sdl_text *text, SDL_Rect field);

/* Windows and macOS forget that place while text is off, and at a loss of focus. */
void latch_sdl_place_text_again(const latch_sdl_text *text);

#endif
