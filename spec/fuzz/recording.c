/* The recording reader. Its input starts as a real recording, whose records are then changed and
 * added to before they get their checksums, and perhaps once more after. One that is left as it
 * was has to bring the pads and joysticks to the state that they had. */
#include "core/base/hash.h"
#include "core/device/devices.h"
#include "core/recording/reader.h"
#include "game.h"

enum { START_BYTES = LATCH_MAGIC_BYTES + 1, FILE_BYTES = 1 << 16, STEPS_A_FRAME = 4 };

typedef struct {
  uint8_t bytes[FILE_BYTES];
  size_t length;
} memory_file;

static void append(memory_file *file, const void *bytes, size_t length) {
  if (length > FILE_BYTES - file->length) length = FILE_BYTES - file->length;
  memcpy(file->bytes + file->length, bytes, length);
  file->length += length;
}

/* The recorder writes the start of the file, and then one chunk at a time. */
static bool write_without_headers(void *context, const void *bytes, size_t length) {
  memory_file *file = context;
  size_t header = file->length < START_BYTES ? 0 : LATCH_CHUNK_HEADER_BYTES;
  append(file, (const uint8_t *)bytes + header, length - header);
  return true;
}

static latch_reader reader_of(const memory_file *file) {
  return (latch_reader){.chunks = {(const char *)file->bytes, .memory_bytes = file->length}};
}

/* Adds what an event says of a pad or a joystick to a hash. */
static void hash_pluggable(void *hash, const latch_event *event) {
  if (!latch_kind_of(event->device)->is_pluggable) return;
  const int fields[] = {event->kind, event->device, event->source};
  *(uint32_t *)hash = latch_hash(*(uint32_t *)hash, fields, sizeof fields);
  *(uint32_t *)hash =
      latch_hash(*(uint32_t *)hash, event->values,
                 latch_event_has_text(event) ? event->text_bytes : sizeof event->values);
}

/* Closes an input, and gives a hash of its pads and joysticks, with all that they have learnt. */
static uint32_t final_state(latch_input *input) {
  uint32_t hash = LATCH_HASH_SEED;
  latch_devices_describe(&input->devices, (latch_sink){hash_pluggable, &hash});
  close_input(input);
  return hash;
}

static latch_input *open_with_flicks(latch_input_options options) {
  latch_input *input = open_input(options, false);
  input->devices.follows_flicks = true;
  return input;
}

/* No backend leaves a connection half told at a poll, and only a replay recalls. */
static void play_before_recording(latch_input *input, fuzz_dice *dice) {
  plug_in_devices(input);
  for (int count = roll(dice, 16); count > 0; count--) {
    latch_event event = roll_event(dice);
    bool is_half = event.kind == LATCH_EVENT_FEATURES ||
                   (event.kind == LATCH_EVENT_PIECE && event.device != LATCH_KEYBOARD);
    if (!is_half && event.kind != LATCH_EVENT_RECALL) latch_input_submit(input, &event);
    if (one_in(dice, 2)) latch_input_poll(input, input->submitted_ns + roll_span_ns(dice));
  }
}

/* Gives the number of frames, and the final state. */
static int record(memory_file *file, fuzz_dice *dice, uint32_t *state) {
  latch_input *input = open_with_flicks(roll_input_options(dice));
  latch_writer recorder = {
      .write = write_without_headers, .context = file, .hides_text = one_in(dice, 2)};
  int frames = 1;
  play_before_recording(input, dice);
  latch_input_describe(input, &recorder, "note", 4);
  latch_input_record(input, &recorder);
  for (int count = roll(dice, 32); count > 0; count--) {
    latch_event event = roll_event(dice);
    event.time_ns = input->submitted_ns + roll_span_ns(dice);
    latch_input_submit(input, &event);
    if (one_in(dice, 16))
      latch_write_answer(&recorder, &(latch_request){0}, &(latch_answer){.text = "pasted"});
    if (!one_in(dice, 3)) continue;
    latch_input_poll(input, event.time_ns);
    frames++;
  }
  latch_input_poll(input, 0);
  *state = final_state(input);
  return frames;
}

/* Nothing writes version 1 any more, so this spells out a header and some records of it. */
static int record_first_version(memory_file *file, fuzz_dice *dice) {
  static const char start[] = "latchrec\1\0\0\0\0\0\0\x4E\x40\x08\0\0\0\1n\x42";
  static const struct {
    const char *bytes;
    size_t length;
  } records[] = {{"\x40\x7F", 2},       {"\0\1\0\4\0", 5},  {"\1\1\0\4\0", 5},
                 {"\x0C\0\0\3pad", 7},  {"\x0D\0\0\0", 4},  {"\x0E\0\3\0", 4},
                 {"\3\1\3\x20\1\2", 6}, {"\x0B\0\0\1t", 5}, {"\x41\2ok", 4}};
  int frames = 0;
  append(file, start, sizeof start - 1);
  for (int count = roll(dice, 32); count > 0; count--) {
    int which = roll(dice, COUNT_OF(records));
    append(file, records[which].bytes, records[which].length);
    frames += which == 0;
  }
  return frames;
}

