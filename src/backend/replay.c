#include "backend/replay.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "backend/fake.h"

static size_t read_tape(void *context, size_t offset, void *bytes, size_t length) {
  latch_tape *tape = context;
  if (offset != tape->position && fseek(tape->file, (long)offset, SEEK_SET) != 0) return 0;
  length = fread(bytes, 1, length, tape->file);
  tape->position = offset + length;
  return length;
}

static latch_chunks chunks_of(latch_tape *tape) {
  return (latch_chunks){tape->bytes, tape->length, tape->file ? read_tape : NULL, .context = tape};
}

static void ignore(void *context, const latch_event *event) {
  (void)context, (void)event;
}

const char *latch_replay_check(latch_tape tape, latch_input_options *options,
                               char message[LATCH_REPLAY_MESSAGE_BYTES]) {
  latch_reader reader = {.chunks = chunks_of(&tape)};
  latch_stop stop = latch_read_header(&reader);
  bool has_state = false;
  while (stop < LATCH_AT_END) {
    stop = latch_read_on(&reader, (latch_sink){.take = ignore});
    has_state = has_state || stop == LATCH_AT_STATE_END;
  }
  *options = reader.options;
  if (tape.file && ferror(tape.file)) return strerror(errno);
  if (stop == LATCH_AT_END) return has_state ? NULL : "the recording is cut short before it starts";
  if (stop == LATCH_AT_FOREIGN) return "not a latch recording";
  if (stop == LATCH_AT_DAMAGE) return "the recording is damaged";
  (void)snprintf(message, LATCH_REPLAY_MESSAGE_BYTES,
                 "recording format %d is newer than this latch, which reads up to %d",
                 reader.version, LATCH_RECORDING_VERSION);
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
        latch_read_text(&replay->reader, text + replay->text_bytes, capacity - replay->text_bytes);
    text[replay->text_bytes] = '\0';
    if (replay->text_bytes < capacity) return;
  }
}

static latch_stop read_on(latch_replay *replay) {
  return latch_read_on(&replay->reader, latch_input_sink(replay->backend.input));
}

static int64_t replay_now_ns(latch_backend *backend) {
  return ((const latch_replay *)backend)->now_ns;
}

static int64_t replay_collect(latch_backend *backend) {
  latch_replay *replay = (latch_replay *)backend;
  latch_stop stop = replay->is_at_frame ? LATCH_AT_FRAME : LATCH_AT_NOTHING;
  replay->is_at_frame = false;
  while (stop != LATCH_AT_FRAME && stop < LATCH_AT_END) {
    stop = read_on(replay);
  }
  backend->has_ended = stop != LATCH_AT_FRAME;
  if (!backend->has_ended) replay->now_ns = replay->reader.time_ns;
  return replay->now_ns;
}

static void do_not_wait(latch_backend *backend, double seconds) {
  (void)backend, (void)seconds;
}

/* Gives the frame's next answer to such a request. If it has none, the recorded script did not ask,
 * or was of version 1, which kept only the clipboard's. */
static latch_answer replay_ask(latch_backend *backend, const latch_request *request) {
  latch_replay *replay = (latch_replay *)backend;
  const latch_reader *reader = &replay->reader;
  bool is_kept =
      !request->is_unrecorded && (reader->version > 1 || request->kind == LATCH_READ_CLIPBOARD);
  while (is_kept && !replay->is_at_frame && !latch_chunks_are_over(&reader->chunks)) {
    latch_stop stop = read_on(replay);
    replay->is_at_frame = stop == LATCH_AT_FRAME;
    if (stop != LATCH_AT_ANSWER || reader->request.kind != request->kind ||
        reader->request.device != request->device)
      continue;
    latch_answer answer = reader->answer;
    read_text(replay);
    answer.text = replay->text;
    return answer;
  }
  return latch_ideal_answer(backend->input, request);
}

static void close_replay(latch_backend *backend) {
  latch_replay *replay = (latch_replay *)backend;
  if (replay->tape.file) (void)fclose(replay->tape.file);
  free(replay->text);
}

static const latch_backend_calls replay_calls = {.now_ns = replay_now_ns,
                                                 .collect = replay_collect,
                                                 .wait = do_not_wait,
                                                 .ask = replay_ask,
                                                 .close = close_replay};

/* A recording that began in mid-game starts at that time, with no steps owed. Both clocks have
 * seen the devices' state by then, so the first frame tells only of what changed. */
static void play_state(latch_replay *replay) {
  latch_input *input = replay->backend.input;
  replay->now_ns = replay->reader.time_ns;
  read_on(replay);
  latch_input_route(input);
  if (replay->now_ns == 0) return;
  latch_input_poll(input, replay->now_ns);
  latch_input_step_to(input, replay->now_ns);
  latch_input_leave_step(input);
}

void latch_replay_open(latch_replay *replay, latch_input *input, latch_tape tape) {
  replay->backend = (latch_backend){.calls = &replay_calls, .input = input};
  replay->tape = tape;
  replay->reader.chunks = chunks_of(&replay->tape);
  latch_read_header(&replay->reader);
  if (replay->reader.version > 1) latch_input_replay_leftovers(input);
  input->devices.has_rules_of_1_1 = true; /* until the state says otherwise */
  read_text(replay);
  play_state(replay);
}
