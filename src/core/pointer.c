/* The mouse and the touch screen. */
#include "core/controls.h"
#include "core/input.h"

static latch_vector vector_at(const latch_event *event, int first) {
  return (latch_vector){event->values[first], event->values[first + 1]};
}

static void post_pointer_state(latch_input *input, latch_note note) {
  latch_devices *devices = &input->devices;
  latch_moment moment = latch_moment_of(devices, LATCH_MOUSE, LATCH_NO_SOURCE);
  latch_post(input, &moment, LATCH_POINTER_STATE, LATCH_LEVEL, note,
             (latch_vector){devices->inside, devices->located});
}

static void post_pointer(latch_input *input) {
  latch_devices *devices = &input->devices;
  latch_vector logical = latch_to_logical(&devices->viewport, devices->pointer);
  devices->now.pointer_x = (float)logical.x;
  devices->now.pointer_y = (float)logical.y;
  latch_post(input, &devices->now, LATCH_POINTER, LATCH_LEVEL, LATCH_NOTE_NONE, logical);
}

/* A drag goes on reporting positions after it has left the window. */
static bool is_over_window(const latch_devices *devices) {
  latch_vector point = devices->pointer;
  latch_vector size = devices->viewport.window;
  return size.x == 0 || (point.x >= 0 && point.y >= 0 && point.x < size.x && point.y < size.y);
}

static void point(latch_input *input, latch_vector position) {
  latch_devices *devices = &input->devices;
  devices->pointer = position;
  post_pointer(input);
  bool inside = is_over_window(devices);
  if (devices->located && inside == devices->inside) return;
  devices->located = true;
  devices->inside = inside;
  post_pointer_state(input, LATCH_NOTE_NONE);
}

static void add_delta(latch_input *input, int source, latch_note note, latch_vector delta) {
  latch_moment moment = latch_moment_of(&input->devices, LATCH_MOUSE, source);
  latch_post(input, &moment, source, LATCH_ADD, note, delta);
  if (delta.x == 0 && delta.y == 0) return;
  for (latch_controls *controls = input->first_controls; controls; controls = controls->next) {
    latch_controls_hear_delta(controls, &moment, delta);
  }
}

static void move(latch_input *input, latch_vector delta) {
  if (input->devices.unfocused) delta = (latch_vector){0, 0};
  add_delta(input, LATCH_MOTION_WHOLE, LATCH_NOTE_MOVE, delta);
}

static void tap_notch(latch_input *input, int source) {
  latch_moment moment = latch_moment_of(&input->devices, LATCH_MOUSE, source);
  bool withheld = latch_input_withheld(input) & LATCH_DEVICE_BIT(LATCH_MOUSE);
  latch_post_edge(input, &moment, source, LATCH_PRESS, LATCH_NOTE_NONE);
  latch_post_edge(input, &moment, source, LATCH_RELEASE, LATCH_NOTE_NONE);
  if (latch_announce_press(input, &moment) || withheld) return;
  for (latch_controls *controls = input->first_controls; controls; controls = controls->next) {
    latch_controls_hear_button(controls, &moment, LATCH_PRESS);
    latch_controls_hear_button(controls, &moment, LATCH_RELEASE);
  }
}

/* Turning back starts the count anew. The margin lets ten tenths make a notch. */
static void count_notches(latch_input *input, double *turned, double amount, int negative_source) {
  const double margin = 1e-6;
  *turned = *turned * amount < 0 ? amount : *turned + amount;
  int notches = (int)(fabs(*turned) + margin);
  int source = negative_source + (*turned > 0);
  *turned -= copysign(notches, *turned);
  for (int notch = 0; notch < notches; notch++) tap_notch(input, source);
}

static void turn_wheel(latch_input *input, latch_vector notches) {
  if (input->devices.unfocused) return;
  add_delta(input, LATCH_WHEEL_WHOLE, LATCH_NOTE_WHEEL, notches);
  count_notches(input, &input->devices.notches.x, notches.x, LATCH_WHEEL + LATCH_LEFT);
  count_notches(input, &input->devices.notches.y, notches.y, LATCH_WHEEL + LATCH_UP);
}

static void leave(latch_input *input) {
  if (!input->devices.inside) return;
  input->devices.inside = false;
  post_pointer_state(input, LATCH_NOTE_LEAVE);
}

static void click(latch_input *input, const latch_event *event) {
  latch_moment moment = latch_moment_of(&input->devices, LATCH_MOUSE, event->source);
  if (!input->devices.unfocused) latch_route_button(input, &moment, latch_edge_of(event));
}

