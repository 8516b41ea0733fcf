/* Finds the item that the eye expects in a direction: the nearest in the beam that an item casts
 * that way, or else in a cone, or else anywhere past its edge. */
#ifndef LATCH_CORE_MENU_SEARCH_H
#define LATCH_CORE_MENU_SEARCH_H

#include "core/menu/items.h"

/* Boxes that overlap by this share of their size, as by rounding, only touch. */
#define LATCH_BOX_SLACK 0.01

/* One for each item makes a tree of boxes, which pays when every item is to be searched from. */
typedef struct {
  double key;
  int item;
  latch_box bounds; /* of the range that it is the middle of */
} latch_branch;

void latch_plant_tree(const latch_items *items, latch_branch *tree);

/* With no tree, it looks at every item. */
int latch_search(const latch_items *items, const latch_branch *tree, int from, int direction);

#endif
