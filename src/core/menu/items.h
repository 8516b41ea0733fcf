/* A menu's items as they were last read: where they are, and which lies which way from which. */
#ifndef LATCH_CORE_MENU_ITEMS_H
#define LATCH_CORE_MENU_ITEMS_H

#include "core/base/list.h"
#include "core/base/vector.h"

enum { LATCH_MAX_ITEMS = 10000, LATCH_NO_ITEM = -1, LATCH_NOT_SEARCHED = -2 };

/* How far it reaches in each direction, so its left and top edges are negated. Those two are part
 * of it, and the others are not. */
typedef struct {
  double edges[LATCH_DIRECTIONS];
} latch_box;

#define LATCH_NO_BOX ((latch_box){{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL}})

/* What the game says of an item. */
typedef struct {
  latch_box drawn;
  bool is_placed; /* by the game; otherwise its box is a cell of a grid that nothing can point at */
  bool is_pinned; /* it does not scroll */
  bool is_disabled;
  bool adjusts[2]; /* along x, and along y: those directions do not leave it */
} latch_item_fields;

/* An item that lies in some direction, and how near. */
typedef struct {
  int item;
  enum { LATCH_IN_BEAM, LATCH_IN_CONE, LATCH_PAST_EDGE, LATCH_BEHIND } region;
  double distance;
} latch_neighbour;

typedef struct {
  latch_item_fields fields;
  latch_box box; /* as moves see it */
  latch_neighbour nearest[LATCH_DIRECTIONS];
  int links[LATCH_DIRECTIONS];
} latch_item;

typedef struct {
  LATCH_LIST_OF(latch_item) list;
  int columns; /* unless it is 0, moves go by a grid in the order of the list */
  bool are_linked;
  latch_box changed; /* has all that has changed since they were, both before and after */
  bool has_view;
  latch_box view, extent; /* the latter has the view and all that scrolls in it */
  double scroll[2];
} latch_items;

static inline double latch_box_size(const latch_box *box, int direction) {
  return box->edges[direction] + box->edges[direction ^ 1];
}

/* How far its middle lies in a direction. */
static inline double latch_box_middle(const latch_box *box, int direction) {
  return (box->edges[direction] - box->edges[direction ^ 1]) / 2;
}

/* From the front of one box to the back of another. It is negative unless that is wholly ahead. */
static inline double latch_box_gap(const latch_box *from, const latch_box *to, int direction) {
  return -to->edges[direction ^ 1] - from->edges[direction];
}

static inline void latch_box_include(latch_box *box, const latch_box *other) {
  for (int side = 0; side < LATCH_DIRECTIONS; side++) {
    double edge = other->edges[side];
    box->edges[side] = edge > box->edges[side] ? edge : box->edges[side];
  }
}

/* The box of an item that has no rectangle. It lies below all that have one. */
latch_box latch_grid_cell(int index, int columns);

/* Sets an item, or adds one at the end. Says whether there was memory. */
bool latch_items_put(latch_items *items, latch_allocator *allocator, size_t index,
                     const latch_item_fields *fields);

/* Call once all are put, with the view or NULL. For moves, what is pinned past an end of the view
 * then lies past that end of all that scrolls. */
void latch_items_finish(latch_items *items, size_t count, const latch_box *view);

bool latch_is_in_view(const latch_items *items, latch_vector point);

/* The last item under a point of the screen, even a disabled one. */
int latch_item_at(const latch_items *items, latch_vector point);

/* The enabled item whose middle is nearest to a box's, and of two the later. With no box, it is the
 * first. */
int latch_item_near(const latch_items *items, const latch_box *box);

/* Scrolls as little as shows an item, if one is given, and no further than the items reach. Gives
 * the axes along which they can scroll, a bit each. */
int latch_items_scroll(latch_items *items, int shown);

#endif
