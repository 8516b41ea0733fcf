/* What each file of the binding adds to latch.core. lua/latch/types/private.lua gives the
 * signatures.
 */
#ifndef LATCH_BIND_FUNCTIONS_H
#define LATCH_BIND_FUNCTIONS_H

#include "bind/handle.h"

extern const latch_function latch_handle_functions[];
extern const latch_function latch_session_functions[];
extern const latch_function latch_tick_functions[];
extern const latch_function latch_query_functions[];
extern const latch_function latch_window_functions[];
extern const latch_function latch_device_functions[];
extern const latch_function latch_pad_functions[];
extern const latch_function latch_listing_functions[];
extern const latch_function latch_controls_functions[];
extern const latch_function latch_wiring_functions[];
extern const latch_function latch_claim_functions[];
extern const latch_function latch_buffer_functions[];
extern const latch_function latch_track_functions[];
extern const latch_function latch_fake_functions[];
extern const latch_function latch_feed_functions[];
extern const latch_function latch_recording_functions[];
extern const latch_function latch_file_functions[];

/* The options of an input, from the table at the positive `index`. */
latch_input_options latch_check_options(lua_State *L, int index);

/* Pushes a new input, with `extra_bytes` of zeroed memory for its backend. */
latch_session *latch_new_input(lua_State *L, int state, latch_input_options options,
                               size_t extra_bytes, void **extra);

/* Gives the input at the positive index `input` its iterator and closer for `steps`. */
void latch_prepare_steps(lua_State *L, int input, latch_session *session);

/* The value of a device's source in the current tick, after or before its dead zone. */
latch_vector latch_source_value(const latch_handle *device, int source, bool raw);

/* Pushes the value as `value` or `vector` would. */
int latch_push_value(lua_State *L, latch_vector value, bool two_dimensional);

bool latch_source_is_vector(int source);

/* Pushes the typed text that ends at `end`, as far as it is still kept. */
void latch_push_typed(lua_State *L, const latch_text *text, double end, double length);

static inline const latch_reading *latch_shown(const latch_handle *handle, int cell) {
  return latch_board_read(handle->board, handle->session->input->clock, handle->first_cell + cell);
}

static inline latch_device_set latch_check_devices(lua_State *L, int index) {
  return (latch_device_set)latch_check_integer(L, index, "devices", 0, LATCH_ALL_DEVICES);
}

static inline int64_t latch_check_seconds(lua_State *L, int index) {
  return latch_to_ns(latch_check_number(L, index, "seconds", 0, HUGE_VAL));
}

/* Pushes nil and the reason for a refusal. */
static inline int latch_fail_with(lua_State *L, latch_answer refusal) {
  return latch_fail(L, "%s", refusal.text ? refusal.text : "the platform refused");
}

/* Whole numbers are integers in Lua 5.4, so that they print as such. */
static inline void latch_push_whole(lua_State *L, double number) {
  lua_pushinteger(L, (lua_Integer)number);
}

#endif
