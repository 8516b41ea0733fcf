#include "core/menu/links.h"

#include "core/menu/search.h"

/* An island is a set of items that two-way links join. One of them, its root, stands for it. */
typedef struct {
  int parent, size;
  int next;    /* round the island */
  int one_way; /* a bit for each direction in which it has a one-way bridge */
} island_member;

typedef struct {
  latch_item *items;
  island_member *members;
  int count, islands;
} linking;

typedef struct {
  int from, direction, to;
} bridge;

/* Whether they overlap along a direction, by more than the search takes for touching. */
static bool is_abreast(const latch_box *one, const latch_box *other, int direction) {
  double slack =
      LATCH_BOX_SLACK * (latch_box_size(one, direction) + latch_box_size(other, direction));
  return latch_box_gap(one, other, direction) < -slack &&
         latch_box_gap(other, one, direction) < -slack;
}

/* Whether the enabled items are listed row by row, as in a list or a grid. Each is then linked both
 * ways to the next in its row, and each row's first to the next's, so no link needs a change. */
static bool are_in_rows(const latch_items *items) {
  const latch_item *last = NULL;
  const latch_box *first = NULL;
  double top = -HUGE_VAL;       /* where the rows above end */
  double bottom = -HUGE_VAL;    /* and this one */
  double above_end = -HUGE_VAL; /* where the first of the row above ends */
  double second_start = HUGE_VAL;
  for (size_t index = 0; index < items->list.count; index++) {
    const latch_item *item = &items->list.items[index];
    const latch_box *box = &item->box;
    double x = -box->edges[LATCH_LEFT];
    double y = -box->edges[LATCH_UP];
    if (item->fields.is_disabled) continue;
    if (item->fields.adjusts[1]) return false;
    if (!last || y >= bottom) {
      if (last && (!is_abreast(first, box, LATCH_RIGHT) || box->edges[LATCH_RIGHT] > second_start))
        return false;
      above_end = last ? first->edges[LATCH_RIGHT] : above_end;
      first = box;
      top = bottom;
      second_start = HUGE_VAL;
    } else if (y < top || x < last->box.edges[LATCH_RIGHT] || x < above_end ||
               !is_abreast(&last->box, box, LATCH_DOWN) || last->fields.adjusts[0] ||
               item->fields.adjusts[0]) {
      return false;
    } else if (x < second_start) {
      second_start = x;
    }
    if (box->edges[LATCH_DOWN] > bottom) bottom = box->edges[LATCH_DOWN];
    last = item;
  }
  return true;
}

static int root_of(const linking *self, int index) {
  while (self->members[index].parent != index) index = self->members[index].parent;
  return index;
}

static void merge_islands(linking *self, int from, int to) {
  island_member *one = &self->members[root_of(self, from)];
  island_member *other = &self->members[root_of(self, to)];
  if (one == other) return;
  int next = one->next;
  one->next = other->next;
  other->next = next;
  one->parent = other->parent = one->size < other->size ? other->parent : one->parent;
  one->size = other->size = one->size + other->size;
  self->islands--;
}

static void join(linking *self, bridge link) {
  self->items[link.from].links[link.direction] = link.to;
  self->items[link.to].links[link.direction ^ 1] = link.from;
  merge_islands(self, link.from, link.to);
}

/* Whether a direction adjusts the item, or is a one-way bridge. */
static bool is_fixed(const linking *self, int index, int direction) {
  return self->items[index].fields.adjusts[direction / 2] ||
         self->members[index].one_way >> direction & 1;
}

/* Whether a link may be changed: it is neither that nor two-way. */
static bool is_free(const linking *self, int index, int direction) {
  int to = self->items[index].links[direction];
  if (is_fixed(self, index, direction)) return false;
  return to == LATCH_NO_ITEM || self->items[to].links[direction ^ 1] != index;
}

static void join_if_apart(linking *self, bridge link) {
  if (is_free(self, link.from, link.direction) && is_free(self, link.to, link.direction ^ 1) &&
      root_of(self, link.from) != root_of(self, link.to))
    join(self, link);
}

static void join_if_dead_end(linking *self, bridge link) {
  if (self->items[link.to].links[link.direction ^ 1] == LATCH_NO_ITEM) join_if_apart(self, link);
}

