/* What the files that work on a Controls' body share. */
#ifndef LATCH_BIND_CONTROLS_H
#define LATCH_BIND_CONTROLS_H

#include "bind/functions.h"

/* The user values of the body. The wirings are a list with a place for each action. */
enum { LATCH_BODY_SCHEMA = 1, LATCH_BODY_WIRINGS };

/* Reads the fields `delay` and `interval` of the table at the positive `index`. */
latch_repeats latch_check_repeats(lua_State *L, int index);

/* Ends a change by the script that may have switched text input. */
static inline void latch_end_change(const latch_session *session) {
  latch_input_end_script(session->input);
  latch_session_sync(session);
}

#endif
