#include "declarations.h"

enum { MOST_BINDINGS = 8 };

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

static void roll_gesture(fuzz_dice *dice, latch_options *options) {
  options->taps = 1 + roll(dice, 2);
  *(one_in(dice, 2) ? &options->hold_ns : &options->within_ns) = roll_span_ns(dice);
  if (one_in(dice, 3)) options->click = LATCH_DEPENDS;
  options->gap_ns = roll_span_ns(dice);
  options->toggle = one_in(dice, 2);
  options->turbo = one_in(dice, 4) ? 0.1 + roll(dice, 3) : 0;
}

static void roll_aim(fuzz_dice *dice, latch_options *options) {
  static const double speeds[] = {0, 5, 1000, 1e-300};
  options->space = roll(dice, LATCH_WORLD_SPACE + 1);
  options->tighten = PICK(dice, speeds);
  options->smooth = PICK(dice, speeds);
}

/* Gives the options that can differ by prefix values of their own. */
static latch_options roll_shaping(fuzz_dice *dice, const latch_declaration *action,
                                  latch_options options) {
  static const double dead_zones[] = {LATCH_DEPENDS, 0, 0.6};
  static const double curves[] = {1, 0.01, 100};
  static const double points[] = {0.5, 0.001, 1};
  int flags = roll(dice, 64);
  options.scale_x = action->range.x;
  options.scale_y = latch_dimensions(action->type) == 2 ? action->range.y : 1;
  options.rate = 180;
  options.invert_x = (flags & 1) && action->type != LATCH_BUTTON;
  options.shape = flags & 2 ? LATCH_AXIAL : LATCH_RADIAL;
  options.outer = flags & 4 ? 0.7 : 1;
  options.snapback_ns = flags & 8 ? roll_span_ns(dice) : 0;
  if ((flags & 16) && action->type == LATCH_VECTOR) options.ways = flags & 32 ? 4 : 8;
  options.deadzone = PICK(dice, dead_zones);
  options.curve = PICK(dice, curves);
  options.press = PICK(dice, points);
  options.release = options.press * roll(dice, 5) / 4;
  options.opposite = roll(dice, LATCH_UP_WINS + 1);
  if (latch_has_rate(action->type)) roll_aim(dice, &options);
  latch_options_complete(&options, action->type);
  return options;
}

static latch_options roll_options(fuzz_dice *dice, const latch_declaration *action) {
  latch_options options;
  latch_options_reset(&options);
  bool is_button = action->type == LATCH_BUTTON;
  int flags = roll(dice, 64);
  options.retrigger = (flags & 1) && is_button;
  options.linger = (flags & 1) && !is_button && !latch_has_rate(action->type);
  options.carry = flags & 2;
  options.always = flags & 4;
  if ((flags & 8) && is_button) roll_gesture(dice, &options);
  if ((flags & 8) && !is_button) options.toggle = flags & 16;
  if (flags >= 48) options.cooldown_ns = roll_span_ns(dice);
  return options;
}

/* A row that has no name cannot be bound, unless it is the first. */
static int roll_row(fuzz_dice *dice, int first, int count) {
  int source = first + roll(dice, count);
  return latch_sources[source].name ? source : first;
}

