#include "rolls.h"

enum { KEY_A = 4, KEY_B, LEFT_CTRL = 224, LEFT_SHIFT, RIGHT_SHIFT = 229, MOST_ZONES = 6 };

int64_t roll_span_ns(fuzz_dice *dice) {
  static const int64_t spans_ns[] = {0,        0,        1,         1000000,   5000000,
                                     16666667, 40000000, 100000000, 2000000000};
  return PICK(dice, spans_ns);
}

latch_device_set roll_devices(fuzz_dice *dice) {
  if (one_in(dice, 2)) return LATCH_DEVICE_BIT(LATCH_WINDOW) - 1;
  latch_device_set joysticks = (latch_device_set)roll(dice, 4) << LATCH_JOY;
  return joysticks | (latch_device_set)roll(dice, 1 << (LATCH_FIRST_PAD + 2));
}

latch_input_options roll_input_options(fuzz_dice *dice) {
  static const double rates_hz[] = {60, 59.94, 144, LATCH_MIN_HZ, LATCH_MAX_HZ};
  latch_input_options options = {.hz = PICK(dice, rates_hz)};
  options.debounce_ns = one_in(dice, 3) ? roll_span_ns(dice) : 0;
  options.max_steps = 1 + roll(dice, 8);
  options.background = one_in(dice, 4);
  return options;
}

uint8_t roll_pad(fuzz_dice *dice) {
  static const uint8_t pads[] = {LATCH_FIRST_PAD, LATCH_FIRST_PAD, LATCH_FIRST_PAD + 1,
                                 LATCH_LAST_PAD};
  return PICK(dice, pads);
}

static uint8_t roll_joystick(fuzz_dice *dice) {
  static const uint8_t joysticks[] = {LATCH_JOY, LATCH_JOY, LATCH_JOY + 1, LATCH_LAST_JOY};
  return PICK(dice, joysticks);
}

uint8_t roll_pluggable(fuzz_dice *dice) {
  return one_in(dice, 2) ? roll_joystick(dice) : roll_pad(dice);
}

uint16_t roll_key(fuzz_dice *dice) {
  static const uint16_t keys[] = {KEY_A, KEY_B, LEFT_CTRL, LEFT_SHIFT, RIGHT_SHIFT, LATCH_LAST_KEY};
  return PICK(dice, keys);
}

uint16_t roll_pad_button(fuzz_dice *dice) {
  static const uint16_t buttons[] = {LATCH_PAD_SOUTH, LATCH_PAD_EAST, LATCH_DPAD, LATCH_DPAD_RIGHT,
                                     LATCH_DPAD_DOWN};
  return PICK(dice, buttons);
}

uint16_t roll_joystick_button(fuzz_dice *dice) {
  static const uint16_t buttons[] = {LATCH_JOY_BUTTON1, LATCH_JOY_BUTTON128, LATCH_JOY_HAT1,
                                     LATCH_JOY_HAT1_RIGHT, LATCH_JOY_HAT4_DOWN};
  return PICK(dice, buttons);
}

uint16_t roll_joystick_axis(fuzz_dice *dice) {
  return one_in(dice, 4) ? LATCH_JOY_AXIS16 : LATCH_JOY_AXIS1;
}

/* The first and the last button, and one zone of each other type. */
int roll_zone(fuzz_dice *dice) {
  static const int zones[] = {0, LATCH_BUTTON_ZONES - 1, LATCH_BUTTON_ZONES,
                              LATCH_BUTTON_ZONES + LATCH_VECTOR_ZONES, LATCH_ZONES - 1};
  return PICK(dice, zones);
}

