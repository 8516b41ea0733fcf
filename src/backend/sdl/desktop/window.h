/* The window that an input reads: the one that it opened or was given, else the process's last
 * focused one, else any. */
#ifndef LATCH_SDL_DESKTOP_WINDOW_H
#define LATCH_SDL_DESKTOP_WINDOW_H

#include "backend/platform.h"
#include "backend/sdl/base.h"

/* Windows are kept by id, since a host may destroy one at any time. 0 stands for none. */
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

/* Whether `window` is one that it hears. It may be NULL. */
static inline bool latch_sdl_hears_window(const latch_sdl_windows *windows,
                                          const SDL_Window *window) {
  return window && (!windows->is_given || window == latch_sdl_window_of(windows->own_id));
}

/* The window that it should read, or NULL. */
SDL_Window *latch_sdl_choose_window(const latch_sdl_windows *windows);

/* Reports the size of the window that it reads, if that has changed. `size` is what an event says,
 * or zero for the present size. */
void latch_sdl_measure_window(latch_sdl_windows *windows, latch_input *input, int64_t time_ns,
                              SDL_Point size, bool found);

/* Wayland shows a window, and gives it input, only as far as something has been drawn in it. So
 * each collection paints the input's own window black there, unless the program draws in it. */
void latch_sdl_keep_painted(latch_sdl_windows *windows, int64_t now_ns);

#endif
