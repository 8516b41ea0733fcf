#include "core/menu/items.h"

latch_box latch_grid_cell(int index, int columns) {
  const double top = 3e9;
  int row = index / columns;
  int column = index % columns;
  return (latch_box){{-column, column + 1, -(top + row), top + row + 1}};
}

static bool is_same_box(const latch_box *one, const latch_box *other) {
  return one->edges[0] == other->edges[0] && one->edges[1] == other->edges[1] &&
         one->edges[2] == other->edges[2] && one->edges[3] == other->edges[3];
}

static void note_change(latch_items *items, const latch_box *box) {
  if (items->are_linked) items->changed = LATCH_NO_BOX;
  items->are_linked = false;
  latch_box_include(&items->changed, box);
}

static void move_item(latch_items *items, latch_item *item, const latch_box *box) {
  note_change(items, &item->box);
  note_change(items, box);
  item->box = *box;
  for (int direction = 0; direction < LATCH_DIRECTIONS; direction++)
    item->nearest[direction].item = LATCH_NOT_SEARCHED;
}

static latch_box box_for_moves(const latch_items *items, size_t index,
                               const latch_item_fields *fields) {
  return items->columns ? latch_grid_cell((int)index, items->columns) : fields->drawn;
}

bool latch_items_put(latch_items *items, latch_allocator *allocator, size_t index,
                     const latch_item_fields *fields) {
  while (items->list.count <= index) {
    if (!LATCH_MAKE_ROOM(allocator, items->list)) return false;
    latch_item *added = &items->list.items[items->list.count++];
    *added = (latch_item){.fields = *fields, .box = box_for_moves(items, index, fields)};
    move_item(items, added, &added->box);
  }
  latch_item *item = &items->list.items[index];
  const latch_item_fields *kept = &item->fields;
  if (is_same_box(&kept->drawn, &fields->drawn) && kept->is_pinned == fields->is_pinned &&
      kept->is_disabled == fields->is_disabled &&
      !memcmp(kept->adjusts, fields->adjusts, sizeof kept->adjusts))
    return true;
  item->fields = *fields;
  latch_box box = box_for_moves(items, index, fields);
  move_item(items, item, &box);
  return true;
}

static void move_past_extent(latch_items *items, latch_item *item) {
  latch_box box = item->fields.drawn;
  for (int side = 0; side < LATCH_DIRECTIONS; side++) {
    if (latch_box_middle(&item->fields.drawn, side) <= items->view.edges[side]) continue;
    double shift = items->extent.edges[side] - items->view.edges[side];
    box.edges[side] += shift;
    box.edges[side ^ 1] -= shift;
  }
  if (!is_same_box(&box, &item->box)) move_item(items, item, &box);
}

void latch_items_finish(latch_items *items, size_t count, const latch_box *view) {
  latch_item *list = items->list.items;
  while (items->list.count > count) note_change(items, &list[--items->list.count].box);
  items->has_view = view != NULL;
  if (!view) return;
  items->view = items->extent = *view;
  for (size_t index = 0; index < items->list.count; index++) {
    const latch_item_fields *fields = &list[index].fields;
    if (fields->is_placed && !fields->is_pinned) latch_box_include(&items->extent, &fields->drawn);
  }
  for (size_t index = 0; index < items->list.count; index++) {
    if (list[index].fields.is_pinned && !items->columns) move_past_extent(items, &list[index]);
  }
}

static bool has_point(const latch_box *box, latch_vector point) {
  return -point.y <= box->edges[LATCH_UP] && point.y < box->edges[LATCH_DOWN] &&
         -point.x <= box->edges[LATCH_LEFT] && point.x < box->edges[LATCH_RIGHT];
}

bool latch_is_in_view(const latch_items *items, latch_vector point) {
  return items->has_view && has_point(&items->view, point);
}

int latch_item_at(const latch_items *items, latch_vector point) {
  bool is_shown = !items->has_view || latch_is_in_view(items, point);
  latch_vector scrolled = {point.x + items->scroll[0], point.y + items->scroll[1]};
  for (int index = (int)items->list.count; index-- > 0;) {
    const latch_item_fields *item = &items->list.items[index].fields;
    if (item->is_placed && (item->is_pinned || is_shown) &&
        has_point(&item->drawn, item->is_pinned ? point : scrolled))
      return index;
  }
  return LATCH_NO_ITEM;
}

int latch_item_near(const latch_items *items, const latch_box *box) {
  int nearest = LATCH_NO_ITEM;
  double least = HUGE_VAL;
  for (int index = 0; index < (int)items->list.count; index++) {
    const latch_item *item = &items->list.items[index];
    if (item->fields.is_disabled) continue;
    if (!box) return index;
    double x = latch_box_middle(&item->box, LATCH_RIGHT) - latch_box_middle(box, LATCH_RIGHT);
    double y = latch_box_middle(&item->box, LATCH_DOWN) - latch_box_middle(box, LATCH_DOWN);
    if (x * x + y * y > least) continue;
    least = x * x + y * y;
    nearest = index;
  }
  return nearest;
}

int latch_items_scroll(latch_items *items, int shown) {
  const latch_item *item = shown == LATCH_NO_ITEM ? NULL : &items->list.items[shown];
  const double *view = items->view.edges;
  const double *all = items->extent.edges;
  int axes = 0;
  for (int axis = 0; axis < 2; axis++) {
    int start = 2 * axis;
    int end = start + 1;
    double scroll = items->scroll[axis];
    if (item && item->fields.is_placed && !item->fields.is_pinned) {
      scroll = fmax(scroll, item->fields.drawn.edges[end] - view[end]);
      scroll = fmin(scroll, view[start] - item->fields.drawn.edges[start]);
    }
    items->scroll[axis] = fmax(fmin(scroll, all[end] - view[end]), view[start] - all[start]);
    axes |= (all[start] > view[start] || all[end] > view[end]) << axis;
  }
  return axes;
}
