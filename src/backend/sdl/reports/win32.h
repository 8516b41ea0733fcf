/* What Windows' raw messages tell and SDL does not pass on. Elsewhere it knows nothing. */
#ifndef LATCH_SDL_REPORTS_WIN32_H
#define LATCH_SDL_REPORTS_WIN32_H

#include "backend/sdl/reports/report.h"

/* Each message comes just before the SDL events that are made from it. */
typedef struct {
  Uint32 key_type; /* The last message makes this kind of key event, or with 0 none. */
  SDL_threadID thread;
  bool was_down, is_false_ctrl, is_altgr; /* These are about the last key message. */
  bool is_pen;                            /* The last message is a pen's touch. */
  uint8_t found_modifiers;                /* See latch_find_modifiers. */
  uint16_t
      last_places[256]; /* By virtual key, the scan code that last pressed it with focus, or 0. */
} latch_win32;

void latch_win32_note(latch_win32 *win32, const latch_report *raw, latch_missing_events *missing);

/* Gives a key's report the origin of the message that it was made from, if there is one. Says
 * whether the report is to be kept. */
bool latch_win32_explain(latch_win32 *win32, latch_report *report);

#endif
