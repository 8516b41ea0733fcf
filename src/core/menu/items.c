#include "core/menu/items.h"

latch_box latch_grid_cell(int index, int columns) {
  const double top = 3e9;
  int row = index / columns;
  int column = index % columns;
  return (latch_box){{column, top + row}, {column + 1, top + row + 1}};
}

static bool has_point(const latch_box *box, latch_vector point) {
  return point.x >= box->start[0] && point.x < box->end[0] && point.y >= box->start[1] &&
         point.y < box->end[1];
}

bool latch_is_in_view(const latch_items *items, latch_vector point) {
  return items->has_view && has_point(&items->view, point);
}

void latch_items_arrange(latch_items *items) {
  latch_item *end = items->list.items + items->list.count;
  const latch_box *view = &items->view;
  items->extent = *view;
  for (const latch_item *item = items->list.items; item < end; item++) {
    if (item->is_placed && !item->is_pinned) latch_box_include(&items->extent, &item->drawn);
  }
  for (latch_item *item = items->list.items; item < end; item++) {
    for (int axis = 0; item->is_pinned && axis < 2; axis++) {
      double middle = latch_box_middle(&item->drawn, axis);
      double shift = middle > view->end[axis] ? items->extent.end[axis] - view->end[axis] : 0;
      if (middle < view->start[axis]) shift = items->extent.start[axis] - view->start[axis];
      items->are_linked &= item->box.start[axis] == item->drawn.start[axis] + shift;
      item->box.start[axis] = item->drawn.start[axis] + shift;
      item->box.end[axis] = item->drawn.end[axis] + shift;
    }
  }
}

int latch_item_at(const latch_items *items, latch_vector point) {
  bool is_shown = !items->has_view || latch_is_in_view(items, point);
  latch_vector scrolled = {point.x + items->scroll[0], point.y + items->scroll[1]};
  for (int index = (int)items->list.count; index-- > 0;) {
    const latch_item *item = &items->list.items[index];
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
    if (item->is_disabled) continue;
    if (!box) return index;
    double x = latch_box_middle(&item->box, 0) - latch_box_middle(box, 0);
    double y = latch_box_middle(&item->box, 1) - latch_box_middle(box, 1);
    if (x * x + y * y > least) continue;
    least = x * x + y * y;
    nearest = index;
  }
  return nearest;
}

int latch_items_scroll(latch_items *items, int shown) {
  const latch_item *list = items->list.items;
  const latch_box *view = &items->view;
  const latch_box *all = &items->extent;
  int axes = 0;
  for (int axis = 0; axis < 2; axis++) {
    double scroll = items->scroll[axis];
    if (shown != LATCH_NO_ITEM && list[shown].is_placed && !list[shown].is_pinned) {
      scroll = fmax(scroll, list[shown].box.end[axis] - view->end[axis]);
      scroll = fmin(scroll, list[shown].box.start[axis] - view->start[axis]);
    }
    scroll = fmin(scroll, all->end[axis] - view->end[axis]);
    items->scroll[axis] = fmax(scroll, all->start[axis] - view->start[axis]);
    axes |= (all->start[axis] < view->start[axis] || all->end[axis] > view->end[axis]) << axis;
  }
  return axes;
}
