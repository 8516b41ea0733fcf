#include "backend/sdl/pads/pad.h"

/* In the order of SDL_GameControllerButton. */
static const uint16_t button_sources[] = {
    LATCH_PAD_SOUTH,       LATCH_PAD_EAST,          LATCH_PAD_WEST,           LATCH_PAD_NORTH,
    LATCH_PAD_BACK,        LATCH_PAD_GUIDE,         LATCH_PAD_START,          LATCH_PAD_LEFT_CLICK,
    LATCH_PAD_RIGHT_CLICK, LATCH_PAD_LEFT_SHOULDER, LATCH_PAD_RIGHT_SHOULDER, LATCH_DPAD_UP,
    LATCH_DPAD_DOWN,       LATCH_DPAD + LATCH_LEFT, LATCH_DPAD_RIGHT,         LATCH_PAD_MISC,
    LATCH_PAD_PADDLE1,     LATCH_PAD_PADDLE2,       LATCH_PAD_PADDLE3,        LATCH_PAD_PADDLE4,
    LATCH_PAD_TOUCHPAD};

enum { NAMED_BUTTONS = SDL_arraysize(button_sources) };

static bool is_trigger_axis(int axis) {
  return axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT;
}

/* A first report may be junk, so what is down in it is not reported. */
typedef enum { IS_NEWS, HELD_FIRST, HELD_AT_FOCUS } button_finding;

/* Unless it is told otherwise, SDL holds pads still without focus, and catches up on its return. */
static bool is_catching_up(const latch_report *report) {
  return report->follows_focus && !latch_sdl_hears_background();
}

/* Reports a change of one of SDL's buttons. A button that is mapped from an axis is reported again
 * at each move of that axis. */
static void set_pad_button(latch_sdl_pad *pad, int button, bool down, int64_t time_ns,
                           button_finding finding) {
  if (button >= NAMED_BUTTONS || down == (bool)(pad->down >> button & 1)) return;
  pad->down ^= UINT32_C(1) << button;
  if (down && finding == HELD_FIRST) return;
  int place = button < LATCH_FACE_BUTTONS ? pad->model.places[button] : button;
  latch_sdl_tell(&pad->plug, (latch_event){.time_ns = time_ns,
                                           .kind = down ? LATCH_EVENT_PRESS : LATCH_EVENT_RELEASE,
                                           .found = finding == HELD_AT_FOCUS,
                                           .source = button_sources[place]});
}

static void deliver_pad_button(latch_sdl_pad *pad, const latch_report *report) {
  bool down = report->event.type == SDL_CONTROLLERBUTTONDOWN;
  button_finding finding = is_catching_up(report) ? HELD_AT_FOCUS : IS_NEWS;
  if (report->is_in_first_report) finding = HELD_FIRST;
  set_pad_button(pad, report->event.cbutton.button, down, report->time_ns, finding);
}

/* Reports a trigger, or the whole stick that has the axis, as `axes` has it. A stick's x is an even
 * axis, and its y the next. */
