#include "backend/replay.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "backend/fake.h"

static size_t read_tape(void *context, void *bytes, size_t length) {
  latch_tape *tape = context;
  if (tape->file) return fread(bytes, 1, length, tape->file);
  if (length > tape->length - tape->position) length = tape->length - tape->position;
  memcpy(bytes, tape->bytes + tape->position, length);
  tape->position += length;
  return length;
}

const char *latch_replay_check(latch_tape tape, latch_input_options *options,
                               char message[LATCH_REPLAY_MESSAGE_BYTES]) {
  latch_player player = {.read = read_tape, .context = &tape};
  latch_stop stop = latch_play_start(&player);
  bool has_state = false;
  while (stop < LATCH_AT_END) {
    stop = latch_play_on(&player, NULL);
    has_state = has_state || stop == LATCH_AT_STATE_END;
  }
  *options = player.options;
  if (tape.file && ferror(tape.file)) return strerror(errno);
  if (stop == LATCH_AT_END) return has_state ? NULL : "the recording is cut short before it starts";
  if (stop == LATCH_AT_FOREIGN) return "not a latch recording";
  if (stop == LATCH_AT_DAMAGE) return "the recording is damaged";
  (void)snprintf(message, LATCH_REPLAY_MESSAGE_BYTES,
                 "recording format %d is newer than this latch, which reads up to %d",
                 player.version, LATCH_RECORDING_VERSION);
  return message;
}

/* The buffer grows with what the file really holds, whatever length it claims. */
static void read_text(latch_replay *replay) {
  replay->text_bytes = 0;
  for (size_t capacity = LATCH_CHUNK_BYTES;; capacity *= 2) {
    char *text = realloc(replay->text, capacity + 1);
    if (!text) return;
    replay->text = text;
    replay->text_bytes +=
        latch_play_text(&replay->player, text + replay->text_bytes, capacity - replay->text_bytes);
    text[replay->text_bytes] = '\0';
    if (replay->text_bytes < capacity) return;
  }
}

static int64_t now_ns(const latch_backend *backend) {
  return ((const latch_replay *)backend)->now_ns;
}

static int64_t collect(latch_backend *backend) {
  latch_replay *replay = (latch_replay *)backend;
  latch_stop stop = replay->frame_pending ? LATCH_AT_FRAME : LATCH_AT_NOTHING;
  replay->frame_pending = false;
  while (stop != LATCH_AT_FRAME && stop < LATCH_AT_END) {
    stop = latch_play_on(&replay->player, backend->input);
  }
  backend->has_ended = stop != LATCH_AT_FRAME;
  if (!backend->has_ended) replay->now_ns = replay->player.time_ns;
  return replay->now_ns;
}

static void do_not_wait(latch_backend *backend, double seconds) {
  (void)backend, (void)seconds;
}

static latch_answer ask(latch_backend *backend, const latch_request *request) {
  latch_replay *replay = (latch_replay *)backend;
  if (request->kind != LATCH_READ_CLIPBOARD) return latch_ideal_answer(backend->input, request);
  if (!replay->frame_pending) {
    replay->frame_pending = latch_play_on(&replay->player, backend->input) == LATCH_AT_FRAME;
  }
  read_text(replay);
  return (latch_answer){.granted = true, .text = replay->text};
}

static void close_replay(latch_backend *backend) {
  latch_replay *replay = (latch_replay *)backend;
  if (replay->tape.file) (void)fclose(replay->tape.file);
  free(replay->text);
}

static const latch_backend_calls calls = {
    .now_ns = now_ns, .collect = collect, .wait = do_not_wait, .ask = ask, .close = close_replay};

/* A recording that began in mid-game starts at that time, with no steps owed. Both clocks have
 * seen the devices' state by then, so the first frame tells only of what changed. */
static void play_state(latch_replay *replay) {
  latch_input *input = replay->backend.input;
  replay->now_ns = replay->player.time_ns;
  latch_play_on(&replay->player, input);
  latch_input_route(input);
  if (replay->now_ns == 0) return;
  latch_input_poll(input, replay->now_ns);
  latch_input_step_to(input, replay->now_ns);
  input->clock = LATCH_FRAME;
}

void latch_replay_open(latch_replay *replay, latch_input *input, latch_tape tape) {
  replay->backend = (latch_backend){.calls = &calls, .input = input};
  replay->tape = tape;
  replay->player = (latch_player){.read = read_tape, .context = &replay->tape};
  latch_play_start(&replay->player);
  read_text(replay);
  play_state(replay);
}