static void for_each_link(linking *self, void (*visit)(linking *, bridge)) {
  for (int from = 0; from < self->count && self->islands > 1; from++) {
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
  int across = link.direction ^ 2;
  double ahead = latch_box_middle(to, link.direction) - latch_box_middle(from, link.direction);
  double aside = fabs(latch_box_middle(to, across) - latch_box_middle(from, across));
  return 2 * aside + (ahead < 0 ? -16 * ahead : ahead);
}

/* The kinds of bridge, best first. The last two may take the place of a link whose way back would
 * only adjust. A one-way bridge ends where that is so too, and hides none of that item's links. */
typedef enum { TWO_WAY, FORCED_TWO_WAY, ONE_WAY } bridge_kind;

static bool can_bear(const linking *self, int index, int direction, bridge_kind kind) {
  if (is_free(self, index, direction)) return true;
  return kind != TWO_WAY && !is_fixed(self, index, direction) &&
         self->items[self->items[index].links[direction]].fields.adjusts[direction / 2];
}

/* The cheapest from the island of `start` to that of `goal`. */
static bridge find_bridge(const linking *self, int start, int goal, bridge_kind kind) {
  bridge best = {.from = LATCH_NO_ITEM};
  double least = HUGE_VAL;
  bridge link = {.from = start};
  do {
    for (link.direction = LATCH_DOWN; link.direction >= 0; link.direction--) {
      link.to = goal;
      while (least > 0 && can_bear(self, link.from, link.direction, kind)) {
        bool can_end = kind == ONE_WAY ? self->items[link.to].fields.adjusts[link.direction / 2]
                                       : can_bear(self, link.to, link.direction ^ 1, kind);
        if (can_end && cost_of(self, link) < least) {
          best = link;
          least = cost_of(self, link);
        }
        link.to = self->members[link.to].next;
        if (link.to == goal) break;
      }
    }
    link.from = self->members[link.from].next;
  } while (link.from != start);
  return best;
}

/* With no reels there is a two-way bridge: an island's lowest item has Down free, its highest has
 * Up, and joining two islands uses up only one of each. A reel and a slider are left along
 * different axes, so they may need a bridge for each way. */
static void build_bridge(linking *self, int island, int mainland) {
  bridge best = find_bridge(self, island, mainland, TWO_WAY);
  if (best.from == LATCH_NO_ITEM) best = find_bridge(self, island, mainland, FORCED_TWO_WAY);
  if (best.from != LATCH_NO_ITEM) {
    join(self, best);
    return;
  }
  bridge ways[] = {find_bridge(self, island, mainland, ONE_WAY),
                   find_bridge(self, mainland, island, ONE_WAY)};
  for (const bridge *way = ways; way < ways + 2; way++) {
    if (way->from == LATCH_NO_ITEM) continue;
    self->items[way->from].links[way->direction] = way->to;
    self->members[way->from].one_way |= 1 << way->direction;
  }
  merge_islands(self, island, mainland);
}

static void join_two_way_links(linking *self) {
  for (int from = 0; from < self->count; from++) {
    for (int direction = LATCH_RIGHT; direction < LATCH_DIRECTIONS; direction += 2) {
      int to = self->items[from].links[direction];
      if (to != LATCH_NO_ITEM && self->items[to].links[direction ^ 1] == from &&
          !self->items[from].fields.adjusts[direction / 2] &&
          !self->items[to].fields.adjusts[direction / 2])
        merge_islands(self, from, to);
    }
  }
}

static bool is_alone(const linking *self, int index) {
  return self->members[index].next == index;
}

/* A slider cannot be left sideways. So one that nothing leads to is put in line with the slider
 * beside it, and up and down take the two in the order of reading. */
static void put_in_line(linking *self, int index, int side) {
  const latch_item *item = &self->items[index];
  if (!item->fields.adjusts[0] || item->fields.is_disabled || !is_alone(self, index)) return;
  int beside = item->nearest[side].item;
  if (item->nearest[side].region != LATCH_IN_BEAM || !self->items[beside].fields.adjusts[0] ||
      is_alone(self, beside))
    return;
  int direction = side == LATCH_LEFT ? LATCH_DOWN : LATCH_UP;
  int next = self->items[beside].links[direction];
  bool has_next = !is_free(self, beside, direction) && !self->items[next].fields.adjusts[1];
  join(self, (bridge){beside, direction, index});
  if (has_next) join(self, (bridge){index, direction, next});
}

static void join_islands(linking *self) {
  int largest = 0;
  join_two_way_links(self);
  for (int index = 0; index < self->count; index++) put_in_line(self, index, LATCH_LEFT);
  for (int index = self->count; index-- > 0;) put_in_line(self, index, LATCH_RIGHT);
  for_each_link(self, join_if_dead_end);
  for_each_link(self, join_if_apart);
  if (self->islands <= 1) return;
  for (int index = 0; index < self->count; index++) {
    if (self->members[index].size > self->members[largest].size) largest = index;
  }
  for (int index = 0; index < self->count; index++) {
    bool is_root = self->members[index].size && self->members[index].parent == index;
    if (is_root && index != root_of(self, largest)) build_bridge(self, index, largest);
  }
}

static bool link_items(latch_items *items, latch_allocator *allocator) {
  if (!latch_search_all(items, allocator)) return false;
  size_t bytes = items->list.count * sizeof(island_member);
  linking self = {items->list.items, latch_resize(allocator, NULL, 0, bytes),
                  (int)items->list.count, 0};
  if (!self.members) return false;
  for (int from = 0; from < self.count; from++) {
    latch_item *item = &self.items[from];
    self.members[from] =
        (island_member){.parent = from, .size = !item->fields.is_disabled, .next = from};
    self.islands += !item->fields.is_disabled;
    for (int direction = 0; direction < LATCH_DIRECTIONS; direction++)
      item->links[direction] =
          item->fields.is_disabled ? LATCH_NO_ITEM : item->nearest[direction].item;
  }
  join_islands(&self);
  latch_resize(allocator, self.members, bytes, 0);
  return items->are_linked = true;
}

static int link_from(const latch_item *item, int direction) {
  return item->fields.adjusts[direction / 2] ? LATCH_NO_ITEM : item->links[direction];
}

static bool is_two_way(const latch_item *list, int from, int direction) {
  int to = link_from(&list[from], direction);
  return to != LATCH_NO_ITEM && link_from(&list[to], direction ^ 1) == from;
}

/* Two-way links alone make no loop, so this is true somewhere on every loop. */
static bool closes_loop(const latch_items *items, int from, int direction) {
  const latch_item *list = items->list.items;
  if (is_two_way(list, from, direction)) return false;
  int at = from;
  for (size_t step = 0; step < items->list.count && at != LATCH_NO_ITEM; step++) {
    at = link_from(&list[at], direction);
    if (at == from) return true;
  }
  return false;
}

/* Goes back by two-way links, and then by the geometry until nothing is further back. */
static int wrapped_link(const latch_items *items, int from, int direction) {
  const latch_item *list = items->list.items;
  int back = direction ^ 1;
  int linked = from;
  for (size_t step = 0; step < items->list.count && is_two_way(list, linked, back); step++)
    linked = list[linked].links[back];
  int start = linked;
  while (!list[start].fields.adjusts[back / 2] && list[start].nearest[back].item != LATCH_NO_ITEM)
    start = list[start].nearest[back].item;
  if (start != from) return start;
  return linked != from ? linked : list[from].links[direction];
}

/* A two-way link is changed only at a slider, so most moves need no others. */
int latch_find_link(latch_items *items, latch_allocator *allocator, int from, int direction,
                    latch_move_kind kind) {
  const latch_item *list = items->list.items;
  if (!items->are_linked) {
    int found = latch_search(items, from, direction);
    bool has_found = found != LATCH_NO_ITEM;
    bool may_stay = has_found && !list[found].fields.adjusts[direction / 2] &&
                    !list[found].fields.adjusts[0] && !list[from].fields.adjusts[0];
    if (may_stay && latch_search(items, found, direction ^ 1) == from) return found;
    if ((has_found || kind != LATCH_MOVE_WRAPPING) && are_in_rows(items)) return found;
    if (!link_items(items, allocator)) return LATCH_NOT_SEARCHED;
  }
  int to = list[from].links[direction];
  if (kind == LATCH_MOVE_ONCE || (to != LATCH_NO_ITEM && !closes_loop(items, from, direction)))
    return to;
  return kind == LATCH_MOVE_WRAPPING ? wrapped_link(items, from, direction) : LATCH_NO_ITEM;
}
