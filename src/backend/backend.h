/* A backend reports one input's events, keeps its time, and carries out what the script asks of the
 * devices. Every call comes from the thread that runs Lua, and none may call Lua. */
#ifndef LATCH_BACKEND_BACKEND_H
#define LATCH_BACKEND_BACKEND_H

#include "core/input.h"

typedef struct latch_backend latch_backend;

typedef struct {
  int64_t (*now_ns)(latch_backend *backend);

  /* Submits the events that have come since the last call, and gives the time to poll with. */
  int64_t (*collect)(latch_backend *backend);

  /* Lets time pass. It may submit events meanwhile. */
  void (*wait)(latch_backend *backend, double seconds);

  /* Brings the devices in line with latch_input_haptics, latch_input_wants_sensors and
   * latch_input_wants_text. It is called after each poll, and after the script has changed those.
   * May be NULL. */
  void (*sync)(latch_backend *backend);

  /* A request that is refused changes nothing. The answer's text lasts until the next call. The
   * text of a granted LATCH_WRITE_CLIPBOARD lasts until the next one is granted. */
  latch_answer (*ask)(latch_backend *backend, const latch_request *request);

  /* Stills the motors and forces, and gives back all that it took. It is the last call. May be
   * NULL. */
  void (*close)(latch_backend *backend);
} latch_backend_calls;

/* The first member of each backend's own struct. */
struct latch_backend {
  const latch_backend_calls *calls;
  latch_input *input;
  bool has_ended; /* no event will ever come again */
};

#endif
