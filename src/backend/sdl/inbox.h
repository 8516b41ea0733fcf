/* Where SDL's events wait between the thread that pushed them and the next collection.
 * It grows with a flood, up to a bound. Past that, the reports of one key, button or axis fold
 * into one: levels, presses and totals stay right, while their order and typed text are lost. */
#ifndef LATCH_SDL_INBOX_H
#define LATCH_SDL_INBOX_H

#include <SDL.h>
#include <stdbool.h>
#include <stdint.h>

/* Event types of our own. They cannot clash: a host's user events never enter the inbox. */
enum {
  LATCH_SDL_DROPPED = SDL_USEREVENT, /* was made up by SDL, or is merged into another report */
  LATCH_SDL_PIECE,                   /* `text`: a part of the next SDL_TEXTEDITING */
  LATCH_SDL_RAW_CLICK                /* `button`: the window system saw it go down */
};

/* What the window system's own events tell about a key event. */
typedef enum {
  LATCH_KEY_UNCONFIRMED,
  LATCH_KEY_STRUCK,   /* it did go down, repeat or come up */
  LATCH_KEY_HELD,     /* it repeats, and was down before focus or the pointer arrived */
  LATCH_KEY_INFERRED, /* SDL worked it out from the keyboard's state */
} latch_key_origin;

typedef struct {
  SDL_Event event;
  int64_t time_ns;
  uint64_t pump;             /* reports from one pump of SDL's loop share this number */
  uint64_t folded_presses;   /* that came before `event` */
  double motion_x, motion_y; /* of the mouse in window units, or of the wheel in SDL's sense */
  latch_key_origin origin;
  bool with_focus; /* focus was gained earlier in its pump */
} latch_report;

typedef struct {
  latch_report *reports;
  int count, capacity;
} latch_batch;

/* The caller locks around every call but the first and the last. */
typedef struct {
  latch_batch filling, taken;
} latch_inbox;

/* Says whether there was memory. Either way it is to be destroyed. */
bool latch_inbox_create(latch_inbox *inbox);

void latch_inbox_put(latch_inbox *inbox, const latch_report *report);

/* Empties it. The batch is the caller's, with no lock, until the next take. */
latch_batch latch_inbox_take(latch_inbox *inbox);

void latch_inbox_destroy(latch_inbox *inbox);

bool latch_report_is_press(const latch_report *report);

/* Makes the event of a key, button or finger go down or up. */
void latch_report_set_down(latch_report *report, bool down);

#endif
