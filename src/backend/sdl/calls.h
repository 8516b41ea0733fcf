/* What platform.c makes the backend of. */
#ifndef LATCH_SDL_CALLS_H
#define LATCH_SDL_CALLS_H

#include "backend/platform.h"

typedef struct latch_sdl latch_sdl;

/* In window units. */
typedef struct {
  int x, y, width, height;
} latch_rectangle;

/* Starts in a zeroed block of latch_platform_bytes that never moves; the input's time starts here.
 * Gives NULL, or a message that lives in the block, having undone everything. */
const char *latch_sdl_open(latch_sdl *sdl, latch_input *input,
                           const latch_platform_options *options);

/* Stills the motors and gives back all that it took. Call it once, after an open that worked. */
void latch_sdl_close(latch_sdl *sdl);

int64_t latch_sdl_now_ns(const latch_sdl *sdl);

/* Submits the events that have come since the last call, and gives the time to poll with. */
int64_t latch_sdl_collect(latch_sdl *sdl);

/* Sleeps until then. Unless attached, it collects events as they come. */
void latch_sdl_wait(latch_sdl *sdl, int64_t until_ns);

/* Brings the motors in line with the pads' mixers, and text input with `devices.text.on`.
 * Called after each poll, and after the script has changed either. Cheap when nothing differs. */
void latch_sdl_sync(latch_sdl *sdl);

/* Where the IME is to show its candidates. */
void latch_sdl_place_text(latch_sdl *sdl, latch_rectangle rectangle);

/* Gives NULL, or a message that lasts until the next call into SDL, having changed nothing. */
const char *latch_sdl_set_mouse_mode(latch_sdl *sdl, latch_mouse_mode mode);

/* Slots count from 0. Both say whether there is such a pad and it took the request. */
bool latch_sdl_set_led(latch_sdl *sdl, int slot, const uint8_t red_green_blue[3]);
/* `player` counts from 1; 0 switches the lights off. */
bool latch_sdl_set_player(latch_sdl *sdl, int slot, int player);

/* The SDL_Window that it reads, and its present size; NULL if there is none. */
void *latch_sdl_window(latch_sdl *sdl, int *width, int *height);

/* The clipboard's UTF-8, never NULL. The backend keeps it until the next such call or the close. */
const char *latch_sdl_clipboard(latch_sdl *sdl);
/* Gives NULL or a message, as latch_sdl_set_mouse_mode does. */
const char *latch_sdl_set_clipboard(latch_sdl *sdl, const char *text);

#endif
