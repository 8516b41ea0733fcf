#include "core/menu/search.h"

/* A tree costs as much to plant as this many searches without one. */
enum { LEAF_ITEMS = 8, SEARCHES_A_TREE = 32 };

/* One for each item makes a tree of boxes. */
typedef struct {
  double key;
  int item;
  latch_box bounds; /* of the range that it is the middle of */
} branch;

typedef struct {
  const latch_item *items;
  const branch *tree;
  int direction;
  bool needs_beam;
  latch_box from;
  latch_neighbour best;
} search;

/* Negative where they overlap. */
static double gap_between(const latch_box *from, const latch_box *to, int direction) {
  double ahead = latch_box_gap(from, to, direction);
  double behind = latch_box_gap(from, to, direction ^ 1);
  return ahead > behind ? ahead : behind;
}

/* Nothing inside a box is nearer than the box. */
static inline latch_neighbour nearness_of(const latch_box *from, const latch_box *to,
                                          int direction) {
  int across = direction ^ 2;
  double gap = latch_box_gap(from, to, direction);
  double reach = to->edges[direction] - from->edges[direction];
  if (reach <= 0) return (latch_neighbour){LATCH_NO_ITEM, LATCH_BEHIND, HUGE_VAL};
  double aside = gap_between(from, to, across) + LATCH_BOX_SLACK * latch_box_size(from, across);
  if (aside <= 0) return (latch_neighbour){LATCH_NO_ITEM, LATCH_IN_BEAM, gap};
  return (latch_neighbour){LATCH_NO_ITEM, aside <= reach ? LATCH_IN_CONE : LATCH_PAST_EDGE,
                           gap + 2 * aside};
}

static bool is_nearer(latch_neighbour first, latch_neighbour second) {
  if (first.region != second.region) return first.region < second.region;
  return first.distance < second.distance;
}

/* Whether a box may hold an item that is as near as the best. */
static inline bool may_rival(const latch_box *from, const latch_box *to, int direction,
                             latch_neighbour best) {
  if (to->edges[direction] <= from->edges[direction]) return false;
  if (best.region == LATCH_IN_BEAM && latch_box_gap(from, to, direction) > best.distance)
    return false;
  return !is_nearer(best, nearness_of(from, to, direction));
}

static double overlap_share(const latch_box *from, const latch_box *to, int direction) {
  return -gap_between(from, to, direction) /
         fmin(latch_box_size(from, direction), latch_box_size(to, direction));
}

/* Of two that overlap, one is ahead of the other only if they are more side by side than stacked.
 */
static bool is_ahead(const latch_box *from, const latch_box *to, int direction, bool is_in_beam) {
  int back = direction ^ 1;
  if (-to->edges[back] >= from->edges[direction] - LATCH_BOX_SLACK * latch_box_size(from, back))
    return true;
  return is_in_beam && to->edges[back] < from->edges[back] &&
         overlap_share(from, to, direction ^ 2) > overlap_share(from, to, direction);
}

static double offset_of(const search *self, int index) {
  int across = self->direction ^ 2;
  return fabs(latch_box_middle(&self->items[index].box, across) -
              latch_box_middle(&self->from, across));
}

/* Of two that are as near, the one that is less to the side wins, or else the first in the list. */
static void consider(search *self, int index) {
  const latch_item *item = &self->items[index];
  latch_neighbour near = nearness_of(&self->from, &item->box, self->direction);
  bool is_in_beam = near.region == LATCH_IN_BEAM;
  if (item->fields.is_disabled || (self->needs_beam && !is_in_beam) ||
      !is_ahead(&self->from, &item->box, self->direction, is_in_beam))
    return;
  if (!is_nearer(near, self->best)) {
    double more = offset_of(self, index) - offset_of(self, self->best.item);
    if (more > 0 || (more == 0 && index > self->best.item)) return;
  }
  self->best = near;
  self->best.item = index;
}

