/* A menu's items as they were last read: where they are, and which lies which way from which. */
#ifndef LATCH_CORE_MENU_ITEMS_H
#define LATCH_CORE_MENU_ITEMS_H

#include "core/base/list.h"
#include "core/base/vector.h"

enum { LATCH_MAX_ITEMS = 10000, LATCH_NO_ITEM = -1 };

/* Along x and y. It has its start, and not its end. */
typedef struct {
  double start[2], end[2];
} latch_box;

typedef struct {
  latch_box drawn, box; /* as the game has it, and as moves see it */
  const void *identity;
  bool is_placed; /* by the game; otherwise its box is a cell of a grid that nothing can point at */
  bool is_pinned; /* it does not scroll */
  bool is_disabled;
  /* For each direction, the identity that the game names, its own for none, or NULL. */
  const void *given[LATCH_DIRECTIONS];
  const void *linked_by[LATCH_DIRECTIONS]; /* what that was when `links` was worked out */
  int links[LATCH_DIRECTIONS];
} latch_item;

typedef struct {
  LATCH_LIST_OF(latch_item) list;
  bool are_linked; /* whoever changes more than `given` clears this */
  bool has_view;
  latch_box view, extent; /* the latter has the view and all that scrolls in it */
  double scroll[2];
} latch_items;

static inline double latch_box_middle(const latch_box *box, int axis) {
  return (box->start[axis] + box->end[axis]) / 2;
}

static inline void latch_box_include(latch_box *box, const latch_box *other) {
  for (int axis = 0; axis < 2; axis++) {
    if (other->start[axis] < box->start[axis]) box->start[axis] = other->start[axis];
    if (other->end[axis] > box->end[axis]) box->end[axis] = other->end[axis];
  }
}

/* Whether they would be linked alike, but for what they are given. */
static inline bool latch_items_match(const latch_item *one, const latch_item *other) {
  return one->identity == other->identity && one->is_disabled == other->is_disabled &&
         one->is_pinned == other->is_pinned && one->drawn.start[0] == other->drawn.start[0] &&
         one->drawn.end[0] == other->drawn.end[0] && one->drawn.start[1] == other->drawn.start[1] &&
         one->drawn.end[1] == other->drawn.end[1];
}

static inline void latch_items_forget_given(latch_items *items) {
  for (size_t index = 0; index < items->list.count; index++)
    memset((void *)items->list.items[index].given, 0, sizeof items->list.items->given);
}

/* The box of an item that has no rectangle. It lies below all that have one. */
latch_box latch_grid_cell(int index, int columns);

bool latch_is_in_view(const latch_items *items, latch_vector point);

/* Call once the list and the view are read. For moves, what is pinned past an end of the view then
 * lies past that end of all that scrolls. */
void latch_items_arrange(latch_items *items);

/* The last item under a point of the screen, even a disabled one. */
int latch_item_at(const latch_items *items, latch_vector point);

/* The enabled item whose middle is nearest to a box's, and of two the later. With no box, it is the
 * first. */
int latch_item_near(const latch_items *items, const latch_box *box);

/* Scrolls as little as shows an item, if one is given, and no further than the items reach. Gives
 * the axes along which they can scroll, a bit each. */
int latch_items_scroll(latch_items *items, int shown);

#endif
