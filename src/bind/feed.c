/* Feeds. Their events come in as a fake's do; this is what goes back out to the host. */
#include "backend/feed.h"

#include "backend/mappings.h"
#include "backend/platform.h"
#include "bind/functions.h"

#define REQUEST_NAME(id, name) name,
static const char *const request_names[] = {LATCH_HOST_REQUESTS(REQUEST_NAME)};

static latch_feed *check_feed(lua_State *L) {
  latch_feed *feed = latch_as_feed(latch_check_session(L, LATCH_ON_FAKE)->backend);
  if (!feed) latch_raise(L, "self must be a latch feed, got fake");
  return feed;
}

/* core.equip(feed, device, has_led, has_player) follows the taking of the slot. */
static int equip(lua_State *L) {
  latch_feed *feed = check_feed(L);
  latch_feed_plug(
      feed, latch_check_pluggable(L, 2),
      &(latch_fed_device){.has_led = lua_toboolean(L, 3), .has_player = lua_toboolean(L, 4)});
  return 0;
}

/* core.date_events(feed, seconds ago) */
static int date_events(lua_State *L) {
  latch_feed *feed = check_feed(L);
  int64_t age_ns = latch_to_ns(latch_check_number(L, 2, "age", 0, HUGE_VAL));
  feed->event_ns = latch_session_now_ns(latch_to_handle(L)->session) - age_ns;
  feed->has_event_time = true;
  return 0;
}

/* core.offer_clipboard(feed, text). The feed's own slot keeps the text alive. */
static int offer_clipboard(lua_State *L) {
  latch_feed *feed = check_feed(L);
  feed->fake.clipboard = latch_check_text(L, 2, "text");
  lua_settop(L, 2);
  latch_set_slot(L, 1, LATCH_SLOT_BODY);
  return 0;
}

static int push_numbers(lua_State *L, const double *numbers, int count) {
  for (int index = 0; index < count; index++) lua_pushnumber(L, numbers[index]);
  return count;
}

static int push_motors(lua_State *L, const latch_fed_motors *motors) {
  return push_numbers(L, (const double[]){motors->level.low, motors->level.high, motors->seconds},
                      3);
}

static int push_device_request(lua_State *L, const latch_feed *feed, latch_host_request kind,
                               int device) {
  const latch_fed_device *fed = &feed->devices[device];
  switch (kind) {
  case LATCH_HOST_RUMBLE: return push_motors(L, &fed->motors);
  case LATCH_HOST_TRIGGER_RUMBLE: return push_motors(L, &fed->trigger_motors);
  case LATCH_HOST_LED: return push_numbers(L, feed->fake.lights[device].colour, 3);
  case LATCH_HOST_PLAYER: lua_pushinteger(L, feed->fake.lights[device].player); return 1;
  case LATCH_HOST_SENSORS: lua_pushboolean(L, fed->senses); return 1;
  case LATCH_HOST_FORCE: return latch_push_force(L, fed->force);
  default:
    lua_pushinteger(L, 1 + kind - LATCH_HOST_LEFT_EFFECT);
    return 1 + latch_push_effect(L, fed->effects[kind - LATCH_HOST_LEFT_EFFECT]);
  }
}

static int push_request(lua_State *L, const latch_feed *feed, latch_host_request kind, int device) {
  switch (kind) {
  case LATCH_HOST_TEXT:
    lua_pushboolean(L, feed->text_on);
    return 1 + push_numbers(L, feed->text_field, feed->has_text_field ? 4 : 0);
  case LATCH_HOST_JOYSTICKS: return 0;
  case LATCH_HOST_MOUSE: lua_pushinteger(L, feed->fake.mouse_mode + 1); return 1;
  case LATCH_HOST_WARP: return push_numbers(L, feed->warp, 2);
  case LATCH_HOST_CLIPBOARD: lua_pushstring(L, feed->copied); return 1;
  default: lua_pushinteger(L, device); return 1 + push_device_request(L, feed, kind, device);
  }
}

/* core.take_request(feed) gives its kind and its values, or nothing. */
static int take_request(lua_State *L) {
  latch_feed *feed = check_feed(L);
  int device = 0;
  latch_host_request kind = latch_feed_take(feed, &device);
  if (kind == LATCH_NO_HOST_REQUEST) return 0;
  lua_pushstring(L, request_names[kind]);
  return 1 + push_request(L, feed, kind, device);
}

/* core.find_platform(may_load) gives why core.open must not be called, or nil. */
static int find_platform(lua_State *L) {
  lua_pushstring(L, latch_platform_find(lua_toboolean(L, 1)));
  return 1;
}

static latch_guid check_guid(lua_State *L, int index) {
  size_t length;
  const char *digits = luaL_checklstring(L, index, &length);
  return length == LATCH_GUID_DIGITS ? latch_read_guid(digits) : (latch_guid){0};
}

/* core.pad_model(guid, type, name, mapping, library, wants_labels) gives the numbers of its maker
 * and labels, and then the places of A, B, X and Y, from 1. */
static int pad_model(lua_State *L) {
  static const char *const libraries[] = {"sdl2", "compat", "sdl3", NULL};
  latch_pad_model model = latch_pad_model_of((latch_pad_account){
      check_guid(L, 1), luaL_optstring(L, 2, ""), luaL_checkstring(L, 3), luaL_optstring(L, 4, ""),
      (latch_sdl_library)luaL_checkoption(L, 5, NULL, libraries), lua_toboolean(L, 6)});
  lua_pushinteger(L, model.maker);
  lua_pushinteger(L, model.labels);
  for (int face = 0; face < LATCH_FACE_BUTTONS; face++) lua_pushinteger(L, model.places[face] + 1);
  return 2 + LATCH_FACE_BUTTONS;
}

/* core.joystick_ids(guid, name) gives its vendor and product, or nothing for a motion sensor. */
static int joystick_ids(lua_State *L) {
  latch_guid guid = check_guid(L, 1);
  if (latch_is_motion_sensor(luaL_checkstring(L, 2))) return 0;
  lua_pushinteger(L, guid.vendor);
  lua_pushinteger(L, guid.product);
  return 2;
}

/* core.mappings(contents, platform, own) lists the lines of a database that apply, or gives nil and
 * what is wrong. `own` gives SDL's own mapping for the device of a line, or nil. */
static int mappings(lua_State *L) {
  size_t length;
  const char *text = luaL_checklstring(L, 1, &length);
  const char *platform = luaL_checkstring(L, 2);
  const char *problem = latch_check_mappings(text, length);
  if (problem) return latch_fail(L, "%s", problem);
  int count = 0;
  lua_newtable(L);
  for (char line[LATCH_MAPPING_BYTES]; latch_next_mapping(&text, platform, line); lua_pop(L, 1)) {
    lua_pushvalue(L, 3);
    lua_pushstring(L, line);
    lua_call(L, 1, 1);
    if (lua_isstring(L, -1) && latch_must_keep_mapping(lua_tostring(L, -1))) continue;
    lua_pushstring(L, line);
    lua_rawseti(L, -3, ++count);
  }
  return 1;
}

const latch_function latch_feed_functions[] = {
    {"equip", equip, LATCH_PRIVATE},
    {"date_events", date_events, LATCH_PRIVATE},
    {"offer_clipboard", offer_clipboard, LATCH_PRIVATE},
    {"take_request", take_request, LATCH_PRIVATE},
    {"find_platform", find_platform, LATCH_PRIVATE},
    {"pad_model", pad_model, LATCH_PRIVATE},
    {"joystick_ids", joystick_ids, LATCH_PRIVATE},
    {"mappings", mappings, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
