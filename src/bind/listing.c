/* A tick's notes, from which lua/latch/device/events.lua makes the `events` listings. */
#include "bind/functions.h"

#define NOTE_NAME(id, name) name,
static const char *const note_names[] = {LATCH_NOTES(NOTE_NAME)};

static const latch_ring *check_notes(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_INPUT | LATCH_ON_CONTROLS);
  return &handle->board->latches[handle->session->input->clock].shown_notes;
}

static int dropped(lua_State *L) {
  latch_push_whole(L, (double)check_notes(L)->first);
  return 1;
}

static void push_pointer(lua_State *L, float coordinate) {
  if (isnan(coordinate)) {
    lua_pushnil(L);
  } else {
    lua_pushnumber(L, coordinate);
  }
}

/* core.note(input or controls, index) gives nothing past the last note, else its kind, time,
 * device, source, cell, modifiers, the pointer's x and y, and two details. */
static int note(lua_State *L) {
  const latch_ring *notes = check_notes(L);
  uint64_t position = notes->first + (uint64_t)latch_check_integer(L, 2, "index", 0, INT32_MAX);
  if (position >= notes->end) return 0;
  const latch_change change = *latch_ring_at(notes, position);
  lua_pushstring(L, note_names[change.note]);
  lua_pushnumber(L, latch_to_seconds(change.time_ns));
  lua_pushinteger(L, change.device);
  lua_pushinteger(L, change.source);
  lua_pushinteger(L, change.cell);
  lua_pushinteger(L, change.modifiers);
  push_pointer(L, change.pointer_x);
  push_pointer(L, change.pointer_y);
  if (change.note == LATCH_NOTE_TEXT) {
    latch_push_typed(L, &latch_to_handle(L)->session->input->devices.text, change.x, change.y);
    return 9;
  }
  return 8 + latch_push_value(L, (latch_vector){change.x, change.y}, true);
}

const latch_function latch_listing_functions[] = {
    {"dropped", dropped, LATCH_ON_INPUT | LATCH_ON_CONTROLS},
    {"note", note, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
