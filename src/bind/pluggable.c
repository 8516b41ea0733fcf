/* What only devices that come and go answer and do. */
#include "bind/functions.h"
#include "core/base/hash.h"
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
 * what is printed on its buttons, its kind, its features, its model and its number among twins. It
 * gives nothing if the slot has always been empty. */
static int last_identity(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_PLUGGABLE);
  const latch_device *device = handle->session->input->devices.list[handle->device];
  latch_identity identity;
  if (!device) return 0;
  const latch_pluggable *plug = device->state;
  if (!check_identity(L, LATCH_ON_PLUGGABLE, &identity)) identity = plug->identities[plug->latest];
  lua_pushinteger(L, identity.labels);
  lua_pushstring(L, kind_names[identity.maker]);
  latch_push_value(L, (latch_vector){identity.features, identity.model}, true);
  lua_pushnumber(L, identity.twin);
  return 5;
}

/* core.label_stamp(input or controls) gives its state, and a number that changes with all in the
 * core that its labels depend on. A tick may show a plug some time after it was counted. */
static int label_stamp(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_INPUT | LATCH_ON_CONTROLS);
  const latch_input *input = handle->session->input;
  uint32_t shown =
      handle->controls ? (uint32_t)handle->controls->used_in_tick[input->clock].prompted << 8 : 0;
  for (int device = LATCH_TOUCH + 1; device < LATCH_WINDOW; device++) {
    if (!input->devices.list[device]) continue;
    const latch_pluggable *plug = input->devices.list[device]->state;
    uint8_t status = (uint8_t)latch_status_of(handle->session, device).x;
    shown = latch_hash(shown, (uint8_t[]){status, plug->revision}, 2);
  }
  latch_push_slot(L, 1, LATCH_SLOT_STATE);
  lua_pushnumber(L, (double)((uint64_t)(input->devices.layout.revision & 0xFFFFF) << 32 | shown));
  return 2;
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

/* core.has_joysticks(input) says whether the game has asked for them. */
static int has_joysticks(lua_State *L) {
  lua_pushboolean(L, latch_check_session(L, LATCH_ON_INPUT)->input->wants_joysticks);
  return 1;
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
  double found[LATCH_PAD_FINGERS][3];
  int count = 0;
  for (int finger = 0; finger < LATCH_PAD_FINGERS; finger++) {
    latch_vector level = latch_current(pad, LATCH_PAD_FINGER + finger)->value;
    if (!latch_is_zero(level))
      memcpy(found[count++], (double[]){finger + 1, level.x - 1, level.y - 1}, sizeof *found);
  }
  return latch_push_fingers(L, found, count);
}

static latch_bias *bias_of(const latch_session *session, int device) {
  const latch_device *pad = session->input->devices.list[device];
  return latch_has_feature(pad, LATCH_HAS_GYRO) ? latch_pad_bias(pad) : NULL;
}

static bool reset_axes(latch_device *device) {
  for (int axis = 1; axis <= LATCH_CALIBRATED_AXES; axis++) {
    if ((axis <= LATCH_JOY_AXES) != latch_is_joystick(device->number)) continue;
    for (latch_calibration *old; (old = latch_find_calibration(device, axis));)
      latch_drop_calibration(device->all, old);
  }
  ((latch_pluggable *)device->state)->is_measuring = false;
  return true;
}

static bool calibrate_gyro(latch_session *session, int device, double seconds) {
  latch_bias *bias = bias_of(session, device);
  if (bias) latch_bias_measure(bias, seconds);
  latch_session_sync(session);
  return bias != NULL;
}

