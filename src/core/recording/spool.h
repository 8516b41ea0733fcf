/* A recording, or some of its records, in memory that grows. An input keeps a flood of events
 * here until the next poll, at a few bytes each. */
#ifndef LATCH_CORE_RECORDING_SPOOL_H
#define LATCH_CORE_RECORDING_SPOOL_H

#include "core/base/arena.h"
#include "core/recording/writer.h"

/* Starts with only its allocator set. */
typedef struct {
  latch_allocator *allocator;
  char *bytes;
  size_t length, capacity;
  int64_t time_ns; /* of the last event */
} latch_spool;

/* A writer's callback. */
bool latch_spool_write(void *spool, const void *bytes, size_t length);

/* Adds all the events or, if there is no memory, none. */
bool latch_spool_events(latch_spool *spool, const latch_event *events, int count);

/* Sends the events that were added, and empties it. */
void latch_spool_play(latch_spool *spool, latch_sink sink);

void latch_spool_empty(latch_spool *spool);

#endif
