#include "core/recording/reader.h"

#include <string.h>

#include "core/base/hash.h"

/* More zeros than a sound recording ends in. */
enum { UNWRITTEN_ZEROS = 4 };

static latch_stop stop_at(latch_chunks *chunks, latch_stop stop) {
  if (!latch_chunks_are_over(chunks)) chunks->stop = stop;
  return chunks->stop;
}

static uint32_t load_fixed(const uint8_t *bytes, int count) {
  uint32_t value = 0;
  for (int index = 0; index < count; index++) value |= (uint32_t)bytes[index] << (8 * index);
  return value;
}

/* Reads the next bytes as they are into `chunk`, and gives how many there were. */
static size_t get_raw(latch_chunks *chunks, size_t length) {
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
  if (get_raw(chunks, length) == length) return true;
  stop_at(chunks, LATCH_AT_END);
  return false;
}

/* After a power cut a file can have its size, and zeros for its last bytes. So a bad chunk, of
 * which `length` bytes were just read, is a cut if zeros run from inside it to the end. */
static void stop_at_bad_chunk(latch_chunks *chunks, size_t length) {
  size_t zeros = 0;
  while (zeros < length && chunks->chunk[length - 1 - zeros] == 0) zeros++;
  while (zeros && (length = get_raw(chunks, LATCH_CHUNK_BYTES)) > 0) {
    for (size_t index = 0; index < length && zeros; index++)
      zeros = chunks->chunk[index] ? 0 : zeros + 1;
  }
  stop_at(chunks, zeros >= UNWRITTEN_ZEROS ? LATCH_AT_END : LATCH_AT_DAMAGE);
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

static uint8_t get_byte(latch_chunks *chunks) {
  if (!latch_chunks_are_over(chunks) && chunks->position == chunks->length) read_chunk(chunks);
  chunks->bytes_read++;
  return latch_chunks_are_over(chunks) ? 0 : chunks->chunk[chunks->position++];
}

static uint64_t get_fixed(latch_chunks *chunks, int bytes) {
  uint64_t value = 0;
  for (int index = 0; index < bytes; index++) value |= (uint64_t)get_byte(chunks) << (8 * index);
  return value;
}

/* A number above `most` is damage. */
static uint64_t get_varint(latch_chunks *chunks, uint64_t most) {
  uint64_t value = 0;
  for (int shift = 0; shift < 63; shift += 7) {
    uint8_t byte = get_byte(chunks);
    value |= (uint64_t)(byte & 0x7F) << shift;
    if (value > most) break;
    if (byte < 0x80) return value;
  }
  stop_at(chunks, LATCH_AT_DAMAGE);
  return 0;
}

static double get_value(latch_chunks *chunks, int storage) {
  if (storage == LATCH_STORED_ZERO) return 0;
  if (storage == LATCH_STORED_INTEGER) {
    uint64_t folded = get_varint(chunks, UINT32_MAX);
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

enum { UNKNOWN_DEVICE = LATCH_DEVICE_COUNT, KIND_NAME_BYTES = 64 };

/* Gives the stored numbers from `first` on to the devices of a kind, and gives the next. */
static int number_devices(latch_reader *reader, int first, const char *name, int slots) {
  for (const latch_kind *kind = latch_kinds; kind < latch_kinds + LATCH_KIND_COUNT; kind++) {
    for (int slot = 0; slot < slots && slot < kind->slots && strcmp(kind->name, name) == 0;
         slot++) {
      reader->devices[first + slot] = (uint8_t)(kind->first_device + slot);
    }
  }
  return first + slots;
}

static void read_length(latch_reader *reader, uint64_t most) {
  uint64_t length = get_varint(&reader->chunks, most);
  reader->record_end = reader->chunks.bytes_read + length;
}

static void read_devices(latch_reader *reader) {
  static const char *const version_1_kinds[] = {"keyboard", "mouse",  "touch",
                                                "pad",      "window", NULL};
  static const int version_1_slots[] = {1, 1, 1, 16, 1};
  latch_chunks *chunks = &reader->chunks;
  int first = 0;
  memset(reader->devices, UNKNOWN_DEVICE, sizeof reader->devices);
  for (int index = 0; reader->version == 1 && version_1_kinds[index]; index++) {
    first = number_devices(reader, first, version_1_kinds[index], version_1_slots[index]);
  }
  uint64_t count = reader->version == 1 ? 0 : get_varint(chunks, LATCH_STORED_DEVICES);
  for (; count > 0; count--) {
    char name[KIND_NAME_BYTES + 1] = {0};
    read_length(reader, KIND_NAME_BYTES);
    latch_read_text(reader, name, KIND_NAME_BYTES);
    int slots = (int)get_varint(chunks, (uint64_t)(LATCH_STORED_DEVICES - first));
    first = number_devices(reader, first, name, slots);
  }
}

static void read_time(latch_reader *reader) {
  reader->time_ns +=
      (int64_t)get_varint(&reader->chunks, (uint64_t)(LATCH_MAX_TIME_NS - reader->time_ns));
}

static void read_values(latch_chunks *chunks, double *values) {
  uint8_t storages = get_byte(chunks);
  for (int index = 0; index < LATCH_EVENT_VALUES; index++) {
    values[index] = get_value(chunks, storages >> (2 * index) & 3);
  }
}

latch_stop latch_read_header(latch_reader *reader) {
  latch_chunks *chunks = &reader->chunks;
  if (get_raw(chunks, LATCH_MAGIC_BYTES + 1) <= LATCH_MAGIC_BYTES ||
      memcmp(chunks->chunk, LATCH_RECORDING_MAGIC, LATCH_MAGIC_BYTES) != 0) {
    return stop_at(chunks, LATCH_AT_FOREIGN);
  }
  reader->version = chunks->chunk[LATCH_MAGIC_BYTES];
  if (reader->version > LATCH_RECORDING_VERSION) return stop_at(chunks, LATCH_AT_NEWER);
  latch_input_options *options = &reader->options;
  options->hz = get_value(chunks, LATCH_STORED_DOUBLE);
  options->max_steps = (int)get_varint(chunks, LATCH_MAX_STEPS);
  options->debounce_ns = (int64_t)get_varint(chunks, (uint64_t)LATCH_MAX_TIME_NS);
  options->background = get_byte(chunks);
  read_time(reader);
  read_devices(reader);
  read_length(reader, LATCH_MAX_NOTE_BYTES);
  bool sound = reader->version > 0 && options->hz >= LATCH_MIN_HZ && options->hz <= LATCH_MAX_HZ &&
               options->max_steps > 0;
  return stop_at(chunks, sound ? LATCH_AT_NOTE : LATCH_AT_DAMAGE);
}

void latch_read_without_header(latch_reader *reader) {
  reader->version = LATCH_RECORDING_VERSION;
  for (int device = 0; device < LATCH_DEVICE_COUNT; device++)
    reader->devices[device] = (uint8_t)device;
}

size_t latch_read_text(latch_reader *reader, char *text, size_t capacity) {
  size_t length = 0;
  while (length < capacity && reader->chunks.bytes_read < reader->record_end) {
    text[length] = (char)get_byte(&reader->chunks);
    if (latch_chunks_are_over(&reader->chunks)) break;
    length++;
  }
  return length;
}

/* Says whether the device has a source of that stored number. */
static bool read_source(latch_chunks *chunks, latch_event *event) {
  int stored = (int)get_varint(chunks, UINT16_MAX);
  const latch_kind *kind = latch_kind_of(event->device);
  int first = event->device == LATCH_KEYBOARD ? stored : latch_first_source(kind);
  for (int source = first; source < kind->end_source; source++) {
    bool is_reported = latch_has_form(source, LATCH_FORM_BUTTON) || latch_is_axis(source);
    event->source = (uint16_t)source;
    if (is_reported && latch_stored_number(source) == stored) return true;
  }
  return false;
}

/* Says whether this latch knows the event's kind, device and source. */
static bool read_event_fields(latch_reader *reader, latch_event *event) {
  latch_chunks *chunks = &reader->chunks;
  if (event->kind >= LATCH_EVENT_KIND_COUNT) return false;
  event->device = reader->devices[get_byte(chunks)];
  if (event->device == UNKNOWN_DEVICE) return false;
  if (latch_event_has_source(event) && !read_source(chunks, event)) return false;
  if (latch_event_has_text(event)) {
    if (reader->version == 1) read_length(reader, LATCH_PIECE_BYTES);
    event->text_bytes = (uint8_t)latch_read_text(reader, event->text, LATCH_PIECE_BYTES);
  } else {
    read_values(chunks, event->values);
  }
  return true;
}

/* Version 1 gave the keyboard the pieces of a pad's name, so they wait for the event that ends
 * them. */
static void send_version_1(latch_reader *reader, latch_sink sink, const latch_event *event) {
  if (event->kind == LATCH_EVENT_PIECE) {
    if (reader->piece_bytes + event->text_bytes > sizeof reader->pieces) return;
    memcpy(reader->pieces + reader->piece_bytes, event->text, event->text_bytes);
    reader->piece_bytes += event->text_bytes;
    return;
  }
  if (event->kind == LATCH_EVENT_COMPOSE || event->kind == LATCH_EVENT_CONNECT) {
    latch_event piece = {
        .time_ns = event->time_ns, .kind = LATCH_EVENT_PIECE, .device = event->device};
    latch_send_text(sink, piece, reader->pieces, reader->piece_bytes);
    reader->piece_bytes = 0;
  }
  sink.take(sink.context, event);
}

static void replace_stand_in(const latch_reader *reader, latch_event *event) {
  int stand_in = event->source - LATCH_FIRST_STAND_IN;
  if (event->kind > LATCH_EVENT_REPEAT || !latch_within(stand_in, 0, LATCH_STAND_INS - 1)) return;
  latch_hidden_key hidden = reader->hidden_keys[stand_in];
  if (!hidden.key) return;
  event->source = hidden.key;
  event->values[0] = event->kind == LATCH_EVENT_PRESS && hidden.is_altgr;
}

static void play_event(latch_reader *reader, latch_sink sink, uint8_t tag) {
  latch_chunks *chunks = &reader->chunks;
  latch_event event = {.time_ns = reader->time_ns,
                       .kind = (uint8_t)(tag & ~LATCH_RECORD_FOUND),
                       .found = tag & LATCH_RECORD_FOUND};
  bool is_known = read_event_fields(reader, &event);
  if (is_known ? !latch_event_is_valid(&event) : reader->version == 1)
    stop_at(chunks, LATCH_AT_DAMAGE);
  if (reader->version > 1 && chunks->bytes_read > reader->record_end)
    stop_at(chunks, LATCH_AT_DAMAGE);
  if (!is_known || latch_chunks_are_over(chunks)) return;
  if (reader->version == 1) {
    send_version_1(reader, sink, &event);
  } else {
    replace_stand_in(reader, &event);
    sink.take(sink.context, &event);
  }
}

/* The only answers in version 1 are the clipboard's text. */
static latch_stop read_answer(latch_reader *reader) {
  latch_chunks *chunks = &reader->chunks;
  double values[LATCH_EVENT_VALUES] = {1};
  reader->request = (latch_request){.kind = LATCH_READ_CLIPBOARD};
  if (reader->version == 1) {
    read_length(reader, INT64_MAX);
  } else {
    reader->request.device = reader->devices[get_byte(chunks)];
    reader->request.kind = (latch_request_kind)get_byte(chunks);
    read_values(chunks, values);
  }
  reader->answer = (latch_answer){.granted = values[0] != 0, .values = {values[1], values[2]}};
  bool sound = chunks->bytes_read <= reader->record_end &&
               fabs(values[1]) <= LATCH_MAX_COORDINATE && fabs(values[2]) <= LATCH_MAX_COORDINATE;
  return stop_at(chunks, sound ? LATCH_AT_ANSWER : LATCH_AT_DAMAGE);
}

/* Skips what is left of one record, and gives the tag of the next. */
static uint8_t enter_record(latch_reader *reader) {
  latch_chunks *chunks = &reader->chunks;
  while (chunks->bytes_read < reader->record_end && !latch_chunks_are_over(chunks))
    get_byte(chunks);
  uint8_t tag = get_byte(chunks);
  bool has_time =
      reader->version > 1 || (tag != LATCH_RECORD_ANSWER && tag != LATCH_RECORD_STATE_END);
  if (has_time) read_time(reader);
  if (reader->version > 1) read_length(reader, INT64_MAX);
  return tag;
}

static int read_stand_in(latch_chunks *chunks, latch_hidden_key *hidden) {
  int stand_in = (int)get_varint(chunks, LATCH_STAND_INS - 1);
  hidden->key = (uint16_t)get_varint(chunks, LATCH_LAST_KEY);
  hidden->is_altgr = get_varint(chunks, 1);
  return stand_in;
}

/* What the next record about a stand-in says. No stretch of a recording is searched twice for one
 * stand-in. */
static latch_hidden_key find_disclosure(latch_reader ahead, int stand_in) {
  latch_hidden_key hidden;
  while (!latch_chunks_are_over(&ahead.chunks)) {
    if (enter_record(&ahead) == LATCH_RECORD_STAND_IN &&
        read_stand_in(&ahead.chunks, &hidden) == stand_in)
      return hidden;
  }
  return (latch_hidden_key){0};
}

/* A record without a key starts a new use of its stand-in, and one with a key ends it. */
static void follow_stand_in(latch_reader *reader) {
  latch_hidden_key told;
  int stand_in = read_stand_in(&reader->chunks, &told);
  reader->hidden_keys[stand_in] =
      told.key ? (latch_hidden_key){0} : find_disclosure(*reader, stand_in);
}

latch_stop latch_read_on(latch_reader *reader, latch_sink sink) {
  latch_chunks *chunks = &reader->chunks;
  while (!latch_chunks_are_over(chunks)) {
    uint8_t tag = enter_record(reader);
    if (tag == LATCH_RECORD_STATE_END) return stop_at(chunks, LATCH_AT_STATE_END);
    if (tag == LATCH_RECORD_FRAME) return stop_at(chunks, LATCH_AT_FRAME);
    if (tag == LATCH_RECORD_ANSWER) return read_answer(reader);
    if (tag == LATCH_RECORD_STAND_IN && reader->version > 1) {
      follow_stand_in(reader);
    } else {
      play_event(reader, sink, tag);
    }
  }
  return chunks->stop;
}
