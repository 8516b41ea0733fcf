/* A menu is a Controls that lies over a player's, and a player with its open menus is a group.
 *
 * A group hears the log one entry at a time, and stops after one that gives a menu an edge. It goes
 * on once the game has had that edge. So what the game opens or closes in answer comes between two
 * signals, however many a frame has. */
#ifndef LATCH_CORE_MENU_MENU_H
#define LATCH_CORE_MENU_MENU_H

#include "core/controls/controls.h"
#include "core/menu/items.h"

typedef struct latch_menu {
  latch_controls *player; /* NULL while it is closed */

  uint64_t opener_text; /* the entry of the log with any text of the key that opened it */
  int finger;           /* the source of the finger that is pressing the menu, or 0 */
  size_t edges_read;    /* how many changes of its listing the game has had */
  latch_vector told;    /* the pointer's place, as last reported to the game */
  bool has_jumped;      /* a LATCH_POINTER_JUMPED to `told` is still to be reported */
  latch_items items;
} latch_menu;

/* Makes a Controls a menu, unless it is one. Gives NULL if there is no memory. */
latch_menu *latch_menu_of(latch_controls *controls);

/* Frees a Controls' latch_menu, if it has one. */
void latch_menu_free(latch_controls *controls);

/* Closes a menu, or all the menus of a player, and then calls latch_menu_free. */
void latch_leave_group(latch_controls *controls, const latch_moment *moment);

/* Puts a menu on top of a player's group, unless it is in it. `context` is what it hides. */
void latch_menu_open(latch_controls *menu, latch_controls *player, latch_context context,
                     const latch_moment *moment);

void latch_menu_close(latch_controls *menu, const latch_moment *moment);

/* Gives a player's menus to the Controls that is about to take its place. */
void latch_group_pass(latch_controls *old, latch_controls *fresh);

/* Call after a change of the player's devices. */
void latch_group_restack(latch_controls *player, const latch_moment *moment);

/* Has a group hear the log up to its next stop, or with `to_end` all of it. */
void latch_group_hear(latch_controls *player, bool to_end);

/* Resumes a stopped group once its menu's edges are read, or after one more frame at most. */
void latch_group_start_frame(latch_controls *player);

typedef struct {
  enum { LATCH_NO_NEWS, LATCH_POINTER_MOVED, LATCH_POINTER_JUMPED, LATCH_EDGED } kind;
  latch_change edge; /* a copy, as the next call may move the listing */
  latch_vector point;
  bool is_finger;
  int64_t time_ns;
} latch_news;

bool latch_menu_has_news(const latch_controls *menu);

/* The next edge or pointer move. A call means that the game has dealt with the earlier ones. */
latch_news latch_menu_next(latch_controls *menu);

#endif
