/* Typed text and the IME's composition. */
#ifndef LATCH_CORE_DEVICE_TEXT_H
#define LATCH_CORE_DEVICE_TEXT_H

#include "core/event/event.h"

/* The ring holds two frames' text, so the frame being gathered never overwrites the last one. */
enum {
  LATCH_FRAME_TEXT_BYTES = 65536,
  LATCH_TEXT_RING_BYTES = 2 * LATCH_FRAME_TEXT_BYTES,
  LATCH_LINE_BYTES = 1024
};

typedef struct {
  char bytes[LATCH_LINE_BYTES];
  size_t length;
  bool full;
  int cursor; /* in characters */
} latch_line;

typedef struct {
  char *ring;                  /* NULL until a script may want text */
  uint64_t end, frame_start;   /* positions count up for ever */
  bool changed;                /* since the frame started */
  int64_t host_types_until_ns; /* for a while after text that only the host wanted */
  latch_line pieces, composition, frame_composition;
} latch_text;

/* Adds a piece whole, or not at all once the frame has had its share. */
bool latch_text_append(latch_text *text, const char *piece, size_t length);

/* Where the part of the text from `start` on begins that is still kept. */
uint64_t latch_text_kept_from(const latch_text *text, uint64_t start);

static inline char latch_text_at(const latch_text *text, uint64_t position) {
  return text->ring[position % LATCH_TEXT_RING_BYTES];
}

void latch_text_start_frame(latch_text *text);

/* Adds a piece whole, or neither it nor any later one. */
void latch_line_append(latch_line *line, const char *piece, size_t length);

static inline void latch_line_clear(latch_line *line) {
  line->length = 0;
  line->cursor = 0;
  line->full = false;
}

static inline void latch_text_end_composition(latch_text *text) {
  text->changed = true;
  latch_line_clear(&text->composition);
}

#endif
