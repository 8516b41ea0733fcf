/* Stands in for an input method. Once loaded globally, before latch, it prints the rectangles that
 * SDL would have been given. */
#include <SDL.h>
#include <stdio.h>

void SDL_SetTextInputRect(const SDL_Rect *rect) {
  printf("%d %d %d %d\n", rect->x, rect->y, rect->w, rect->h);
}
