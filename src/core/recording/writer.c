#include "core/recording/writer.h"

#include <string.h>

#include "core/base/hash.h"

/* Fields, gathered so that their length can be written before them. */
typedef struct {
  size_t length;
  uint8_t bytes[LATCH_RECORD_BYTES];
} fields;

static void put_fixed(fields *out, uint64_t value, int bytes) {
  for (int index = 0; index < bytes; index++)
    out->bytes[out->length++] = (uint8_t)(value >> (8 * index));
}

static void put_varint(fields *out, uint64_t value) {
  for (; value >= 0x80; value >>= 7) put_fixed(out, value | 0x80, 1);
  put_fixed(out, value, 1);
}

static int storage_for(double value) {
  /* The sign of a zero decides which way a flick straight back turns. */
  if (value == 0) return signbit(value) ? LATCH_STORED_FLOAT : LATCH_STORED_ZERO;
  if (!(fabs(value) <= INT32_MAX)) return LATCH_STORED_DOUBLE;
  if (value == floor(value)) return LATCH_STORED_INTEGER;
  return (float)value == value ? LATCH_STORED_FLOAT : LATCH_STORED_DOUBLE;
}

static void put_value(fields *out, double value, int storage) {
  if (storage == LATCH_STORED_INTEGER) {
    put_varint(out, (uint64_t)fabs(value) * 2 - (value < 0));
  } else if (storage == LATCH_STORED_FLOAT) {
    float narrow = (float)value;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    put_fixed(out, bits, sizeof bits);
  } else if (storage == LATCH_STORED_DOUBLE) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_fixed(out, bits, sizeof bits);
  }
}

static void put_values(fields *out, const double *values) {
  uint8_t *storages = &out->bytes[out->length];
  put_fixed(out, 0, 1);
  for (int index = 0; index < LATCH_EVENT_VALUES; index++) {
    int storage = storage_for(values[index]);
    *storages |= (uint8_t)(storage << (2 * index));
    put_value(out, values[index], storage);
  }
}

static void send_bytes(latch_writer *writer, const void *bytes, size_t length) {
  writer->failed = writer->failed || !writer->write(writer->context, bytes, length);
}

void latch_write_flush(latch_writer *writer) {
  size_t length = writer->used;
  if (length == 0) return;
  fields header = {0};
  put_fixed(&header, length, 2);
  put_fixed(&header, ~length, 2);
  put_fixed(&header, latch_hash(LATCH_HASH_SEED, writer->chunk + LATCH_CHUNK_HEADER_BYTES, length),
            4);
  memcpy(writer->chunk, header.bytes, LATCH_CHUNK_HEADER_BYTES);
  send_bytes(writer, writer->chunk, LATCH_CHUNK_HEADER_BYTES + length);
  writer->used = 0;
}

static void write_bytes(latch_writer *writer, const void *bytes, size_t length) {
  for (size_t index = 0; index < length; index++) {
    if (writer->used == LATCH_CHUNK_BYTES) latch_write_flush(writer);
    writer->chunk[LATCH_CHUNK_HEADER_BYTES + writer->used++] = ((const uint8_t *)bytes)[index];
  }
}

static void write_varint(latch_writer *writer, uint64_t value) {
  fields digits;
  digits.length = 0;
  put_varint(&digits, value);
  write_bytes(writer, digits.bytes, digits.length);
}

static void write_time(latch_writer *writer, int64_t time_ns) {
  time_ns = latch_later(time_ns, writer->time_ns);
  write_varint(writer, (uint64_t)(time_ns - writer->time_ns));
  writer->time_ns = time_ns;
}

/* Each character becomes a letter of as many bytes, so that the text is as long by either count.
 * Line ends and other control characters stay. */
