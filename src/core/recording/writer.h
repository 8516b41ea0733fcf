/* Writes recordings. The core does no I/O: the bytes go to a callback, a chunk at a time. */
#ifndef LATCH_CORE_RECORDING_WRITER_H
#define LATCH_CORE_RECORDING_WRITER_H

#include "core/recording/format.h"

/* No event's record is longer. */
enum { LATCH_RECORD_BYTES = 64 };

/* Starts with only its callback, and perhaps `hides_text`, set. */
typedef struct {
  bool (*write)(void *context, const void *bytes, size_t length);
  void *context;
  bool failed;     /* a write did, and nothing more is written */
  bool hides_text; /* typed text, compositions and the clipboard are written as stand-ins */
  uint8_t stand_ins[LATCH_KEY_CODES]; /* by key, its latest stand-in plus 1, or 0 */
  latch_hidden_key hidden_keys[LATCH_STAND_INS];
  int64_t time_ns;
  size_t used;
  uint8_t chunk[LATCH_CHUNK_HEADER_BYTES + LATCH_CHUNK_BYTES];
} latch_writer;

void latch_write_header(latch_writer *writer, const latch_input_options *options, int64_t time_ns,
                        const char *note, size_t note_bytes);

/* Takes a latch_writer, so that it can be a sink. */
void latch_write_event(void *writer, const latch_event *event);

void latch_write_answer(latch_writer *writer, const latch_request *request,
                        const latch_answer *answer);

void latch_write_stand_in(latch_writer *writer, int stand_in, latch_hidden_key hidden);

/* Writes a record that has only its tag and time, and flushes, so that a crash loses no frame. */
void latch_write_mark(latch_writer *writer, int tag, int64_t time_ns);

void latch_write_flush(latch_writer *writer);

#endif
