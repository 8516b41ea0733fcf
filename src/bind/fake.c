/* Fakes: moving the clock, and submitting any event at its time. */
#include "backend/fake.h"

#include "backend/feed.h"
#include "backend/sdl_keys.h"
#include "bind/functions.h"

/* A feed starts with a fake. */
static latch_fake *check_fake(lua_State *L) {
  return (latch_fake *)latch_check_session(L, LATCH_ON_FAKE)->backend;
}

/* core.new_fake(input, state) */
static int new_fake(lua_State *L) {
  const latch_session *session = latch_check_session(L, LATCH_ON_INPUT);
  if (!latch_as_fake(session->backend) && !latch_as_feed(session->backend)) {
    latch_raise(L, "this input has another backend");
  }
  latch_open_handle(latch_new_member(L, LATCH_FAKE_NUMBER, 2, (latch_cell_range){0}));
  return 1;
}

static int64_t event_time_ns(const latch_session *session) {
  const latch_feed *feed = latch_as_feed(session->backend);
  return feed && feed->has_event_time ? feed->event_ns : latch_session_now_ns(session);
}

static int advance_clock(lua_State *L) {
  latch_fake *fake = check_fake(L);
  latch_check_count(L, "advance", 1);
  double most = (double)(LATCH_MAX_TIME_NS - fake->now_ns) * (1 / LATCH_NS_PER_SECOND);
  latch_fake_advance(fake, latch_check_number(L, 2, "seconds", 0, most));
  return 0;
}

static int submit_now(lua_State *L, latch_event event) {
  event.time_ns = event_time_ns(latch_check_session(L, LATCH_ON_FAKE));
  if (latch_fake_submit(check_fake(L), event)) return 0;
  latch_raise(L,
              latch_event_is_valid(&event) ? "not enough memory" : "no device has such an event");
}

static int submit_event(lua_State *L, bool found) {
  latch_event event = {.found = found};
  event.kind = (uint8_t)luaL_checkinteger(L, 2);
  event.device = (uint8_t)luaL_checkinteger(L, 3);
  event.source = (uint16_t)luaL_checkinteger(L, 4);
  for (int index = 0; index < LATCH_EVENT_VALUES; index++) {
    event.values[index] = luaL_optnumber(L, 5 + index, 0);
  }
  return submit_now(L, event);
}

/* core.submit_sdl_key(feed, place, meaning, is_down, repeats, follows_focus) */
static int submit_sdl_key(lua_State *L) {
  latch_sdl_key key = {.place = latch_check_integer(L, 2, "place", 0, LATCH_LAST_KEY),
                       .meaning = latch_check_integer(L, 3, "meaning", 0, LATCH_LAST_KEY),
                       .is_down = lua_toboolean(L, 4),
                       .repeats = lua_toboolean(L, 5),
                       .follows_focus = lua_toboolean(L, 6)};
  return submit_now(L, latch_sdl_key_event(key));
}

/* core.submit(fake, kind, device, source, ...) takes the event's values last. */
static int submit(lua_State *L) {
  return submit_event(L, false);
}

/* core.submit_found is the same for a state that was found, and not seen to change. */
static int submit_found(lua_State *L) {
  return submit_event(L, true);
}

/* core.submit_text(fake, text, kind, device) */
static int submit_text(lua_State *L) {
  const latch_session *session = latch_check_session(L, LATCH_ON_FAKE);
  size_t length;
  const char *text = latch_check_bytes(L, 2, "text", &length);
  latch_event event = {.time_ns = event_time_ns(session)};
  event.kind = (uint8_t)latch_check_integer(L, 3, "kind", LATCH_EVENT_TEXT, LATCH_EVENT_PIECE);
  event.device = (uint8_t)luaL_checkinteger(L, 4);
  latch_input_submit_text(session->input, event, text, length);
  return 0;
}

/* core.keystroke(input or fake, character, us_key) gives the key that types the character, and the
 * modifier that it takes. */
static int keystroke(lua_State *L) {
  const latch_handle *handle = latch_check_self(L, LATCH_ON_INPUT | LATCH_ON_FAKE);
  const latch_layout *layout = &handle->session->input->devices.layout;
  if (handle->open_class == LATCH_ON_FAKE) layout = &check_fake(L)->layout;
  int character = latch_check_integer(L, 2, "character", 1, INT32_MAX);
  int us_key = latch_check_integer(L, 3, "key", 0, LATCH_NO_SOURCE);
  latch_keystroke found = latch_layout_find(layout, (uint32_t)character,
                                            us_key < LATCH_KEY_CODES ? us_key : LATCH_NO_SOURCE);
  lua_pushinteger(L, found.key);
  lua_pushinteger(L, found.modifier);
  return 2;
}

