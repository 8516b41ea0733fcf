/* Once the player has ended or met damage, every read gives 0 and the stop stays as it is. */
#include <string.h>

#include "core/hash.h"
#include "core/recording.h"

static bool is_over(const latch_player *player) {
  return player->stop >= LATCH_AT_END;
}

static latch_stop stop_at(latch_player *player, latch_stop stop) {
  if (!is_over(player)) player->stop = stop;
  return player->stop;
}

static uint32_t load_fixed(const uint8_t *bytes, int count) {
  uint32_t value = 0;
  for (int index = 0; index < count; index++) value |= (uint32_t)bytes[index] << (8 * index);
  return value;
}

static bool read_all(latch_player *player, void *bytes, size_t length) {
  size_t got = player->read(player->context, bytes, length);
  player->file_bytes += got;
  if (got < length) stop_at(player, LATCH_AT_END);
  return got == length;
}

/* The length has a check of its own, so that damage to it is not taken for a cut. */
static void read_chunk(latch_player *player) {
  uint8_t header[LATCH_CHUNK_HEADER_BYTES];
  if (!read_all(player, header, sizeof header)) return;
  uint32_t length = load_fixed(header, 2);
  bool sound = (length ^ load_fixed(header + 2, 2)) == UINT16_MAX && length > 0 &&
               length <= LATCH_CHUNK_BYTES;
  if (!sound || (read_all(player, player->chunk, length) &&
                 latch_hash(LATCH_HASH_SEED, player->chunk, length) != load_fixed(header + 4, 4))) {
    stop_at(player, LATCH_AT_DAMAGE);
  }
  player->position = 0;
  player->length = length;
}

static uint8_t get_byte(latch_player *player) {
  if (!is_over(player) && player->position == player->length) read_chunk(player);
  return is_over(player) ? 0 : player->chunk[player->position++];
}

static uint64_t get_fixed(latch_player *player, int bytes) {
  uint64_t value = 0;
  for (int index = 0; index < bytes; index++) value |= (uint64_t)get_byte(player) << (8 * index);
  return value;
}

static uint64_t get_varint(latch_player *player, uint64_t most) {
  uint64_t value = 0;
  for (int shift = 0; shift < 63; shift += 7) {
    uint8_t byte = get_byte(player);
    value |= (uint64_t)(byte & 0x7F) << shift;
    if (value > most) break;
    if (byte < 0x80) return value;
  }
  stop_at(player, LATCH_AT_DAMAGE);
  return 0;
}

static void get_time(latch_player *player) {
  player->time_ns += (int64_t)get_varint(player, (uint64_t)(LATCH_MAX_TIME_NS - player->time_ns));
}

static double get_value(latch_player *player, int storage) {
  if (storage == LATCH_STORED_ZERO) return 0;
  if (storage == LATCH_STORED_INTEGER) {
    uint64_t folded = get_varint(player, UINT32_MAX);
    uint64_t size = (folded + 1) / 2;
    return folded % 2 ? -(double)size : (double)size;
  }
  if (storage == LATCH_STORED_FLOAT) {
    uint32_t bits = (uint32_t)get_fixed(player, sizeof bits);
    float narrow;
    memcpy(&narrow, &bits, sizeof narrow);
    return narrow;
  }
  uint64_t bits = get_fixed(player, sizeof bits);
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static void get_event(latch_player *player, uint8_t tag, latch_event *event) {
  *event = (latch_event){.kind = (uint8_t)(tag & ~LATCH_RECORD_FOUND),
                         .found = tag & LATCH_RECORD_FOUND};
  get_time(player);
  event->time_ns = player->time_ns;
  event->device = get_byte(player);
  if (latch_kind_has_source(event->kind)) {
    int distance = (int)get_varint(player, LATCH_SOURCE_COUNT);
    event->source = (uint16_t)(latch_first_source_of(event->device) + distance);
  }
  if (latch_event_has_text(event)) {
    event->text_bytes = (uint8_t)get_varint(player, LATCH_PIECE_BYTES);
    for (int index = 0; index < event->text_bytes; index++)
      event->text[index] = (char)get_byte(player);
  } else {
    uint8_t storages = get_byte(player);
    for (int index = 0; index < LATCH_EVENT_VALUES; index++) {
      event->values[index] = get_value(player, storages >> (2 * index) & 3);
    }
  }
  if (!latch_event_is_valid(event)) stop_at(player, LATCH_AT_DAMAGE);
}

latch_stop latch_play_start(latch_player *player) {
  uint8_t start[LATCH_MAGIC_BYTES + 1];
  if (!read_all(player, start, sizeof start) ||
      memcmp(start, LATCH_RECORDING_MAGIC, LATCH_MAGIC_BYTES) != 0) {
    return player->stop = LATCH_AT_FOREIGN;
  }
  player->version = start[LATCH_MAGIC_BYTES];
  if (player->version > LATCH_RECORDING_VERSION) return stop_at(player, LATCH_AT_NEWER);
  latch_input_options *options = &player->options;
  options->hz = get_value(player, LATCH_STORED_DOUBLE);
  options->max_steps = (int)get_varint(player, LATCH_MAX_STEPS);
  options->debounce_ns = (int64_t)get_varint(player, (uint64_t)LATCH_MAX_TIME_NS);
  options->background = get_byte(player);
  get_time(player);
  player->text_left = get_varint(player, LATCH_MAX_NOTE_BYTES);
  bool sound = player->version > 0 && options->hz >= LATCH_MIN_HZ && options->hz <= LATCH_MAX_HZ &&
               options->max_steps > 0;
  return stop_at(player, sound ? LATCH_AT_NOTE : LATCH_AT_DAMAGE);
}

size_t latch_play_text(latch_player *player, char *text, size_t capacity) {
  size_t length = 0;
  for (; length < capacity && player->text_left; player->text_left--) {
    text[length] = (char)get_byte(player);
    if (is_over(player)) break;
    length++;
  }
  return length;
}

latch_stop latch_play_on(latch_player *player, latch_input *input) {
  for (; player->text_left && !is_over(player); player->text_left--) get_byte(player);
  while (!is_over(player)) {
    uint8_t tag = get_byte(player);
    if (tag == LATCH_RECORD_STATE_END) return stop_at(player, LATCH_AT_STATE_END);
    if (tag == LATCH_RECORD_FRAME) {
      get_time(player);
      return stop_at(player, LATCH_AT_FRAME);
    }
    if (tag == LATCH_RECORD_CLIPBOARD) {
      player->text_left = get_varint(player, INT64_MAX);
      return stop_at(player, LATCH_AT_CLIPBOARD);
    }
    latch_event event;
    get_event(player, tag, &event);
    if (input && !is_over(player)) latch_input_submit(input, &event);
  }
  return player->stop;
}
