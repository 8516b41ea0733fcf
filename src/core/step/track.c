#include "core/step/track.h"

#include "core/base/hints.h"
#include "core/step/packed.h"

static latch_track *lay_out_track(latch_arena *arena, latch_track *measured,
                                  const latch_schema *schema) {
  latch_track *track = latch_arena_take(arena, 1, sizeof *track);
  if (!track) track = measured;
  track->schema = schema;
  size_t state_start = arena->used_bytes;
  track->state = latch_arena_take(arena, 1, sizeof(latch_track_header));
  track->cells = latch_arena_take(arena, (size_t)schema->cell_count, sizeof(latch_track_cell));
  track->past = latch_past_lay_out(arena, schema, LATCH_STEP);
  track->latest = latch_arena_take(arena, schema->packed_bytes, 1);
  track->previous = latch_arena_take(arena, schema->packed_bytes, 1);
  track->state_bytes = arena->used_bytes - state_start;
  return track;
}

size_t latch_track_bytes(const latch_schema *schema) {
  latch_arena arena = {0};
  latch_track measured;
  lay_out_track(&arena, &measured, schema);
  return arena.used_bytes;
}

latch_track *latch_track_create(void *block, const latch_schema *schema) {
  latch_arena arena = {.block = block};
  latch_track *track = lay_out_track(&arena, block, schema);
  track->last_step = latch_grid_step_at(&schema->grid, LATCH_MAX_TIME_NS);
  track->state->layout = schema->layout;
  return track;
}

static int counter_growth(uint8_t before, uint8_t after, int shift) {
  return ((after >> shift) - (before >> shift)) & LATCH_PACKED_COUNTER_MASK;
}

/* The counters may come from anywhere, so what is gone without a release counts as cancelled. A
 * release needs no press, since a carry has none. */
static void step_cell(latch_track *track, int index, uint8_t before, uint8_t after, bool counted) {
  latch_track_cell *cell = &track->cells[index];
  int64_t step = track->state->step;
  int was_down = (before & LATCH_PACKED_DOWN_BIT) != 0;
  int down = (after & LATCH_PACKED_DOWN_BIT) != 0;
  int presses = counted ? counter_growth(before, after, LATCH_PACKED_PRESS_SHIFT) : 0;
  int releases = counted ? counter_growth(before, after, LATCH_PACKED_RELEASE_SHIFT) : 0;
  int holds = was_down + presses;
  bool cancel_flipped = counted && ((before ^ after) & LATCH_PACKED_CANCEL_BIT);
  cell->changed_step = step;
  cell->presses = (uint8_t)presses;
  cell->releases = (uint8_t)releases;
  cell->cancelled = releases < holds - down || (cancel_flipped && holds > 0);
  cell->held_steps = was_down && presses == 0 ? step - cell->since_step : 0;
  if (presses || (down && (!was_down || releases || cell->cancelled))) cell->since_step = step;
  if (presses) latch_unspent_add(&track->past.unspent[index], step, (uint32_t)presses);
}

static void record_history(latch_track *track, const latch_declaration *action) {
  latch_reading readings[1 + LATCH_DIRECTIONS];
  for (int lane = 0; lane <= LATCH_DIRECTIONS; lane++)
    readings[lane] = latch_track_read(track, action->cell + lane);
  latch_history_record(&track->past.histories[action->history], track->state->step, readings);
}

static void step_action(latch_track *track, int index, bool counted) {
  const latch_declaration *action = &track->schema->actions[index];
  const uint8_t *before = track->previous + action->packed_offset;
  const uint8_t *after = track->latest + action->packed_offset;
  for (int lane = 0; lane < latch_cells_for(action->type); lane++) {
    if (before[lane] != after[lane])
      step_cell(track, action->cell + lane, before[lane], after[lane], counted);
  }
  if (action->type != LATCH_VECTOR || memcmp(before, after, latch_packed_bytes(action)) == 0)
    return;
  record_history(track, action);
}

static void forget_presses(latch_track *track) {
  const latch_schema *schema = track->schema;
  for (int cell = 0; cell < schema->cell_count; cell++) track->past.unspent[cell].count = 0;
  memset(track->past.histories, 0, (size_t)schema->history_count * sizeof(latch_history));
}

/* A snapshot can claim the end of time. The step then stays, and its edges must not. */
static void repeat_last_step(latch_track *track) {
  for (int cell = 0; cell < track->schema->cell_count; cell++) track->cells[cell].changed_step = 0;
}

void latch_track_advance(latch_track *track, const uint8_t *packed) {
  size_t length = track->schema->packed_bytes;
  bool counted = packed && track->state->has_baseline;
  if (track->state->step < track->last_step) {
    track->state->step++;
  } else {
    repeat_last_step(track);
  }
  track->state->has_baseline = packed != NULL;
  memcpy(track->previous, track->latest, length);
  if (packed) {
    memcpy(track->latest, packed, length);
  } else {
    memset(track->latest, 0, length);
  }
  for (int index = 0; index < track->schema->action_count; index++) {
    step_action(track, index, counted);
  }
  /* Totals count from the previous string, and there is none to count from. */
  if (!counted) memcpy(track->previous, track->latest, length);
  if (!packed) forget_presses(track);
}

