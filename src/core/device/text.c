#include "core/device/text.h"

#include <string.h>

bool latch_text_append(latch_text *text, const char *piece, size_t length) {
  if (text->end + length - text->frame_start > LATCH_FRAME_TEXT_BYTES) return false;
  for (size_t index = 0; index < length; index++) {
    text->ring[text->end++ % LATCH_TEXT_RING_BYTES] = piece[index];
  }
  text->changed = true;
  return true;
}

uint64_t latch_text_kept_from(const latch_text *text, uint64_t start) {
  if (text->end - start <= LATCH_TEXT_RING_BYTES) return start;
  start = text->end - LATCH_TEXT_RING_BYTES;
  while (start < text->end && latch_continues_character(latch_text_at(text, start))) start++;
  return start;
}

void latch_text_start_frame(latch_text *text) {
  text->frame_start = text->end;
  text->frame_composition = text->composition;
  text->changed = false;
}

void latch_line_append(latch_line *line, const char *piece, size_t length) {
  line->full = line->full || line->length + length > LATCH_LINE_BYTES;
  if (line->full) return;
  memcpy(line->bytes + line->length, piece, length);
  line->length += length;
}
