#include "backend/sdl/desktop/window.h"

bool latch_sdl_is_headless(void) {
  return !SDL_GetCurrentVideoDriver() || latch_sdl_video_is("dummy") ||
         latch_sdl_video_is("offscreen") || latch_sdl_video_is("evdev");
}

bool latch_sdl_open_window(latch_sdl_windows *windows, const latch_platform_options *options) {
  SDL_Window *window = SDL_CreateWindow(options->title, SDL_WINDOWPOS_UNDEFINED,
                                        SDL_WINDOWPOS_UNDEFINED, options->width, options->height,
                                        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (!window) return false;
  windows->own_id = SDL_GetWindowID(window);
  SDL_PumpEvents();
  return true;
}

/* SDL would read through a handle that is no window, so this only compares it. */
bool latch_sdl_keep_to_window(latch_sdl_windows *windows, const void *handle) {
  enum { HIGHEST_ID = 65536 };
  if (!SDL_WasInit(SDL_INIT_VIDEO)) return false;
  for (Uint32 id = 1; !windows->own_id && id <= HIGHEST_ID; id++) {
    if (SDL_GetWindowFromID(id) == handle) windows->own_id = id;
  }
  windows->is_given = true;
  return windows->own_id;
}

/* SDL cannot list its windows, but numbers them from 1. */
SDL_Window *latch_sdl_choose_window(const latch_sdl_windows *windows) {
  enum { UNSEEN_IDS = 64 };
  if (!SDL_WasInit(SDL_INIT_VIDEO)) return NULL;
  SDL_Window *window = latch_sdl_window_of(windows->own_id);
  if (windows->is_given) return window;
  if (!window) window = SDL_GetKeyboardFocus();
  for (Uint32 step = 0; !window && step < 2 * UNSEEN_IDS; step++) {
    window = latch_sdl_window_of(windows->highest_id + UNSEEN_IDS - step);
  }
  return window;
}

static SDL_Point pixels_of(SDL_Window *window) {
  SDL_Point pixels;
#if SDL_VERSION_ATLEAST(2, 26, 0)
  if (LATCH_SDL_HAS(SDL_GetWindowSizeInPixels)) {
    SDL_GetWindowSizeInPixels(window, &pixels.x, &pixels.y);
    return pixels;
  }
#endif
  SDL_GL_GetDrawableSize(window, &pixels.x, &pixels.y);
  return pixels;
}

static bool is_same(SDL_Point first, SDL_Point second) {
  return first.x == second.x && first.y == second.y;
}

/* The window may have changed again since the event. Its density will not have. */
static SDL_Point in_pixels(SDL_Window *window, SDL_Point size, SDL_Point present) {
  SDL_Point pixels = pixels_of(window);
  return (SDL_Point){(int)((int64_t)pixels.x * size.x / present.x),
                     (int)((int64_t)pixels.y * size.y / present.y)};
}

/* A window that is gone is reported as found, with no size. */
void latch_sdl_measure_window(latch_sdl_windows *windows, latch_input *input, int64_t time_ns,
                              SDL_Point size, bool found) {
  SDL_Window *window = latch_sdl_window_of(windows->read_id);
  SDL_Point pixels = {0, 0};
  if (window) {
    SDL_Point present;
    SDL_GetWindowSize(window, &present.x, &present.y);
    if (present.x < 1 || present.y < 1) return;
    if (size.x < 1 || size.y < 1) size = present;
    pixels = in_pixels(window, size, present);
  } else {
    size = pixels;
  }
  if (is_same(size, windows->size) && is_same(pixels, windows->size_in_pixels)) return;
  windows->size = size;
  windows->size_in_pixels = pixels;
  latch_sdl_submit(input, (latch_event){.time_ns = time_ns,
                                        .kind = LATCH_EVENT_RESIZE,
                                        .device = LATCH_WINDOW,
                                        .found = found || !window,
                                        .values = {size.x, size.y, pixels.x, pixels.y}});
}

enum { GRACE_NS = 250 * LATCH_NS_PER_MS };

/* A window has one renderer at a time, so this one leaves at once. */
static void paint_black(SDL_Window *window) {
  SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, 0);
  if (!renderer) return;
  SDL_SetRenderDrawColor(renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
  SDL_RenderClear(renderer);
  SDL_RenderPresent(renderer);
  SDL_DestroyRenderer(renderer);
}

/* Of a program that draws without SDL, the one sign is that its window gets focus unpainted. */
static bool is_drawn_by_program(const latch_sdl_windows *windows, SDL_Window *window) {
  return SDL_GetRenderer(window) || SDL_GL_GetCurrentContext() ||
         (!windows->painted.x && SDL_GetKeyboardFocus() == window);
}

void latch_sdl_keep_painted(latch_sdl_windows *windows, int64_t now_ns) {
  SDL_Point pixels = windows->size_in_pixels;
  if (windows->is_left_unpainted || is_same(pixels, windows->painted)) return;
  SDL_Window *window = windows->is_given ? NULL : latch_sdl_window_of(windows->own_id);
  windows->is_left_unpainted =
      !window || !latch_sdl_video_is("wayland") || is_drawn_by_program(windows, window);
  if (!windows->paint_ns) windows->paint_ns = now_ns + GRACE_NS;
  if (windows->is_left_unpainted || now_ns < windows->paint_ns) return;
  windows->painted = pixels;
  paint_black(window);
}
