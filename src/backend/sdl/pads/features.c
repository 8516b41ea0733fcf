#include "backend/sdl/pads/features.h"

#include "backend/sdl/pads/motors.h"

latch_pad_model latch_sdl_model_of(SDL_GameController *controller) {
  static const char *const types[] = {"",          "xbox360",    "xboxone",     "ps3",       "ps4",
                                      "switchpro", "virtual",    "ps5",         "",          "",
                                      "",          "joyconleft", "joyconright", "joyconpair"};
  SDL_Joystick *joystick = SDL_GameControllerGetJoystick(controller);
  size_t type = SDL_GameControllerGetType(controller);
  char *mapping = SDL_GameControllerMapping(controller);
  char guid[LATCH_GUID_DIGITS + 1];
  SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(joystick), guid, sizeof guid);
  latch_pad_model model = latch_pad_model_of(
      (latch_pad_account){.guid = latch_read_guid(guid),
                          .type = type < SDL_arraysize(types) ? types[type] : "",
                          .name = latch_sdl_or_empty(SDL_JoystickName(joystick)),
                          .mapping = latch_sdl_or_empty(mapping),
                          .library = latch_sdl_is_compat() ? LATCH_SDL2_COMPAT : LATCH_SDL2,
                          .wants_labels = SDL_GetHintBoolean(LATCH_LABELS_HINT, SDL_TRUE)});
  SDL_free(mapping);
  return model;
}

/* SDL gives the same type to other makers' pads for the PS5, which have plain triggers. */
uint32_t latch_sdl_features_of(SDL_GameController *controller) {
  bool is_sonys_own =
      SDL_GameControllerGetVendor(controller) == LATCH_VENDOR_SONY &&
      latch_sdl_driver_of(SDL_GameControllerGetJoystick(controller)) == LATCH_DRIVER_HIDAPI;
  uint32_t features = 0;
  if (is_sonys_own && latch_sdl_is_holding_back(controller))
    features = LATCH_HAS_RUMBLE | LATCH_HAS_GYRO | LATCH_HAS_TOUCHPAD;
  if (SDL_GameControllerHasRumble(controller)) features |= LATCH_HAS_RUMBLE;
  if (SDL_GameControllerHasRumbleTriggers(controller)) features |= LATCH_HAS_TRIGGER_RUMBLE;
  if (SDL_GameControllerHasSensor(controller, SDL_SENSOR_GYRO)) features |= LATCH_HAS_GYRO;
  if (SDL_GameControllerGetNumTouchpads(controller) > 0) features |= LATCH_HAS_TOUCHPAD;
  bool is_dualsense =
      is_sonys_own && SDL_GameControllerGetType(controller) == SDL_CONTROLLER_TYPE_PS5;
  if (is_dualsense && features & LATCH_HAS_RUMBLE) features |= LATCH_HAS_TRIGGER_EFFECTS;
  return features;
}

/* A Steam Deck has two touchpads. */
void latch_sdl_deliver_stroke(const latch_sdl_pad *pad, const latch_report *report) {
  enum { TOUCHPADS = 2, FINGERS_EACH = LATCH_PAD_FINGERS / TOUCHPADS };
  const SDL_ControllerTouchpadEvent *touch = &report->event.ctouchpad;
  if (!latch_within(touch->touchpad, 0, TOUCHPADS - 1)) return;
  if (!latch_within(touch->finger, 0, FINGERS_EACH - 1)) return;
  latch_sdl_tell(
      &pad->plug,
      (latch_event){.time_ns = report->time_ns,
                    .kind = LATCH_EVENT_STROKE,
                    .values = {touch->x, touch->y, touch->touchpad * FINGERS_EACH + touch->finger,
                               touch->type != SDL_CONTROLLERTOUCHPADUP}});
}

static latch_battery battery_of(SDL_JoystickPowerLevel level) {
  switch (level) {
  case SDL_JOYSTICK_POWER_EMPTY: return LATCH_BATTERY_EMPTY;
  case SDL_JOYSTICK_POWER_LOW: return LATCH_BATTERY_LOW;
  case SDL_JOYSTICK_POWER_MEDIUM: return LATCH_BATTERY_MEDIUM;
  case SDL_JOYSTICK_POWER_FULL: return LATCH_BATTERY_FULL;
  case SDL_JOYSTICK_POWER_WIRED: return LATCH_BATTERY_WIRED;
  default: return LATCH_BATTERY_UNKNOWN;
  }
}

/* The first level that is known is no change. */
void latch_sdl_read_battery(const latch_sdl_pad *pad, latch_battery *known, int64_t time_ns) {
  if (!pad->controller) return;
  latch_battery battery = battery_of(SDL_JoystickCurrentPowerLevel(pad->plug.handle));
  if (battery == *known) return;
  latch_sdl_tell(&pad->plug, (latch_event){.time_ns = time_ns,
                                           .kind = LATCH_EVENT_BATTERY,
                                           .found = *known == LATCH_BATTERY_UNKNOWN,
                                           .values = {battery}});
  *known = battery;
}
