#include "rolls.h"

enum { KEY_A = 4, KEY_B, LEFT_CTRL = 224, LEFT_SHIFT, RIGHT_SHIFT = 229, MOST_BINDINGS = 8 };

static const uint16_t keys[] = {KEY_A, KEY_B, LEFT_CTRL, LEFT_SHIFT, RIGHT_SHIFT, LATCH_LAST_KEY};
static const uint16_t pad_buttons[] = {LATCH_PAD_SOUTH, LATCH_PAD_EAST, LATCH_DPAD,
                                       LATCH_DPAD_RIGHT, LATCH_DPAD_DOWN};
static const uint8_t pads[] = {LATCH_FIRST_PAD, LATCH_FIRST_PAD, LATCH_FIRST_PAD + 1,
                               LATCH_WINDOW - 1};

int64_t roll_span_ns(fuzz_dice *dice) {
  static const int64_t spans_ns[] = {0,        0,        1,         1000000,   5000000,
                                     16666667, 40000000, 100000000, 2000000000};
  return PICK(dice, spans_ns);
}

latch_device_set roll_devices(fuzz_dice *dice) {
  if (one_in(dice, 2)) return LATCH_DEVICE_BIT(LATCH_WINDOW) - 1;
  return (latch_device_set)roll(dice, 1 << (LATCH_FIRST_PAD + 2));
}

latch_input_options roll_input_options(fuzz_dice *dice) {
  static const double rates_hz[] = {60, 59.94, 144, LATCH_MIN_HZ, LATCH_MAX_HZ};
  latch_input_options options = {.hz = PICK(dice, rates_hz)};
  options.debounce_ns = one_in(dice, 3) ? roll_span_ns(dice) : 0;
  options.max_steps = 1 + roll(dice, 8);
  options.background = one_in(dice, 4);
  return options;
}

static void roll_button(fuzz_dice *dice, latch_event *event) {
  int family = roll(dice, 4);
  if (family == 0) {
    event->device = LATCH_MOUSE;
    event->source = LATCH_MOUSE_LEFT;
  } else if (family == 1) {
    event->device = PICK(dice, pads);
    event->source = PICK(dice, pad_buttons);
  } else {
    event->source = PICK(dice, keys);
  }
}

static void roll_axis(fuzz_dice *dice, latch_event *event) {
  static const double levels[] = {0, 0, 1, -1, 0.2, 0.55, -0.55, 0.7, -0.7};
  event->device = PICK(dice, pads);
  static const uint16_t axes[] = {LATCH_LEFT_TRIGGER, LATCH_RIGHT_TRIGGER, LATCH_LEFT_STICK_WHOLE,
                                  LATCH_RIGHT_STICK_WHOLE};
  event->source = PICK(dice, axes);
  event->values[0] = PICK(dice, levels);
  event->values[1] = latch_sources[event->source].is_part ? PICK(dice, levels) : 0;
}

static void roll_values(fuzz_dice *dice, latch_event *event, int device) {
  static const double values[] = {0, 1, 1, 2, -1, 0.3, 'a', 640, LATCH_MAX_COORDINATE, -1e-300};
  event->device = (uint8_t)device;
  for (int index = 0; index < LATCH_EVENT_VALUES; index++)
    event->values[index] = PICK(dice, values);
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
  case LATCH_EVENT_LIFT: roll_values(dice, event, LATCH_TOUCH); break;
  case LATCH_EVENT_TEXT:
  case LATCH_EVENT_PIECE:
    if (one_in(dice, 3)) event->device = PICK(dice, pads);
    event->text_bytes = (uint8_t)roll(dice, LATCH_PIECE_BYTES + 2);
    roll_bytes(dice, event->text, 4);
    break;
  case LATCH_EVENT_CONNECT: roll_values(dice, event, PICK(dice, pads)); break;
  case LATCH_EVENT_DISCONNECT: event->device = PICK(dice, pads); break;
  case LATCH_EVENT_FOCUS:
  case LATCH_EVENT_RESIZE:
  case LATCH_EVENT_QUIT: roll_values(dice, event, LATCH_WINDOW); break;
  case LATCH_EVENT_COLLECTED: roll_values(dice, event, LATCH_SCRIPT); break;
  default: roll_values(dice, event, LATCH_KEYBOARD); event->source = PICK(dice, keys);
  }
}

