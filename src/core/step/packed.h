/* The packed form of a step, which docs/formats.md describes. */
#ifndef LATCH_CORE_STEP_PACKED_H
#define LATCH_CORE_STEP_PACKED_H

#include "core/board/change.h"
#include "core/step/schema.h"

enum { LATCH_TOTAL_UNITS = 65536, LATCH_PLACE_UNITS = 1024, LATCH_NOWHERE = INT32_MIN };

/* The number that stands for the whole range of a button, which has no sign, or of an axis. */
static inline int latch_packed_levels(const latch_declaration *action) {
  if (action->type == LATCH_BUTTON) return action->is_fine ? UINT16_MAX : UINT8_MAX;
  return action->is_fine ? INT16_MAX : INT8_MAX;
}

/* The byte that holds a cell's edges. */
enum {
  LATCH_PACKED_PRESS_SHIFT = 0,
  LATCH_PACKED_RELEASE_SHIFT = 3,
  LATCH_PACKED_COUNTER_MASK = 7,
  LATCH_PACKED_CANCEL_BIT = 0x40,
  LATCH_PACKED_DOWN_BIT = 0x80
};

/* What one cell has added up over all steps so far. */
typedef struct {
  uint8_t presses, releases, cancels;
  uint32_t totals[2];
  double remainders[2];             /* of the totals, in their units */
  latch_spot origins[LATCH_CLOCKS]; /* where its latest press began */
} latch_tally;

/* The first byte, which catches most strings that belong to another layout. */
static inline uint8_t latch_packed_tag(const latch_schema *schema) {
  return (uint8_t)(schema->shape >> 24);
}

void latch_tally_step(latch_tally *tally, const latch_reading *reading);

/* Writes the schema's packed_bytes for the last step of its cells. */
void latch_pack(const latch_schema *schema, const latch_cell *cells, const latch_tally *tallies,
                uint8_t *out);

#endif
