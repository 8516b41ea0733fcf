/* Earlier presses and directions: `take`, what latch.motion matches against, and what `why` puts
 * into words. Motions always use the step clock, and count ages in whole steps. */
#include "bind/functions.h"
#include "core/action/why.h"

enum { NUMPAD_NEUTRAL = 5 };

static const latch_past *past_steps(const latch_handle *handle) {
  return handle->track ? &handle->track->past : &handle->controls->pasts[LATCH_STEP];
}

static int64_t step_of(const latch_handle *handle) {
  if (handle->track) return handle->track->state->step;
  return handle->session->input->ticks[LATCH_STEP].number;
}

/* Two frames can have one time, so "this frame" is the latest entries, not a span of time. */
static bool take_on_frame(const latch_handle *handle, latch_unspent *unspent, int cell,
                          double seconds) {
  if (seconds == 0) {
    return latch_current(handle, cell)->presses &&
           latch_unspent_take(unspent, unspent->tick_entry, 0);
  }
  int64_t now_ns = handle->session->input->ticks[LATCH_FRAME].end_ns;
  return latch_unspent_take(unspent, 0, now_ns - latch_to_ns(seconds));
}

static bool take_on_step(const latch_handle *handle, latch_unspent *unspent, double seconds) {
  return latch_unspent_take(unspent, 0,
                            step_of(handle) - latch_grid_steps_in(&handle->schema->grid, seconds));
}

static double latest_age_seconds(const latch_handle *handle, const latch_unspent *unspent) {
  const latch_input *input = handle->session->input;
  int64_t stamp = unspent->entries[unspent->tick_entry].stamp;
  int64_t now_ns = input->ticks[LATCH_FRAME].end_ns;
  if (input->clock == LATCH_FRAME) return latch_to_seconds(now_ns - stamp);
  return latch_to_seconds(latch_grid_end_ns(&handle->schema->grid, step_of(handle) - stamp));
}

static bool take_from_controls(const latch_handle *handle, int cell, double seconds) {
  const latch_input *input = handle->session->input;
  latch_unspent *unspent = &handle->controls->pasts[input->clock].unspent[cell];
  bool is_taken = input->clock == LATCH_FRAME ? take_on_frame(handle, unspent, cell, seconds)
                                              : take_on_step(handle, unspent, seconds);
  latch_note_take(handle->controls, input->clock, cell,
                  (latch_attempt){is_taken, latest_age_seconds(handle, unspent), seconds});
  return is_taken;
}

static int take_press(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_ACTIONS);
  int cell = latch_check_name(L, handle, 2);
  double seconds = lua_isnoneornil(L, 3) ? 0 : latch_check_number(L, 3, "seconds", 0, HUGE_VAL);
  lua_pushboolean(L, handle->track
                         ? take_on_step(handle, &handle->track->past.unspent[cell], seconds)
                         : take_from_controls(handle, cell, seconds));
  return 1;
}

/* As a double, because a restored snapshot may hold any stamp. */
static void push_age(lua_State *L, const latch_handle *handle, int64_t step) {
  lua_pushnumber(L, (double)step_of(handle) - (double)step);
}

static int64_t check_step_aged(lua_State *L, const latch_handle *handle, int index) {
  return step_of(handle) - (int64_t)latch_check_number(L, index, "age", 0, LATCH_MAX_COORDINATE);
}

/* core.oldest_press(reader, name, age) gives the age of the oldest unspent press up to `age`. */
static int oldest_press(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_ACTIONS);
  const latch_unspent *unspent = &past_steps(handle)->unspent[latch_check_name(L, handle, 2)];
  int entry = latch_unspent_find(unspent, 0, check_step_aged(L, handle, 3));
  if (entry < 0 || unspent->entries[entry].stamp > step_of(handle)) return 0;
  push_age(L, handle, unspent->entries[entry].stamp);
  return 1;
}

