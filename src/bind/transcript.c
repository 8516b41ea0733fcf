/* A recording's own records, for the monkey to make a fake's calls of. */
#include "bind/functions.h"
#include "core/base/clock.h"
#include "core/recording/reader.h"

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

const latch_function latch_transcript_functions[] = {
    {"transcribe", transcribe, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