/* NOLINTNEXTLINE(misc-no-recursion): each call halves the range */
static void search_range(search *self, int first, int end) {
  const branch *tree = self->tree;
  int direction = self->direction;
  if (!tree || end - first <= LEAF_ITEMS) {
    for (; first < end; first++) {
      int index = tree ? tree[first].item : first;
      if (may_rival(&self->from, &self->items[index].box, direction, self->best))
        consider(self, index);
    }
    return;
  }
  int ends[] = {first, (first + end) / 2, end};
  latch_neighbour halves[] = {
      nearness_of(&self->from, &tree[(first + ends[1]) / 2].bounds, direction),
      nearness_of(&self->from, &tree[(ends[1] + end) / 2].bounds, direction)};
  for (int turn = 0; turn < 2; turn++) {
    int half = turn ^ is_nearer(halves[1], halves[0]);
    if (halves[half].region != LATCH_BEHIND && !is_nearer(self->best, halves[half]))
      search_range(self, ends[half], ends[half + 1]);
  }
}

static latch_neighbour find_nearest(const latch_items *items, const branch *tree, int from,
                                    int direction) {
  const latch_item *item = &items->list.items[from];
  bool is_in_grid = items->columns || !item->fields.is_placed;
  search self = {.items = items->list.items,
                 .tree = tree,
                 .direction = direction,
                 .needs_beam = is_in_grid && direction < LATCH_UP, /* a row ends */
                 .from = item->box,
                 .best = {LATCH_NO_ITEM, LATCH_BEHIND, HUGE_VAL}};
  search_range(&self, 0, (int)items->list.count);
  return self.best;
}

int latch_search(const latch_items *items, int from, int direction) {
  return find_nearest(items, NULL, from, direction).item;
}

/* Hoare's selection: no key before `middle` is then greater than one from there on. */
static void split_at(branch *tree, int first, int last, int middle) {
  while (first < last) {
    double pivot = tree[middle].key;
    int low = first;
    int high = last;
    while (low <= high) {
      while (tree[low].key < pivot) low++;
      while (tree[high].key > pivot) high--;
      if (low > high) break;
      branch moved = tree[low];
      tree[low++] = tree[high];
      tree[high--] = moved;
    }
    if (high < middle) first = low;
    if (middle < low) last = high;
  }
}

/* NOLINTNEXTLINE(misc-no-recursion): each call halves the range */
static void plant_range(const latch_item *items, branch *tree, int first, int end) {
  int middle = (first + end) / 2;
  latch_box bounds = LATCH_NO_BOX;
  for (int place = first; place < end; place++)
    latch_box_include(&bounds, &items[tree[place].item].box);
  if (end - first > LEAF_ITEMS) {
    bool is_tall = latch_box_size(&bounds, LATCH_DOWN) > latch_box_size(&bounds, LATCH_RIGHT);
    int direction = is_tall ? LATCH_DOWN : LATCH_RIGHT;
    for (int place = first; place < end; place++)
      tree[place].key = latch_box_middle(&items[tree[place].item].box, direction);
    split_at(tree, first, end - 1, middle);
    plant_range(items, tree, first, middle);
    plant_range(items, tree, middle, end);
  }
  tree[middle].bounds = bounds;
}

static branch *plant_tree(const latch_items *items, latch_allocator *allocator) {
  branch *tree = latch_resize(allocator, NULL, 0, items->list.count * sizeof *tree);
  if (!tree) return NULL;
  for (int index = 0; index < (int)items->list.count; index++) tree[index].item = index;
  plant_range(items->list.items, tree, 0, (int)items->list.count);
  return tree;
}

bool latch_search_all(latch_items *items, latch_allocator *allocator) {
  branch *tree = NULL;
  int searches = 0;
  for (int from = 0; from < (int)items->list.count; from++) {
    latch_item *item = &items->list.items[from];
    if (item->fields.is_disabled) continue;
    for (int direction = 0; direction < LATCH_DIRECTIONS; direction++) {
      latch_neighbour *nearest = &item->nearest[direction];
      if (nearest->item != LATCH_NOT_SEARCHED &&
          !may_rival(&item->box, &items->changed, direction, *nearest))
        continue;
      if (++searches == SEARCHES_A_TREE) tree = plant_tree(items, allocator);
      if (searches == SEARCHES_A_TREE && !tree) return false;
      *nearest = find_nearest(items, tree, from, direction);
    }
  }
  if (tree) latch_resize(allocator, tree, items->list.count * sizeof *tree, 0);
  return true;
}
