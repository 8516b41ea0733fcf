/* Recording to a file, and playing one back. */
#include <errno.h>
#include <string.h>

#include "bind/files.h"
#include "bind/functions.h"

static bool write_chunk(void *context, const void *bytes, size_t length) {
  latch_recording *recording = context;
  if (fwrite(bytes, 1, length, recording->file) == length) return true;
  recording->error = errno ? errno : EIO;
  return false;
}

void latch_stop_recording(latch_session *session) {
  latch_recording *recording = &session->recording;
  if (!recording->file) return;
  latch_record_flush(&recording->recorder);
  if (fclose(recording->file) != 0 && !recording->error) recording->error = errno;
  recording->file = NULL;
  session->input->recorder = NULL;
}

int latch_push_recording_result(lua_State *L, const latch_session *session) {
  int error = session->recording.error;
  if (error) return latch_fail(L, "cannot write the recording: %s", strerror(error));
  lua_pushboolean(L, true);
  return 1;
}

static bool is_recording(const latch_session *session) {
  return session->recording.file && !session->recording.error;
}

/* The file is unbuffered: the recorder gathers a frame itself, and hands it over in one piece. */
static int start_recording(latch_session *session, const char *path, const char *note,
                           size_t note_bytes) {
  FILE *file = latch_open_file(path, "wb");
  if (!file) return errno;
  (void)setvbuf(file, NULL, _IONBF, 0);
  latch_stop_recording(session);
  latch_recording *recording = &session->recording;
  *recording = (latch_recording){file, 0, {.write = write_chunk, .context = recording}};
  latch_record_start(&recording->recorder, session->input, note, note_bytes);
  session->input->recorder = &recording->recorder;
  int error = recording->error;
  if (!error) return 0;
  latch_stop_recording(session);
  recording->error = 0;
  return error;
}

static int record(lua_State *L) {
  latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  const char *path = latch_check_text(L, 2, "path");
  size_t note_bytes = 0;
  const char *note = lua_isnoneornil(L, 3) ? "" : latch_check_bytes(L, 3, "note", &note_bytes);
  if (note_bytes > LATCH_MAX_NOTE_BYTES) latch_raise(L, "a note has at most 1 MiB");
  if (is_recording(session)) latch_raise(L, "the input is being recorded already");
  /* The script that is replayed would otherwise overwrite the very file that it plays. */
  if (session->replay) return latch_fail(L, "%s: a replay is not recorded again", path);
  int error = start_recording(session, path, note, note_bytes);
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

static size_t read_chunk(void *context, void *bytes, size_t length) {
  return fread(bytes, 1, length, context);
}

static latch_stop start_playing(latch_player *player, FILE *file) {
  *player = (latch_player){.read = read_chunk, .context = file};
  return latch_play_start(player);
}

/* Reads a whole file, so that damage is a message now and not a replay that goes astray. */
static int check_file(latch_player *player, FILE *file) {
  latch_stop stop = start_playing(player, file);
  bool has_state = false;
  while (stop < LATCH_AT_END) {
    stop = latch_play_on(player, NULL);
    has_state = has_state || stop == LATCH_AT_STATE_END;
  }
  if (stop == LATCH_AT_END && !has_state) player->stop = LATCH_AT_NOTHING;
  return ferror(file) ? errno : 0;
}

static int fail_to_play(lua_State *L, const char *path, const latch_player *player) {
  switch (player->stop) {
  case LATCH_AT_FOREIGN: return latch_fail(L, "%s: not a latch recording", path);
  case LATCH_AT_NEWER:
    return latch_fail(L, "%s: recording format %d is newer than this latch, which reads up to %d",
                      path, player->version, LATCH_RECORDING_VERSION);
  case LATCH_AT_DAMAGE: return latch_fail(L, "%s: the recording is damaged", path);
  default: return latch_fail(L, "%s: the recording is cut short before it starts", path);
  }
}

/* Finalizers may run while the buffer grows, and one of them may close the input. */
static void push_text(lua_State *L, const latch_session *session) {
  char piece[LATCH_LINE_BYTES];
  size_t length = sizeof piece;
  luaL_Buffer buffer;
  luaL_buffinit(L, &buffer);
  while (session->replay && length == sizeof piece) {
    length = latch_play_text(&session->replay->player, piece, sizeof piece);
    luaL_addlstring(&buffer, piece, length);
  }
  luaL_pushresult(&buffer);
}

/* A recording that began in mid-game starts at that time, with no steps owed. Both clocks have
 * seen the devices' state by then, so the first frame tells only of what changed. */
static void play_state(latch_session *session) {
  latch_player *player = &session->replay->player;
  session->hand.now_ns = player->time_ns;
  latch_play_on(player, session->input);
  latch_input_route(session->input);
  if (session->hand.now_ns == 0) return;
  latch_input_poll(session->input, session->hand.now_ns);
  latch_input_step_to(session->input, session->hand.now_ns);
  session->input->clock = LATCH_FRAME;
}

/* The file is not held open while Lua allocates: an error there would leak it. */
static int read_options(const char *path, latch_player *player) {
  FILE *file = latch_open_file(path, "rb");
  if (!file) return errno;
  int error = check_file(player, file);
  (void)fclose(file);
  return error;
}

/* core.replay(state, path) gives the input and the note. */
static int replay(lua_State *L) {
  const char *path = latch_check_text(L, 2, "path");
  latch_player checked = {0};
  int error = read_options(path, &checked);
  if (error) return latch_fail(L, "%s: %s", path, strerror(error));
  if (checked.stop != LATCH_AT_END) return fail_to_play(L, path, &checked);
  void *block;
  latch_session *session = latch_new_input(L, 1, checked.options, sizeof(latch_replay), &block);
  session->replay = block;
  session->replay->file = latch_open_file(path, "rb");
  if (!session->replay->file) return latch_fail(L, "%s: %s", path, strerror(errno));
  start_playing(&session->replay->player, session->replay->file);
  push_text(L, session);
  play_state(session);
  return 2;
}

bool latch_replay_frame(latch_session *session) {
  latch_replay *replay = session->replay;
  latch_stop stop = replay->frame_pending ? LATCH_AT_FRAME : LATCH_AT_NOTHING;
  replay->frame_pending = false;
  while (stop != LATCH_AT_FRAME && stop < LATCH_AT_END) {
    stop = latch_play_on(&replay->player, session->input);
  }
  if (stop == LATCH_AT_FRAME) session->hand.now_ns = replay->player.time_ns;
  return stop == LATCH_AT_FRAME;
}

void latch_replay_clipboard(lua_State *L, latch_session *session) {
  latch_replay *replay = session->replay;
  if (!replay->frame_pending) {
    replay->frame_pending = latch_play_on(&replay->player, session->input) == LATCH_AT_FRAME;
  }
  push_text(L, session);
}

const latch_function latch_recording_functions[] = {
    {"replay", replay, LATCH_PRIVATE},
    {"record", record, LATCH_ON_INPUT},
    {"recording", recording, LATCH_ON_INPUT},
    {"stop_recording", stop_recording, LATCH_ON_INPUT},
    {NULL, NULL, 0},
};
