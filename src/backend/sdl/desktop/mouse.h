/* The mouse. */
#ifndef LATCH_SDL_DESKTOP_MOUSE_H
#define LATCH_SDL_DESKTOP_MOUSE_H

#include "backend/pointer.h"
#include "backend/sdl/reports/report.h"

/* The masks are of SDL_BUTTON bits. */
typedef struct {
  latch_input *input;
  latch_mouse_mode mode;
  latch_pointer pointer;
  bool
      is_returning; /* It was just freed, so this batch's motion is its way back to where it was. */
  Uint32 down;
  Uint32 stuck;  /* SDL has had these down since before focus was lost. */
  Uint32 let_go; /* These are stuck, and have since been seen up. */
} latch_sdl_mouse;

void latch_sdl_deliver_mouse(latch_sdl_mouse *mouse, const latch_report *report);

/* Reports where the pointer is now. */
void latch_sdl_find_mouse(latch_sdl_mouse *mouse, int64_t time_ns, bool is_over_window);

/* Reports that the pointer has left the window. */
void latch_sdl_leave_window(latch_sdl_mouse *mouse, int64_t time_ns);

/* The core cancels the buttons as focus is lost, while SDL keeps them down. */
void latch_sdl_unfocus_mouse(latch_sdl_mouse *mouse);

/* Follows each batch. Reports the presses that SDL swallows because it has those buttons down. */
void latch_sdl_check_mouse(latch_sdl_mouse *mouse, int64_t time_ns, bool has_focus);

/* Gives NULL, or a message that lasts until the next call into SDL, having changed nothing.
 * `window` may be NULL only for LATCH_MOUSE_FREE. */
const char *latch_sdl_set_mouse_mode(latch_sdl_mouse *mouse, SDL_Window *window,
                                     latch_mouse_mode mode);

#endif
