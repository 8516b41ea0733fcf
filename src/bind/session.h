/* An input together with where its events come from and go to. */
#ifndef LATCH_BIND_SESSION_H
#define LATCH_BIND_SESSION_H

#include <stdio.h>

#include "backend/backend.h"
#include "bind/compat.h"

typedef struct {
  FILE *file;
  int error; /* the errno of the first write that failed */
  latch_writer writer;
} latch_recording;

typedef struct latch_tables latch_tables;

typedef struct {
  latch_input *input;
  bool closed;
  lua_State *stepping;        /* the thread that is inside a step, or NULL */
  lua_State *anchored;        /* the thread in the handle's slot */
  latch_tables *first_tables; /* of the Controls that have given out tables */
  double step_seconds;
  latch_backend *backend; /* NULL until it has opened, and once it is closed */
  bool is_replay;
  unsigned answers; /* how many the backend has given; it may wrap */
  latch_mouse_mode mouse_mode;
  bool has_menus; /* one has been opened */
  bool has_text_field;
  latch_vector text_field[2]; /* two opposite corners, in the viewport's units */
  latch_request placed_text;  /* what the backend was last told of it */
  latch_recording recording;
} latch_session;

static inline int64_t latch_session_now_ns(const latch_session *session) {
  return session->backend->calls->now_ns(session->backend);
}

/* Tells the backend where the text field is in the window, if that has changed, as at a resize. */
void latch_session_place_text(latch_session *session);

/* Call after anything that may have changed the motors or text input. */
static inline void latch_session_sync(const latch_session *session) {
  latch_backend *backend = session->backend;
  if (backend && backend->calls->sync) backend->calls->sync(backend);
}

/* Puts a request to the backend, and records the answer. */
latch_answer latch_session_ask(latch_session *session, latch_request request);

/* Ends the recording, if there is one. A failure is left in its `error`. */
void latch_stop_recording(latch_session *session);

#endif
