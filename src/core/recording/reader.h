/* Reads recordings of every version. It skips the records, devices and sources of a later latch. */
#ifndef LATCH_CORE_RECORDING_READER_H
#define LATCH_CORE_RECORDING_READER_H

#include "core/recording/format.h"

/* What a reader has stopped at. From LATCH_AT_END on it stays there, and every read gives 0. */
typedef enum {
  LATCH_AT_NOTHING,
  LATCH_AT_NOTE,
  LATCH_AT_STATE_END,
  LATCH_AT_FRAME,
  LATCH_AT_ANSWER,
  LATCH_AT_END,
  LATCH_AT_DAMAGE,
  LATCH_AT_FOREIGN,
  LATCH_AT_NEWER
} latch_stop;

/* Gives the bytes of a recording out of its chunks, checking each. It starts with only its
 * recording set: in memory, or else behind a callback. A copy reads on by itself. */
typedef struct {
  const char *memory;
  size_t memory_bytes;
  size_t (*read)(void *context, size_t offset, void *bytes, size_t length);
  void *context;
  size_t offset; /* in the recording */
  latch_stop stop;
  uint64_t bytes_read; /* of the chunks' contents */
  size_t position, length;
  uint8_t chunk[LATCH_CHUNK_BYTES];
} latch_chunks;

static inline bool latch_chunks_are_over(const latch_chunks *chunks) {
  return chunks->stop >= LATCH_AT_END;
}

enum { LATCH_STORED_DEVICES = 256, LATCH_HELD_PIECE_BYTES = 2048 };

/* Starts with only the recording of its chunks set. */
typedef struct {
  latch_chunks chunks;
  int version;
  latch_input_options options;
  int64_t time_ns;
  uint8_t
      devices[LATCH_STORED_DEVICES]; /* by stored number; LATCH_DEVICE_COUNT for an unknown one */
  uint64_t record_end;               /* where the record, or the note, that it is in ends */
  latch_request request;             /* at an answer: its kind and device, */
  latch_answer answer;               /* and all but its text */
  latch_hidden_key hidden_keys[LATCH_STAND_INS];
  size_t piece_bytes; /* version 1 tells only afterwards whose a piece is */
  char pieces[LATCH_HELD_PIECE_BYTES];
} latch_reader;

/* Reads the header. It is then at the note. */
latch_stop latch_read_header(latch_reader *reader);

/* Starts on records that this very latch wrote with no header. */
void latch_read_without_header(latch_reader *reader);

/* Reads up to `capacity` bytes of the note, or of the answer's text. */
size_t latch_read_text(latch_reader *reader, char *text, size_t capacity);

/* Leaves the stop, and sends the events up to the next one. */
latch_stop latch_read_on(latch_reader *reader, latch_sink sink);

#endif
