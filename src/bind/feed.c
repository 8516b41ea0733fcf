/* Feeds. Their events come in as a fake's do; this is what goes back out to the host. */
#include "backend/feed.h"

#include "backend/presence.h"
#include "bind/functions.h"

#define ERRAND_NAME(id, name) name,
static const char *const errand_names[] = {LATCH_ERRANDS(ERRAND_NAME)};

static latch_feed *check_feed(lua_State *L) {
  latch_feed *feed = latch_as_feed(latch_check_session(L, LATCH_ON_FAKE)->backend);
  if (!feed) latch_raise(L, "self must be a latch feed, got fake");
  return feed;
}

/* core.new_fed_input(state, options) */
static int new_fed_input(lua_State *L) {
  void *feed;
  latch_session *session =
      latch_new_input(L, 1, latch_check_options(L, 2), sizeof(latch_feed), &feed);
  latch_feed_open(feed, session->input);
  session->backend = feed;
  return 1;
}

/* core.equip_pad(feed, slot, has_led, has_player) follows the claim of the slot. */
static int equip_pad(lua_State *L) {
  latch_feed *feed = check_feed(L);
  feed->pads[latch_check_integer(L, 2, "slot", 1, LATCH_PAD_SLOTS) - 1] =
      (latch_fed_pad){.has_led = lua_toboolean(L, 3), .has_player = lua_toboolean(L, 4)};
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

static int push_pad_errand(lua_State *L, const latch_feed *feed, latch_errand errand, int slot) {
  const latch_fed_pad *pad = &feed->pads[slot];
  const latch_lights *lights = &feed->fake.lights[slot];
  lua_pushinteger(L, slot + 1);
  if (errand == LATCH_ERRAND_LED) return 1 + push_numbers(L, lights->colour, 3);
  if (errand == LATCH_ERRAND_RUMBLE) {
    return 1 +
           push_numbers(L, (const double[]){pad->motors.low, pad->motors.high, pad->seconds}, 3);
  }
  lua_pushinteger(L, lights->player);
  return 2;
}

static int push_errand(lua_State *L, const latch_feed *feed, latch_errand errand, int slot) {
  switch (errand) {
  case LATCH_ERRAND_TEXT:
    lua_pushboolean(L, feed->text_on);
    return 1 + push_numbers(L, feed->text_field, feed->has_text_field ? 4 : 0);
  case LATCH_ERRAND_MOUSE: lua_pushinteger(L, feed->mouse_mode + 1); return 1;
  case LATCH_ERRAND_CLIPBOARD: lua_pushstring(L, feed->copied); return 1;
  default: return push_pad_errand(L, feed, errand, slot);
  }
}

/* core.take_request(feed) gives its kind and its values, or nothing. */
static int take_request(lua_State *L) {
  latch_feed *feed = check_feed(L);
  int slot;
  latch_errand errand = latch_feed_take(feed, &slot);
  if (errand == LATCH_NO_ERRAND) return 0;
  lua_pushstring(L, errand_names[errand]);
  return 1 + push_errand(L, feed, errand, slot);
}

/* core.find_platform(may_load) gives why core.open must not be called, or nil. */
static int find_platform(lua_State *L) {
  lua_pushstring(L, latch_platform_find(lua_toboolean(L, 1)));
  return 1;
}

const latch_function latch_feed_functions[] = {
    {"new_fed_input", new_fed_input, LATCH_PRIVATE},
    {"equip_pad", equip_pad, LATCH_PRIVATE},
    {"offer_clipboard", offer_clipboard, LATCH_PRIVATE},
    {"take_request", take_request, LATCH_PRIVATE},
    {"find_platform", find_platform, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