/* core.route(fake) makes what was submitted part of the state that the input starts in. */
static int route_queue(lua_State *L) {
  latch_input_route(latch_check_session(L, LATCH_ON_FAKE)->input);
  return 0;
}

/* core.take_slot(fake, first device of the kind, serial, name) gives the slot, whether the device
 * returns to it, and its fingerprint. */
static int take_slot_of_fake(lua_State *L) {
  latch_fake *fake = check_fake(L);
  const latch_kind *kind = latch_kind_of(latch_check_pluggable(L, 2));
  const char *serial = latch_check_text(L, 3, "serial");
  latch_pad_identity identity = latch_identify_pad(serial, latch_check_text(L, 4, "name"));
  const latch_slots before = fake->slots;
  bool returning;
  int device = latch_slots_take(&fake->slots, kind, identity, &returning);
  if (device < 0) return latch_fail(L, "all %d %s slots are taken", kind->slots, kind->name);
  if (!latch_input_prepare_device(fake->backend.input, device)) {
    fake->slots = before;
    latch_check_memory(L, false);
  }
  fake->lights[device] = (latch_lights){0};
  lua_pushinteger(L, device - kind->first_device + 1);
  lua_pushboolean(L, returning);
  lua_pushnumber(L, latch_pad_fingerprint(identity));
  return 3;
}

/* core.free_slot(fake, device) */
static int free_slot(lua_State *L) {
  latch_fake *fake = check_fake(L);
  latch_feed *feed = latch_as_feed(&fake->backend);
  int device = latch_check_pluggable(L, 2);
  fake->slots.taken &= ~LATCH_DEVICE_BIT(device);
  if (feed) latch_feed_plug(feed, device, NULL);
  return 0;
}

/* core.joystick_model(vendor, product, name) */
static int joystick_model(lua_State *L) {
  int vendor = latch_check_integer(L, 1, "vendor", 0, UINT16_MAX);
  int product = latch_check_integer(L, 2, "product", 0, UINT16_MAX);
  lua_pushnumber(L, latch_joystick_model(vendor, product, latch_check_text(L, 3, "name")));
  return 1;
}

static int push_mixer_level(lua_State *L, const latch_mixer *mixer, int64_t now_ns) {
  latch_rumble level = latch_mixer_level(mixer, now_ns);
  return latch_push_value(L, (latch_vector){level.low, level.high}, true);
}

static int push_lights(lua_State *L, const latch_lights *lights) {
  lua_pushinteger(L, lights->player);
  for (int index = 0; index < 3; index++) lua_pushnumber(L, lights->colour[index]);
  return 4;
}

/* core.outputs(fake, device, which) gives what the script has asked of a device, or nothing once
 * the input is closed. */
static int outputs(lua_State *L) {
  static const char *const names[] = {"left",  "right",   "motors", "trigger_motors",
                                      "force", "sensors", "lights", NULL};
  enum { MOTORS = LATCH_TRIGGERS, TRIGGER_MOTORS, FORCE, SENSORS, LIGHTS };
  if (!latch_is_open(latch_check_any_self(L, LATCH_ON_FAKE), LATCH_ON_FAKE)) return 0;
  const latch_fake *fake = check_fake(L);
  int device = latch_check_pluggable(L, 2);
  int which = luaL_checkoption(L, 3, NULL, names);
  const latch_haptics *haptics = latch_input_haptics(fake->backend.input, device);
  switch (which) {
  case MOTORS: return push_mixer_level(L, &haptics->motors, fake->now_ns);
  case TRIGGER_MOTORS: return push_mixer_level(L, &haptics->trigger_motors, fake->now_ns);
  case FORCE: return latch_push_force(L, haptics->force);
  case SENSORS:
    lua_pushboolean(L, latch_input_wants_sensors(fake->backend.input, device));
    return 1;
  case LIGHTS: return latch_is_pad(device) ? push_lights(L, &fake->lights[device]) : 0;
  default: return latch_push_effect(L, haptics->effects[which]);
  }
}

const latch_function latch_fake_functions[] = {
    {"advance", advance_clock, LATCH_ON_FAKE},
    {"new_fake", new_fake, LATCH_PRIVATE},
    {"submit", submit, LATCH_PRIVATE},
    {"submit_text", submit_text, LATCH_PRIVATE},
    {"submit_found", submit_found, LATCH_PRIVATE},
    {"keystroke", keystroke, LATCH_PRIVATE},
    {"submit_sdl_key", submit_sdl_key, LATCH_PRIVATE},
    {"route", route_queue, LATCH_PRIVATE},
    {"take_slot", take_slot_of_fake, LATCH_PRIVATE},
    {"free_slot", free_slot, LATCH_PRIVATE},
    {"joystick_model", joystick_model, LATCH_PRIVATE},
    {"outputs", outputs, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
