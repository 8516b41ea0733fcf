/* The backend for the machine's real devices. src/backend/sdl implements it. */
#ifndef LATCH_BACKEND_PLATFORM_H
#define LATCH_BACKEND_PLATFORM_H

#include "backend/backend.h"

typedef struct {
  bool attached;     /* a host owns the window and the queue */
  const char *title; /* of the window to open, or NULL for none */
  int width, height;
  const void *window;        /* the only one of the host's windows to hear, or NULL for all */
  const char *mappings;      /* the path of a controller database in UTF-8, or NULL */
  const char *mappings_text; /* its contents, if the caller has read them; or NULL */
  size_t mappings_bytes;
} latch_platform_options;

/* Gives NULL, or a constant message that says why not. latch_platform_open may only follow a NULL.
 * With `may_load`, a library that the process lacks is loaded. */
const char *latch_platform_find(bool may_load);

size_t latch_platform_bytes(void);

/* Starts in a zeroed block of latch_platform_bytes that never moves; the input's time starts here.
 * Gives NULL, or a message that lives as long as the block, having undone everything. */
const char *latch_platform_open(latch_backend *block, latch_input *input,
                                const latch_platform_options *options);

#endif
