#include "backend/pointer.h"

bool latch_pointer_follow(latch_pointer *pointer, latch_event *event, bool is_locked) {
  latch_pointer before = *pointer;
  pointer->is_over_window = event->kind == LATCH_EVENT_POINT;
  if (!pointer->is_over_window) return before.is_over_window;
  if (!is_locked || !pointer->has_position) pointer->position = latch_event_vector(event, 0);
  pointer->has_position = true;
  event->values[0] = pointer->position.x;
  event->values[1] = pointer->position.y;
  bool is_same =
      pointer->position.x == before.position.x && pointer->position.y == before.position.y;
  return !before.is_over_window || !is_same || event->values[2] != 0 || event->values[3] != 0;
}
