/* What a backend has reported of the pointer. */
#ifndef LATCH_BACKEND_POINTER_H
#define LATCH_BACKEND_POINTER_H

#include "core/event/event.h"

typedef struct {
  bool has_position, is_over_window;
  latch_vector position; /* in window units */
} latch_pointer;

/* Follows a POINT or LEAVE event, and says whether it is news. A system goes on moving its idea of
 * a locked pointer, so such an event gets the position at which the pointer was locked. */
bool latch_pointer_follow(latch_pointer *pointer, latch_event *event, bool is_locked);

#endif
