/* Recording to a file, playing one back, and reading its own records for the monkey. */
#include <errno.h>
#include <string.h>

#include "backend/replay.h"
#include "bind/filesystem.h"
#include "bind/functions.h"

static bool write_chunk(void *context, const void *bytes, size_t length) {
  latch_recording *recording = context;
  if (fwrite(bytes, 1, length, recording->file) == length) return true;
  recording->error = errno ? errno : EIO;
  return false;
}

static bool is_recording(const latch_session *session) {
  return session->recording.file && !session->recording.error;
}

/* A recording's start takes the place of any older file in one step, so that a failure leaves that
 * whole. A pipe, or a file in a folder that takes no new ones, can only be written to as it is. */
static int open_with_start(const char *path, const latch_spool *start, FILE **file) {
  int error = latch_replace_file(path, start->bytes, start->length);
  if (error && error != EINVAL && error != EACCES && error != ENAMETOOLONG) return error;
  *file = latch_open_file(path, error ? "wb" : "ab");
  if (!*file) return errno;
  /* The writer gathers a frame itself, and hands it over in one piece. */
  (void)setvbuf(*file, NULL, _IONBF, 0);
  if (!error || fwrite(start->bytes, 1, start->length, *file) == start->length) return 0;
  error = errno;
  (void)fclose(*file);
  return error;
}

static int start_recording(latch_session *session, const char *path, const char *note,
                           size_t note_bytes, bool hides_text) {
  latch_recording *recording = &session->recording;
  latch_spool start = {.allocator = &session->input->allocator};
  latch_writer writer = {.write = latch_spool_write, .context = &start, .hides_text = hides_text};
  FILE *file = NULL;
  latch_input_describe(session->input, &writer, note, note_bytes);
  int error = writer.failed ? ENOMEM : open_with_start(path, &start, &file);
  latch_spool_empty(&start);
  if (error) return error;
  latch_stop_recording(session);
  writer.write = write_chunk;
  writer.context = recording;
  *recording = (latch_recording){file, 0, writer};
  latch_input_record(session->input, &recording->writer);
  return 0;
}

/* core.record(input, path, note, keeps_text) */
static int record(lua_State *L) {
  latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  const char *path = latch_check_text(L, 2, "path");
  size_t note_bytes = 0;
  const char *note = lua_isnoneornil(L, 3) ? "" : latch_check_bytes(L, 3, "note", &note_bytes);
  if (note_bytes > LATCH_MAX_NOTE_BYTES) latch_raise(L, "a note has at most 1 MiB");
  if (is_recording(session)) latch_raise(L, "the input is being recorded already");
  /* The script that is replayed would otherwise overwrite the very file that it plays. */
  if (session->is_replay) return latch_fail(L, "%s: a replay is not recorded again", path);
  int error = start_recording(session, path, note, note_bytes, !lua_toboolean(L, 4));
  latch_check_memory(L, error != ENOMEM);
  if (error) return latch_fail(L, "%s: %s", path, strerror(error));
  lua_pushboolean(L, true);
  return 1;
}

static int recording(lua_State *L) {
  const latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  if (session->recording.error) return latch_push_recording_result(L, session);
  lua_pushboolean(L, is_recording(session));
  return 1;
}

static int stop_recording(lua_State *L) {
  latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  latch_stop_recording(session);
  return latch_push_recording_result(L, session);
}

/* A tape that has no bytes is read from the file. */
static bool open_tape(latch_tape *tape, const char *path) {
  if (!tape->bytes) tape->file = latch_open_file(path, "rb");
  return tape->bytes || tape->file;
}

/* core.replay(state, path, contents) gives the input and the note. With contents, the path only
 * serves messages. No file is held open while Lua allocates: an error there would leak it. */
