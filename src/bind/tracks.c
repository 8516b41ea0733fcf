/* Tracks. Their strings come from the network, so none of it is trusted. */
#include "bind/action_tables.h"
#include "bind/functions.h"

/* core.new_track(controls, state) */
static int new_track(lua_State *L) {
  const latch_schema *schema = latch_check_self(L, LATCH_ON_CONTROLS)->schema;
  lua_settop(L, 2);
  latch_push_slot(L, 1, LATCH_SLOT_BODY);
  latch_handle *handle =
      latch_new_handle(L, LATCH_TRACK_NUMBER, 2, (latch_cell_range){0, schema->cell_count});
  int index = lua_gettop(L);
  handle->track = latch_track_create(latch_new_block(L, latch_track_bytes(schema), 0), schema);
  handle->schema = schema;
  latch_set_slot(L, index, LATCH_SLOT_BODY);
  latch_push_slot(L, index - 1, LATCH_BODY_SCHEMA);
  latch_set_slot(L, index, LATCH_SLOT_OWNER);
  latch_open_handle(handle);
  return 1;
}

static const char *check_sized(lua_State *L, const char *name, size_t expected) {
  size_t length;
  const char *bytes = latch_check_bytes(L, 2, name, &length);
  if (length == expected) return bytes;
  latch_raise(L, "%s of this layout has %d bytes, not %d", name, (int)expected,
              length < INT32_MAX ? (int)length : INT32_MAX);
}

static int advance(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_TRACK);
  const uint8_t *packed = NULL;
  if (!lua_isnoneornil(L, 2)) {
    packed = (const uint8_t *)check_sized(L, "a packed step", handle->schema->packed_bytes);
    if (packed[0] != latch_packed_tag(handle->schema)) {
      latch_raise(L, "the packed step belongs to another layout");
    }
  }
  latch_track_advance(handle->track, packed);
  if (handle->tables) latch_update_track_tables(L, handle);
  return 0;
}

static int snapshot(lua_State *L) {
  const latch_track *track = latch_check_self(L, LATCH_ON_TRACK)->track;
  lua_pushlstring(L, (const char *)track->state, track->state_bytes);
  return 1;
}

static int restore(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_TRACK);
  latch_track *track = handle->track;
  if (!latch_track_restore(track, check_sized(L, "a snapshot", track->state_bytes))) {
    latch_raise(L, "the snapshot is damaged, or belongs to another layout");
  }
  if (handle->tables) latch_update_track_tables(L, handle);
  return 0;
}

static int layout(lua_State *L) {
  char digits[sizeof "ffffffff"];
  (void)snprintf(digits, sizeof digits, "%08lx",
                 (unsigned long)latch_check_self(L, LATCH_ON_ACTIONS)->schema->layout);
  lua_pushstring(L, digits);
  return 1;
}

const latch_function latch_track_functions[] = {
    {"new_track", new_track, LATCH_PRIVATE}, {"advance", advance, LATCH_ON_TRACK},
    {"snapshot", snapshot, LATCH_ON_TRACK},  {"restore", restore, LATCH_ON_TRACK},
    {"layout", layout, LATCH_ON_ACTIONS},    {NULL, NULL, 0},
};