void roll_zones(fuzz_dice *dice, latch_zone_shape shapes[LATCH_ZONES]) {
  static const double corners[] = {0, 0, 50, -LATCH_MAX_COORDINATE};
  static const double sizes[] = {50, 100, 0, LATCH_MAX_COORDINATE};
  static const double radii[] = {25, 75, 1 / LATCH_MAX_COORDINATE, LATCH_MAX_COORDINATE};
  for (int count = roll(dice, MOST_ZONES + 1); count > 0; count--) {
    int zone = roll_zone(dice);
    int flags = roll(dice, 16);
    latch_zone_shape *shape = &shapes[zone];
    shape->is_shown = true;
    shape->slides = (flags & 1) && latch_zone_type_of(zone) == LATCH_ZONE_IS_BUTTON;
    shape->has_diagonals = flags & 2;
    shape->slop = flags & 4 ? 10 : 0;
    shape->priority = flags & 8;
    shape->mode = (latch_stick_mode)roll(dice, LATCH_FOLLOWING + 1);
    shape->corner.x = PICK(dice, corners);
    shape->size.x = shape->size.y = PICK(dice, sizes);
    shape->radius = PICK(dice, radii);
  }
}

static void roll_button(fuzz_dice *dice, latch_event *event) {
  int family = roll(dice, 5);
  if (family == 0) {
    event->device = LATCH_MOUSE;
    event->source = one_in(dice, 4) ? LATCH_MOUSE_BUTTON16 : LATCH_MOUSE_LEFT;
  } else if (family == 1) {
    event->device = roll_pad(dice);
    event->source = roll_pad_button(dice);
  } else if (family == 2) {
    event->device = roll_joystick(dice);
    event->source = roll_joystick_button(dice);
  } else {
    event->source = roll_key(dice);
  }
}

static void roll_axis(fuzz_dice *dice, latch_event *event) {
  static const double levels[] = {0, 0, -0.0, 1, -1, 0.2, 0.55, -0.55, 0.7, -0.7};
  static const uint16_t axes[] = {LATCH_LEFT_TRIGGER, LATCH_RIGHT_TRIGGER, LATCH_LEFT_STICK_WHOLE,
                                  LATCH_RIGHT_STICK_WHOLE};
  event->device = roll_pluggable(dice);
  event->values[0] = PICK(dice, levels);
  if (latch_is_joystick(event->device)) {
    event->source = (uint16_t)(roll_joystick_axis(dice) + LATCH_WHOLE);
    return;
  }
  event->source = PICK(dice, axes);
  event->values[1] = latch_sources[event->source].is_part ? PICK(dice, levels) : 0;
}

static void roll_values(fuzz_dice *dice, latch_event *event, int device) {
  static const double values[] = {0, 1, 1, 2, -1, 0.3, 'a', 640, LATCH_MAX_COORDINATE, -1e-300};
  event->device = (uint8_t)device;
  for (int index = 0; index < LATCH_EVENT_VALUES; index++)
    event->values[index] = PICK(dice, values);
}

static void roll_finger(fuzz_dice *dice, latch_event *event) {
  static const double places[] = {25, 0, 49, 55, 75, 140};
  roll_values(dice, event, LATCH_TOUCH);
  if (one_in(dice, 4)) return;
  for (int index = 0; index < 2; index++) event->values[index] = PICK(dice, places);
  event->values[2] = roll(dice, 3);
}

/* The long samples let a few events learn a bias. */
static void roll_sample(fuzz_dice *dice, latch_event *event) {
  static const double readings[] = {0, 0, 1, -1, 0.01, 90, LATCH_MAX_SENSED, -1e-300};
  static const double seconds[] = {0.004, 0.25, 1, 0, 1e-300};
  event->device = roll_pad(dice);
  for (int index = 0; index < 3; index++) event->values[index] = PICK(dice, readings);
  event->values[3] = PICK(dice, seconds);
}

static void roll_stroke(fuzz_dice *dice, latch_event *event) {
  event->device = roll_pad(dice);
  for (int index = 0; index < 2; index++) event->values[index] = roll(dice, 11) / 10.0;
  event->values[2] = roll(dice, LATCH_PAD_FINGERS + 1);
  event->values[3] = !one_in(dice, 4);
}

