/* What only devices that come and go answer and do. */
#include "bind/functions.h"

static const char *const kind_names[LATCH_PAD_KINDS] = {"generic", "xbox", "playstation",
                                                        "nintendo"};

/* Copies what is in the slot as of the current tick, and says whether anything is. */
static bool check_identity(lua_State *L, int classes, latch_identity *identity) {
  const latch_handle *handle = latch_check_self(L, classes);
  int number = (int)latch_status_of(handle->session, handle->device).x;
  if (!number) return false;
  const latch_pluggable *plug = handle->session->input->devices.list[handle->device]->state;
  *identity = plug->identities[number - 1];
  return true;
}

static int connected(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_PLUGGABLE);
  lua_pushboolean(L, latch_status_of(handle->session, handle->device).x != 0);
  return 1;
}

static int name(lua_State *L) {
  latch_identity identity;
  lua_pushstring(L, check_identity(L, LATCH_ON_PLUGGABLE, &identity) ? identity.name : NULL);
  return 1;
}

static int kind(lua_State *L) {
  latch_identity identity;
  lua_pushstring(L, check_identity(L, LATCH_ON_PAD, &identity) ? kind_names[identity.maker] : NULL);
  return 1;
}

/* core.pad_labels(pad) gives the backend's number for what is printed on the buttons, and the kind,
 * of the pad that is or last was in the slot. It gives nothing if there never was one. */
static int pad_labels(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_PAD);
  const latch_device *pad = handle->session->input->devices.list[handle->device];
  latch_identity identity;
  if (!pad) return 0;
  const latch_pluggable *plug = pad->state;
  if (!check_identity(L, LATCH_ON_PAD, &identity)) identity = plug->identities[plug->latest];
  lua_pushinteger(L, identity.labels);
  lua_pushstring(L, kind_names[identity.maker]);
  return 2;
}

static int raw(lua_State *L) {
  const latch_handle *pad = latch_check_self(L, LATCH_ON_PLUGGABLE);
  int source = latch_check_name(L, pad, 2);
  return latch_push_value(L, latch_source_value(pad, source, true), latch_is_vector(source));
}

static latch_device_set pads_of(const latch_handle *handle) {
  return handle->controls
             ? handle->controls->devices & latch_devices_of(&latch_kinds[LATCH_KIND_PAD])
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
    latch_mixer *mixer = latch_input_mixer(session->input, latch_take_device(&pads));
    if (mixer) latch_mixer_add(mixer, request);
  }
  latch_session_sync(session);
  return 0;
}

static int stop_rumble(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_PAD | LATCH_ON_CONTROLS);
  for (latch_device_set pads = pads_of(handle); pads;) {
    latch_mixer *mixer = latch_input_mixer(handle->session->input, latch_take_device(&pads));
    if (mixer) *mixer = (latch_mixer){0};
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

const latch_function latch_pluggable_functions[] = {
    {"connected", connected, LATCH_ON_PLUGGABLE},
    {"name", name, LATCH_ON_PLUGGABLE},
    {"kind", kind, LATCH_ON_PAD},
    {"raw", raw, LATCH_ON_PLUGGABLE},
    {"pad_labels", pad_labels, LATCH_PRIVATE},
    {"rumble", rumble, LATCH_ON_PAD | LATCH_ON_CONTROLS},
    {"stop_rumble", stop_rumble, LATCH_ON_PAD | LATCH_ON_CONTROLS},
    {"led", led, LATCH_ON_PAD},
    {"player", player, LATCH_ON_PAD},
    {NULL, NULL, 0},
};
