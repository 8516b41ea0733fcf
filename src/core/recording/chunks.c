#include "core/recording/chunks.h"

#include <string.h>

#include "core/base/hash.h"

/* More zeros than a sound recording ends in. */
enum { UNWRITTEN_ZEROS = 4 };

static uint32_t load_fixed(const uint8_t *bytes, int count) {
  uint32_t value = 0;
  for (int index = 0; index < count; index++) value |= (uint32_t)bytes[index] << (8 * index);
  return value;
}

size_t latch_get_raw(latch_chunks *chunks, size_t length) {
  if (chunks->read) {
    length = chunks->read(chunks->context, chunks->offset, chunks->chunk, length);
  } else {
    size_t left = chunks->memory_bytes - chunks->offset;
    if (length > left) length = left;
    memcpy(chunks->chunk, chunks->memory + chunks->offset, length);
  }
  chunks->offset += length;
  return length;
}

static bool read_all(latch_chunks *chunks, size_t length) {
  if (latch_get_raw(chunks, length) == length) return true;
  latch_stop_at(chunks, LATCH_AT_END);
  return false;
}

/* After a power cut a file can have its size, and zeros for its last bytes. So a bad chunk, of
 * which `length` bytes were just read, is a cut if zeros run from inside it to the end. */
static void stop_at_bad_chunk(latch_chunks *chunks, size_t length) {
  size_t zeros = 0;
  while (zeros < length && chunks->chunk[length - 1 - zeros] == 0) zeros++;
  while (zeros && (length = latch_get_raw(chunks, LATCH_CHUNK_BYTES)) > 0) {
    for (size_t index = 0; index < length && zeros; index++)
      zeros = chunks->chunk[index] ? 0 : zeros + 1;
  }
  latch_stop_at(chunks, zeros >= UNWRITTEN_ZEROS ? LATCH_AT_END : LATCH_AT_DAMAGE);
}

/* The length has a check of its own, so that damage to it is not taken for a cut. */
static void read_chunk(latch_chunks *chunks) {
  if (!read_all(chunks, LATCH_CHUNK_HEADER_BYTES)) return;
  uint32_t length = load_fixed(chunks->chunk, 2);
  uint32_t hash = load_fixed(chunks->chunk + 4, 4);
  if ((length ^ load_fixed(chunks->chunk + 2, 2)) != UINT16_MAX || length == 0 ||
      length > LATCH_CHUNK_BYTES) {
    stop_at_bad_chunk(chunks, LATCH_CHUNK_HEADER_BYTES);
  } else if (read_all(chunks, length) &&
             latch_hash(LATCH_HASH_SEED, chunks->chunk, length) != hash) {
    stop_at_bad_chunk(chunks, length);
  }
  chunks->position = 0;
  chunks->length = length;
}

uint8_t latch_get_byte(latch_chunks *chunks) {
  if (!latch_chunks_are_over(chunks) && chunks->position == chunks->length) read_chunk(chunks);
  chunks->bytes_read++;
  return latch_chunks_are_over(chunks) ? 0 : chunks->chunk[chunks->position++];
}

static uint64_t get_fixed(latch_chunks *chunks, int bytes) {
  uint64_t value = 0;
  for (int index = 0; index < bytes; index++)
    value |= (uint64_t)latch_get_byte(chunks) << (8 * index);
  return value;
}

uint64_t latch_get_varint(latch_chunks *chunks, uint64_t most) {
  uint64_t value = 0;
  for (int shift = 0; shift < 63; shift += 7) {
    uint8_t byte = latch_get_byte(chunks);
    value |= (uint64_t)(byte & 0x7F) << shift;
    if (value > most) break;
    if (byte < 0x80) return value;
  }
  latch_stop_at(chunks, LATCH_AT_DAMAGE);
  return 0;
}

double latch_get_value(latch_chunks *chunks, int storage) {
  if (storage == LATCH_STORED_ZERO) return 0;
  if (storage == LATCH_STORED_INTEGER) {
    uint64_t folded = latch_get_varint(chunks, UINT32_MAX);
    uint64_t size = (folded + 1) / 2;
    return folded % 2 ? -(double)size : (double)size;
  }
  if (storage == LATCH_STORED_FLOAT) {
    uint32_t bits = (uint32_t)get_fixed(chunks, sizeof bits);
    float narrow;
    memcpy(&narrow, &bits, sizeof narrow);
    return narrow;
  }
  uint64_t bits = get_fixed(chunks, sizeof bits);
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}
