/* The ways in which a script keeps presses from every Controls: withholding, capturing, and
 * reserving them for seats. */
#include <limits.h>

#include "bind/functions.h"

static const char *const capture_states[] = {"cancelled", "waiting", "done", "timeout"};
static const char *const sighting_kinds[] = {"press", "plug", "unplug"};

enum { MOST_PANELS = 256 };

/* core.withhold(input, names, devices by name, rectangles) */
static int withhold(lua_State *L) {
  enum { NAMES = 2, BITS, OVER };
  latch_rectangle panels[MOST_PANELS];
  latch_device_set devices = 0;
  luaL_checktype(L, BITS, LUA_TTABLE);
  lua_settop(L, OVER);
  for (int place = latch_check_list(L, NAMES, "devices", INT_MAX); place > 0;
       place--, lua_pop(L, 1)) {
    lua_rawgeti(L, NAMES, place);
    lua_rawget(L, BITS);
    devices |= latch_check_devices(L, OVER + 1);
  }
  int count = lua_isnil(L, OVER) ? 0 : latch_check_list(L, OVER, "over", MOST_PANELS);
  for (int place = 0; place < count; place++, lua_pop(L, 1)) {
    lua_rawgeti(L, OVER, place + 1);
    double numbers[4];
    const char *problem = latch_read_rectangle(L, 0, HUGE_VAL, numbers);
    if (problem) latch_raise(L, "over[%d]%s", place + 1, problem);
    panels[place] = (latch_rectangle){numbers[0], numbers[1], numbers[2], numbers[3]};
  }
  latch_input *input = latch_check_session(L, LATCH_ON_INPUT)->input;
  latch_check_memory(
      L, latch_filter_set_panels(&input->filter, &input->allocator, panels, (size_t)count));
  latch_input_withhold(input, devices, !lua_isnil(L, OVER));
  return 0;
}

static int capturing(lua_State *L) {
  lua_pushboolean(L, latch_check_session(L, LATCH_ON_INPUT)->input->has_captured);
  return 1;
}

/* Reads a table that gives a set of devices for some sources. */
static void check_source_sets(lua_State *L, int table, latch_device_set *sets) {
  luaL_checktype(L, table, LUA_TTABLE);
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    int source = latch_check_integer(L, lua_gettop(L) - 1, "source", 0, LATCH_SOURCE_COUNT - 1);
    sets[source] = latch_check_devices(L, lua_gettop(L));
  }
}

/* core.reserve(input, devices by source) */
static int reserve(lua_State *L) {
  latch_input *input = latch_check_session(L, LATCH_ON_INPUT)->input;
  latch_device_set reserved[LATCH_SOURCE_COUNT] = {0};
  check_source_sets(L, 2, reserved);
  latch_check_memory(L, latch_filter_prepare(&input->filter, &input->allocator));
  memcpy(input->filter.joins.reserved, reserved, sizeof reserved);
  return 0;
}

/* core.next_sighting(input) gives nothing if none waits, else its kind, device and subject, and the
 * role of a press. */
static int next_sighting(lua_State *L) {
  latch_input *input = latch_check_session(L, LATCH_ON_INPUT)->input;
  int64_t window_ns = latch_mirror_ns(&input->filter.mirrors, &input->devices);
  const latch_sighting *waiting =
      latch_joins_take(&input->filter.joins, input->ticks[LATCH_FRAME].end_ns - window_ns);
  if (!waiting) return 0;
  const latch_sighting sighting = *waiting; /* pushing a string can run a finalizer */
  lua_pushstring(L, sighting_kinds[sighting.kind]);
  lua_pushinteger(L, sighting.device);
  lua_pushnumber(L, sighting.subject);
  lua_pushinteger(L, latch_role_of(&input->devices, sighting.device, (uint16_t)sighting.subject));
  return 4;
}

/* core.mirror(input, seconds) sets how far behind the copy of a pad can be. */
static int mirror(lua_State *L) {
  latch_mirrors *mirrors = &latch_check_session(L, LATCH_ON_INPUT)->input->filter.mirrors;
  mirrors->window_ns = latch_to_ns(latch_check_number(L, 2, "mirror", 0, 1));
  mirrors->has_own_window = true;
  return 0;
}

/* core.start_capture(controls, devices, seconds, devices by the source that cancels on them,
 * type, chords) */
static int start_capture(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_CONTROLS);
  latch_input *input = handle->session->input;
  latch_capture_wish wish = {.devices = latch_check_devices(L, 2)};
  wish.timeout_ns = latch_to_ns(latch_check_number(L, 3, "seconds", 0, HUGE_VAL));
  check_source_sets(L, 4, wish.cancels);
  wish.type = (latch_capture_type)latch_check_integer(L, 5, "type", 0, LATCH_CAPTURE_VECTOR);
  wish.chords = (latch_capture_chords)latch_check_integer(L, 6, "chords", 0, LATCH_ALL_CHORDS);
  if (!wish.devices) latch_raise(L, "a capture needs at least one device");
  latch_check_memory(L, latch_filter_prepare(&input->filter, &input->allocator));
  latch_input_capture(input, handle->controls, &wish);
  return 0;
}

/* core.cancel_capture(input) */
static int cancel_capture(lua_State *L) {
  latch_input_cancel_capture(latch_check_session(L, LATCH_ON_INPUT)->input, NULL);
  return 0;
}

/* core.capture_result(input) gives the state, the source that cancelled it or no_source, the
 * device, its model plus 2^32 times its twin's number, any modifiers, and the trigger. */
static int capture_result(lua_State *L) {
  const latch_capture *capture = &latch_check_session(L, LATCH_ON_INPUT)->input->filter.capture;
  lua_pushstring(L, capture_states[capture->state]);
  lua_pushinteger(L, capture->canceller ? capture->canceller : LATCH_NO_SOURCE);
  lua_pushinteger(L, capture->device);
  lua_pushnumber(L, capture->model + capture->twin * 0x1p32);
  int count = capture->state == LATCH_CAPTURE_DONE ? capture->count : 0;
  for (int index = 0; index < count; index++) lua_pushinteger(L, capture->sources[index]);
  return 4 + count;
}

const latch_function latch_filter_functions[] = {
    {"withhold", withhold, LATCH_PRIVATE},
    {"capturing", capturing, LATCH_ON_INPUT},
    {"reserve", reserve, LATCH_PRIVATE},
    {"next_sighting", next_sighting, LATCH_PRIVATE},
    {"mirror", mirror, LATCH_PRIVATE},
    {"start_capture", start_capture, LATCH_PRIVATE},
    {"cancel_capture", cancel_capture, LATCH_PRIVATE},
    {"capture_result", capture_result, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
