#include "core/step/history.h"

enum { NEUTRAL = 5 };

static uint64_t slot_back(const latch_history *history, uint64_t back) {
  return (history->count - 1 - back) % LATCH_HISTORY_TURNS;
}

/* With both sides held, the action's value says which one its `opposite` option lets win. */
static int side(bool negative, bool positive, double value) {
  if (negative && positive) return (value > 0) - (value < 0);
  return (int)positive - (int)negative;
}

static int digit_of(const bool held[LATCH_DIRECTIONS], const latch_reading *whole) {
  return NEUTRAL + side(held[LATCH_LEFT], held[LATCH_RIGHT], whole->value.x) -
         3 * side(held[LATCH_UP], held[LATCH_DOWN], whole->value.y);
}

static void take_back(latch_history *history, int64_t step) {
  if (history->count && history->steps[slot_back(history, 0)] == step) history->count--;
}

static void add_turn(latch_history *history, int64_t step, int digit) {
  int last = history->count ? history->digits[slot_back(history, 0)] : NEUTRAL;
  if (digit == last) return;
  history->count++;
  history->steps[slot_back(history, 0)] = step;
  history->digits[slot_back(history, 0)] = (uint8_t)digit;
}

/* A direction tapped within one step counts for that step. Its end is written down at once, for
 * the next step, which need not change anything and so need not come here. */
void latch_history_record(latch_history *history, int64_t step, const latch_reading *readings) {
  const latch_reading *whole = readings;
  bool touched[LATCH_DIRECTIONS];
  bool held[LATCH_DIRECTIONS];
  for (int direction = 0; direction < LATCH_DIRECTIONS; direction++) {
    held[direction] = readings[1 + direction].down;
    touched[direction] = held[direction] || readings[1 + direction].presses;
  }
  take_back(history, step + 1);
  take_back(history, step);
  add_turn(history, step, digit_of(touched, whole));
  add_turn(history, step + 1, digit_of(held, whole));
  if (whole->interrupted) history->spent_step = history->buttoned_step = step;
}

bool latch_history_turn(const latch_history *history, int64_t step, int back, int *digit,
                        int64_t *turn_step) {
  bool ahead = history->count && history->steps[slot_back(history, 0)] > step;
  uint64_t distance = (uint64_t)back + ahead;
  /* The last slot is left out, because taking back a turn may have overwritten it. */
  if (distance >= history->count || distance >= LATCH_HISTORY_TURNS - 1) return false;
  *digit = history->digits[slot_back(history, distance)];
  *turn_step = history->steps[slot_back(history, distance)];
  return true;
}
