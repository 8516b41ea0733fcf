/* What the files of the binding share. Each ends in a list of what it adds to latch.core, which
 * module.c names. lua/latch/types/private.lua gives the signatures. */
#ifndef LATCH_BIND_FUNCTIONS_H
#define LATCH_BIND_FUNCTIONS_H

#include "bind/handle.h"

/* Pushes a new input for the state at index 1, with `extra_bytes` of zeroed memory for its backend.
 */
latch_session *latch_new_input(lua_State *L, latch_input_options options, size_t extra_bytes,
                               void **extra);

/* Gives the input at the positive index `input` its iterator and closer for `steps`. */
void latch_prepare_steps(lua_State *L, int input, latch_session *session);

/* The value of a device's source in the current tick, after or before its dead zone. */
latch_vector latch_source_value(const latch_handle *device, int source, bool raw);

/* Pushes true, or nil and a message if the latest recording failed. */
static inline int latch_push_recording_result(lua_State *L, const latch_session *session) {
  int error = session->recording.error;
  if (error) return latch_fail(L, "cannot write the recording: %s", strerror(error));
  lua_pushboolean(L, true);
  return 1;
}

/* Pushes the typed text that ends at `end`, as far as it is still kept. */
void latch_push_typed(lua_State *L, const latch_text *text, double end, double length);

/* The user values of a Controls' body. The wirings are a list with a place for each action. */
enum { LATCH_BODY_SCHEMA = 1, LATCH_BODY_WIRINGS };

/* What the current tick knows of a cell, of a Controls or a device. */
static inline const latch_reading *latch_current(const latch_handle *handle, int cell) {
  static const latch_reading at_rest;
  const latch_input *input = handle->session->input;
  const latch_cell *cells = handle->cells;
  if (!cells) {
    if (!input->devices.list[handle->device]) return &at_rest;
    cells = input->devices.list[handle->device]->cells;
  }
  return &cells[cell - handle->first_cell].latches[input->clock].current;
}

static inline latch_vector latch_status_of(const latch_session *session, int device) {
  const latch_device *found = session->input->devices.list[device];
  return found ? found->status.latches[session->input->clock].current.value : LATCH_ZERO;
}

static inline bool latch_is_vector(int source) {
  return latch_sources[source].part == LATCH_WHOLE;
}

/* Pushes the value as `value` or `vector` would. Adding 0 turns a negative zero, which would print
 * as "-0.0", into a plain one. */
static inline int latch_push_value(lua_State *L, latch_vector value, bool two_dimensional) {
  lua_pushnumber(L, value.x + 0.0);
  if (two_dimensional) lua_pushnumber(L, value.y + 0.0);
  return 1 + two_dimensional;
}

static inline void latch_push_device_name(lua_State *L, int device) {
  const latch_kind *kind = latch_kind_of(device);
  lua_pushfstring(L, kind->is_pluggable ? "%s%d" : "%s", kind->name,
                  device - kind->first_device + 1);
}

/* Ends a change to a Controls, which may have switched text input. */
static inline void latch_end_change(const latch_session *session) {
  latch_input_take_stock(session->input);
  latch_session_sync(session);
}

static inline void latch_check_memory(lua_State *L, bool is_enough) {
  if (!is_enough) latch_raise(L, "not enough memory");
}

static inline latch_device_set latch_check_devices(lua_State *L, int index) {
  return (latch_device_set)latch_check_integer(L, index, "devices", 0, LATCH_ALL_DEVICES);
}

static inline int latch_check_pluggable(lua_State *L, int index) {
  return latch_check_integer(L, index, "device", LATCH_TOUCH + 1, LATCH_WINDOW - 1);
}

/* Pushes the text of the latest answer. Making room for it can run a finalizer, which could end
 * the text's life. */
static inline void latch_push_answer(lua_State *L, const latch_session *session, const char *text) {
  unsigned answers = session->answers;
  size_t length = strlen(text);
  char *copy = latch_new_userdata(L, length + 1, 0);
  if (session->closed || answers != session->answers) length = 0;
  lua_pushlstring(L, memcpy(copy, length ? text : "", length), length);
  lua_remove(L, -2);
}

/* Pushes nil and the reason for a refusal. */
static inline int latch_fail_with(lua_State *L, const latch_session *session,
                                  latch_answer refusal) {
  lua_pushnil(L);
  latch_push_answer(L, session, refusal.text ? refusal.text : "the platform refused");
  return 2;
}

/* Whole numbers are integers in Lua 5.4, so that they print as such. */
static inline void latch_push_whole(lua_State *L, double number) {
  lua_pushinteger(L, (lua_Integer)number);
}

/* Pushes a list of fingers, each an id, x and y, for the device at index 1. That is the list that
 * it gave last, if that still says the same. */
int latch_push_fingers(lua_State *L, double (*fingers)[3], int count);

static inline int latch_push_force(lua_State *L, latch_force force) {
  lua_pushnumber(L, force.constant + 0.0);
  lua_pushnumber(L, force.spring);
  lua_pushnumber(L, force.damper);
  return 3;
}

static inline int latch_push_effect(lua_State *L, latch_trigger_effect effect) {
  lua_pushinteger(L, effect.type);
  lua_pushnumber(L, effect.from);
  lua_pushnumber(L, effect.to);
  lua_pushnumber(L, effect.strength);
  lua_pushnumber(L, effect.hz);
  return 5;
}

#endif
