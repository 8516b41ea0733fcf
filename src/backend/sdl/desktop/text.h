/* Typed text, and the IME's compositions. */
#ifndef LATCH_SDL_DESKTOP_TEXT_H
#define LATCH_SDL_DESKTOP_TEXT_H

#include "backend/sdl/reports/report.h"
#include "backend/sdl/switches.h"

typedef struct {
  bool is_on; /* The script wants text, as far as SDL has been told. */
} latch_sdl_text;

void latch_sdl_deliver_text(latch_input *input, const latch_report *report);

void latch_sdl_switch_text(latch_sdl_text *text, latch_sdl_shares *shares, bool on);

/* Says where the IME is to show its candidates, in window units. */
void latch_sdl_place_text(SDL_Rect field);

#endif
