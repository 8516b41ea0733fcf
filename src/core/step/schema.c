#include "core/step/schema.h"

#include "core/base/arena.h"
#include "core/base/hash.h"

enum { FINE_TYPE_OFFSET = 128 };

static latch_schema *carve(latch_arena *arena, latch_schema *measured, size_t actions) {
  latch_schema *schema = latch_carve(arena, 1, sizeof *schema);
  if (!schema) schema = measured;
  schema->actions = latch_carve(arena, actions, sizeof(latch_declaration));
  schema->cell_actions =
      latch_carve(arena, actions * (size_t)latch_cells_for(LATCH_VECTOR), sizeof(uint16_t));
  return schema;
}

size_t latch_schema_bytes(int action_count) {
  latch_arena arena = {0};
  latch_schema measured;
  carve(&arena, &measured, (size_t)action_count);
  return arena.used_bytes;
}

latch_schema *latch_schema_create(void *block, int action_count, latch_grid grid) {
  latch_arena arena = {.block = block};
  latch_schema *schema = carve(&arena, block, (size_t)action_count);
  const uint8_t version = LATCH_PACKED_VERSION;
  schema->grid = grid;
  schema->layout = latch_hash(LATCH_HASH_SEED, &version, 1);
  schema->packed_bytes = LATCH_PACKED_HEADER_BYTES;
  return schema;
}

void latch_schema_add(latch_schema *schema, const char *name, latch_declaration action) {
  const uint8_t type = (uint8_t)(action.type + (action.is_fine ? FINE_TYPE_OFFSET : 0));
  action.cell = schema->cell_count;
  action.packed_offset = schema->packed_bytes;
  if (action.type == LATCH_VECTOR) action.history = schema->history_count++;
  for (int index = 0; index < latch_cells_for(action.type); index++) {
    schema->cell_actions[schema->cell_count++] = (uint16_t)schema->action_count;
  }
  schema->actions[schema->action_count++] = action;
  schema->layout = latch_hash(latch_hash(schema->layout, name, strlen(name) + 1), &type, 1);
  schema->packed_bytes += latch_packed_bytes(&action);
}