void latch_mouse_route(latch_input *input, const latch_event *event) {
  switch (event->kind) {
  case LATCH_EVENT_POINT:
    point(input, vector_at(event, 0));
    if (!event->found) move(input, vector_at(event, 2));
    break;
  case LATCH_EVENT_MOTION: move(input, vector_at(event, 0)); break;
  case LATCH_EVENT_WHEEL: turn_wheel(input, vector_at(event, 0)); break;
  case LATCH_EVENT_LEAVE: leave(input); break;
  default: click(input, event);
  }
}

static bool is_landed(const latch_devices *devices, int slot) {
  return devices->flags[LATCH_FINGER + slot] & LATCH_IS_DOWN;
}

/* The slot of a finger, else a free one, else -1. */
static int slot_for(const latch_devices *devices, double id) {
  int free_slot = -1;
  for (int slot = LATCH_FINGER_SLOTS - 1; slot >= 0; slot--) {
    if (!is_landed(devices, slot)) {
      free_slot = slot;
    } else if (devices->fingers[slot].id == id) {
      return slot;
    }
  }
  return free_slot;
}

/* A finger is the pointer of its own events. */
static latch_moment finger_moment(const latch_devices *devices, int slot) {
  latch_moment moment = latch_moment_of(devices, LATCH_TOUCH, LATCH_FINGER + slot);
  latch_vector logical = latch_to_logical(&devices->viewport, devices->fingers[slot].position);
  moment.pointer_x = (float)logical.x;
  moment.pointer_y = (float)logical.y;
  return moment;
}

static void post_finger(latch_input *input, int slot, latch_note note) {
  latch_devices *devices = &input->devices;
  latch_moment moment = finger_moment(devices, slot);
  latch_post(input, &moment, LATCH_FINGER + slot, LATCH_LEVEL, LATCH_NOTE_NONE,
             latch_to_logical(&devices->viewport, devices->fingers[slot].position));
  latch_post(input, &moment, LATCH_FINGER_ID + slot, LATCH_LEVEL, note,
             (latch_vector){devices->fingers[slot].id, 0});
}

/* The sum of the fingers' distances from their centre. */
static double spread(const latch_devices *devices) {
  int count = devices->held_buttons[LATCH_TOUCH];
  latch_vector centre = {0, 0};
  double total = 0;
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    if (!is_landed(devices, slot)) continue;
    centre.x += devices->fingers[slot].position.x / count;
    centre.y += devices->fingers[slot].position.y / count;
  }
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    latch_vector position = devices->fingers[slot].position;
    if (is_landed(devices, slot)) total += hypot(position.x - centre.x, position.y - centre.y);
  }
  return total;
}

static void drag(latch_input *input, int slot, latch_vector position) {
  const double least_spread = 1e-3;
  double before = spread(&input->devices);
  input->devices.fingers[slot].position = position;
  double after = spread(&input->devices);
  post_finger(input, slot, LATCH_NOTE_MOVE);
  if (before < least_spread || after < least_spread) return;
  latch_post(input, &input->devices.now, LATCH_PINCH, LATCH_ADD, LATCH_NOTE_NONE,
             (latch_vector){log2(after / before), 0});
}

static void route_finger(latch_input *input, int slot, latch_effect edge) {
  latch_moment moment = finger_moment(&input->devices, slot);
  latch_route_button(input, &moment, edge);
}

void latch_touch_route(latch_input *input, const latch_event *event) {
  latch_devices *devices = &input->devices;
  int slot = slot_for(devices, event->values[2]);
  if (slot < 0 || devices->unfocused) return;
  if (event->kind == LATCH_EVENT_LIFT) {
    route_finger(input, slot, LATCH_RELEASE);
  } else if (is_landed(devices, slot)) {
    drag(input, slot, vector_at(event, 0));
  } else if (event->kind == LATCH_EVENT_LAND) {
    devices->fingers[slot] = (latch_finger){event->values[2], vector_at(event, 0)};
    post_finger(input, slot, LATCH_NOTE_NONE);
    route_finger(input, slot, latch_edge_of(event));
  }
}

void latch_touch_cancel(latch_input *input) {
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    latch_moment moment = finger_moment(&input->devices, slot);
    latch_post_button(input, moment, LATCH_CANCEL);
  }
}

void latch_pointer_reproject(latch_input *input) {
  latch_viewport_update(&input->devices.viewport);
  if (input->devices.located) post_pointer(input);
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    if (is_landed(&input->devices, slot)) post_finger(input, slot, LATCH_NOTE_NONE);
  }
}
