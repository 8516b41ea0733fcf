/* The fixed shape of an action map, which a Controls shares with its tracks. */
#ifndef LATCH_CORE_STEP_SCHEMA_H
#define LATCH_CORE_STEP_SCHEMA_H

#include <stddef.h>

#include "core/board/reading.h"

enum { LATCH_MAX_ACTIONS = 4096, LATCH_MAX_CONTEXTS = 64 };

/* Where a press began. */
typedef struct {
  float x, y;
  bool is_known;
} latch_spot;

/* The layout hash depends on these numbers. */
typedef enum {
  LATCH_BUTTON,
  LATCH_AXIS,
  LATCH_VECTOR,
  LATCH_DELTA_1D,
  LATCH_DELTA_2D,
  LATCH_POINTER,
  LATCH_TYPE_COUNT
} latch_type;

static inline int latch_dimensions(latch_type type) {
  if (type == LATCH_BUTTON) return 0;
  return type == LATCH_AXIS || type == LATCH_DELTA_1D ? 1 : 2;
}

static inline bool latch_is_delta(latch_type type) {
  return type == LATCH_DELTA_1D || type == LATCH_DELTA_2D;
}

/* Whether its sticks and keys give it a speed, rather than a level. */
static inline bool latch_has_rate(latch_type type) {
  return type >= LATCH_DELTA_1D;
}

/* An action has one cell of its own, followed by one for each direction. */
static inline int latch_cells_for(latch_type type) {
  return 1 + 2 * latch_dimensions(type);
}

enum { LATCH_PACKED_VERSION = 1, LATCH_PACKED_HEADER_BYTES = 1, LATCH_TOTAL_BYTES = 4 };

/* The range and repeats are as declared: peers agree on those whatever their players set. */
typedef struct {
  latch_type type;
  int context;              /* 0 is the base */
  uint64_t keepers;         /* the contexts that do not hide it: bit 0 for context 1, and so on */
  int cell, history;        /* only a vector has a history */
  bool is_fine, has_origin; /* the latter is packed for a button with `at` */
  size_t packed_offset;
  latch_vector range; /* the most that a level can be on each axis */
  latch_repeats repeats;
} latch_declaration;

/* Of one number of its packed value. */
static inline size_t latch_number_bytes(const latch_declaration *action) {
  if (latch_has_rate(action->type)) return LATCH_TOTAL_BYTES;
  return action->is_fine ? 2 : 1;
}

/* An action is packed as a byte for each of its cells, then its value, and then any origin. */
static inline size_t latch_packed_bytes(const latch_declaration *action) {
  size_t numbers = latch_dimensions(action->type) == 2 ? 2 : 1;
  return (size_t)latch_cells_for(action->type) + numbers * latch_number_bytes(action) +
         (action->has_origin ? 2 * LATCH_TOTAL_BYTES : 0);
}

typedef struct {
  latch_grid grid;
  uint32_t shape;  /* a hash of what the bytes of a packed step depend on */
  uint32_t layout; /* a hash of all that a track depends on */
  int action_count, cell_count, history_count;
  size_t packed_bytes;
  latch_declaration *actions;
  uint16_t *cell_actions; /* the action that each cell belongs to */
} latch_schema;

size_t latch_schema_bytes(int action_count);

/* Makes an empty schema in a zeroed block of latch_schema_bytes. */
latch_schema *latch_schema_create(void *block, int action_count, latch_grid grid);

/* Adds the next action, in the order of their names, and gives it its cells. */
void latch_schema_add(latch_schema *schema, const char *name, latch_declaration action);

static inline const latch_declaration *latch_schema_action(const latch_schema *schema, int cell) {
  return &schema->actions[schema->cell_actions[cell]];
}

/* A direction is a button. */
static inline latch_type latch_schema_type(const latch_schema *schema, int cell) {
  const latch_declaration *action = latch_schema_action(schema, cell);
  return cell == action->cell ? action->type : LATCH_BUTTON;
}

#endif