/* A file may say that a device has learnt any numbers at all. */
static void roll_recall(fuzz_dice *dice, latch_event *event) {
  static const double numbers[] = {0, 1, -1, 0.5, 1e-300, 5e-324, 1e9, 4e18, -4e18};
  event->device = roll_pluggable(dice);
  event->values[0] = one_in(dice, 16) ? PICK(dice, numbers) : roll(dice, 80);
  for (int index = 1; index < LATCH_EVENT_VALUES; index++)
    event->values[index] = PICK(dice, numbers);
}

static void roll_features(fuzz_dice *dice, latch_event *event) {
  event->device = roll_pluggable(dice);
  event->values[0] = roll(dice, 2 * LATCH_HAS_FORCES);
  event->values[1] = roll(dice, FUZZ_MODELS + 1);
}

static void roll_fields(fuzz_dice *dice, latch_event *event) {
  switch (event->kind) {
  case LATCH_EVENT_PRESS:
  case LATCH_EVENT_RELEASE:
  case LATCH_EVENT_HELD:
  case LATCH_EVENT_REPEAT: roll_button(dice, event); break;
  case LATCH_EVENT_AXIS: roll_axis(dice, event); break;
  case LATCH_EVENT_POINT:
  case LATCH_EVENT_MOTION:
  case LATCH_EVENT_LEAVE:
  case LATCH_EVENT_WHEEL: roll_values(dice, event, LATCH_MOUSE); break;
  case LATCH_EVENT_LAND:
  case LATCH_EVENT_DRAG:
  case LATCH_EVENT_LIFT: roll_finger(dice, event); break;
  case LATCH_EVENT_TEXT:
  case LATCH_EVENT_PIECE:
    if (one_in(dice, 3)) event->device = roll_pluggable(dice);
    event->text_bytes = (uint8_t)roll(dice, LATCH_PIECE_BYTES + 2);
    roll_bytes(dice, event->text, 4);
    break;
  case LATCH_EVENT_CONNECT: roll_values(dice, event, roll_pluggable(dice)); break;
  case LATCH_EVENT_DISCONNECT: event->device = roll_pluggable(dice); break;
  case LATCH_EVENT_FOCUS:
  case LATCH_EVENT_RESIZE:
  case LATCH_EVENT_QUIT: roll_values(dice, event, LATCH_WINDOW); break;
  case LATCH_EVENT_COLLECTED: roll_values(dice, event, LATCH_SCRIPT); break;
  case LATCH_EVENT_FEATURES: roll_features(dice, event); break;
  case LATCH_EVENT_TURN:
  case LATCH_EVENT_PULL: roll_sample(dice, event); break;
  case LATCH_EVENT_STROKE: roll_stroke(dice, event); break;
  case LATCH_EVENT_BATTERY:
    event->device = roll_pad(dice);
    event->values[0] = roll(dice, LATCH_BATTERY_WIRED + 2);
    break;
  case LATCH_EVENT_RECALL: roll_recall(dice, event); break;
  default: roll_values(dice, event, LATCH_KEYBOARD); event->source = roll_key(dice);
  }
}

latch_event roll_event(fuzz_dice *dice) {
  static const uint8_t common_kinds[] = {LATCH_EVENT_PRESS, LATCH_EVENT_RELEASE, LATCH_EVENT_AXIS,
                                         LATCH_EVENT_PRESS, LATCH_EVENT_RELEASE, LATCH_EVENT_AXIS,
                                         LATCH_EVENT_LAND,  LATCH_EVENT_DRAG,    LATCH_EVENT_LIFT,
                                         LATCH_EVENT_TURN};
  latch_event event = {.found = one_in(dice, 16)};
  event.kind =
      one_in(dice, 3) ? (uint8_t)roll(dice, LATCH_EVENT_KIND_COUNT + 1) : PICK(dice, common_kinds);
  if (!one_in(dice, 32)) {
    roll_fields(dice, &event);
    return event;
  }
  event.device = (uint8_t)roll(dice, 256);
  event.text_bytes = (uint8_t)roll(dice, 256);
  roll_bytes(dice, &event.source, sizeof event.source);
  roll_bytes(dice, event.values, (size_t)roll(dice, sizeof event.values + 1));
  return event;
}
