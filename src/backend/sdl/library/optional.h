/* SDL is either linked, or found at run time. For the second, rockspec/bundle defines
 * LATCH_SDL_AT_RUN_TIME, and each name in functions.h as a pointer: SDL_Quit is (*latch_SDL_Quit).
 * SDL's own headers then declare the pointers, and the backend calls through them unawares. */
#ifndef LATCH_SDL_OPTIONAL_H
#define LATCH_SDL_OPTIONAL_H

/* Whether the SDL in use has a function that is newer than 2.0.18. */
#ifdef LATCH_SDL_AT_RUN_TIME
#define LATCH_SDL_HAS(function) (latch_##function != NULL)
#else
#define LATCH_SDL_HAS(function) 1
#endif

#endif