static int calibrate(lua_State *L) {
  const double usual_seconds = 2;
  const latch_handle *handle = latch_check_self(L, LATCH_ON_PLUGGABLE);
  const latch_input *input = handle->session->input;
  latch_device *device =
      latch_input_is_connected(input, handle->device) ? input->devices.list[handle->device] : NULL;
  bool is_pad = latch_is_pad(handle->device);
  const char *word = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
  if (strcmp(word, "axes") == 0) {
    if (device) latch_measure_axes(device);
    lua_pushboolean(L, device != NULL);
  } else if (strcmp(word, "done") == 0) {
    lua_pushboolean(L, device && latch_finish_measuring(device));
  } else if (strcmp(word, "reset") == 0) {
    lua_pushboolean(L, device && reset_axes(device));
  } else if (is_pad && lua_type(L, 2) == LUA_TNUMBER) {
    double seconds = latch_check_number(L, 2, "seconds", 0.1, 60);
    lua_pushboolean(L, calibrate_gyro(handle->session, handle->device, seconds));
  } else if (is_pad && (strcmp(word, "auto") == 0 || lua_isnoneornil(L, 2))) {
    lua_pushboolean(L, calibrate_gyro(handle->session, handle->device, *word ? 0 : usual_seconds));
  } else {
    latch_raise_argument(L, 2, "what",
                         is_pad ? "\"axes\", \"done\", \"reset\", a number or \"auto\""
                                : "\"axes\", \"done\" or \"reset\"");
  }
  return 1;
}

static latch_devices *check_devices(lua_State *L) {
  return &latch_check_session(L, LATCH_ON_INPUT)->input->devices;
}

static latch_calibration *check_calibration(lua_State *L) {
  latch_calibration *list = check_devices(L)->calibrations;
  int place = latch_check_integer(L, 2, "place", 1, LATCH_MOST_CALIBRATIONS + 1);
  return list && list[place - 1].axis != 0 ? &list[place - 1] : NULL;
}

/* core.calibration_at(input, place) gives the fields of a latch_calibration, or nothing. */
static int calibration_at(lua_State *L) {
  double fields[sizeof(latch_calibration) / sizeof(double)];
  const latch_calibration *found = check_calibration(L);
  int count = found ? (int)(sizeof fields / sizeof *fields) : 0;
  if (found) memcpy(fields, found, sizeof fields);
  for (int index = 0; index < count; index++) lua_pushnumber(L, fields[index]);
  return count;
}

/* core.provide_calibrations(input) gives how many there can be. After it, none needs memory. */
static int provide_calibrations(lua_State *L) {
  latch_check_memory(L, latch_provide_calibrations(check_devices(L)));
  lua_pushinteger(L, LATCH_MOST_CALIBRATIONS);
  return 1;
}

/* core.drop_calibration(input, place) */
static int drop_calibration(lua_State *L) {
  latch_calibration *found = check_calibration(L);
  if (found) latch_drop_calibration(check_devices(L), found);
  return 0;
}

/* core.put_calibration(input, axis, model, twin, low, rest, high) */
static int put_calibration(lua_State *L) {
  latch_calibration given = {.axis = latch_check_integer(L, 2, "axis", 1, LATCH_CALIBRATED_AXES)};
  given.model = latch_check_number(L, 3, "model", 0, UINT32_MAX);
  given.twin = latch_check_integer(L, 4, "twin", 0, LATCH_LAST_TWIN);
  given.travel.low = latch_check_number(L, 5, "low", -1, 1);
  given.travel.rest = latch_check_number(L, 6, "rest", -1, 1);
  given.travel.high = latch_check_number(L, 7, "high", -1, 1);
  latch_put_calibration(check_devices(L), given);
  return 0;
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
    {"label_stamp", label_stamp, LATCH_PRIVATE},
    {"features", features, LATCH_PRIVATE},
    {"has_joysticks", has_joysticks, LATCH_PRIVATE},
    {"want_joysticks", want_joysticks, LATCH_PRIVATE},
    {"battery", battery, LATCH_ON_PAD},
    {"fingers", fingers, LATCH_ON_PAD},
    {"calibrate", calibrate, LATCH_ON_PLUGGABLE},
    {"calibration_at", calibration_at, LATCH_PRIVATE},
    {"provide_calibrations", provide_calibrations, LATCH_PRIVATE},
    {"drop_calibration", drop_calibration, LATCH_PRIVATE},
    {"put_calibration", put_calibration, LATCH_PRIVATE},
    {"calibration", calibration, LATCH_ON_PAD},
    {"led", led, LATCH_ON_PAD},
    {"player", player, LATCH_ON_PAD},
    {NULL, NULL, 0},
};
