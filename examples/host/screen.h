/* Rectangles, lines, circles and text for scripts. types.lua describes them. */
#ifndef EXAMPLE_SCREEN_H
#define EXAMPLE_SCREEN_H

#include <SDL.h>
#include <lua.h>

/* The units that scripts draw in, whatever the window's size. */
enum { SCREEN_WIDTH = 640, SCREEN_HEIGHT = 360 };

/* Pushes a screen that draws on the window, or raises. The window must outlive it. */
void screen_push(lua_State *L, SDL_Window *window);

#endif
