/* The two clocks: poll, steps and what goes with them. */
#include "bind/action_tables.h"
#include "bind/functions.h"

/* Call whenever the tick that queries answer for has changed. */
static inline void show_tick(lua_State *L, const latch_session *session) {
  if (session->first_tables) latch_update_tables(L, session);
}

/* A step that another thread left open may never be resumed, so it is no reason to refuse. Nor is
 * one on LuaJIT, where a `break` goes unseen. */
static inline void leave_step(lua_State *L, latch_session *session, const char *call) {
  if (LATCH_LOOPS_CLOSE && session->stepping == L) {
    latch_raise(L, "%s cannot be called inside a step", call);
  }
  session->stepping = NULL;
  latch_input_leave_step(session->input);
}

/* The thread is anchored so that no later one can have its address. */
static inline void enter_step(lua_State *L, latch_session *session) {
  session->stepping = L;
  if (session->anchored == L) return;
  session->anchored = L;
  lua_pushthread(L);
  latch_set_slot(L, 1, LATCH_SLOT_THREAD);
}

static int stop_because(lua_State *L, const char *reason) {
  lua_pushboolean(L, false);
  lua_pushstring(L, reason);
  return 2;
}

/* A game moves its items with no call, and a click is judged by where they are now. */
static void read_menus(lua_State *L) {
  latch_push_slot(L, 1, LATCH_SLOT_STATE);
  lua_getfield(L, -1, "read_menus");
  if (lua_isfunction(L, -1)) lua_call(L, 0, 0);
  latch_check_session(L, LATCH_ON_INPUT);
}

static int poll_input(lua_State *L) {
  latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  leave_step(L, session, "poll");
  latch_backend *backend = session->backend;
  int64_t now_ns = backend->calls->collect(backend);
  if (session->has_menus && latch_input_has_click(session->input)) read_menus(L);
  bool quit_asked = latch_input_poll(session->input, now_ns);
  bool is_over = backend->has_ended;
  if (session->has_text_field) latch_session_place_text(session);
  latch_session_sync(session);
  show_tick(L, session);
  if (is_over || quit_asked) return stop_because(L, is_over ? "end" : "quit");
  lua_pushboolean(L, true);
  return 1;
}

/* A loop whose body closes the input just ends. */
static int next_step(lua_State *L) {
  const latch_handle *handle = latch_to_handle(L);
  if (!handle || handle->open_class != LATCH_ON_INPUT) {
    latch_check_any_self(L, LATCH_ON_INPUT);
    return 0;
  }
  latch_session *session = handle->session;
  if (!latch_input_next_step(session->input)) {
    session->stepping = NULL;
    show_tick(L, session);
    return 0;
  }
  enter_step(L, session);
  show_tick(L, session);
  lua_pushnumber(L, session->step_seconds);
  return 1;
}

/* core.leave_step(input); the input may have been closed. */
static int leave_own_step(lua_State *L) {
  const latch_handle *handle = latch_check_any_self(L, LATCH_ON_INPUT);
  if (!handle->open_class || handle->session->stepping != L) return 0;
  handle->session->stepping = NULL;
  latch_input_leave_step(handle->session->input);
  show_tick(L, handle->session);
  return 0;
}

/* Only a metatable that scripts cannot reach refers to this function. */
static int close_step(lua_State *L) {
  const latch_session *session = *(latch_session **)lua_touserdata(L, 1);
  if (session->stepping != L) return 0;
  latch_push_slot(L, 1, 1);
  lua_replace(L, 1);
  return leave_own_step(L);
}

void latch_prepare_steps(lua_State *L, int input, latch_session *session) {
  *(latch_session **)latch_new_userdata(L, sizeof(latch_session *), 1) = session;
  lua_pushvalue(L, input);
  latch_set_slot(L, lua_gettop(L) - 1, 1);
  lua_createtable(L, 0, 2);
  lua_pushcfunction(L, close_step);
  lua_setfield(L, -2, "__close");
  lua_pushboolean(L, false);
  lua_setfield(L, -2, "__metatable");
  lua_setmetatable(L, -2);
  latch_set_slot(L, input, LATCH_SLOT_CLOSER);
  lua_pushcfunction(L, next_step);
  latch_set_slot(L, input, LATCH_SLOT_ITERATOR);
}

static int steps(lua_State *L) {
  latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  bool was_in_step = session->input->clock == LATCH_STEP;
  leave_step(L, session, "steps");
  if (was_in_step) show_tick(L, session);
  latch_push_slot(L, 1, LATCH_SLOT_ITERATOR);
  lua_pushvalue(L, 1);
  lua_pushnil(L);
  latch_push_slot(L, 1, LATCH_SLOT_CLOSER);
  return 4;
}

static int step(lua_State *L) {
  latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  if (!lua_isfunction(L, 2)) latch_raise_argument(L, 2, "the step", "a function");
  int64_t end_ns = LATCH_NEVER;
  if (!lua_isnoneornil(L, 3)) end_ns = latch_to_ns(latch_check_number(L, 3, "time", 0, HUGE_VAL));
  leave_step(L, session, "step");
  latch_input_step_to(session->input, end_ns);
  enter_step(L, session);
  show_tick(L, session);
  latch_push_slot(L, 1, LATCH_SLOT_CLOSER);
  lua_pushvalue(L, 2);
  lua_pushnumber(L, session->step_seconds);
  return latch_call_and_close(L);
}

static int skip(lua_State *L) {
  latch_input_skip(latch_check_session(L, LATCH_ON_INPUT)->input);
  return 0;
}

static int wait_for_time(lua_State *L) {
  latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  const latch_input *input = session->input;
  int64_t now_ns = latch_session_now_ns(session);
  double seconds = latch_to_seconds(latch_later(input->next_due_ns - now_ns, 0));
  if (!lua_isnoneornil(L, 2)) {
    seconds = latch_check_number(L, 2, "seconds", 0, latch_to_seconds(LATCH_MAX_TIME_NS - now_ns));
  }
  session->backend->calls->wait(session->backend, seconds);
  return 0;
}

static int alpha(lua_State *L) {
  lua_pushnumber(L, latch_input_alpha(latch_check_session(L, LATCH_ON_INPUT)->input));
  return 1;
}

static int tick_time(lua_State *L) {
  const latch_input *input = latch_check_session(L, LATCH_ON_INPUT)->input;
  lua_pushnumber(L, latch_to_seconds(latch_input_tick(input)->end_ns));
  return 1;
}

const latch_function latch_tick_functions[] = {
    {"poll", poll_input, LATCH_ON_INPUT},
    {"steps", steps, LATCH_ON_INPUT},
    {"step", step, LATCH_ON_INPUT},
    {"skip", skip, LATCH_ON_INPUT},
    {"wait", wait_for_time, LATCH_ON_INPUT},
    {"alpha", alpha, LATCH_ON_INPUT},
    {"time", tick_time, LATCH_ON_INPUT},
    {"leave_step", leave_own_step, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
