/* The queries that Controls, tracks and devices share. */
#include "bind/functions.h"

/* A name, looked up. A track has no cells, so its reading is worked out into `scratch`. */
typedef struct {
  const latch_handle *handle;
  int cell;
  const latch_reading *reading;
} query;

static inline query ask(lua_State *L, int index, latch_reading *scratch) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_READERS);
  int cell = latch_check_name(L, handle, index);
  if (handle->cells || !handle->track) return (query){handle, cell, latch_current(handle, cell)};
  *scratch = latch_track_read(handle->track, cell);
  return (query){handle, cell, scratch};
}

static latch_tick tick_of(const latch_handle *handle) {
  if (handle->track) return latch_track_tick(handle->track);
  return *latch_input_tick(handle->session->input);
}

static int down(lua_State *L) {
  latch_reading scratch;
  lua_pushboolean(L, ask(L, 2, &scratch).reading->down);
  return 1;
}

static int pressed(lua_State *L) {
  latch_reading scratch;
  lua_pushboolean(L, ask(L, 2, &scratch).reading->presses > 0);
  return 1;
}

static int released(lua_State *L) {
  latch_reading scratch;
  lua_pushboolean(L, ask(L, 2, &scratch).reading->releases > 0);
  return 1;
}

static int cancelled(lua_State *L) {
  latch_reading scratch;
  lua_pushboolean(L, ask(L, 2, &scratch).reading->cancelled);
  return 1;
}

static int press_count(lua_State *L) {
  latch_reading scratch;
  lua_pushinteger(L, ask(L, 2, &scratch).reading->presses);
  return 1;
}

static int release_count(lua_State *L) {
  latch_reading scratch;
  lua_pushinteger(L, ask(L, 2, &scratch).reading->releases);
  return 1;
}

static int duration(lua_State *L) {
  latch_reading scratch;
  query asked = ask(L, 2, &scratch);
  latch_tick tick = tick_of(asked.handle);
  lua_pushnumber(L, latch_to_seconds(latch_reading_duration_ns(asked.reading, &tick)));
  return 1;
}

static latch_repeats repeats_of(const latch_handle *handle, int cell) {
  if (handle->track) return latch_schema_action(handle->schema, cell)->repeats;
  if (!handle->controls) return LATCH_DEFAULT_REPEATS;
  return handle->controls->wirings[handle->schema->cell_actions[cell]]->options.repeats;
}

static int repeated(lua_State *L) {
  latch_reading scratch;
  query asked = ask(L, 2, &scratch);
  latch_tick tick = tick_of(asked.handle);
  latch_repeats repeats = repeats_of(asked.handle, asked.cell);
  lua_pushboolean(L, latch_reading_repeated(asked.reading, &tick, repeats));
  return 1;
}

static int axis(lua_State *L) {
  latch_reading scratch;
  int negative = ask(L, 2, &scratch).reading->down;
  if (lua_isnoneornil(L, 3)) {
    latch_raise(L, "axis() takes two buttons: read an action of type axis with value()");
  }
  int positive = ask(L, 3, &scratch).reading->down;
  lua_pushinteger(L, positive - negative);
  return 1;
}

static inline int push_measure(lua_State *L, bool wants_vector) {
  latch_reading scratch;
  query asked = ask(L, 2, &scratch);
  const latch_schema *schema = asked.handle->schema;
  bool is_vector = schema ? latch_dimensions(latch_schema_type(schema, asked.cell)) == 2
                          : latch_is_vector(asked.cell);
  if (is_vector != wants_vector) {
    latch_raise(L,
                is_vector ? "\"%s\" is a vector: read it with vector(), not value()"
                          : "\"%s\" is no vector: read it with value(), not vector()",
                lua_tostring(L, 2));
  }
  latch_vector measure =
      schema ? asked.reading->value : latch_source_value(asked.handle, asked.cell, false);
  return latch_push_value(L, measure, is_vector);
}

static int value(lua_State *L) {
  return push_measure(L, false);
}

static int vector(lua_State *L) {
  return push_measure(L, true);
}

static int origin(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_ACTIONS);
  int cell = latch_check_name(L, handle, 2);
  latch_spot spot = handle->track
                        ? latch_track_origin(handle->track, cell)
                        : handle->controls->tallies[cell].origins[handle->session->input->clock];
  if (spot.is_known) return latch_push_value(L, (latch_vector){spot.x, spot.y}, true);
  lua_pushnil(L);
  return 1;
}

static int analog(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_CONTROLS);
  lua_pushboolean(L, latch_current(handle, latch_check_name(L, handle, 2))->analog);
  return 1;
}

const latch_function latch_query_functions[] = {
    {"down", down, LATCH_ON_READERS},
    {"pressed", pressed, LATCH_ON_READERS},
    {"released", released, LATCH_ON_READERS},
    {"cancelled", cancelled, LATCH_ON_READERS},
    {"press_count", press_count, LATCH_ON_READERS},
    {"release_count", release_count, LATCH_ON_READERS},
    {"duration", duration, LATCH_ON_READERS},
    {"repeated", repeated, LATCH_ON_READERS},
    {"axis", axis, LATCH_ON_READERS},
    {"value", value, LATCH_ON_READERS},
    {"vector", vector, LATCH_ON_READERS},
    {"origin", origin, LATCH_ON_ACTIONS},
    {"analog", analog, LATCH_ON_CONTROLS},
    {NULL, NULL, 0},
};
