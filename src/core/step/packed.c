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

static uint8_t level_byte(double value, double scale, int levels) {
  return (uint8_t)lround(clamp(value / scale, 1) * levels);
}

static bool is_touched(const latch_cell *direction) {
  return direction->latches[LATCH_STEP].current.down ||
         direction->latches[LATCH_STEP].current.presses;
}

/* Between two opposite directions, the sign says where `numpad` points. It must not round away. */
static uint8_t axis_byte(double value, double scale, const latch_cell *pair) {
  uint8_t byte = level_byte(value, scale, LATCH_AXIS_LEVELS);
  if (!is_touched(pair) || !is_touched(pair + 1) || (byte != 0) == (value != 0)) return byte;
  return (uint8_t)((value > 0) - (value < 0));
}

static void pack_action(const latch_declaration *action, const latch_cell *cells,
                        const latch_tally *tallies, uint8_t *out) {
  for (int lane = 0; lane < latch_cells_for(action->type); lane++) {
    *out++ = edge_byte(&tallies[lane], cells[lane].latches[LATCH_STEP].current.down);
  }
  latch_vector value = cells->latches[LATCH_STEP].current.value;
  if (action->type == LATCH_BUTTON) *out = level_byte(value.x, action->scale, LATCH_BUTTON_LEVELS);
  for (int axis = 0; axis < latch_dimensions(action->type); axis++) {
    if (action->type == LATCH_AXIS) *out++ = level_byte(value.x, action->scale, LATCH_AXIS_LEVELS);
    if (action->type == LATCH_VECTOR)
      *out++ = axis_byte(axis ? value.y : value.x, action->scale, &cells[1 + 2 * axis]);
    for (int byte = 0; latch_is_delta(action->type) && byte < LATCH_TOTAL_BYTES; byte++) {
      *out++ = (uint8_t)(tallies->totals[axis] >> (8 * byte));
    }
  }
}

void latch_pack(const latch_schema *schema, const latch_cell *cells, const latch_tally *tallies,
                uint8_t *out) {
  *out = latch_packed_tag(schema);
  for (const latch_declaration *action = schema->actions;
       action < schema->actions + schema->action_count; action++) {
    pack_action(action, cells + action->cell, tallies + action->cell, out + action->packed_offset);
  }
}
