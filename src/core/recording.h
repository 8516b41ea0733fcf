/* Writes and reads recordings, whose format docs/formats.md describes. The core does no I/O:
 * both work through a callback, a chunk at a time. */
#ifndef LATCH_CORE_RECORDING_H
#define LATCH_CORE_RECORDING_H

#include "core/input.h"

#define LATCH_RECORDING_MAGIC "latchrec"
enum { LATCH_RECORDING_VERSION = 1, LATCH_MAGIC_BYTES = 8 };
enum { LATCH_CHUNK_HEADER_BYTES = 8, LATCH_CHUNK_BYTES = 4096, LATCH_MAX_NOTE_BYTES = 1 << 20 };

/* The first byte of a record: an event's kind, perhaps with the found bit, or one of these. */
enum {
  LATCH_RECORD_FRAME = 0x40,
  LATCH_RECORD_CLIPBOARD,
  LATCH_RECORD_STATE_END,
  LATCH_RECORD_FOUND = 0x80
};

/* How one value of an event is stored. */
enum { LATCH_STORED_ZERO, LATCH_STORED_INTEGER, LATCH_STORED_FLOAT, LATCH_STORED_DOUBLE };

/* Sources are stored as their distance from this one. */
static inline int latch_first_source_of(int device) {
  if (device == LATCH_MOUSE) return LATCH_MOUSE_LEFT;
  return latch_is_pad(device) ? LATCH_PAD_SOUTH : 0;
}

static inline bool latch_kind_has_source(int kind) {
  return kind <= LATCH_EVENT_AXIS || kind == LATCH_EVENT_CHARACTER;
}

struct latch_recorder {
  bool (*write)(void *context, const void *bytes, size_t length);
  void *context;
  bool failed; /* a write did, and nothing more is written */
  int64_t time_ns;
  size_t used;
  uint8_t chunk[LATCH_CHUNK_HEADER_BYTES + LATCH_CHUNK_BYTES];
};

/* Writes the header, the devices' state and the queue to a recorder that has only its callback set.
 */
void latch_record_start(latch_recorder *recorder, const latch_input *input, const char *note,
                        size_t note_bytes);
void latch_record_event(latch_recorder *recorder, const latch_event *event);
/* Also hands everything so far to the callback, so that a crash loses no frame. */
void latch_record_frame(latch_recorder *recorder, int64_t time_ns);
void latch_record_clipboard(latch_recorder *recorder, const char *text, size_t length);
void latch_record_flush(latch_recorder *recorder);

/* What a player has stopped at. */
typedef enum {
  LATCH_AT_NOTHING,
  LATCH_AT_NOTE,
  LATCH_AT_STATE_END,
  LATCH_AT_FRAME,
  LATCH_AT_CLIPBOARD,
  LATCH_AT_END, /* from here on it stays */
  LATCH_AT_DAMAGE,
  LATCH_AT_FOREIGN,
  LATCH_AT_NEWER
} latch_stop;

typedef struct {
  size_t (*read)(void *context, void *bytes, size_t length);
  void *context;
  latch_stop stop;
  int version;
  latch_input_options options;
  int64_t time_ns;
  uint64_t text_left; /* of the note or clipboard that it is at */
  uint64_t file_bytes;
  size_t position, length;
  uint8_t chunk[LATCH_CHUNK_BYTES];
} latch_player;

/* Reads the header, for a player that has only its callback set. It is then at the note. */
latch_stop latch_play_start(latch_player *player);

/* Reads up to `capacity` bytes of the text that it is at. */
size_t latch_play_text(latch_player *player, char *text, size_t capacity);

/* Leaves the stop, and submits events up to the next one. With no input it only checks them. */
latch_stop latch_play_on(latch_player *player, latch_input *input);

#endif
