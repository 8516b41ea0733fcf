/* Rumble, trigger effects and forces: of one device, or of all that a Controls has. */
#include "bind/functions.h"

enum { ON_PADS = LATCH_ON_PAD | LATCH_ON_CONTROLS, MOST_EFFECT_HZ = 255 };

/* The connected devices of a handle that have a feature. Any pad may be asked to rumble, since some
 * tell that they can only once they have been. */
static latch_device_set devices_with(const latch_handle *handle, latch_features feature) {
  const latch_input *input = handle->session->input;
  latch_device_set among =
      handle->controls ? handle->controls->layers.devices : LATCH_DEVICE_BIT(handle->device);
  latch_device_set found = 0;
  while (among) {
    int device = latch_take_device(&among);
    if (!latch_kind_of(device)->is_pluggable || !latch_input_is_connected(input, device)) continue;
    bool has = feature == LATCH_HAS_RUMBLE
                   ? latch_is_pad(device)
                   : latch_has_feature(input->devices.list[device], feature);
    latch_put_devices(&found, LATCH_DEVICE_BIT(device), has);
  }
  return found;
}

static const latch_device *take_from(const latch_handle *handle, latch_device_set *devices) {
  return handle->session->input->devices.list[latch_take_device(devices)];
}

static latch_haptics *haptics_of(const latch_device *device) {
  return &((latch_pluggable *)device->state)->haptics;
}

static double rumble_strength_of(const latch_handle *handle) {
  return handle->controls ? handle->controls->rumble_strength : 1;
}

static double optional_number(lua_State *L, int index, const char *name, double least,
                              double most) {
  return lua_isnoneornil(L, index) ? 0 : latch_check_number(L, index, name, least, most);
}

static int finish_haptics(lua_State *L, const latch_handle *handle, latch_features feature) {
  latch_session_sync(handle->session);
  lua_pushboolean(L, devices_with(handle, feature) != 0);
  return 1;
}

static int start_rumble(lua_State *L, latch_features feature, const char *first,
                        const char *second) {
  const latch_handle *handle = latch_check_self(L, ON_PADS);
  latch_rumble_request request = {.start_ns = latch_session_now_ns(handle->session)};
  request.peak.low = latch_check_number(L, 2, first, 0, 1) * rumble_strength_of(handle);
  request.peak.high = latch_check_number(L, 3, second, 0, 1) * rumble_strength_of(handle);
  request.peak.end_ns =
      request.start_ns + latch_to_ns(latch_check_number(L, 4, "seconds", 0, LATCH_MAX_COORDINATE));
  request.attack_ns = latch_to_ns(optional_number(L, 5, "attack", 0, LATCH_MAX_COORDINATE));
  request.fade_ns = latch_to_ns(optional_number(L, 6, "fade", 0, LATCH_MAX_COORDINATE));
  for (latch_device_set pads = devices_with(handle, feature); pads;) {
    const latch_device *pad = take_from(handle, &pads);
    latch_haptics *haptics = haptics_of(pad);
    if (latch_is_heard(pad))
      latch_mixer_add(feature == LATCH_HAS_RUMBLE ? &haptics->motors : &haptics->trigger_motors,
                      request);
  }
  return finish_haptics(L, handle, feature);
}

static int rumble_grips(lua_State *L) {
  start_rumble(L, LATCH_HAS_RUMBLE, "low", "high");
  return 0;
}

static int rumble_triggers(lua_State *L) {
  return start_rumble(L, LATCH_HAS_TRIGGER_RUMBLE, "left", "right");
}

static int stop_rumble(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, ON_PADS);
  for (latch_device_set pads = devices_with(handle, LATCH_HAS_RUMBLE); pads;) {
    latch_haptics *haptics = haptics_of(take_from(handle, &pads));
    haptics->motors = haptics->trigger_motors = (latch_mixer){0};
  }
  latch_session_sync(handle->session);
  return 0;
}

/* core.set_trigger_effect(pad or controls, side, type, from, to, strength, hz) */
static int set_trigger_effect(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, ON_PADS);
  int side = latch_check_integer(L, 2, "side", 1, LATCH_TRIGGERS) - 1;
  latch_trigger_effect effect = {
      (latch_effect_type)latch_check_integer(L, 3, "type", 0, LATCH_EFFECT_VIBRATION), 0, 0, 0, 0};
  effect.from = optional_number(L, 4, "from", 0, 1);
  effect.to = optional_number(L, 5, "to", 0, 1);
  effect.strength = optional_number(L, 6, "strength", 0, 1) * rumble_strength_of(handle);
  effect.hz = optional_number(L, 7, "hz", 1, MOST_EFFECT_HZ);
  for (latch_device_set pads = devices_with(handle, LATCH_HAS_TRIGGER_EFFECTS); pads;)
    haptics_of(take_from(handle, &pads))->effects[side] =
        effect.strength > 0 ? effect : (latch_trigger_effect){0};
  return finish_haptics(L, handle, LATCH_HAS_TRIGGER_EFFECTS);
}

static int force(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_JOY | LATCH_ON_CONTROLS);
  latch_force wanted;
  wanted.constant = optional_number(L, 2, "constant", -1, 1) * rumble_strength_of(handle);
  wanted.spring = optional_number(L, 3, "spring", 0, 1) * rumble_strength_of(handle);
  wanted.damper = optional_number(L, 4, "damper", 0, 1) * rumble_strength_of(handle);
  for (latch_device_set wheels = devices_with(handle, LATCH_HAS_FORCES); wheels;) {
    const latch_device *wheel = take_from(handle, &wheels);
    haptics_of(wheel)->force = wanted;
    if (!latch_is_heard(wheel)) latch_haptics_pause(haptics_of(wheel));
  }
  return finish_haptics(L, handle, LATCH_HAS_FORCES);
}

const latch_function latch_haptic_functions[] = {
    {"rumble", rumble_grips, ON_PADS},
    {"rumble_triggers", rumble_triggers, ON_PADS},
    {"stop_rumble", stop_rumble, ON_PADS},
    {"set_trigger_effect", set_trigger_effect, LATCH_PRIVATE},
    {"force", force, LATCH_ON_JOY | LATCH_ON_CONTROLS},
    {NULL, NULL, 0},
};
