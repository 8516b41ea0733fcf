/* What became of an action's latest press. lua/latch/player/why.lua puts it into words. */
#include "core/action/why.h"
#include "bind/functions.h"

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

const latch_function latch_why_functions[] = {
    {"fate", fate_of_name, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
