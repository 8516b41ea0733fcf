#include "core/step/packed.h"

/* One less than the counter holds: a step can have one more release than presses. */
enum { MOST_PRESSES = LATCH_PACKED_COUNTER_MASK - 1 };

static double clamp(double value, double limit) {
  return fmax(-limit, fmin(value, limit));
}

static void add_total(latch_tally *tally, int axis, double amount) {
  double units = clamp(amount * LATCH_TOTAL_UNITS + tally->remainders[axis], INT32_MAX);
  double whole = round(units);
  tally->remainders[axis] = units - whole;
  tally->totals[axis] += (uint32_t)(int32_t)whole;
}

void latch_tally_step(latch_tally *tally, const latch_reading *reading) {
  uint32_t excess = reading->presses > MOST_PRESSES ? reading->presses - MOST_PRESSES : 0;
  tally->presses += (uint8_t)(reading->presses - excess);
  if (reading->releases > excess) tally->releases += (uint8_t)(reading->releases - excess);
  if (reading->cancelled) tally->cancels++;
  if (!reading->summed) return;
  add_total(tally, 0, reading->value.x);
  add_total(tally, 1, reading->value.y);
}

static uint8_t edge_byte(const latch_tally *tally, bool down) {
  return (uint8_t)((tally->presses & LATCH_PACKED_COUNTER_MASK) << LATCH_PACKED_PRESS_SHIFT |
                   (tally->releases & LATCH_PACKED_COUNTER_MASK) << LATCH_PACKED_RELEASE_SHIFT |
                   (tally->cancels % 2 ? LATCH_PACKED_CANCEL_BIT : 0) |
                   (down ? LATCH_PACKED_DOWN_BIT : 0));
}

static bool is_touched(const latch_cell *direction) {
  return direction->latches[LATCH_STEP].current.down ||
         direction->latches[LATCH_STEP].current.presses;
}

/* Between two opposite directions, the sign says where `numpad` points. It must not round away. */
static long level_number(const latch_declaration *action, const latch_cell *cells, int axis) {
  latch_vector whole = cells->latches[LATCH_STEP].current.value;
  double value = axis ? whole.y : whole.x;
  double range = axis ? action->range.y : action->range.x;
  long number = lround(clamp(value / range, 1) * latch_packed_levels(action));
  if (action->type != LATCH_VECTOR || (number != 0) == (value != 0)) return number;
  const latch_cell *pair = &cells[1 + 2 * axis];
  return is_touched(pair) && is_touched(pair + 1) ? (value > 0) - (value < 0) : number;
}

static uint32_t place_number(double place) {
  return isnan(place) ? 0 : (uint32_t)(int32_t)round(clamp(place * LATCH_PLACE_UNITS, INT32_MAX));
}

static uint32_t value_number(const latch_declaration *action, const latch_cell *cells,
                             const latch_tally *tally, int axis) {
  latch_vector value = cells->latches[LATCH_STEP].current.value;
  if (action->type == LATCH_POINTER) return place_number(axis ? value.y : value.x);
  return latch_is_delta(action->type) ? tally->totals[axis]
                                      : (uint32_t)level_number(action, cells, axis);
}

static uint8_t *put_number(uint8_t *out, uint32_t number, size_t bytes) {
  for (size_t byte = 0; byte < bytes; byte++) *out++ = (uint8_t)(number >> (8 * byte));
  return out;
}

static void pack_action(const latch_declaration *action, const latch_cell *cells,
                        const latch_tally *tallies, uint8_t *out) {
  for (int lane = 0; lane < latch_cells_for(action->type); lane++) {
    *out++ = edge_byte(&tallies[lane], cells[lane].latches[LATCH_STEP].current.down);
  }
  for (int axis = 0; axis < (latch_dimensions(action->type) == 2 ? 2 : 1); axis++)
    out = put_number(out, value_number(action, cells, tallies, axis), latch_number_bytes(action));
  if (!action->has_origin) return;
  latch_spot origin = tallies->origins[LATCH_STEP];
  out = put_number(out, origin.is_known ? place_number(origin.x) : (uint32_t)LATCH_NOWHERE,
                   LATCH_TOTAL_BYTES);
  put_number(out, place_number(origin.y), LATCH_TOTAL_BYTES);
}

void latch_pack(const latch_schema *schema, const latch_cell *cells, const latch_tally *tallies,
                uint8_t *out) {
  *out = latch_packed_tag(schema);
  for (const latch_declaration *action = schema->actions;
       action < schema->actions + schema->action_count; action++) {
    pack_action(action, cells + action->cell, tallies + action->cell, out + action->packed_offset);
  }
}