latch_event roll_event(fuzz_dice *dice) {
  static const uint8_t common_kinds[] = {LATCH_EVENT_PRESS, LATCH_EVENT_RELEASE, LATCH_EVENT_AXIS};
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

latch_schema *roll_schema(fuzz_dice *dice, latch_grid grid) {
  static const double scales[] = {1, 1, 0.5, 0};
  int count = 1 + roll(dice, FUZZ_ACTIONS);
  latch_schema *schema = latch_schema_create(zeroed(latch_schema_bytes(count)), count, grid);
  for (int index = 0; index < count; index++) {
    latch_declaration action = {.repeats = LATCH_DEFAULT_REPEATS};
    action.type = one_in(dice, 2) ? (latch_type)roll(dice, LATCH_TYPE_COUNT) : LATCH_BUTTON;
    action.context = one_in(dice, 2) ? 1 + roll(dice, FUZZ_CONTEXTS) : 0;
    action.range.x = PICK(dice, scales);
    action.range.y = PICK(dice, scales);
    action.is_fine = one_in(dice, 4);
    latch_schema_add(schema, "action", action);
  }
  return schema;
}

static latch_gesture_options roll_gesture(fuzz_dice *dice) {
  latch_gesture_options gesture = {.taps = 1 + roll(dice, 2)};
  *(one_in(dice, 2) ? &gesture.hold_ns : &gesture.within_ns) = roll_span_ns(dice);
  gesture.gap_ns = roll_span_ns(dice);
  gesture.toggle = one_in(dice, 2);
  gesture.turbo_hz = one_in(dice, 4) ? 0.1 + roll(dice, 3) : 0;
  return gesture;
}

static latch_shaping roll_shaping(fuzz_dice *dice, const latch_declaration *action) {
  static const double dead_zones[] = {-1, 0, 0.6};
  static const double curves[] = {1, 0.01, 100};
  static const double points[] = {0.5, 0.001, 1};
  latch_shaping shaping = {.level_factors = action->range, .motion_factors = action->range};
  int flags = roll(dice, 64);
  if (latch_is_delta(action->type)) shaping.level_factors = (latch_vector){180, 180};
  if ((flags & 1) && action->type != LATCH_BUTTON) shaping.level_factors.x *= -1;
  shaping.axial = flags & 2;
  shaping.outer = flags & 4 ? 0.7 : 1;
  shaping.snapback_ns = flags & 8 ? roll_span_ns(dice) : 0;
  if ((flags & 16) && action->type == LATCH_VECTOR) shaping.ways = flags & 32 ? 4 : 8;
  shaping.deadzone = PICK(dice, dead_zones);
  shaping.curve = PICK(dice, curves);
  shaping.press = PICK(dice, points);
  shaping.release = shaping.press * roll(dice, 5) / 4;
  shaping.opposite = (latch_opposite)roll(dice, LATCH_UP_WINS + 1);
  return shaping;
}

static latch_options roll_options(fuzz_dice *dice, const latch_declaration *action) {
  latch_options options = {.repeats = action->repeats, .gesture.taps = 1};
  bool is_button = action->type == LATCH_BUTTON;
  int flags = roll(dice, 64);
  options.retrigger = (flags & 1) && is_button;
  options.carry = flags & 2;
  options.always = flags & 4;
  if ((flags & 8) && is_button) options.gesture = roll_gesture(dice);
  if ((flags & 8) && !is_button) options.gesture.toggle = flags & 16;
  if (flags >= 48) options.cooldown_ns = roll_span_ns(dice);
  return options;
}

static uint16_t roll_source(fuzz_dice *dice) {
  static const uint16_t vectors[] = {LATCH_LEFT_STICK, LATCH_LEFT_STICK, LATCH_RIGHT_STICK,
                                     LATCH_MOTION,     LATCH_WHEEL,      LATCH_DPAD,
                                     LATCH_NAV};
  static const uint16_t others[] = {LATCH_MOUSE_LEFT, LATCH_LEFT_TRIGGER, LATCH_TOUCH_ANY,
                                    LATCH_KEY_ANY,    LATCH_PAD_ANY,      LATCH_KEY_SHIFT};
  int family = roll(dice, 5);
  if (family == 0) return PICK(dice, pad_buttons);
  if (family == 1) return PICK(dice, others);
  if (family != 2) return PICK(dice, keys);
  int first = PICK(dice, vectors);
  return (uint16_t)(first + roll(dice, LATCH_WHOLE + 1));
}

static latch_binding roll_binding(fuzz_dice *dice) {
  static const uint16_t modifiers[] = {LATCH_KEY_SHIFT,    LEFT_CTRL,     LATCH_PAD_EAST,
                                       LATCH_LEFT_TRIGGER, LATCH_KEY_ANY, LATCH_NAV_X};
  latch_binding binding = {.trigger = roll_source(dice)};
  if (!one_in(dice, 3)) return binding;
  binding.character = binding.trigger < LATCH_KEY_CODES && one_in(dice, 2) ? 'a' : 0;
  binding.modifier_count = (uint8_t)roll(dice, LATCH_CHORD_MODIFIERS + 1);
  for (int index = 0; index < binding.modifier_count; index++)
    binding.modifiers[index] = PICK(dice, modifiers);
  return binding;
}

static latch_wiring *carve_wiring(const latch_wiring_plan *plan) {
  latch_arena measure = {0};
  latch_wiring_carve(&measure, plan);
  return latch_wiring_carve(&(latch_arena){.block = zeroed(measure.used_bytes)}, plan);
}

/* The directions' bindings come first, and only take what a button would. */
latch_wiring *roll_wiring(fuzz_dice *dice, const latch_schema *schema, int action) {
  latch_wiring_plan plan = {.action = action, .type = schema->actions[action].type};
  plan.options = roll_options(dice, &schema->actions[action]);
  for (int count = 1 + roll(dice, 2); plan.shaping_count < count;)
    plan.shapings[plan.shaping_count++] = roll_shaping(dice, &schema->actions[action]);
  int directions = latch_cells_for(plan.type) - 1;
  int directed = directions ? roll(dice, MOST_BINDINGS / 2) : 0;
  for (int count = roll(dice, MOST_BINDINGS + 1); count > 0; count--, directed--) {
    latch_binding *binding = &plan.bindings[plan.count++];
    *binding = roll_binding(dice);
    binding->list = (uint8_t)(directed > 0 && directions ? 1 + roll(dice, directions) : 0);
    binding->shaping = latch_kind_with(binding->trigger) == &latch_kinds[LATCH_KIND_PAD]
                           ? (uint8_t)(plan.shaping_count - 1)
                           : 0;
    binding->place = (uint8_t)plan.count;
    latch_wiring *wiring = carve_wiring(&plan);
    plan.count -=
        !wiring->fits || (binding->list && latch_sources[binding->trigger].part >= LATCH_X);
    free(wiring);
  }
  return carve_wiring(&plan);
}
