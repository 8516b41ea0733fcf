/* A tick's listed changes, from which lua/latch/device/events.lua makes its events. */
#include "bind/functions.h"

#define LISTING_NAME(id, name) name,
static const char *const listing_names[] = {LATCH_LISTINGS(LISTING_NAME)};

static const latch_listing *check_listing(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_INPUT | LATCH_ON_CONTROLS);
  const latch_input *input = handle->session->input;
  if (handle->controls) return &handle->controls->boards[input->clock].listing;
  return &input->devices.boards[input->clock].listing;
}

static int dropped(lua_State *L) {
  latch_push_whole(L, (double)check_listing(L)->current_dropped);
  return 1;
}

static void push_pointer(lua_State *L, float coordinate) {
  if (isnan(coordinate)) {
    lua_pushnil(L);
  } else {
    lua_pushnumber(L, coordinate);
  }
}

/* core.listed(input or controls, index) gives nothing past the last change, else its kind, time,
 * device, source, action's cell, modifiers, finger, the pointer's x and y, and two details. */
static int listed(lua_State *L) {
  const latch_listing *listing = check_listing(L);
  const latch_handle *handle = latch_to_handle(L);
  size_t index = (size_t)latch_check_integer(L, 2, "index", 0, INT32_MAX);
  if (index >= listing->current_count) return 0;
  const latch_change change = listing->changes.items[index];
  lua_pushstring(L, listing_names[change.listed_as]);
  lua_pushnumber(L, latch_to_seconds(change.moment.time_ns));
  lua_pushinteger(L, change.moment.device);
  lua_pushinteger(L, change.moment.source);
  lua_pushinteger(L, handle->controls ? change.cell - handle->cells : 0);
  lua_pushinteger(L, change.moment.modifiers);
  lua_pushinteger(L, change.moment.finger);
  push_pointer(L, change.moment.pointer_x);
  push_pointer(L, change.moment.pointer_y);
  if (change.listed_as != LATCH_AS_TEXT) return 9 + latch_push_value(L, change.value, true);
  latch_push_typed(L, &handle->session->input->devices.text, change.value.x, change.value.y);
  return 10;
}

const latch_function latch_listing_functions[] = {
    {"dropped", dropped, LATCH_ON_INPUT | LATCH_ON_CONTROLS},
    {"listed", listed, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
