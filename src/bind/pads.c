/* What only pads answer and do. */
#include "bind/functions.h"

static const char *const kind_names[LATCH_PAD_KINDS] = {"generic", "xbox", "playstation",
                                                        "nintendo"};

static latch_pad *pad_at(const latch_session *session, int device) {
  return &session->input->devices.pads[device - LATCH_FIRST_PAD];
}

static bool is_connected(const latch_handle *pad) {
  return latch_shown(pad, LATCH_PAD_CONNECTED)->x != 0;
}

static int connected(lua_State *L) {
  lua_pushboolean(L, is_connected(latch_check_self(L, LATCH_ON_PAD)));
  return 1;
}

static int name(lua_State *L) {
  const latch_handle *pad = latch_check_self(L, LATCH_ON_PAD);
  lua_pushstring(L, is_connected(pad) ? pad_at(pad->session, pad->device)->name : NULL);
  return 1;
}

static int kind(lua_State *L) {
  const latch_handle *pad = latch_check_self(L, LATCH_ON_PAD);
  lua_pushstring(L, is_connected(pad) ? kind_names[pad_at(pad->session, pad->device)->kind] : NULL);
  return 1;
}

static int raw(lua_State *L) {
  const latch_handle *pad = latch_check_self(L, LATCH_ON_PAD);
  int source = latch_check_name(L, pad, 2);
  return latch_push_value(L, latch_source_value(pad, source, true), latch_source_is_vector(source));
}

static latch_device_set pads_of(const latch_handle *handle) {
  return handle->controls ? handle->controls->devices & LATCH_ALL_PADS
                          : LATCH_DEVICE_BIT(handle->device);
}

static int rumble(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_PAD | LATCH_ON_CONTROLS);
  const latch_session *session = handle->session;
  latch_rumble request;
  request.low = latch_check_number(L, 2, "low", 0, 1);
  request.high = latch_check_number(L, 3, "high", 0, 1);
  request.end_ns = latch_to_ns(latch_check_number(L, 4, "seconds", 0, LATCH_MAX_COORDINATE)) +
                   latch_session_now_ns(session);
  for (latch_device_set pads = pads_of(handle); pads;) {
    int device = latch_take_device(&pads);
    latch_pad *pad = pad_at(session, device);
    if (pad->connected && latch_is_heard(session->input, device)) {
      latch_mixer_add(&pad->mixer, request);
    }
  }
  latch_session_sync(session);
  return 0;
}

static int stop_rumble(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_PAD | LATCH_ON_CONTROLS);
  for (latch_device_set pads = pads_of(handle); pads;) {
    pad_at(handle->session, latch_take_device(&pads))->mixer = (latch_mixer){0};
  }
  latch_session_sync(handle->session);
  return 0;
}

static int led(lua_State *L) {
  static const char *const channels[] = {"red", "green", "blue"};
  const latch_handle *handle = latch_check_self(L, LATCH_ON_PAD);
  latch_request request = {.kind = LATCH_SET_LED, .device = handle->device};
  for (int index = 0; index < 3; index++) {
    request.values[index] = latch_check_number(L, 2 + index, channels[index], 0, 1);
  }
  lua_pushboolean(L, latch_session_ask(handle->session, request).granted);
  return 1;
}

static int player(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_PAD);
  latch_request request = {.kind = LATCH_SET_PLAYER, .device = handle->device};
  request.values[0] = latch_check_integer(L, 2, "number", 0, LATCH_PAD_SLOTS);
  lua_pushboolean(L, latch_session_ask(handle->session, request).granted);
  return 1;
}

const latch_function latch_pad_functions[] = {
    {"connected", connected, LATCH_ON_PAD},
    {"name", name, LATCH_ON_PAD},
    {"kind", kind, LATCH_ON_PAD},
    {"raw", raw, LATCH_ON_PAD},
    {"rumble", rumble, LATCH_ON_PAD | LATCH_ON_CONTROLS},
    {"stop_rumble", stop_rumble, LATCH_ON_PAD | LATCH_ON_CONTROLS},
    {"led", led, LATCH_ON_PAD},
    {"player", player, LATCH_ON_PAD},
    {NULL, NULL, 0},
};
