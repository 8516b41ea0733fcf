/* What the writer and the reader of recordings agree on. docs/formats.md describes the format. */
#ifndef LATCH_CORE_RECORDING_FORMAT_H
#define LATCH_CORE_RECORDING_FORMAT_H

#include "core/base/clock.h"
#include "core/event/event.h"
#include "core/event/request.h"

#define LATCH_RECORDING_MAGIC "latchrec"
enum { LATCH_RECORDING_VERSION = 2, LATCH_MAGIC_BYTES = 8 };
enum { LATCH_CHUNK_HEADER_BYTES = 8, LATCH_CHUNK_BYTES = 4096, LATCH_MAX_NOTE_BYTES = 1 << 20 };

/* The first byte of a record: an event's kind, perhaps with the found bit, or one of these. */
enum {
  LATCH_RECORD_FRAME = 0x40,
  LATCH_RECORD_ANSWER = 0x41,
  LATCH_RECORD_STATE_END = 0x42,
  LATCH_RECORD_STAND_IN = 0x43,
  LATCH_RECORD_FOUND = 0x80
};

/* The key codes that stand in for keys that type: see filter/secrets.h. USB reserves them. */
enum { LATCH_FIRST_STAND_IN = 232, LATCH_STAND_INS = 24 };

/* What a stand-in stands for. The key is 0 where that is not told. */
typedef struct {
  uint16_t key;
  bool is_altgr;
} latch_hidden_key;

/* How one value is stored. */
enum { LATCH_STORED_ZERO, LATCH_STORED_INTEGER, LATCH_STORED_FLOAT, LATCH_STORED_DOUBLE };

static inline int latch_stored_number(int source) {
  return source < LATCH_KEY_CODES ? source : latch_sources[source].stored;
}

enum { LATCH_MAX_STEPS = 1000000 };

/* An input's options are the header of its recordings. */
typedef struct {
  double hz;
  int64_t debounce_ns;
  int max_steps;
  bool background;
} latch_input_options;

#endif
