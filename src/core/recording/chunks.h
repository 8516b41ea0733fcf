/* Reads the bytes of a recording out of its chunks, checking each. */
#ifndef LATCH_CORE_RECORDING_CHUNKS_H
#define LATCH_CORE_RECORDING_CHUNKS_H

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

/* Starts with only its recording set: in memory, or else behind a callback. A copy reads on by
 * itself. */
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

static inline latch_stop latch_stop_at(latch_chunks *chunks, latch_stop stop) {
  if (!latch_chunks_are_over(chunks)) chunks->stop = stop;
  return chunks->stop;
}

/* Reads the next bytes as they are into `chunk`, and gives how many there were. */
size_t latch_get_raw(latch_chunks *chunks, size_t length);

uint8_t latch_get_byte(latch_chunks *chunks);

/* A number above `most` is damage. */
uint64_t latch_get_varint(latch_chunks *chunks, uint64_t most);

double latch_get_value(latch_chunks *chunks, int storage);

#endif