static void append_chunk(memory_file *file, const uint8_t *bytes, size_t length) {
  uint64_t header = length | (~length & UINT16_MAX) << 16 |
                    (uint64_t)latch_hash(LATCH_HASH_SEED, bytes, length) << 32;
  for (int index = 0; index < LATCH_CHUNK_HEADER_BYTES; index++) {
    append(file, &(uint8_t){(uint8_t)(header >> (8 * index))}, 1);
  }
  append(file, bytes, length);
}

static void add_headers(memory_file *file, const memory_file *bare, size_t chunk_bytes) {
  append(file, bare->bytes, START_BYTES);
  for (size_t start = START_BYTES; start < bare->length; start += chunk_bytes) {
    size_t left = bare->length - start;
    append_chunk(file, bare->bytes + start, left < chunk_bytes ? left : chunk_bytes);
  }
}

/* Says whether it changed anything. */
static bool change(memory_file *file, fuzz_dice *dice, int most) {
  int count = roll(dice, most + 1);
  for (int index = 0; index < count; index++) {
    size_t position = roll_position(dice, file->length);
    file->bytes[position] = (uint8_t)roll(dice, 256);
  }
  return count > 0;
}

static void expect_valid(void *context, const latch_event *event) {
  (void)context;
  EXPECT(latch_event_is_valid(event));
}

/* Plays the whole file on a game with `dice`, or only checks it. Gives the number of frames. */
static int play(memory_file *file, fuzz_dice *dice, latch_stop *stop) {
  latch_reader reader = reader_of(file);
  int frames = 0;
  *stop = latch_read_header(&reader);
  fuzz_game *game = dice && *stop == LATCH_AT_NOTE ? game_open(dice, reader.options) : NULL;
  latch_sink sink = game ? latch_input_sink(game->input) : (latch_sink){.take = expect_valid};
  for (; *stop < LATCH_AT_END; *stop = latch_read_on(&reader, sink)) {
    char text[5];
    frames += *stop == LATCH_AT_FRAME;
    if (!game) continue;
    EXPECT(latch_read_text(&reader, text, sizeof text) <= sizeof text);
    if (*stop != LATCH_AT_FRAME) continue;
    game_poll(game, reader.time_ns);
    game_run_steps(game, STEPS_A_FRAME);
  }
  EXPECT(latch_read_on(&reader, sink) == *stop);
  if (game) game_close(game);
  return frames;
}

static uint32_t replayed_state(memory_file *file) {
  latch_reader reader = reader_of(file);
  latch_stop stop = latch_read_header(&reader);
  latch_input *input = open_with_flicks(reader.options);
  for (; stop < LATCH_AT_END; stop = latch_read_on(&reader, latch_input_sink(input))) {
    if (stop == LATCH_AT_FRAME) latch_input_poll(input, reader.time_ns);
  }
  return final_state(input);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const size_t chunk_sizes[] = {LATCH_CHUNK_BYTES, 1, 7, 100};
  fuzz_dice dice = {data, size};
  memory_file *bare = zeroed(sizeof *bare);
  memory_file *file = zeroed(sizeof *file);
  size_t chunk_bytes = PICK(&dice, chunk_sizes);
  bool has_tail = one_in(&dice, 2);
  bool is_first_version = one_in(&dice, 3);
  uint32_t state = 0;
  int recorded_frames =
      is_first_version ? record_first_version(bare, &dice) : record(bare, &dice, &state);
  bool is_changed = change(bare, &dice, 4) || has_tail;
  if (has_tail) append(bare, dice.bytes, dice.left);
  add_headers(file, bare, chunk_bytes);
  if (one_in(&dice, 4) && change(file, &dice, 1)) is_changed = true;
  bool is_cut = one_in(&dice, 4);
  if (is_cut) file->length = roll_position(&dice, file->length);

  latch_stop checked;
  latch_stop played;
  int frames = play(file, NULL, &checked);
  EXPECT(play(file, &(fuzz_dice){data, size}, &played) == frames && played == checked);
  if (!is_changed && file->length >= START_BYTES) {
    EXPECT(checked == LATCH_AT_END);
    EXPECT(is_cut ? frames <= recorded_frames : frames == recorded_frames);
    EXPECT(is_cut || is_first_version || replayed_state(file) == state);
  }
  free(bare);
  free(file);
  return 0;
}
