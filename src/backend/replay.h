/* The backend that plays a recording. */
#ifndef LATCH_BACKEND_REPLAY_H
#define LATCH_BACKEND_REPLAY_H

#include <stdio.h>

#include "backend/backend.h"
#include "core/recording/reader.h"

/* A recording in an open file, or else in memory. */
typedef struct {
  FILE *file;
  const char *bytes;
  size_t length, position;
} latch_tape;

typedef struct {
  latch_backend backend;
  latch_tape tape;
  latch_reader reader;
  int64_t now_ns;
  bool is_at_frame; /* the search for an answer has read ahead to the next one */
  char *text;       /* the note, and later the text of the last answer */
  size_t text_bytes;
} latch_replay;

/* Reads a whole recording, so that damage is a message now and not a replay that goes astray.
 * Gives NULL and its options, or what is wrong with it in `message`. */
enum { LATCH_REPLAY_MESSAGE_BYTES = 128 };
const char *latch_replay_check(latch_tape tape, latch_input_options *options,
                               char message[LATCH_REPLAY_MESSAGE_BYTES]);

/* Starts in a zeroed struct, on a tape that passed the check, and takes over its file. */
void latch_replay_open(latch_replay *replay, latch_input *input, latch_tape tape);

#endif
