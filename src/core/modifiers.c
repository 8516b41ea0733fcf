/* Whether the modifiers of a chord are down, for the action that it belongs to. */
#include "core/pass.h"

typedef struct {
  int first, last, stride;
} source_run;

/* What the "bound" contexts above an action leave of the parts of a modifier. */
typedef struct {
  bool some_hidden;
  bool shown_down; /* one that is not hidden is down */
} cover;

static bool is_any(int source) {
  return source == LATCH_KEY_ANY || source == LATCH_MOUSE_ANY || source == LATCH_TOUCH_ANY ||
         source == LATCH_PAD_ANY;
}

/* The keys, buttons or directions that any source but `pad:nav` stands for. */
static source_run parts_of(int source) {
  switch (source) {
  case LATCH_KEY_ANY: return (source_run){0, LATCH_LAST_KEY, 1};
  case LATCH_MOUSE_ANY: return (source_run){LATCH_MOUSE_LEFT, LATCH_MOUSE_X2, 1};
  case LATCH_TOUCH_ANY: return (source_run){LATCH_FINGER, LATCH_FINGER + LATCH_FINGER_SLOTS - 1, 1};
  case LATCH_PAD_ANY: return (source_run){LATCH_PAD_SOUTH, LATCH_DPAD_DOWN, 1};
  default: break;
  }
  if (latch_within(source, LATCH_KEY_CTRL, LATCH_KEY_GUI)) {
    int left = LATCH_KEY_FIRST_MODIFIER + source - LATCH_KEY_CTRL;
    return (source_run){left, left + LATCH_MODIFIER_KINDS, LATCH_MODIFIER_KINDS};
  }
  bool is_dpad = latch_within(source, LATCH_DPAD, LATCH_DPAD_WHOLE);
  int base = is_dpad ? LATCH_DPAD : latch_base_of(source);
  int part = source - base;
  if (part < LATCH_DIRECTIONS) return (source_run){source, source, 1};
  return (source_run){base + (part == LATCH_Y ? LATCH_UP : LATCH_LEFT),
                      base + (part == LATCH_X ? LATCH_RIGHT : LATCH_DOWN), 1};
}

static void add_cover(cover *sum, const latch_controls *controls, const latch_wire *wire,
                      int device, int modifier) {
  int depth = latch_context_of(controls, wire->action)->depth;
  source_run parts = parts_of(modifier);
  for (int part = parts.first; part <= parts.last; part += parts.stride) {
    if (controls->floors[part] > depth) {
      sum->some_hidden = true;
    } else if (part != wire->base + wire->part) {
      sum->shown_down |= latch_has_flag(&controls->input->devices, device, part, LATCH_IS_DOWN);
    }
  }
}

/* Whether "bound" contexts hide from a wire all that holds a modifier down on one device. */
static bool is_hidden(const latch_controls *controls, const latch_wire *wire, int device,
                      int modifier) {
  bool is_on_top = latch_context_of(controls, wire->action)->depth == controls->stack_size;
  if (is_on_top || controls->actions[wire->action].wiring->options.always) return false;
  cover sum = {0};
  if (latch_within(modifier, LATCH_NAV, LATCH_NAV_WHOLE)) {
    add_cover(&sum, controls, wire, device, LATCH_DPAD + modifier - LATCH_NAV);
    add_cover(&sum, controls, wire, device, LATCH_LEFT_STICK + modifier - LATCH_NAV);
  } else {
    add_cover(&sum, controls, wire, device, modifier);
  }
  return sum.some_hidden && !sum.shown_down;
}

/* Whether something other than the trigger holds a modifier down on the trigger's own device. */
static bool is_down_beside(const latch_devices *devices, int device, int modifier,
                           const latch_wire *wire) {
  int trigger = wire->base + wire->part;
  if (is_any(modifier) && wire->kind == LATCH_DIGITAL) {
    return devices->held_buttons[device] > latch_has_flag(devices, device, trigger, LATCH_IS_DOWN);
  }
  if (latch_is_modifier(trigger) && modifier == latch_either_side(trigger)) {
    modifier = trigger ^ LATCH_MODIFIER_KINDS;
  }
  return modifier != trigger && latch_has_flag(devices, device, modifier, LATCH_IS_DOWN);
}

/* A pad's chord is made on one pad. A visible modifier counts whoever got its press. */
static bool holds_modifier(const latch_controls *controls, const latch_wire *wire, int device,
                           int modifier) {
  const latch_devices *devices = &controls->input->devices;
  latch_device_set holders = latch_devices_with(modifier) & controls->actions[wire->action].heard;
  if (latch_devices_with(modifier) & LATCH_DEVICE_BIT(device)) holders &= LATCH_DEVICE_BIT(device);
  while (holders) {
    int holder = latch_take_device(&holders);
    bool is_down = holder == device ? is_down_beside(devices, holder, modifier, wire)
                                    : latch_has_flag(devices, holder, modifier, LATCH_IS_DOWN);
    if (is_down && !is_hidden(controls, wire, holder, modifier)) return true;
  }
  return false;
}

bool latch_wire_has_modifiers(const latch_controls *controls, const latch_wire *wire, int device) {
  for (int index = 0; index < wire->modifier_count; index++) {
    if (!holds_modifier(controls, wire, device, wire->modifiers[index])) return false;
  }
  return true;
}