static void write_hidden_text(latch_writer *writer, const char *text, size_t length) {
  static const char *const letters[] = {"x", "\xC3\xA4", "\xE3\x81\x82", "\xF0\x9D\x91\xA5"};
  for (size_t start = 0, bytes; start < length; start += bytes) {
    bytes = 1;
    while (bytes < 4 && start + bytes < length && latch_continues_character(text[start + bytes]))
      bytes++;
    bool is_control = bytes == 1 && (unsigned char)text[start] < ' ';
    write_bytes(writer, is_control ? text + start : letters[bytes - 1], bytes);
  }
}

/* A record's text comes after its fields, and takes up the rest of its length. */
static void start_record(latch_writer *writer, int tag, int64_t time_ns, const fields *body,
                         size_t text_bytes) {
  write_bytes(writer, &(uint8_t){(uint8_t)tag}, 1);
  write_time(writer, time_ns);
  write_varint(writer, body->length + text_bytes);
  write_bytes(writer, body->bytes, body->length);
}

static void write_text(latch_writer *writer, const char *text, size_t length, bool is_players) {
  if (is_players && writer->hides_text) {
    write_hidden_text(writer, text, length);
  } else {
    write_bytes(writer, text, length);
  }
}

void latch_write_event(void *writer, const latch_event *event) {
  fields body = {0};
  bool has_text = latch_event_has_text(event);
  size_t text_bytes = has_text ? event->text_bytes : 0;
  put_fixed(&body, event->device, 1);
  if (latch_event_has_source(event))
    put_varint(&body, (uint64_t)latch_stored_number(event->source));
  if (!has_text) put_values(&body, event->values);
  start_record(writer, event->kind | (event->found ? LATCH_RECORD_FOUND : 0), event->time_ns, &body,
               text_bytes);
  write_text(writer, event->text, text_bytes, event->device == LATCH_KEYBOARD);
}

void latch_write_answer(latch_writer *writer, const latch_request *request,
                        const latch_answer *answer) {
  fields body = {0};
  size_t text_bytes = answer->text ? strlen(answer->text) : 0;
  put_fixed(&body, (uint64_t)request->device, 1);
  put_fixed(&body, request->kind, 1);
  put_values(&body, (double[]){answer->granted, answer->values[0], answer->values[1], 0});
  start_record(writer, LATCH_RECORD_ANSWER, 0, &body, text_bytes);
  write_text(writer, answer->text, text_bytes, request->kind == LATCH_READ_CLIPBOARD);
}

void latch_write_stand_in(latch_writer *writer, int stand_in, latch_hidden_key hidden) {
  fields body = {0};
  put_varint(&body, (uint64_t)stand_in);
  put_varint(&body, hidden.key);
  put_varint(&body, hidden.is_altgr);
  start_record(writer, LATCH_RECORD_STAND_IN, 0, &body, 0);
}

void latch_write_mark(latch_writer *writer, int tag, int64_t time_ns) {
  start_record(writer, tag, time_ns, &(fields){0}, 0);
  latch_write_flush(writer);
}

void latch_write_header(latch_writer *writer, const latch_input_options *options, int64_t time_ns,
                        const char *note, size_t note_bytes) {
  send_bytes(writer, LATCH_RECORDING_MAGIC, LATCH_MAGIC_BYTES);
  send_bytes(writer, &(uint8_t){LATCH_RECORDING_VERSION}, 1);
  fields header = {0};
  put_value(&header, options->hz, LATCH_STORED_DOUBLE);
  put_varint(&header, (uint64_t)options->max_steps);
  put_varint(&header, (uint64_t)options->debounce_ns);
  put_fixed(&header, options->background, 1);
  write_bytes(writer, header.bytes, header.length);
  write_time(writer, time_ns);
  write_varint(writer, LATCH_KIND_COUNT);
  for (const latch_kind *kind = latch_kinds; kind < latch_kinds + LATCH_KIND_COUNT; kind++) {
    write_varint(writer, strlen(kind->name));
    write_bytes(writer, kind->name, strlen(kind->name));
    write_varint(writer, (uint64_t)kind->slots);
  }
  write_varint(writer, note_bytes);
  write_bytes(writer, note, note_bytes);
}