static int roll_source(fuzz_dice *dice) {
  static const int vectors[] = {LATCH_LEFT_STICK, LATCH_LEFT_STICK, LATCH_RIGHT_STICK,
                                LATCH_MOTION,     LATCH_WHEEL,      LATCH_DPAD,
                                LATCH_NAV,        LATCH_JOY_HAT1};
  static const int pad_deltas[] = {LATCH_AIM, LATCH_FLICK, LATCH_SWIPE};
  static const int others[] = {LATCH_MOUSE_LEFT,    LATCH_MOUSE_BUTTON16, LATCH_LEFT_TRIGGER,
                               LATCH_TOUCH_ANY,     LATCH_KEY_ANY,        LATCH_PAD_ANY,
                               LATCH_JOY_ANY,       LATCH_KEY_SHIFT,      LATCH_MOUSE_POSITION,
                               LATCH_TOUCH_POSITION};
  switch (roll(dice, 10)) {
  case 0: return roll_pad_button(dice);
  case 1: return PICK(dice, others);
  case 2:
  case 3: return roll_row(dice, PICK(dice, vectors), LATCH_VECTOR_ROWS);
  case 4: return roll_row(dice, PICK(dice, pad_deltas), LATCH_VECTOR_ROWS);
  case 5: return roll_joystick_button(dice);
  case 6: return roll_row(dice, roll_joystick_axis(dice), LATCH_JOY_AXIS_SPAN);
  case 7: return roll_row(dice, latch_zone_source(roll_zone(dice)), LATCH_VECTOR_ROWS);
  default: return roll_key(dice);
  }
}

static uint32_t roll_model(fuzz_dice *dice, int source) {
  return latch_kind_with(source) == &latch_kinds[LATCH_KIND_JOY]
             ? (uint32_t)roll(dice, FUZZ_MODELS + 1)
             : 0;
}

static latch_binding roll_binding(fuzz_dice *dice) {
  static const uint16_t modifiers[] = {LATCH_KEY_SHIFT,   LATCH_KEY_FIRST_MODIFIER,
                                       LATCH_PAD_EAST,    LATCH_LEFT_TRIGGER,
                                       LATCH_KEY_ANY,     LATCH_NAV_X,
                                       LATCH_JOY_BUTTON1, LATCH_JOY_RISING1,
                                       LATCH_JOY_ANY,     LATCH_ZONE_BUTTON};
  latch_binding binding = {.trigger = (uint16_t)roll_source(dice)};
  binding.model = roll_model(dice, binding.trigger);
  if (!one_in(dice, 3)) return binding;
  binding.character = binding.trigger < LATCH_KEY_CODES && one_in(dice, 2) ? 'a' : 0;
  binding.modifier_count = (uint8_t)roll(dice, LATCH_CHORD_MODIFIERS + 1);
  for (int index = 0; index < binding.modifier_count; index++) {
    uint16_t source = PICK(dice, modifiers);
    binding.modifiers[index] = (latch_modifier){source, roll_model(dice, source)};
  }
  return binding;
}

static latch_wiring *make_wiring(const latch_wiring_plan *plan) {
  latch_arena measure = {0};
  latch_wiring_make(&measure, plan);
  return latch_wiring_make(&(latch_arena){.block = zeroed(measure.used_bytes)}, plan);
}

/* The directions' bindings come first, and only take what a button would. */
latch_wiring *roll_wiring(fuzz_dice *dice, const latch_schema *schema, int action) {
  const latch_declaration *declared = &schema->actions[action];
  latch_wiring_plan plan = {.action = action, .context = declared->context, .type = declared->type};
  latch_options shared = roll_options(dice, declared);
  latch_options own = roll_shaping(dice, declared, shared);
  plan.options = roll_shaping(dice, declared, shared);
  plan.prefix_options[roll(dice, LATCH_KIND_COUNT)] = &own;
  int directions = latch_cells_for(plan.type) - 1;
  int directed = directions ? roll(dice, MOST_BINDINGS / 2) : 0;
  for (int count = roll(dice, MOST_BINDINGS + 1); count > 0; count--, directed--) {
    latch_binding *binding = &plan.bindings[plan.binding_count++];
    *binding = roll_binding(dice);
    binding->list = (uint8_t)(directed > 0 && directions ? 1 + roll(dice, directions) : 0);
    binding->place = (uint8_t)plan.binding_count;
    latch_wiring *wiring = make_wiring(&plan);
    plan.binding_count -=
        !wiring->fits || (binding->list && latch_sources[binding->trigger].part >= LATCH_X);
    free(wiring);
  }
  return make_wiring(&plan);
}
