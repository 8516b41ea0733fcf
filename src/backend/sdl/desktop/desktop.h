/* Everything that comes through a window: focus, keys, text, the mouse and fingers. */
#ifndef LATCH_SDL_DESKTOP_DESKTOP_H
#define LATCH_SDL_DESKTOP_DESKTOP_H

#include "backend/sdl/desktop/fingers.h"
#include "backend/sdl/desktop/layout.h"
#include "backend/sdl/desktop/mouse.h"
#include "backend/sdl/desktop/text.h"
#include "backend/sdl/desktop/window.h"

typedef struct {
  latch_input *input;
  bool is_attached;
  bool is_unfocused;
  bool has_heard_window, has_reported_quit; /* Both are about the present batch. */
  latch_sdl_windows windows;
  latch_sdl_layout layout;
  latch_sdl_text text;
  latch_sdl_mouse mouse;
  latch_sdl_fingers fingers;
} latch_sdl_desktop;

/* Reports the size, layout, pointer and focus as they are now. */
void latch_sdl_survey_desktop(latch_sdl_desktop *desktop, int64_t time_ns, bool found);

/* It passes over a report that is not the desktop's. */
void latch_sdl_deliver_to_desktop(latch_sdl_desktop *desktop, const latch_report *report);

/* Follows each batch while SDL is running, and reports what no event tells. */
void latch_sdl_check_desktop(latch_sdl_desktop *desktop, int64_t time_ns);

/* SDL has quit: this forgets what that freed, and reports nothing. */
void latch_sdl_forget_desktop(latch_sdl_desktop *desktop);

/* Reports that the window, its focus and the pointer are gone, after SDL has quit. */
void latch_sdl_lose_desktop(latch_sdl_desktop *desktop, int64_t time_ns);

/* Frees the pointer, and destroys the input's own window. */
void latch_sdl_close_desktop(latch_sdl_desktop *desktop);

/* The window that it reads or is about to, or NULL. */
SDL_Window *latch_sdl_current_window(const latch_sdl_desktop *desktop);

#endif
