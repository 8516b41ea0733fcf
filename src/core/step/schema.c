#include "core/step/schema.h"

#include <string.h>

#include "core/base/hash.h"

enum { FINE_TYPE_OFFSET = 128, ORIGIN_TYPE_OFFSET = 64, USUAL_HZ = 60 };

static uint32_t hash_number(uint32_t hash, double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  for (size_t index = 0; index < sizeof bits; index++)
    hash = latch_hash(hash, &(uint8_t){(uint8_t)(bits >> (8 * index))}, 1);
  return hash;
}

/* Usual values add nothing, so the layouts that games have stored with them still hold. A delta is
 * packed as it is, whatever its scale. */
static uint32_t hash_options(uint32_t hash, const latch_declaration *action) {
  latch_repeats repeats = action->repeats;
  bool has_y = latch_dimensions(action->type) == 2;
  double range_x = latch_has_rate(action->type) ? 1 : action->range.x;
  double range_y = latch_has_rate(action->type) || !has_y ? 1 : action->range.y;
  if (range_x == 1 && range_y == 1 && repeats.delay_ns == LATCH_DEFAULT_REPEATS.delay_ns &&
      repeats.interval_ns == LATCH_DEFAULT_REPEATS.interval_ns)
    return hash;
  hash = hash_number(hash_number(hash, range_x), range_y);
  return hash_number(hash_number(hash, (double)repeats.delay_ns), (double)repeats.interval_ns);
}

static uint32_t hash_shape(uint32_t hash, const char *name, const latch_declaration *action) {
  const uint8_t type = (uint8_t)(action->type + (action->is_fine ? FINE_TYPE_OFFSET : 0) +
                                 (action->has_origin ? ORIGIN_TYPE_OFFSET : 0));
  return latch_hash(latch_hash(hash, name, strlen(name) + 1), &type, 1);
}

size_t latch_schema_bytes(int action_count) {
  size_t cell_bytes = (size_t)latch_cells_for(LATCH_VECTOR) * sizeof(uint16_t);
  return sizeof(latch_schema) + (size_t)action_count * (sizeof(latch_declaration) + cell_bytes);
}

latch_schema *latch_schema_create(void *block, int action_count, latch_grid grid) {
  latch_schema *schema = block;
  schema->actions = (latch_declaration *)(schema + 1);
  schema->cell_actions = (uint16_t *)(schema->actions + action_count);
  const uint8_t version = LATCH_PACKED_VERSION;
  schema->grid = grid;
  schema->shape = latch_hash(LATCH_HASH_SEED, &version, 1);
  schema->layout = grid.hz == USUAL_HZ ? schema->shape : hash_number(schema->shape, grid.hz);
  schema->packed_bytes = LATCH_PACKED_HEADER_BYTES;
  return schema;
}

void latch_schema_add(latch_schema *schema, const char *name, latch_declaration action) {
  action.cell = schema->cell_count;
  action.packed_offset = schema->packed_bytes;
  if (action.type == LATCH_VECTOR) action.history = schema->history_count++;
  for (int index = 0; index < latch_cells_for(action.type); index++) {
    schema->cell_actions[schema->cell_count++] = (uint16_t)schema->action_count;
  }
  schema->actions[schema->action_count++] = action;
  schema->shape = hash_shape(schema->shape, name, &action);
  schema->layout = hash_options(hash_shape(schema->layout, name, &action), &action);
  schema->packed_bytes += latch_packed_bytes(&action);
}