static int replay(lua_State *L) {
  const char *path = latch_check_text(L, 2, "path");
  latch_tape tape = {0};
  if (!lua_isnoneornil(L, 3)) tape.bytes = latch_check_bytes(L, 3, "contents", &tape.length);
  lua_settop(L, 3);
  if (!open_tape(&tape, path)) return latch_fail(L, "%s: %s", path, strerror(errno));
  latch_input_options options;
  char message[LATCH_REPLAY_MESSAGE_BYTES];
  const char *problem = latch_replay_check(tape, &options, message);
  if (tape.file) (void)fclose(tape.file);
  if (problem) return latch_fail(L, "%s: %s", path, problem);
  void *block;
  latch_session *session = latch_new_input(L, options, sizeof(latch_replay), &block);
  lua_pushvalue(L, 3);
  latch_set_slot(L, 4, LATCH_SLOT_OWNER);
  if (!open_tape(&tape, path)) return latch_fail(L, "%s: %s", path, strerror(errno));
  latch_replay *playing = block;
  latch_replay_open(playing, session->input, tape);
  session->backend = &playing->backend;
  session->is_replay = true;
  lua_pushlstring(L, playing->text, playing->text_bytes);
  return 2;
}

enum { CONTENTS = 1, LISTENER = 2 };

/* It owns nothing, so an error in the listener may pass through it. */
typedef struct {
  lua_State *L;
  latch_reader reader;
} transcript;

static void tell_event(void *context, const latch_event *event) {
  lua_State *L = ((transcript *)context)->L;
  if (!latch_event_is_valid(event)) return;
  int top = lua_gettop(L);
  lua_pushvalue(L, LISTENER);
  lua_pushinteger(L, event->kind);
  lua_pushnumber(L, (double)event->time_ns);
  lua_pushinteger(L, event->device);
  lua_pushinteger(L, event->source);
  lua_pushboolean(L, event->found);
  if (latch_event_has_text(event)) {
    lua_pushlstring(L, event->text, event->text_bytes);
  } else {
    for (int index = 0; index < LATCH_EVENT_VALUES; index++)
      lua_pushnumber(L, event->values[index]);
  }
  lua_call(L, lua_gettop(L) - top - 1, 0);
}

static void push_text(lua_State *L, latch_reader *reader) {
  luaL_Buffer buffer;
  char piece[LATCH_CHUNK_BYTES];
  luaL_buffinit(L, &buffer);
  for (size_t length; (length = latch_read_text(reader, piece, sizeof piece));)
    luaL_addlstring(&buffer, piece, length);
  luaL_pushresult(&buffer);
}

/* Gives whether the listener wants more. */
static bool tell_stop(transcript *self, latch_stop stop) {
  lua_State *L = self->L;
  bool is_paste = stop == LATCH_AT_ANSWER && self->reader.request.kind == LATCH_READ_CLIPBOARD;
  if (stop != LATCH_AT_FRAME && !is_paste) return stop < LATCH_AT_END;
  lua_pushvalue(L, LISTENER);
  lua_pushstring(L, is_paste ? "clipboard" : "frame");
  if (is_paste) {
    push_text(L, &self->reader);
  } else {
    lua_pushnumber(L, (double)self->reader.time_ns);
  }
  lua_call(L, 2, 1);
  bool has_enough = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return !has_enough;
}

/* core.transcribe(contents, listener) reads a recording that core.replay has accepted. The listener
 * gets an event's kind, time_ns, device, source, whether it was found, and its values or text; or
 * "frame" and time_ns; or "clipboard" and what was read there. It ends the reading by giving true
 * for a frame. The results are the time_ns of the start, hz, max_steps, debounce and background. */
static int transcribe(lua_State *L) {
  transcript self = {.L = L};
  latch_chunks *chunks = &self.reader.chunks;
  chunks->memory = latch_check_bytes(L, CONTENTS, "contents", &chunks->memory_bytes);
  latch_stop stop = latch_read_header(&self.reader);
  lua_settop(L, LISTENER);
  lua_pushnumber(L, (double)self.reader.time_ns);
  while (tell_stop(&self, stop))
    stop = latch_read_on(&self.reader, (latch_sink){tell_event, &self});
  lua_pushnumber(L, self.reader.options.hz);
  lua_pushinteger(L, self.reader.options.max_steps);
  lua_pushnumber(L, latch_to_seconds(self.reader.options.debounce_ns));
  lua_pushboolean(L, self.reader.options.background);
  return 5;
}

const latch_function latch_recording_functions[] = {
    {"replay", replay, LATCH_PRIVATE},         {"record", record, LATCH_PRIVATE},
    {"recording", recording, LATCH_ON_INPUT},  {"stop_recording", stop_recording, LATCH_ON_INPUT},
    {"transcribe", transcribe, LATCH_PRIVATE}, {NULL, NULL, 0},
};
