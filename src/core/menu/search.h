/* Finds the item that the eye expects in a direction: the nearest in the beam that an item casts
 * that way, or else in a cone, or else anywhere past its edge. */
#ifndef LATCH_CORE_MENU_SEARCH_H
#define LATCH_CORE_MENU_SEARCH_H

#include "core/menu/items.h"

/* Boxes that overlap by this share of their size, as by rounding, only touch. */
#define LATCH_BOX_SLACK 0.01

int latch_search(const latch_items *items, int from, int direction);

/* Brings every item's `nearest` up to date with what has changed. Says whether there was memory. */
bool latch_search_all(latch_items *items, latch_allocator *allocator);

#endif
