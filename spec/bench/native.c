/* What the benchmark needs of C: an empty method, and a stream of events that costs no Lua call. */
#include <malloc.h>
#include <time.h>

#include "bind/handle.h"

enum { PADS = 4, MOUSE_EVENTS_PER_MS = 8, EVENTS_PER_MS = MOUSE_EVENTS_PER_MS + PADS };
enum { STREAM_MS = 1000, STREAM_EVENTS = STREAM_MS * EVENTS_PER_MS, NS_PER_MS = 1000000 };

/* One second of events, to be played round and round. */
typedef struct {
  int64_t played;
  latch_event events[STREAM_EVENTS];
} stream;

static const latch_session *session_of(lua_State *L) {
  return ((const latch_handle *)lua_touserdata(L, 1))->session;
}

static int empty(lua_State *L) {
  (void)L;
  return 0;
}

static int new_empty(lua_State *L) {
  latch_new_userdata(L, 1, 0);
  lua_newtable(L);
  lua_newtable(L);
  lua_pushcfunction(L, empty);
  lua_setfield(L, -2, "call");
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
  return 1;
}

static double angle_at(int index) {
  return 8 * atan(1) * index / STREAM_EVENTS;
}

/* The pointer and each left stick go round once a second, the sticks well out of their dead zones.
 */
static latch_event mouse_or_pad_event(int index) {
  int place = index % EVENTS_PER_MS;
  double angle = angle_at(index);
  if (place < MOUSE_EVENTS_PER_MS) {
    return (latch_event){.kind = LATCH_EVENT_POINT,
                         .device = LATCH_MOUSE,
                         .values = {300 + 100 * cos(angle), 200 + 100 * sin(angle), 1, -1}};
  }
  angle += place;
  return (latch_event){.kind = LATCH_EVENT_AXIS,
                       .device = (uint8_t)(LATCH_FIRST_PAD + place - MOUSE_EVENTS_PER_MS),
                       .source = LATCH_LEFT_STICK_WHOLE,
                       .values = {0.9 * cos(angle), 0.9 * sin(angle)}};
}

/* The gyro and the accelerometer of a pad that sways, in turn. */
static latch_event sensor_event(int index) {
  double angle = angle_at(index);
  if (index % 2) {
    return (latch_event){.kind = LATCH_EVENT_PULL,
                         .device = LATCH_FIRST_PAD,
                         .values = {0.1 * cos(angle), 0.99, 0.1 * sin(angle)}};
  }
  return (latch_event){.kind = LATCH_EVENT_TURN,
                       .device = LATCH_FIRST_PAD,
                       .values = {40 * cos(angle), 40 * sin(angle), 5, 2.0 / STREAM_EVENTS}};
}

/* A wheel and a pedal, in turn. */
static latch_event joystick_event(int index) {
  return (latch_event){.kind = LATCH_EVENT_AXIS,
                       .device = LATCH_JOY,
                       .source = index % 2 ? LATCH_JOY_AXIS2_WHOLE : LATCH_JOY_AXIS1_WHOLE,
                       .values = {sin(angle_at(index))}};
}

static int new_stream(lua_State *L) {
  static const char *const names[] = {"mouse and pads", "sensors", "joystick", NULL};
  latch_event (*const makers[])(int) = {mouse_or_pad_event, sensor_event, joystick_event};
  int kind = luaL_checkoption(L, 1, NULL, names);
  stream *created = latch_new_userdata(L, sizeof *created, 0);
  created->played = 0;
  for (int index = 0; index < STREAM_EVENTS; index++) created->events[index] = makers[kind](index);
  return 1;
}

/* play(input, stream) submits the events up to the fake's time, and gives their number. */
static int play(lua_State *L) {
  const latch_session *session = session_of(L);
  stream *playing = lua_touserdata(L, 2);
  int64_t first = playing->played;
  int64_t end = latch_session_now_ns(session) * EVENTS_PER_MS / NS_PER_MS;
  for (; playing->played < end; playing->played++) {
    latch_event *event = &playing->events[playing->played % STREAM_EVENTS];
    event->time_ns = playing->played * (NS_PER_MS / EVENTS_PER_MS);
    if (!latch_input_submit(session->input, event)) return luaL_error(L, "an event was refused");
  }
  lua_pushinteger(L, end - first);
  return 1;
}

/* toggle(input) presses the keys E to H at one call, and releases them at the next. */
static int toggle(lua_State *L) {
  enum { KEY_E = 8, KEY_H = 11 };
  static bool are_down;
  const latch_session *session = session_of(L);
  are_down = !are_down;
  latch_event event = {.kind = are_down ? LATCH_EVENT_PRESS : LATCH_EVENT_RELEASE,
                       .device = LATCH_KEYBOARD,
                       .time_ns = latch_session_now_ns(session)};
  for (event.source = KEY_E; event.source <= KEY_H; event.source++) {
    if (!latch_input_submit(session->input, &event)) return luaL_error(L, "an event was refused");
  }
  return 0;
}

static int heap_bytes(lua_State *L) {
  struct mallinfo2 heap = mallinfo2();
  lua_pushnumber(L, (double)(heap.uordblks + heap.hblkhd));
  return 1;
}

static int held_bytes(lua_State *L) {
  lua_pushnumber(L, (double)session_of(L)->input->allocator.held_bytes);
  return 1;
}

/* Finer than os.clock, for calls that are timed one by one. */
static int seconds(lua_State *L) {
  struct timespec now;
  (void)timespec_get(&now, TIME_UTC);
  lua_pushnumber(L, (double)(now.tv_sec % 1000000) + (double)now.tv_nsec / 1e9);
  return 1;
}

__attribute__((visibility("default"))) int luaopen_bench_native(lua_State *L) {
  static const luaL_Reg functions[] = {{"new_empty", new_empty},
                                       {"new_stream", new_stream},
                                       {"play", play},
                                       {"toggle", toggle},
                                       {"heap_bytes", heap_bytes},
                                       {"held_bytes", held_bytes},
                                       {"seconds", seconds},
                                       {NULL, NULL}};
  lua_newtable(L);
  luaL_setfuncs(L, functions, 0);
  return 1;
}