/* core.spend_press(reader, name, age) */
static int spend_press(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_ACTIONS);
  latch_unspent *unspent = &past_steps(handle)->unspent[latch_check_name(L, handle, 2)];
  latch_unspent_take(unspent, 0, check_step_aged(L, handle, 3));
  return 0;
}

static latch_history *check_history(lua_State *L, const latch_handle *handle) {
  int cell = latch_check_name(L, handle, 2);
  if (latch_schema_type(handle->schema, cell) != LATCH_VECTOR) {
    latch_raise(L, "\"%s\" is no vector action, so it has no directions", lua_tostring(L, 2));
  }
  return &past_steps(handle)->histories[latch_schema_action(handle->schema, cell)->history];
}

/* core.turn(reader, name, back) gives a turn's digit, its age, whether a move has spent it, and
 * whether one with buttons has. */
static int push_turn(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_ACTIONS);
  const latch_history *history = check_history(L, handle);
  int back = latch_check_integer(L, 3, "back", 0, LATCH_HISTORY_TURNS);
  int digit;
  int64_t step;
  if (!latch_history_turn(history, step_of(handle), back, &digit, &step)) return 0;
  if (!latch_within(digit, 1, 9) || step < 0 || step > step_of(handle)) return 0;
  lua_pushinteger(L, digit);
  push_age(L, handle, step);
  lua_pushboolean(L, step <= history->spent_step);
  lua_pushboolean(L, step <= history->buttoned_step);
  return 4;
}

static int numpad(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_ACTIONS);
  int digit;
  int64_t step;
  bool has_turned = latch_history_turn(check_history(L, handle), step_of(handle), 0, &digit, &step);
  lua_pushinteger(L, has_turned && latch_within(digit, 1, 9) ? digit : NUMPAD_NEUTRAL);
  return 1;
}

/* core.spend_turns(reader, name, age, has_buttons) spends the turns of that age and older. */
static int spend_turns(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_ACTIONS);
  latch_history *history = check_history(L, handle);
  latch_history_spend(history, check_step_aged(L, handle, 3), lua_toboolean(L, 4));
  return 0;
}

#define OUTCOME_NAME(id) #id,
static const char *const outcome_names[] = {LATCH_OUTCOMES(OUTCOME_NAME)};

/* core.fate(controls, name) gives nothing, or its outcome, source, device, time, age, `by`, `got`
 * and `needed`. A game that runs no steps loses nothing when a press is dropped before one. */
static int fate_of_name(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_CONTROLS);
  const latch_fate *found = latch_fate_of(handle->controls, latch_check_name(L, handle, 2));
  if (!found) return 0;
  const latch_tick *ticks = handle->session->input->ticks;
  latch_fate fate = *found;
  if (fate.outcome == LATCH_FATE_DROPPED && !ticks[LATCH_STEP].number)
    fate.outcome = LATCH_FATE_PRESSED;
  lua_pushstring(L, outcome_names[fate.outcome]);
  lua_pushinteger(L, fate.source);
  latch_push_device_name(L, fate.device);
  lua_pushnumber(L, latch_to_seconds(fate.time_ns));
  lua_pushnumber(L, latch_to_seconds(latch_later(ticks[LATCH_FRAME].end_ns - fate.time_ns, 0)));
  lua_pushinteger(L, fate.by);
  lua_pushnumber(L, fate.got);
  lua_pushnumber(L, fate.needed);
  return 8;
}

const latch_function latch_past_functions[] = {
    {"take", take_press, LATCH_ON_ACTIONS},
    {"numpad", numpad, LATCH_ON_ACTIONS},
    {"oldest_press", oldest_press, LATCH_PRIVATE},
    {"spend_press", spend_press, LATCH_PRIVATE},
    {"turn", push_turn, LATCH_PRIVATE},
    {"spend_turns", spend_turns, LATCH_PRIVATE},
    {"fate", fate_of_name, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
