/* What a backend has reported of the pointer. */
#ifndef LATCH_BACKEND_POINTER_H
#define LATCH_BACKEND_POINTER_H

#include "core/event/event.h"

enum { LATCH_AWAITED_WARPS = 8 };

typedef struct {
  bool has_position, is_over_window;
  latch_vector position; /* in window units */
  int warp_count;
  latch_vector warps[LATCH_AWAITED_WARPS]; /* that the system has yet to report, oldest first */
} latch_pointer;

/* A system reports a warp as it does motion. After this, the report of `target` is no motion. */
void latch_pointer_await_warp(latch_pointer *pointer, latch_vector target);

/* Follows a POINT or LEAVE event, and says whether it is news. A system goes on moving its idea of
 * a locked pointer, so such an event gets the position at which the pointer was locked. */
bool latch_pointer_follow(latch_pointer *pointer, latch_event *event, bool is_locked);

#endif
