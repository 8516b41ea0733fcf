#include "core/menu/links.h"

#include "core/menu/search.h"

/* An island is a set of items that two-way links join. One of them, its root, stands for it. */
typedef struct {
  int parent, size;
  int next;  /* round the island */
  int fixed; /* the directions whose links must stay, a bit each */
} member;

typedef struct {
  latch_item *items;
  member *members;
  int count;
} linking;

typedef struct {
  int from, direction, to;
} bridge;

int latch_two_way_link(const latch_items *items, int from, int direction) {
  int to = latch_search(items, NULL, from, direction);
  bool leads_back = to != LATCH_NO_ITEM && latch_search(items, NULL, to, direction ^ 1) == from;
  return leads_back ? to : LATCH_NO_ITEM;
}

/* By more than the search takes for touching. */
static bool is_abreast(const latch_box *one, const latch_box *other, int axis) {
  double sizes = one->end[axis] - one->start[axis] + other->end[axis] - other->start[axis];
  return one->end[axis] - other->start[axis] > LATCH_BOX_SLACK * sizes &&
         other->end[axis] - one->start[axis] > LATCH_BOX_SLACK * sizes;
}

/* Each item is then linked both ways to the next in its row, and each row's first to the next's. */
bool latch_are_in_rows(const latch_items *items) {
  const latch_item *last = NULL;
  const latch_box *first = NULL;
  double top = -HUGE_VAL;       /* where the rows above end */
  double bottom = -HUGE_VAL;    /* and this one */
  double above_end = -HUGE_VAL; /* where the first of the row above ends */
  double second_start = HUGE_VAL;
  for (size_t index = 0; index < items->list.count; index++) {
    const latch_item *item = &items->list.items[index];
    const latch_box *box = &item->box;
    if (item->is_disabled) continue;
    if (item->given[LATCH_UP] || item->given[LATCH_DOWN]) return false;
    if (!last || box->start[1] >= bottom) {
      if (last && (!is_abreast(first, box, 0) || box->end[0] > second_start)) return false;
      above_end = last ? first->end[0] : above_end;
      first = box;
      top = bottom;
      second_start = HUGE_VAL;
    } else if (box->start[1] < top || box->start[0] < last->box.end[0] ||
               box->start[0] < above_end || !is_abreast(&last->box, box, 1) ||
               last->given[LATCH_RIGHT] || item->given[LATCH_LEFT]) {
      return false;
    } else if (box->start[0] < second_start) {
      second_start = box->start[0];
    }
    if (box->end[1] > bottom) bottom = box->end[1];
    last = item;
  }
  return true;
}

static int root_of(const linking *self, int index) {
  while (self->members[index].parent != index) index = self->members[index].parent;
  return index;
}

static void join(linking *self, bridge link) {
  self->items[link.from].links[link.direction] = link.to;
  self->items[link.to].links[link.direction ^ 1] = link.from;
  self->members[link.from].fixed |= 1 << link.direction;
  self->members[link.to].fixed |= 1 << (link.direction ^ 1);
  member *one = &self->members[root_of(self, link.from)];
  member *other = &self->members[root_of(self, link.to)];
  if (one == other) return;
  int next = one->next;
  one->next = other->next;
  other->next = next;
  one->parent = other->parent = one->size < other->size ? other->parent : one->parent;
  one->size = other->size = one->size + other->size;
}

static bool is_free(const linking *self, int index, int direction) {
  return !(self->members[index].fixed >> direction & 1);
}

/* Games mostly name an item that is near in the list. One that is gone or disabled is not named. */
static void follow_given(linking *self, int from, int direction) {
  latch_item *item = &self->items[from];
  for (int turn = 0; item->given[direction] && turn < 2 * self->count; turn++) {
    int to = turn % 2 ? from - turn / 2 - 1 : from + turn / 2;
    if (to < 0 || to >= self->count || self->items[to].identity != item->given[direction]) continue;
    if (self->items[to].is_disabled) return;
    item->links[direction] = to == from ? LATCH_NO_ITEM : to;
    self->members[from].fixed |= 1 << direction;
    return;
  }
}

static bool leads_back(const linking *self, bridge link) {
  return self->items[link.to].links[link.direction ^ 1] == link.from;
}

static void fix_if_two_way(linking *self, bridge link) {
  if (leads_back(self, link)) self->members[link.from].fixed |= 1 << link.direction;
}

static void join_if_two_way(linking *self, bridge link) {
  if (leads_back(self, link)) join(self, link);
}

