/* Opening and closing inputs. */
#include "backend/feed.h"
#include "backend/platform.h"
#include "bind/action_tables.h"
#include "bind/functions.h"

enum { LARGEST_WINDOW = 16384 };
#define LONGEST_DEBOUNCE_SECONDS 10.0

static void release_input(lua_State *L, latch_handle *handle) {
  latch_session *session = handle->session;
  session->closed = true;
  latch_stop_recording(session);
  latch_backend *backend = session->backend;
  session->backend = NULL;
  if (backend && backend->calls->close) backend->calls->close(backend);
  latch_input_close(session->input);
  latch_end_tables(L, handle);
}

/* The core's memory is Lua's, but taking it neither raises nor runs a finalizer. A host may change
 * the state's allocator at any time, so a thread that the input keeps is asked for it anew. */
static void *resize_with_lua(void *thread, void *block, size_t old_bytes, size_t new_bytes) {
  void *context;
  lua_Alloc allocate = lua_getallocf(thread, &context);
  return allocate(context, block, old_bytes, new_bytes);
}

latch_session *latch_new_input(lua_State *L, latch_input_options options, size_t extra_bytes,
                               void **extra) {
  latch_handle *handle = latch_new_handle(L, LATCH_INPUT_NUMBER, 1, (latch_cell_range){0});
  int input = lua_gettop(L);
  latch_arena arena = {
      .block = latch_new_block(L, sizeof(latch_session) + latch_input_bytes() + extra_bytes, 1)};
  latch_allocator allocator = {.resize = resize_with_lua, .context = lua_newthread(L)};
  latch_set_slot(L, input + 1, 1);
  latch_set_slot(L, input, LATCH_SLOT_BODY);
  latch_session *session = latch_arena_take(&arena, 1, sizeof *session);
  session->input =
      latch_input_create(latch_arena_take(&arena, 1, latch_input_bytes()), options, allocator);
  session->step_seconds = 1 / options.hz;
  *extra = latch_arena_take(&arena, 1, extra_bytes);
  lua_newtable(L);
  latch_set_slot(L, input, LATCH_SLOT_MEMBERS);
  latch_prepare_steps(L, input, session);
  handle->session = session;
  handle->release = release_input;
  latch_open_handle(handle);
  return session;
}

static latch_input_options check_input_options(lua_State *L, int index) {
  luaL_checktype(L, index, LUA_TTABLE);
  latch_input_options options;
  options.hz = latch_number_field(L, index, "hz", LATCH_MIN_HZ, LATCH_MAX_HZ);
  options.max_steps = latch_integer_field(L, index, "max_steps", 1, LATCH_MAX_STEPS);
  options.debounce_ns =
      latch_to_ns(latch_number_field(L, index, "debounce", 0, LONGEST_DEBOUNCE_SECONDS));
  options.background = latch_boolean_field(L, index, "background");
  return options;
}

/* core.new_input(state, options) */
static int new_input(lua_State *L) {
  void *fake;
  latch_session *session = latch_new_input(L, check_input_options(L, 2), sizeof(latch_fake), &fake);
  latch_fake_open(fake, session->input);
  session->backend = fake;
  return 1;
}

/* core.new_fed_input(state, options) */
static int new_fed_input(lua_State *L) {
  void *feed;
  latch_session *session = latch_new_input(L, check_input_options(L, 2), sizeof(latch_feed), &feed);
  latch_feed_open(feed, session->input);
  session->backend = feed;
  return 1;
}

/* core.open(state, options, attached, mappings, title, width, height, the mappings' contents) */
static int open_input(lua_State *L) {
  latch_input_options options = check_input_options(L, 2);
  latch_platform_options backend = {.attached = lua_toboolean(L, 3)};
  if (!lua_isnoneornil(L, 8)) {
    backend.mappings_text = latch_check_bytes(L, 8, "mappings", &backend.mappings_bytes);
  }
  if (!lua_isnoneornil(L, 4)) backend.mappings = latch_check_text(L, 4, "mappings");
  if (!lua_isnoneornil(L, 5)) {
    backend.title = latch_check_text(L, 5, "title");
    backend.width = latch_check_integer(L, 6, "width", 1, LARGEST_WINDOW);
    backend.height = latch_check_integer(L, 7, "height", 1, LARGEST_WINDOW);
  }
  lua_getfield(L, 2, "window");
  backend.window = lua_touserdata(L, -1);
  void *block;
  latch_session *session = latch_new_input(L, options, latch_platform_bytes(), &block);
  const char *problem = latch_platform_open(block, session->input, &backend);
  if (problem) return latch_fail(L, "%s", problem);
  session->backend = block;
  return 1;
}

static int close_input(lua_State *L) {
  const latch_handle *handle = latch_check_any_self(L, LATCH_ON_INPUT);
  if (!handle->open_class) {
    lua_pushboolean(L, true);
    return 1;
  }
  latch_close_handle(L);
  return latch_push_recording_result(L, handle->session);
}

/* core.hz(input) */
static int hz(lua_State *L) {
  lua_pushnumber(L, latch_check_session(L, LATCH_ON_INPUT)->input->options.hz);
  return 1;
}

const latch_function latch_input_functions[] = {
    {"new_input", new_input, LATCH_PRIVATE}, {"new_fed_input", new_fed_input, LATCH_PRIVATE},
    {"open", open_input, LATCH_PRIVATE},     {"hz", hz, LATCH_PRIVATE},
    {"close", close_input, LATCH_ON_INPUT},  {NULL, NULL, 0},
};
