#include "core/packed.h"

#include <math.h>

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
  add_total(tally, 0, reading->x);
  add_total(tally, 1, reading->y);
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

static void pack_value(const latch_declaration *action, const latch_reading *reading,
                       const latch_tally *tally, uint8_t *out) {
  if (action->type == LATCH_BUTTON)
    *out = level_byte(reading->x, action->scale, LATCH_BUTTON_LEVELS);
  for (int axis = 0; axis < latch_dimensions(action->type); axis++) {
    if (!latch_is_delta(action->type)) {
      *out++ = level_byte(axis ? reading->y : reading->x, action->scale, LATCH_AXIS_LEVELS);
      continue;
    }
    for (int byte = 0; byte < LATCH_TOTAL_BYTES; byte++) {
      *out++ = (uint8_t)(tally->totals[axis] >> (8 * byte));
    }
  }
}

void latch_pack(const latch_schema *schema, const latch_board *board, const latch_tally *tallies,
                uint8_t *out) {
  *out++ = latch_packed_tag(schema);
  for (int index = 0; index < schema->action_count; index++) {
    const latch_declaration *action = &schema->actions[index];
    for (int cell = action->cell; cell < action->cell + latch_cells_for(action->type); cell++) {
      *out++ = edge_byte(&tallies[cell], latch_board_read(board, LATCH_STEP, cell)->down);
    }
    pack_value(action, latch_board_read(board, LATCH_STEP, action->cell), &tallies[action->cell],
               out);
    out += latch_packed_value_bytes(action->type);
  }
}
