/* Where each direction leads from each item, so that all can be reached.
 *
 * A menu takes the opposite of a move back to where it came from, whatever the link says. So only
 * two-way links are sure to be there, and links are changed until those alone join all the items.
 */
#ifndef LATCH_CORE_MENU_LINKS_H
#define LATCH_CORE_MENU_LINKS_H

#include "core/menu/items.h"

/* The item in a direction, if the search leads back from it too. Such a link is never changed, so
 * most moves need no others. */
int latch_two_way_link(const latch_items *items, int from, int direction);

/* Whether the enabled items are listed row by row, as in a list or a grid. Two-way links then join
 * them all as they are, so every link is what the search finds. */
bool latch_are_in_rows(const latch_items *items);

/* Works out all links, unless it has. Says whether there was memory. */
bool latch_link_items(latch_items *items, latch_allocator *allocator);

/* The item at the far end of the opposite direction. They must be linked. */
int latch_wrapped_link(const latch_items *items, int from, int direction);

#endif
