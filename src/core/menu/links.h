/* Where each direction leads from each item, so that all can be reached.
 *
 * A menu takes the opposite of a move back to where it came from, whatever the link says. So only
 * two-way links are sure to be there, and links are changed until those alone join all the items.
 */
#ifndef LATCH_CORE_MENU_LINKS_H
#define LATCH_CORE_MENU_LINKS_H

#include "core/menu/items.h"

/* A link that reaches an item by going backward can close a loop. Only a single press with no wrap
 * goes round that. For the others, the loop's one-way link is the end. */
typedef enum { LATCH_MOVE_ONCE, LATCH_MOVE_HELD, LATCH_MOVE_WRAPPING } latch_move_kind;

/* Gives LATCH_NOT_SEARCHED if there was no memory. */
int latch_find_link(latch_items *items, latch_allocator *allocator, int from, int direction,
                    latch_move_kind kind);

#endif
