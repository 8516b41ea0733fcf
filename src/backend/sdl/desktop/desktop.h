/* Everything that comes through a window: focus, keys, text, the mouse and fingers. */
#ifndef LATCH_SDL_DESKTOP_DESKTOP_H
#define LATCH_SDL_DESKTOP_DESKTOP_H

#include "backend/platform.h"
#include "backend/sdl/desktop/fingers.h"
#include "backend/sdl/desktop/keyboard.h"
#include "backend/sdl/desktop/layout.h"
#include "backend/sdl/desktop/mouse.h"

/* An input reads the window that it opened or was given, else the process's last focused one, else
 * any. Windows are kept by id, since a host may destroy one at any time. 0 stands for none. */
typedef struct {
  bool is_given;                  /* The host gave it `own_id`, and it hears no other window. */
  Uint32 own_id;                  /* The input opened this one, or was given it. */
  Uint32 read_id;                 /* It reads this one. */
  Uint32 highest_id;              /* No event has named a higher one. */
  SDL_Point size, size_in_pixels; /* These are as last reported. */
  bool is_left_unpainted;
  int64_t paint_ns;  /* The program has until then to draw. It is 0 at first. */
  SDL_Point painted; /* It had this size in pixels when it was last painted. */
} latch_sdl_windows;

static inline SDL_Window *latch_sdl_window_of(Uint32 id) {
  return id ? SDL_GetWindowFromID(id) : NULL;
}

/* Whether SDL's video shows nothing, and so never gives a window focus. */
bool latch_sdl_is_headless(void);

/* Says whether it worked. SDL's video must be running. */
bool latch_sdl_open_window(latch_sdl_windows *windows, const latch_platform_options *options);

/* Says whether `handle` is an open window. */
bool latch_sdl_keep_to_window(latch_sdl_windows *windows, const void *handle);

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