static void join_if_apart(linking *self, bridge link) {
  if (is_free(self, link.to, link.direction ^ 1) &&
      root_of(self, link.from) != root_of(self, link.to))
    join(self, link);
}

static void join_if_dead_end(linking *self, bridge link) {
  if (self->items[link.to].links[link.direction ^ 1] == LATCH_NO_ITEM) join_if_apart(self, link);
}

static void for_each_link(linking *self, void (*visit)(linking *, bridge)) {
  for (int from = 0; from < self->count; from++) {
    for (int direction = 0; direction < LATCH_DIRECTIONS; direction++) {
      int to = self->items[from].links[direction];
      if (to != LATCH_NO_ITEM) visit(self, (bridge){from, direction, to});
    }
  }
}

/* A step to the side costs twice one ahead, and a step back far more. */
static double cost_of(const linking *self, bridge link) {
  const latch_box *from = &self->items[link.from].box;
  const latch_box *to = &self->items[link.to].box;
  int along = link.direction / 2;
  double ahead = latch_box_middle(to, along) - latch_box_middle(from, along);
  double aside = fabs(latch_box_middle(to, !along) - latch_box_middle(from, !along));
  if (link.direction % 2 == 0) ahead = -ahead;
  return 2 * aside + (ahead < 0 ? -16 * ahead : ahead);
}

/* Unless the game has given links, there is one: an island's lowest item has Down free, its highest
 * has Up, and joining two islands uses up only one of each. */
static void build_bridge(linking *self, int island, int mainland) {
  bridge best = {.from = LATCH_NO_ITEM};
  double least = HUGE_VAL;
  bridge link = {.from = island};
  do {
    for (link.direction = LATCH_DOWN; link.direction >= 0; link.direction--) {
      link.to = mainland;
      while (least > 0 && is_free(self, link.from, link.direction)) {
        if (is_free(self, link.to, link.direction ^ 1) && cost_of(self, link) < least) {
          best = link;
          least = cost_of(self, link);
        }
        link.to = self->members[link.to].next;
        if (link.to == mainland) break;
      }
    }
    link.from = self->members[link.from].next;
  } while (link.from != island);
  if (best.from != LATCH_NO_ITEM) join(self, best);
}

static void join_islands(linking *self) {
  int largest = 0;
  for_each_link(self, fix_if_two_way);
  for (int from = 0; from < self->count; from++) {
    for (int direction = 0; direction < LATCH_DIRECTIONS; direction++)
      follow_given(self, from, direction);
  }
  for_each_link(self, join_if_two_way);
  for_each_link(self, join_if_dead_end);
  for_each_link(self, join_if_apart);
  for (int index = 0; index < self->count; index++) {
    if (self->members[index].size > self->members[largest].size) largest = index;
  }
  for (int index = 0; index < self->count; index++) {
    bool is_root = self->members[index].size && self->members[index].parent == index;
    if (is_root && index != root_of(self, largest)) build_bridge(self, index, largest);
  }
}

bool latch_link_items(latch_items *items, latch_allocator *allocator) {
  for (latch_item *item = items->list.items; item < items->list.items + items->list.count; item++) {
    for (int direction = 0; direction < LATCH_DIRECTIONS; direction++) {
      items->are_linked &= item->linked_by[direction] == item->given[direction];
      item->linked_by[direction] = item->given[direction];
    }
  }
  if (items->are_linked) return true;
  size_t bytes = items->list.count * (sizeof(latch_branch) + sizeof(member));
  latch_branch *tree = latch_resize(allocator, NULL, 0, bytes);
  if (!tree) return false;
  linking self = {items->list.items, (member *)(tree + items->list.count), (int)items->list.count};
  latch_plant_tree(items, tree);
  for (int from = 0; from < self.count; from++) {
    latch_item *item = &self.items[from];
    self.members[from] = (member){.parent = from, .size = !item->is_disabled, .next = from};
    for (int direction = 0; direction < LATCH_DIRECTIONS; direction++) {
      item->links[direction] =
          item->is_disabled ? LATCH_NO_ITEM : latch_search(items, tree, from, direction);
    }
  }
  join_islands(&self);
  latch_resize(allocator, tree, bytes, 0);
  return items->are_linked = true;
}

int latch_wrapped_link(const latch_items *items, int from, int direction) {
  int end = from;
  for (size_t step = 0; step < items->list.count; step++) {
    int next = items->list.items[end].links[direction ^ 1];
    if (next == LATCH_NO_ITEM) break;
    end = next;
  }
  return end == from ? LATCH_NO_ITEM : end;
}
