/* Switches that are global to SDL, and that several inputs may want on. The count of shares in each
 * is kept in a hint: every input of the process sees it, from any Lua state, and it ends with SDL
 * as the switch does. */
#ifndef LATCH_SDL_SWITCHES_H
#define LATCH_SDL_SWITCHES_H

#include "backend/sdl/base.h"

typedef enum {
  LATCH_SWITCH_TEXT,
  LATCH_SWITCH_BACKGROUND,
  LATCH_SWITCH_RAW_EVENTS,
  LATCH_SWITCHES
} latch_sdl_switch;

/* The switches that one input has a share in keeping on. */
typedef struct {
  bool holds[LATCH_SWITCHES];
} latch_sdl_shares;

/* Takes or gives up a share. The last to leave switches off, and what a host had on stays on. */
void latch_sdl_hold_switch(latch_sdl_shares *shares, latch_sdl_switch which, bool held);

/* The start of SDL's video switches text input on unasked, and under sdl2-compat raw events off.
 * This undoes that, but leaves a host's text input alone. */
void latch_sdl_restore_switches(bool is_attached);

#endif
