/* Takes the place of SDL's own when its headers are used for another platform than the one that
 * they were installed for. Nothing here changes the layout of what SDL hands to latch. */
#ifndef SDL_config_h_
#define SDL_config_h_

#include "SDL_platform.h"

#define STDC_HEADERS 1
#define HAVE_INTTYPES_H 1
#define HAVE_STDIO_H 1
#define HAVE_STRING_H 1

#if defined(_WIN32)
#define SDL_VIDEO_DRIVER_WINDOWS 1
#elif defined(__linux__)
#define SDL_VIDEO_DRIVER_X11 1
#endif

#endif
