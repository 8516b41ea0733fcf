/* The backend of specs: a clock that is moved by hand, and devices that grant every request. */
#ifndef LATCH_BACKEND_FAKE_H
#define LATCH_BACKEND_FAKE_H

#include "backend/backend.h"
#include "backend/pointer.h"
#include "backend/slots.h"

/* As the script last set them. */
typedef struct {
  double colour[3];
  int player;
} latch_lights;

typedef struct {
  latch_backend backend;
  int64_t now_ns;
  double remainder_ns;
  int64_t next_step; /* the first step that had not ended when the clock last moved */
  latch_slots slots;
  latch_lights lights[LATCH_DEVICE_COUNT];
  const char *clipboard;
  latch_mouse_mode mouse_mode;
  latch_pointer pointer;
  latch_layout layout; /* These two are as submitted, which the input may not have polled yet. */
} latch_fake;

/* Starts in a zeroed struct. */
void latch_fake_open(latch_fake *fake, latch_input *input);

/* The fake that a backend is, or NULL. */
latch_fake *latch_as_fake(latch_backend *backend);

/* Moves the clock on by `seconds`, which the caller keeps within LATCH_MAX_TIME_NS in all. */
void latch_fake_advance(latch_fake *fake, double seconds);

/* Submits an event, unless it is no news. Says whether it was valid, and there was memory. */
bool latch_fake_submit(latch_fake *fake, latch_event event);

/* Its `ask`, which also serves a backend that starts with a latch_fake. */
latch_answer latch_fake_ask(latch_backend *backend, const latch_request *request);

/* What a platform that can do everything would answer. It has no window and no clipboard text. */
latch_answer latch_ideal_answer(const latch_input *input, const latch_request *request);

#endif