static uint32_t read_total(const uint8_t *bytes) {
  uint32_t total = 0;
  for (int byte = 0; byte < LATCH_TOTAL_BYTES; byte++) total |= (uint32_t)bytes[byte] << (8 * byte);
  return total;
}

static latch_vector read_place(const uint8_t *bytes) {
  return (latch_vector){(int32_t)read_total(bytes) / (double)LATCH_PLACE_UNITS,
                        (int32_t)read_total(bytes + LATCH_TOTAL_BYTES) / (double)LATCH_PLACE_UNITS};
}

latch_spot latch_track_origin(const latch_track *track, int cell) {
  const latch_declaration *action = latch_schema_action(track->schema, cell);
  if (!action->has_origin || !track->state->has_baseline) return (latch_spot){0};
  const uint8_t *bytes = track->latest + action->packed_offset + 1 + latch_number_bytes(action);
  latch_vector place = read_place(bytes);
  return (latch_spot){(float)place.x, (float)place.y, (int32_t)read_total(bytes) != LATCH_NOWHERE};
}

/* The growth of a total, or a level as a share of its range. */
static LATCH_INLINE double read_number(const latch_track *track, const latch_declaration *action,
                                       size_t offset) {
  const uint8_t *bytes = track->latest + offset;
  if (latch_is_delta(action->type))
    return (int32_t)(read_total(bytes) - read_total(track->previous + offset)) /
           (double)LATCH_TOTAL_UNITS;
  int levels = latch_packed_levels(action);
  int number = action->is_fine ? bytes[0] | bytes[1] << 8 : bytes[0];
  return (number > levels ? number - 2 * (levels + 1) : number) / (double)levels;
}

static latch_vector read_value(const latch_track *track, int index) {
  const latch_declaration *action = &track->schema->actions[index];
  size_t offset = action->packed_offset + (size_t)latch_cells_for(action->type);
  if (action->type == LATCH_POINTER) return read_place(track->latest + offset);
  latch_vector value = {read_number(track, action, offset), 0};
  if (latch_dimensions(action->type) == 2)
    value.y = read_number(track, action, offset + latch_number_bytes(action));
  if (latch_is_delta(action->type)) return value;
  value = latch_at_most_unit(value);
  return (latch_vector){value.x * action->range.x, value.y * action->range.y};
}

latch_reading latch_track_read(const latch_track *track, int cell) {
  const latch_schema *schema = track->schema;
  const latch_track_cell *state = &track->cells[cell];
  int index = schema->cell_actions[cell];
  int part = cell - schema->actions[index].cell;
  bool current = state->changed_step == track->state->step;
  bool down =
      track->latest[schema->actions[index].packed_offset + (size_t)part] & LATCH_PACKED_DOWN_BIT;
  latch_vector value = part == 0 ? read_value(track, index) : (latch_vector){down, 0};
  int64_t since_ns = latch_grid_end_ns(&schema->grid, state->since_step);
  int64_t until_ns = latch_grid_end_ns(&schema->grid, state->since_step + state->held_steps);
  return (latch_reading){.value = value,
                         .since_ns = since_ns,
                         .held_ns = until_ns - since_ns,
                         .presses = current ? state->presses : 0,
                         .releases = current ? state->releases : 0,
                         .cancelled = current && state->cancelled,
                         .down = down};
}

latch_tick latch_track_tick(const latch_track *track) {
  int64_t step = track->state->step;
  return (latch_tick){.start_ns = latch_grid_end_ns(&track->schema->grid, step - 1),
                      .end_ns = latch_grid_end_ns(&track->schema->grid, step),
                      .number = step};
}

static bool has_happened(int64_t step, int64_t now) {
  return step >= 0 && step <= now;
}

/* Where `snapshot` has its copy of a field of the track's state. */
static const char *copy_of(const latch_track *track, const char *snapshot, const void *field) {
  return snapshot + ((const char *)field - (const char *)track->state);
}

/* Checks what indexes, time arithmetic and later steps rely on. Any value is safe in the other
 * fields. */
static bool is_state(const latch_track *track, const char *snapshot) {
  latch_track_header header;
  memcpy(&header, snapshot, sizeof header);
  if (header.layout != track->schema->layout || !has_happened(header.step, track->last_step)) {
    return false;
  }
  for (int index = 0; index < track->schema->cell_count; index++) {
    latch_track_cell cell;
    uint8_t unspent_count;
    memcpy(&cell, copy_of(track, snapshot, &track->cells[index]), sizeof cell);
    memcpy(&unspent_count, copy_of(track, snapshot, &track->past.unspent[index].count),
           sizeof unspent_count);
    if (unspent_count > LATCH_UNSPENT_ENTRIES || !has_happened(cell.since_step, header.step) ||
        !has_happened(cell.held_steps, header.step) ||
        !has_happened(cell.changed_step, header.step)) {
      return false;
    }
  }
  return true;
}

bool latch_track_restore(latch_track *track, const char *snapshot) {
  if (!is_state(track, snapshot)) return false;
  memcpy(track->state, snapshot, track->state_bytes);
  return true;
}
