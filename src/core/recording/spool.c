#include "core/recording/spool.h"

#include "core/recording/reader.h"

bool latch_spool_write(void *spool, const void *bytes, size_t length) {
  latch_spool *self = spool;
  if (length > self->capacity - self->length) {
    size_t capacity = self->length + self->length / 2 + length;
    char *grown = latch_resize(self->allocator, self->bytes, self->capacity, capacity);
    if (!grown) return false;
    self->bytes = grown;
    self->capacity = capacity;
  }
  memcpy(self->bytes + self->length, bytes, length);
  self->length += length;
  return true;
}

bool latch_spool_events(latch_spool *spool, const latch_event *events, int count) {
  latch_writer writer = {.write = latch_spool_write, .context = spool, .time_ns = spool->time_ns};
  size_t length = spool->length;
  for (int index = 0; index < count; index++) latch_write_event(&writer, &events[index]);
  latch_write_flush(&writer);
  if (writer.failed) {
    spool->length = length;
  } else {
    spool->time_ns = writer.time_ns;
  }
  return !writer.failed;
}

void latch_spool_play(latch_spool *spool, latch_sink sink) {
  latch_reader reader = {.chunks = {.memory = spool->bytes, .memory_bytes = spool->length}};
  latch_read_without_header(&reader);
  latch_read_on(&reader, sink);
  latch_spool_empty(spool);
}

void latch_spool_empty(latch_spool *spool) {
  latch_resize(spool->allocator, spool->bytes, spool->capacity, 0);
  *spool = (latch_spool){.allocator = spool->allocator};
}
