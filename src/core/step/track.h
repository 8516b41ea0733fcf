/* A track turns packed steps back into answers. All its state is one block of plain data, so a
 * snapshot is a copy of that block. */
#ifndef LATCH_CORE_STEP_TRACK_H
#define LATCH_CORE_STEP_TRACK_H

#include "core/step/past.h"

typedef struct {
  int64_t step;
  uint32_t layout;
  uint32_t has_baseline;
} latch_track_header;

typedef struct {
  int64_t changed_step; /* the counts hold for this step alone */
  int64_t since_step, held_steps;
  uint8_t presses, releases, cancelled, unused[5];
} latch_track_cell;

typedef struct {
  const latch_schema *schema;
  int64_t last_step; /* the one that ends at LATCH_MAX_TIME_NS */
  size_t state_bytes;
  latch_track_header *state; /* the block, which the pointers below point into */
  latch_track_cell *cells;
  latch_past past;
  uint8_t *latest, *previous; /* packed strings */
} latch_track;

size_t latch_track_bytes(const latch_schema *schema);

/* Makes a track in a zeroed block of latch_track_bytes. The schema must outlive it. */
latch_track *latch_track_create(void *block, const latch_schema *schema);

/* Runs one step. `packed` has the schema's length, and any bytes give a consistent state.
 * NULL cancels everything and forgets the baseline. */
void latch_track_advance(latch_track *track, const uint8_t *packed);

latch_reading latch_track_read(const latch_track *track, int cell);

/* Where the latest press of a button with `at` began. */
latch_spot latch_track_origin(const latch_track *track, int cell);

latch_tick latch_track_tick(const latch_track *track);

/* Takes `state_bytes` that need not be aligned. If they are no state of this layout, it changes
 * nothing and returns false. */
bool latch_track_restore(latch_track *track, const char *snapshot);

#endif
