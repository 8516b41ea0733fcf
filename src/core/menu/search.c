#include "core/menu/search.h"

#include <stdlib.h>

enum { LEAF_ITEMS = 8 };

typedef struct {
  enum { IN_BEAM, IN_CONE, PAST_EDGE, NOWHERE } region;
  double distance;
} nearness;

typedef struct {
  const latch_item *items;
  const latch_branch *tree;
  int direction;
  bool needs_beam;
  latch_box from; /* turned */
  int best;
  nearness least;
  double offset; /* of the best, to the side */
} search;

/* Turns a box so that the direction is along its first axis. */
static latch_box turned(const latch_box *box, int direction) {
  int along = direction / 2;
  if (direction % 2)
    return (latch_box){{box->start[along], box->start[!along]},
                       {box->end[along], box->end[!along]}};
  return (latch_box){{-box->end[along], box->start[!along]},
                     {-box->start[along], box->end[!along]}};
}

static double size_of(const latch_box *box, int axis) {
  return box->end[axis] - box->start[axis];
}

/* Negative where they overlap. */
static double gap_between(const latch_box *first, const latch_box *second, int axis) {
  double after = second->start[axis] - first->end[axis];
  double before = first->start[axis] - second->end[axis];
  return after > before ? after : before;
}

/* Nothing inside a box is nearer than the box. */
static nearness nearness_of(const latch_box *from, const latch_box *to) {
  double gap = to->start[0] - from->end[0];
  double reach = to->end[0] - from->end[0];
  double aside = gap_between(from, to, 1) + LATCH_BOX_SLACK * size_of(from, 1);
  if (reach <= 0) return (nearness){NOWHERE, HUGE_VAL};
  if (aside <= 0) return (nearness){IN_BEAM, gap};
  return (nearness){aside <= reach ? IN_CONE : PAST_EDGE, gap + 2 * aside};
}

static bool is_nearer(nearness first, nearness second) {
  if (first.region != second.region) return first.region < second.region;
  return first.distance < second.distance;
}

static double overlap_share(const latch_box *from, const latch_box *to, int axis) {
  return -gap_between(from, to, axis) / fmin(size_of(from, axis), size_of(to, axis));
}

/* Of two that overlap, one is ahead of the other only if they are more side by side than stacked.
 */
static bool is_ahead(const latch_box *from, const latch_box *to, nearness near) {
  if (to->start[0] >= from->end[0] - LATCH_BOX_SLACK * size_of(from, 0)) return true;
  return near.region == IN_BEAM && to->start[0] > from->start[0] &&
         overlap_share(from, to, 1) > overlap_share(from, to, 0);
}

static void consider(search *self, int index) {
  latch_box to = turned(&self->items[index].box, self->direction);
  nearness near = nearness_of(&self->from, &to);
  if (near.region == NOWHERE || is_nearer(self->least, near) || self->items[index].is_disabled ||
      (self->needs_beam && near.region != IN_BEAM) || !is_ahead(&self->from, &to, near))
    return;
  double offset = fabs(latch_box_middle(&to, 1) - latch_box_middle(&self->from, 1));
  bool wins_tie = offset < self->offset || (offset == self->offset && index < self->best);
  if (!is_nearer(near, self->least) && !wins_tie) return;
  self->best = index;
  self->least = near;
  self->offset = offset;
}

static nearness nearness_of_range(const search *self, int first, int end) {
  latch_box bounds = turned(&self->tree[(first + end) / 2].bounds, self->direction);
  return nearness_of(&self->from, &bounds);
}

/* NOLINTNEXTLINE(misc-no-recursion): each call halves the range */
static void search_range(search *self, int first, int end) {
  if (end - first <= LEAF_ITEMS || !self->tree) {
    for (; first < end; first++) consider(self, self->tree ? self->tree[first].item : first);
    return;
  }
  int ends[] = {first, (first + end) / 2, end};
  nearness halves[] = {nearness_of_range(self, first, ends[1]),
                       nearness_of_range(self, ends[1], end)};
  for (int turn = 0; turn < 2; turn++) {
    int half = turn ^ is_nearer(halves[1], halves[0]);
    if (halves[half].region != NOWHERE && !is_nearer(self->least, halves[half]))
      search_range(self, ends[half], ends[half + 1]);
  }
}

int latch_search(const latch_items *items, const latch_branch *tree, int from, int direction) {
  const latch_item *item = &items->list.items[from];
  search self = {.items = items->list.items,
                 .tree = tree,
                 .direction = direction,
                 .needs_beam = !item->is_placed && direction < LATCH_UP, /* a grid's row ends */
                 .from = turned(&item->box, direction),
                 .best = LATCH_NO_ITEM,
                 .least = {NOWHERE, HUGE_VAL}};
  search_range(&self, 0, (int)items->list.count);
  return self.best;
}

static int compare_keys(const void *first, const void *second) {
  double difference = ((const latch_branch *)first)->key - ((const latch_branch *)second)->key;
  return (difference > 0) - (difference < 0);
}

/* NOLINTNEXTLINE(misc-no-recursion): each call halves the range */
static void plant_range(const latch_item *items, latch_branch *tree, int first, int end) {
  int middle = (first + end) / 2;
  latch_box bounds = items[tree[first].item].box;
  for (int place = first; place < end; place++)
    latch_box_include(&bounds, &items[tree[place].item].box);
  if (end - first > LEAF_ITEMS) {
    int axis = size_of(&bounds, 1) > size_of(&bounds, 0);
    for (int place = first; place < end; place++)
      tree[place].key = latch_box_middle(&items[tree[place].item].box, axis);
    qsort(tree + first, (size_t)(end - first), sizeof *tree, compare_keys);
    plant_range(items, tree, first, middle);
    plant_range(items, tree, middle, end);
  }
  tree[middle].bounds = bounds;
}

void latch_plant_tree(const latch_items *items, latch_branch *tree) {
  for (int index = 0; index < (int)items->list.count; index++) tree[index].item = index;
  plant_range(items->list.items, tree, 0, (int)items->list.count);
}