static void submit_pad_axis(const latch_sdl_pad *pad, int axis, int64_t time_ns, bool found) {
  latch_event event = {.time_ns = time_ns, .kind = LATCH_EVENT_AXIS, .found = found};
  if (is_trigger_axis(axis)) {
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

/* Takes the other axis of the stick out of the batch, if it moved too. */
static void deliver_pad_axis(latch_sdl_pad *pad, latch_batch batch, int index) {
  const latch_report *report = &batch.reports[index];
  const SDL_ControllerAxisEvent *move = &report->event.caxis;
  if (move->axis >= SDL_CONTROLLER_AXIS_MAX || move->value == pad->axes[move->axis]) return;
  pad->axes[move->axis] = move->value;
  if (!is_trigger_axis(move->axis)) merge_other_axis(pad, batch, index);
  submit_pad_axis(pad, move->axis, report->time_ns, is_catching_up(report));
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
static void deliver_stroke(const latch_sdl_pad *pad, const latch_report *report) {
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

/* What SDL changes in a pad without an event.
 *
 * SDL keeps the first value of an axis to itself, and so too a second one if the first was at an
 * end and the second is near the middle. At the first real move it sends the value that it kept,
 * and then the new one. So until an axis has had an event, latch follows SDL's state of it. The
 * same goes for a button that is mapped from an axis. */

enum { BUTTONS = SDL_CONTROLLER_BUTTON_MAX, AXES = SDL_CONTROLLER_AXIS_MAX };

static bool has(uint32_t set, int member) {
  return member < 32 && (set >> member & 1);
}

static bool is_at_end(Sint16 value) {
  return abs(value) >= SDL_JOYSTICK_AXIS_MAX;
}

/* A report full of zeros, which some pads send first, reads as up and left. A stick in a round gate
 * cannot even get there, so it counts as centred until one of its axes has moved. */
static bool is_in_corner(const latch_sdl_unmoved *unmoved, int axis) {
  return !is_trigger_axis(axis) && has(unmoved->axes, axis) && has(unmoved->axes, axis ^ 1) &&
         is_at_end(unmoved->values[axis]) && is_at_end(unmoved->values[axis ^ 1]);
}

/* `unknown` has the axes whose kept value latch has not seen. SDL3 keeps none from a first report,
 * and sends events for it, which are taken as if it had. */
static void note_move(latch_sdl_unmoved *unmoved, uint32_t *unknown, latch_report *report) {
  SDL_ControllerAxisEvent *move = &report->event.caxis;
  if (!has(unmoved->axes, move->axis)) return;
  uint32_t bit = UINT32_C(1) << move->axis;
  if (!report->is_in_first_report) unmoved->axes &= ~bit;
  if (report->is_in_first_report || *unknown & bit) unmoved->values[move->axis] = move->value;
  if (move->value == unmoved->values[move->axis]) move->type = LATCH_SDL_DROPPED;
  *unknown &= ~bit;
}

static void note_button(latch_sdl_unmoved *unmoved, latch_report *report, bool found) {
  if (!has(unmoved->buttons, report->event.cbutton.button)) return;
  unmoved->buttons &= ~(UINT32_C(1) << report->event.cbutton.button);
  if (found) report->is_in_first_report = true;
}

static void note_events(latch_sdl_unmoved *unmoved, const latch_sdl_pad *pad, latch_batch batch,
                        bool found) {
  uint32_t unknown = found ? unmoved->axes : 0;
  for (latch_report *report = batch.reports; report < batch.reports + batch.count; report++) {
    Uint32 type = report->event.type;
    if (type == SDL_CONTROLLERAXISMOTION) {
      if (latch_sdl_is_news_of(&pad->plug, report)) note_move(unmoved, &unknown, report);
    } else if (type == SDL_CONTROLLERBUTTONDOWN || type == SDL_CONTROLLERBUTTONUP) {
      if (latch_sdl_is_news_of(&pad->plug, report)) note_button(unmoved, report, found);
    }
  }
}

static void read_axes(latch_sdl_unmoved *unmoved, const latch_sdl_pad *pad) {
  for (int axis = 0; axis < AXES; axis++) {
    if (!has(unmoved->axes, axis)) continue;
    unmoved->values[axis] =
        SDL_GameControllerGetAxis(pad->controller, (SDL_GameControllerAxis)axis);
  }
}

/* `before` is the state of the last look. A stick is reported at its y, with both axes set. */
static void report_axes(const latch_sdl_unmoved *unmoved, const latch_sdl_unmoved *before,
                        latch_sdl_pad *pad, int64_t time_ns, bool found) {
  bool has_changed = false;
  for (int axis = 0; axis < AXES; axis++) {
    if (has(before->axes, axis)) {
      Sint16 value = (Sint16)(is_in_corner(unmoved, axis) ? 0 : unmoved->values[axis]);
      has_changed = has_changed || value != pad->axes[axis];
      pad->axes[axis] = value;
    }
    if (!has_changed || !(is_trigger_axis(axis) || axis & 1)) continue;
    submit_pad_axis(pad, axis, time_ns, found || is_in_corner(before, axis));
    has_changed = false;
  }
}

static void report_buttons(uint32_t buttons, latch_sdl_pad *pad, int64_t time_ns, bool found) {
  for (int button = 0; buttons >> button; button++) {
    if (!has(buttons, button)) continue;
    bool down = SDL_GameControllerGetButton(pad->controller, (SDL_GameControllerButton)button);
    set_pad_button(pad, button, down, time_ns, found ? HELD_FIRST : IS_NEWS);
  }
}

void latch_sdl_follow_unmoved(latch_sdl_pad *pad, latch_batch batch, int64_t time_ns, bool found) {
  latch_sdl_unmoved *unmoved = &pad->unmoved;
  if (!unmoved->axes && !unmoved->buttons) return;
  latch_sdl_unmoved before = *unmoved;
  note_events(unmoved, pad, batch, found);
  read_axes(unmoved, pad);
  report_axes(unmoved, &before, pad, time_ns, found);
  report_buttons(unmoved->buttons, pad, time_ns, found);
}

void latch_sdl_survey_pad(latch_sdl_pad *pad) {
  latch_sdl_unmoved *unmoved = &pad->unmoved;
  *unmoved = (latch_sdl_unmoved){.axes = (1 << AXES) - 1};
  for (int button = 0; button < BUTTONS; button++) {
    SDL_GameControllerButtonBind bind =
        SDL_GameControllerGetBindForButton(pad->controller, (SDL_GameControllerButton)button);
    if (bind.bindType == SDL_CONTROLLER_BINDTYPE_AXIS) unmoved->buttons |= UINT32_C(1) << button;
  }
  read_axes(unmoved, pad);
  report_axes(unmoved, unmoved, pad, pad->plug.connected_ns, true);
  report_buttons((1 << BUTTONS) - 1, pad, pad->plug.connected_ns, true);
}

/* A pad's gyro and accelerometer. */

#define DEGREES_PER_RADIAN (180 / 3.14159265358979323846)

/* A sample also stands for those that were lost just before it. A longer gap is a pause. */
#define LONGEST_SAMPLE_SECONDS 0.1

static const SDL_SensorType sensor_types[LATCH_SENSORS] = {SDL_SENSOR_GYRO, SDL_SENSOR_ACCEL};

static void start_sensing(latch_sdl_sensors *sensors, SDL_GameController *controller) {
  SDL_version version;
  SDL_GetVersion(&version);
  latch_sdl_enable_reports(controller);
  *sensors = (latch_sdl_sensors){
      .are_wanted = true,
      .has_timestamps = version.minor >= 26,
      .rate_hz = SDL_GameControllerGetSensorDataRate(controller, SDL_SENSOR_GYRO)};
}

/* A host or another input may
 * switch them off at any time, so each call looks again. */
void latch_sdl_switch_sensors(latch_sdl_pad *pad, bool on) {
  latch_sdl_sensors *sensors = &pad->sensors;
  SDL_GameController *controller = pad->controller;
  if (!on && !sensors->are_wanted) return;
  if (!sensors->are_wanted) start_sensing(sensors, controller);
  sensors->are_wanted = on;
  for (int index = 0; index < LATCH_SENSORS; index++) {
    SDL_SensorType type = sensor_types[index];
    if (on ? SDL_GameControllerIsSensorEnabled(controller, type) : !sensors->switched_on[index])
      continue;
    sensors->switched_on[index] =
        SDL_GameControllerSetSensorEnabled(controller, type, (SDL_bool)on) == 0 && on;
  }
}

static bool is_sample(const latch_report *report, const latch_sdl_pad *pad, SDL_SensorType type) {
  const SDL_ControllerSensorEvent *sample = &report->event.csensor;
  return sample->type == SDL_CONTROLLERSENSORUPDATE && sample->which == pad->plug.instance &&
         sample->sensor == type;
}

/* Drivers carry a pad's clock over its wrap. Some have none, and some pads let theirs stand. */
static double seconds_by_clock(latch_sdl_sensors *sensors, const SDL_Event *event) {
  uint64_t before_us = sensors->timestamp_us;
#if SDL_VERSION_ATLEAST(2, 26, 0)
  if (sensors->has_timestamps) sensors->timestamp_us = event->csensor.timestamp_us;
#else
  (void)event;
#endif
  return before_us ? (double)(sensors->timestamp_us - before_us) / 1e6 : 0;
}

/* The samples of one pump arrive together, and share the time since the pump before. */
static double seconds_by_arrival(latch_sdl_pad *pad, latch_batch batch, int index) {
  latch_sdl_sensors *sensors = &pad->sensors;
  const latch_report *first = &batch.reports[index];
  if (first->pump == sensors->pump) return sensors->seconds;
  int count = 0;
  for (; index < batch.count && batch.reports[index].pump == first->pump; index++) {
    count += is_sample(&batch.reports[index], pad, SDL_SENSOR_GYRO);
  }
  return sensors->arrival_ns ? latch_to_seconds(first->time_ns - sensors->arrival_ns) / count : 0;
}

static bool is_likely(double seconds) {
  return seconds > 0 && seconds <= LONGEST_SAMPLE_SECONDS;
}

static double time_sample(latch_sdl_pad *pad, latch_batch batch, int index) {
  latch_sdl_sensors *sensors = &pad->sensors;
  const latch_report *report = &batch.reports[index];
  double seconds = seconds_by_clock(sensors, &report->event);
  if (!is_likely(seconds) && sensors->rate_hz > 0) seconds = 1 / sensors->rate_hz;
  if (seconds == 0) seconds = seconds_by_arrival(pad, batch, index);
  if (is_likely(seconds)) sensors->seconds = seconds;
  if (report->pump != sensors->pump) sensors->arrival_ns = report->time_ns;
  sensors->pump = report->pump;
  return sensors->seconds;
}

static latch_event event_of(const latch_report *report, double scale) {
  const float *data = report->event.csensor.data;
  return (latch_event){.time_ns = report->time_ns,
                       .values = {data[0] * scale, data[1] * scale, data[2] * scale}};
}

static void pull(const latch_sdl_pad *pad, latch_report *report, int64_t time_ns) {
  if (!is_sample(report, pad, SDL_SENSOR_ACCEL)) return;
  latch_event event = event_of(report, 1 / (double)SDL_STANDARD_GRAVITY);
  event.kind = LATCH_EVENT_PULL;
  event.time_ns = time_ns;
  latch_sdl_tell(&pad->plug, event);
  report->event.type = LATCH_SDL_DROPPED;
}

/* Takes the accelerometer's sample out of the batch, if it follows the gyro's. SDL sends the gyro's
 * part of a sample first, and the core needs it last. */
static void deliver_sample(latch_sdl_pad *pad, latch_batch batch, int index) {
  latch_report *report = &batch.reports[index];
  if (!pad->sensors.are_wanted) return;
  pull(pad, report, report->time_ns);
  if (!is_sample(report, pad, SDL_SENSOR_GYRO)) return;
  if (index + 1 < batch.count) pull(pad, report + 1, report->time_ns);
  latch_event event = event_of(report, DEGREES_PER_RADIAN);
  event.kind = LATCH_EVENT_TURN;
  event.values[3] = time_sample(pad, batch, index);
  latch_sdl_tell(&pad->plug, event);
}

/* The core's levels are in the order of SDL's. The first that is known is no change. */
void latch_sdl_read_battery(latch_sdl_pad *pad, int64_t time_ns) {
  if (!pad->controller) return;
  int level = SDL_JoystickCurrentPowerLevel(pad->plug.handle);
  latch_battery battery = (latch_battery)(level - SDL_JOYSTICK_POWER_UNKNOWN);
  if (battery == pad->battery) return;
  latch_sdl_tell(&pad->plug, (latch_event){.time_ns = time_ns,
                                           .kind = LATCH_EVENT_BATTERY,
                                           .found = pad->battery == LATCH_BATTERY_UNKNOWN,
                                           .values = {battery}});
  pad->battery = battery;
}

void latch_sdl_deliver_to_pad(latch_sdl_pad *pad, latch_batch batch, int index) {
  const latch_report *report = &batch.reports[index];
  switch (report->event.type) {
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP: deliver_pad_button(pad, report); break;
  case SDL_CONTROLLERAXISMOTION: deliver_pad_axis(pad, batch, index); break;
  case SDL_CONTROLLERSENSORUPDATE: deliver_sample(pad, batch, index); break;
  case SDL_CONTROLLERTOUCHPADDOWN:
  case SDL_CONTROLLERTOUCHPADMOTION:
  case SDL_CONTROLLERTOUCHPADUP: deliver_stroke(pad, report); break;
  case LATCH_SDL_BATTERY: latch_sdl_read_battery(pad, report->time_ns); break;
  default: break;
  }
}
