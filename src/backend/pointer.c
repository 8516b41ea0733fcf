#include "backend/pointer.h"

#include <string.h>

static void forget_warps(latch_pointer *pointer, int count) {
  pointer->warp_count -= count;
  memmove(pointer->warps, pointer->warps + count,
          (size_t)pointer->warp_count * sizeof *pointer->warps);
}

void latch_pointer_await_warp(latch_pointer *pointer, latch_vector target) {
  if (pointer->warp_count == LATCH_AWAITED_WARPS) forget_warps(pointer, 1);
  pointer->warps[pointer->warp_count++] = target;
}

/* A host that scales positions may report one that is a fraction off. */
static void notice_warp(latch_pointer *pointer, latch_event *event) {
  for (int index = 0; index < pointer->warp_count; index++) {
    latch_vector target = pointer->warps[index];
    if (fabs(event->values[0] - target.x) >= 1 || fabs(event->values[1] - target.y) >= 1) continue;
    forget_warps(pointer, index + 1);
    event->found = true;
    event->values[2] = event->values[3] = 0;
    return;
  }
}

bool latch_pointer_follow(latch_pointer *pointer, latch_event *event, bool is_locked) {
  bool was_over_window = pointer->is_over_window;
  latch_vector before = pointer->position;
  pointer->is_over_window = event->kind == LATCH_EVENT_POINT;
  if (!pointer->is_over_window) return was_over_window;
  if (!event->found) notice_warp(pointer, event);
  if (!is_locked || !pointer->has_position) pointer->position = latch_event_vector(event, 0);
  pointer->has_position = true;
  event->values[0] = pointer->position.x;
  event->values[1] = pointer->position.y;
  bool is_same = pointer->position.x == before.x && pointer->position.y == before.y;
  return !was_over_window || !is_same || event->values[2] != 0 || event->values[3] != 0;
}
