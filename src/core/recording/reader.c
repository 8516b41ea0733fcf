#include "core/recording/reader.h"

#include <string.h>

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
  uint64_t count = reader->version == 1 ? 0 : latch_get_varint(chunks, LATCH_STORED_DEVICES);
  for (; count > 0; count--) {
    char name[KIND_NAME_BYTES + 1] = {0};
    reader->record_end = latch_get_varint(chunks, KIND_NAME_BYTES);
    reader->record_end += chunks->bytes_read;
    latch_read_text(reader, name, KIND_NAME_BYTES);
    int slots = (int)latch_get_varint(chunks, (uint64_t)(LATCH_STORED_DEVICES - first));
    first = number_devices(reader, first, name, slots);
  }
}

static void read_time(latch_reader *reader) {
  reader->time_ns +=
      (int64_t)latch_get_varint(&reader->chunks, (uint64_t)(LATCH_MAX_TIME_NS - reader->time_ns));
}

static void read_length(latch_reader *reader, uint64_t most) {
  uint64_t length = latch_get_varint(&reader->chunks, most);
  reader->record_end = reader->chunks.bytes_read + length;
}

static void read_values(latch_chunks *chunks, double *values) {
  uint8_t storages = latch_get_byte(chunks);
  for (int index = 0; index < LATCH_EVENT_VALUES; index++) {
    values[index] = latch_get_value(chunks, storages >> (2 * index) & 3);
  }
}

latch_stop latch_read_header(latch_reader *reader) {
  latch_chunks *chunks = &reader->chunks;
  if (latch_get_raw(chunks, LATCH_MAGIC_BYTES + 1) <= LATCH_MAGIC_BYTES ||
      memcmp(chunks->chunk, LATCH_RECORDING_MAGIC, LATCH_MAGIC_BYTES) != 0) {
    return latch_stop_at(chunks, LATCH_AT_FOREIGN);
  }
  reader->version = chunks->chunk[LATCH_MAGIC_BYTES];
  if (reader->version > LATCH_RECORDING_VERSION) return latch_stop_at(chunks, LATCH_AT_NEWER);
  latch_input_options *options = &reader->options;
  options->hz = latch_get_value(chunks, LATCH_STORED_DOUBLE);
  options->max_steps = (int)latch_get_varint(chunks, LATCH_MAX_STEPS);
  options->debounce_ns = (int64_t)latch_get_varint(chunks, (uint64_t)LATCH_MAX_TIME_NS);
  options->background = latch_get_byte(chunks);
  read_time(reader);
  read_devices(reader);
  read_length(reader, LATCH_MAX_NOTE_BYTES);
  bool sound = reader->version > 0 && options->hz >= LATCH_MIN_HZ && options->hz <= LATCH_MAX_HZ &&
               options->max_steps > 0;
  return latch_stop_at(chunks, sound ? LATCH_AT_NOTE : LATCH_AT_DAMAGE);
}

void latch_read_without_header(latch_reader *reader) {
  reader->version = LATCH_RECORDING_VERSION;
  for (int device = 0; device < LATCH_DEVICE_COUNT; device++)
    reader->devices[device] = (uint8_t)device;
}

size_t latch_read_text(latch_reader *reader, char *text, size_t capacity) {
  size_t length = 0;
  while (length < capacity && reader->chunks.bytes_read < reader->record_end) {
    text[length] = (char)latch_get_byte(&reader->chunks);
    if (latch_chunks_are_over(&reader->chunks)) break;
    length++;
  }
  return length;
}

/* Says whether the device has a source of that stored number. */
static bool read_source(latch_chunks *chunks, latch_event *event) {
  int stored = (int)latch_get_varint(chunks, UINT16_MAX);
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
  event->device = reader->devices[latch_get_byte(chunks)];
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
    latch_stop_at(chunks, LATCH_AT_DAMAGE);
  if (reader->version > 1 && chunks->bytes_read > reader->record_end)
    latch_stop_at(chunks, LATCH_AT_DAMAGE);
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
    reader->request.device = reader->devices[latch_get_byte(chunks)];
    reader->request.kind = (latch_request_kind)latch_get_byte(chunks);
    read_values(chunks, values);
  }
  reader->answer = (latch_answer){.granted = values[0] != 0, .values = {values[1], values[2]}};
  bool sound = chunks->bytes_read <= reader->record_end &&
               fabs(values[1]) <= LATCH_MAX_COORDINATE && fabs(values[2]) <= LATCH_MAX_COORDINATE;
  return latch_stop_at(chunks, sound ? LATCH_AT_ANSWER : LATCH_AT_DAMAGE);
}

/* Skips what is left of one record, and gives the tag of the next. */
static uint8_t enter_record(latch_reader *reader) {
  latch_chunks *chunks = &reader->chunks;
  while (chunks->bytes_read < reader->record_end && !latch_chunks_are_over(chunks))
    latch_get_byte(chunks);
  uint8_t tag = latch_get_byte(chunks);
  bool has_time =
      reader->version > 1 || (tag != LATCH_RECORD_ANSWER && tag != LATCH_RECORD_STATE_END);
  if (has_time) read_time(reader);
  if (reader->version > 1) read_length(reader, INT64_MAX);
  return tag;
}

static int read_stand_in(latch_chunks *chunks, latch_hidden_key *hidden) {
  int stand_in = (int)latch_get_varint(chunks, LATCH_STAND_INS - 1);
  hidden->key = (uint16_t)latch_get_varint(chunks, LATCH_LAST_KEY);
  hidden->is_altgr = latch_get_varint(chunks, 1);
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
    if (tag == LATCH_RECORD_STATE_END) return latch_stop_at(chunks, LATCH_AT_STATE_END);
    if (tag == LATCH_RECORD_FRAME) return latch_stop_at(chunks, LATCH_AT_FRAME);
    if (tag == LATCH_RECORD_ANSWER) return read_answer(reader);
    if (tag == LATCH_RECORD_STAND_IN && reader->version > 1) {
      follow_stand_in(reader);
    } else {
      play_event(reader, sink, tag);
    }
  }
  return chunks->stop;
}
