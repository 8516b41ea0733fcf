#include "backend/sdl/desktop/paint.h"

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
static bool is_drawn_by_program(const latch_sdl_paint *paint, SDL_Window *window) {
  return SDL_GetRenderer(window) || SDL_GL_GetCurrentContext() ||
         (!paint->pixels.x && SDL_GetKeyboardFocus() == window);
}

void latch_sdl_keep_painted(latch_sdl_paint *paint, const latch_sdl_windows *windows,
                            int64_t now_ns) {
  SDL_Point pixels = windows->size_in_pixels;
  if (paint->is_left_alone || (pixels.x == paint->pixels.x && pixels.y == paint->pixels.y)) return;
  SDL_Window *window = windows->is_given ? NULL : latch_sdl_window_of(windows->own_id);
  paint->is_left_alone =
      !window || !latch_sdl_video_is("wayland") || is_drawn_by_program(paint, window);
  if (!paint->due_ns) paint->due_ns = now_ns + GRACE_NS;
  if (paint->is_left_alone || now_ns < paint->due_ns) return;
  paint->pixels = pixels;
  paint_black(window);
}
