/* What only devices that come and go answer and do. */
#include "bind/functions.h"
#include "core/device/pad.h"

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

/* core.last_identity(device) tells of what is, or last was, in a slot: the backend's number for
 * what is printed on its buttons, its kind, its features and its model. It gives nothing if the
 * slot has always been empty. */
static int last_identity(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_PLUGGABLE);
  const latch_device *device = handle->session->input->devices.list[handle->device];
  latch_identity identity;
  if (!device) return 0;
  const latch_pluggable *plug = device->state;
  if (!check_identity(L, LATCH_ON_PLUGGABLE, &identity)) identity = plug->identities[plug->latest];
  lua_pushinteger(L, identity.labels);
  lua_pushstring(L, kind_names[identity.maker]);
  return 2 + latch_push_value(L, (latch_vector){identity.features, identity.model}, true);
}

static int raw(lua_State *L) {
  const latch_handle *pad = latch_check_self(L, LATCH_ON_PLUGGABLE);
  int source = latch_check_name(L, pad, 2);
  return latch_push_value(L, latch_source_value(pad, source, true), latch_is_vector(source));
}

/* core.features(device) gives the bits of what a pad or joystick has, and its model; or nothing. */
static int features(lua_State *L) {
  latch_identity identity;
  if (!check_identity(L, LATCH_ON_PLUGGABLE, &identity)) return 0;
  return latch_push_value(L, (latch_vector){identity.features, identity.model}, true);
}

/* core.want_joysticks(input) */
static int want_joysticks(lua_State *L) {
  const latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  session->input->wants_joysticks = true;
  latch_session_sync(session);
  return 0;
}

static int battery(lua_State *L) {
  static const char *const levels[] = {NULL, "empty", "low", "medium", "full", "wired"};
  lua_pushstring(
      L, levels[(int)latch_current(latch_check_self(L, LATCH_ON_PAD), LATCH_BATTERY)->value.x]);
  return 1;
}

static int fingers(lua_State *L) {
  const latch_handle *pad = latch_check_self(L, LATCH_ON_PAD);
  pad->session->input->wants_touchpads = true;
  lua_newtable(L);
  for (int finger = 0, count = 0; finger < LATCH_PAD_FINGERS; finger++) {
    latch_vector level = latch_current(pad, LATCH_PAD_FINGER + finger)->value;
    if (latch_is_zero(level)) continue;
    latch_push_finger(L, finger + 1, (latch_vector){level.x - 1, level.y - 1});
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

static latch_bias *bias_of(const latch_session *session, int device) {
  const latch_device *pad = session->input->devices.list[device];
  return latch_has_feature(pad, LATCH_HAS_GYRO) ? latch_pad_bias(pad) : NULL;
}

static double check_calibration_seconds(lua_State *L) {
  const double usual_seconds = 2;
  if (lua_isnoneornil(L, 2)) return usual_seconds;
  if (lua_type(L, 2) != LUA_TSTRING) return latch_check_number(L, 2, "seconds", 0.1, 60);
  if (strcmp(lua_tostring(L, 2), "auto") != 0)
    latch_raise_argument(L, 2, "seconds", "a number or \"auto\"");
  return 0;
}

static int calibrate(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_PAD);
  double seconds = check_calibration_seconds(L);
  latch_bias *bias = bias_of(handle->session, handle->device);
  if (bias) latch_bias_measure(bias, seconds);
  latch_session_sync(handle->session);
  lua_pushboolean(L, bias != NULL);
  return 1;
}

static int calibration(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_PAD);
  const latch_bias *bias = bias_of(handle->session, handle->device);
  const char *state = bias && bias->confidence > 0 ? "done" : "none";
  lua_pushstring(L, !bias ? NULL : bias->wanted_seconds > 0 ? "measuring" : state);
  return 1;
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
    {"last_identity", last_identity, LATCH_PRIVATE},
    {"features", features, LATCH_PRIVATE},
    {"want_joysticks", want_joysticks, LATCH_PRIVATE},
    {"battery", battery, LATCH_ON_PAD},
    {"fingers", fingers, LATCH_ON_PAD},
    {"calibrate", calibrate, LATCH_ON_PAD},
    {"calibration", calibration, LATCH_ON_PAD},
    {"led", led, LATCH_ON_PAD},
    {"player", player, LATCH_ON_PAD},
    {NULL, NULL, 0},
};
