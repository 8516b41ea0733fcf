#include "backend/sdl/pads/pad.h"

#include "backend/sdl/pads/motors.h"

/* In the order of SDL_GameControllerButton. */
static const uint16_t button_sources[] = {
    LATCH_PAD_SOUTH,       LATCH_PAD_EAST,          LATCH_PAD_WEST,           LATCH_PAD_NORTH,
    LATCH_PAD_BACK,        LATCH_PAD_GUIDE,         LATCH_PAD_START,          LATCH_PAD_LEFT_CLICK,
    LATCH_PAD_RIGHT_CLICK, LATCH_PAD_LEFT_SHOULDER, LATCH_PAD_RIGHT_SHOULDER, LATCH_DPAD_UP,
    LATCH_DPAD_DOWN,       LATCH_DPAD + LATCH_LEFT, LATCH_DPAD_RIGHT,         LATCH_PAD_MISC,
    LATCH_PAD_PADDLE1,     LATCH_PAD_PADDLE2,       LATCH_PAD_PADDLE3,        LATCH_PAD_PADDLE4,
    LATCH_PAD_TOUCHPAD};

enum { NAMED_BUTTONS = SDL_arraysize(button_sources) };

/* Unless it is told otherwise, SDL holds pads still without focus, and catches up on its return. */
static bool is_catching_up(const latch_report *report) {
  return report->follows_focus && !latch_sdl_hears_background();
}

/* A button that is mapped from an axis is reported again at each move of that axis. */
void latch_sdl_set_pad_button(latch_sdl_pad *pad, int button, bool down, int64_t time_ns,
                              latch_sdl_finding finding) {
  if (button >= NAMED_BUTTONS || down == (bool)(pad->down >> button & 1)) return;
  pad->down ^= UINT32_C(1) << button;
  if (down && finding == LATCH_HELD_FIRST) return;
  int place = button < LATCH_FACE_BUTTONS ? pad->model.places[button] : button;
  latch_sdl_tell(&pad->plug, (latch_event){.time_ns = time_ns,
                                           .kind = down ? LATCH_EVENT_PRESS : LATCH_EVENT_RELEASE,
                                           .found = finding == LATCH_HELD_AT_FOCUS,
                                           .source = button_sources[place]});
}

void latch_sdl_deliver_pad_button(latch_sdl_pad *pad, const latch_report *report) {
  bool down = report->event.type == SDL_CONTROLLERBUTTONDOWN;
  latch_sdl_finding finding = is_catching_up(report) ? LATCH_HELD_AT_FOCUS : LATCH_NEWS;
  if (report->is_in_first_report) finding = LATCH_HELD_FIRST;
  latch_sdl_set_pad_button(pad, report->event.cbutton.button, down, report->time_ns, finding);
}

/* A stick's x is an even axis, and its y the next. */
void latch_sdl_submit_pad_axis(const latch_sdl_pad *pad, int axis, int64_t time_ns, bool found) {
  latch_event event = {.time_ns = time_ns, .kind = LATCH_EVENT_AXIS, .found = found};
  if (latch_sdl_is_trigger(axis)) {
    event.source = (uint16_t)(LATCH_LEFT_TRIGGER + axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    event.values[0] = SDL_max(latch_sdl_level_of(pad->axes[axis]), 0);
  } else {
    event.source =
        (uint16_t)(LATCH_LEFT_STICK_WHOLE + axis / 2 * (LATCH_RIGHT_STICK - LATCH_LEFT_STICK));
    event.values[0] = latch_sdl_level_of(pad->axes[axis & ~1]);
    event.values[1] = latch_sdl_level_of(pad->axes[axis | 1]);
  }
  latch_sdl_tell(&pad->plug, event);
}

/* The index of the move of the stick's other axis that directly follows, or 0. */
static int next_of_other_axis(const latch_sdl_pad *pad, latch_batch batch, int index) {
  const latch_report *first = &batch.reports[index];
  int axis = first->event.caxis.axis;
  int end = SDL_min(batch.count, index + 1 + 2 * SDL_CONTROLLER_AXIS_MAX);
  while (++index < end && batch.reports[index].pump == first->pump) {
    const SDL_ControllerAxisEvent *move = &batch.reports[index].event.caxis;
    if (move->type == LATCH_SDL_DROPPED) continue;
    if (move->type != SDL_CONTROLLERAXISMOTION || move->which != pad->plug.instance) break;
    if (move->axis == axis) break;
    if (move->axis == (axis ^ 1)) return index;
  }
  return 0;
}

/* Most pads send x first, so a y is merged with the x after it only if that has no y of its own. */
static void merge_other_axis(latch_sdl_pad *pad, latch_batch batch, int index) {
  int other = next_of_other_axis(pad, batch, index);
  bool is_y = batch.reports[index].event.caxis.axis & 1;
  if (!other || (is_y && next_of_other_axis(pad, batch, other))) return;
  SDL_ControllerAxisEvent *move = &batch.reports[other].event.caxis;
  pad->axes[move->axis] = move->value;
  move->type = LATCH_SDL_DROPPED;
}

void latch_sdl_deliver_pad_axis(latch_sdl_pad *pad, latch_batch batch, int index) {
  const latch_report *report = &batch.reports[index];
  const SDL_ControllerAxisEvent *move = &report->event.caxis;
  if (move->axis >= SDL_CONTROLLER_AXIS_MAX || move->value == pad->axes[move->axis]) return;
  pad->axes[move->axis] = move->value;
  if (!latch_sdl_is_trigger(move->axis)) merge_other_axis(pad, batch, index);
  latch_sdl_submit_pad_axis(pad, move->axis, report->time_ns, is_catching_up(report));
}

/* SDL takes the first value that it read of an axis for its centre. As a pad goes, SDL moves the
 * axis there, where its state then stays, and follows that with a 0. */
bool latch_sdl_is_pad_reset(const latch_sdl_pad *pad, const SDL_Event *event) {
  if (event->type != SDL_CONTROLLERAXISMOTION)
    return event->type == SDL_CONTROLLERBUTTONUP || event->type == SDL_CONTROLLERTOUCHPADUP;
  SDL_GameControllerAxis axis = (SDL_GameControllerAxis)event->caxis.axis;
  return event->caxis.value == 0 ||
         (pad->controller &&
          event->caxis.value == SDL_GameControllerGetAxis(pad->controller, axis));
}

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
