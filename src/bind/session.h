/* An input together with where its events come from and go to. */
#ifndef LATCH_BIND_SESSION_H
#define LATCH_BIND_SESSION_H

#include <stdio.h>

#include "bind/compat.h"
#include "core/recording.h"
#include "core/slots.h"
#include "sdl/backend.h"

typedef struct {
  FILE *file;
  latch_player player;
  bool frame_pending; /* `clipboard` read ahead to the next frame */
} latch_replay;

typedef struct {
  FILE *file;
  int error; /* the errno of the first write that failed */
  latch_recorder recorder;
} latch_recording;

typedef struct {
  latch_input *input;
  const latch_controls *capturer; /* whose the capture is, while it waits */
  bool closed;
  lua_State *stepping; /* the thread that is inside a step, or NULL */
  lua_State *anchored; /* the thread in the handle's slot */
  double step_seconds;
  /* At most one of these is set, and neither once it is closed. A fake has neither. */
  latch_sdl *sdl;
  latch_replay *replay;
  latch_hand_clock hand; /* a fake's clock, or the time of a replay's frame */
  latch_slots fake_slots;
  latch_mouse_mode mouse_mode;
  latch_recording recording;
} latch_session;

static inline int64_t latch_session_now_ns(const latch_session *session) {
  return session->sdl ? latch_sdl_now_ns(session->sdl) : session->hand.now_ns;
}

/* Call after anything that may have changed the motors or text input. */
static inline void latch_session_sync(const latch_session *session) {
  if (session->sdl) latch_sdl_sync(session->sdl);
}

/* Ends the recording, if there is one. A failure is left in its `error`. */
void latch_stop_recording(latch_session *session);

/* Pushes true, or nil and a message if the latest recording failed. */
int latch_push_recording_result(lua_State *L, const latch_session *session);

/* Submits the events of a replay's next frame and moves the hand clock there; false at the end. */
bool latch_replay_frame(latch_session *session);

/* Pushes what the clipboard held when the recorded script read it. */
void latch_replay_clipboard(lua_State *L, latch_session *session);

#endif
