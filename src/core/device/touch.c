/* The touch screen. Each finger has a slot for as long as it is down. */
#include "core/device/device.h"

typedef struct {
  double id;
  latch_vector position; /* in window units */
} finger;

static bool is_landed(const latch_device *device, int slot) {
  return latch_is_down(device->all, LATCH_TOUCH, LATCH_FINGER + slot);
}

/* The slot of a finger, else a free one, else -1. */
static int slot_for(const latch_device *device, double id) {
  int free_slot = -1;
  for (int slot = LATCH_FINGER_SLOTS - 1; slot >= 0; slot--) {
    if (!is_landed(device, slot)) {
      free_slot = slot;
    } else if (((const finger *)device->state)[slot].id == id) {
      return slot;
    }
  }
  return free_slot;
}

/* A finger is the pointer of its own events. With LATCH_LEVEL it only posts where it is. */
static void post_finger(latch_device *device, int slot, latch_effect effect,
                        latch_listed_as listed_as) {
  const finger *self = (const finger *)device->state + slot;
  latch_vector logical = latch_to_logical(&device->all->viewport, self->position);
  latch_moment moment = latch_moment_of(device->all, LATCH_TOUCH, LATCH_FINGER + slot);
  moment.pointer_x = (float)logical.x;
  moment.pointer_y = (float)logical.y;
  moment.finger = (int32_t)floor(self->id);
  if (effect == LATCH_LEVEL) {
    latch_post(device, &moment, LATCH_FINGER + slot, effect, LATCH_AS_NONE, logical);
    latch_post(device, &moment, LATCH_FINGER_ID + slot, effect, listed_as,
               (latch_vector){self->id, 0});
  } else {
    latch_set_button(device, &moment, effect);
  }
}

/* The sum of the fingers' distances from their centre. */
static double spread(const latch_device *device) {
  const finger *fingers = device->state;
  latch_vector centre = LATCH_ZERO;
  double total = 0;
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    if (!is_landed(device, slot)) continue;
    centre.x += fingers[slot].position.x / device->held_buttons;
    centre.y += fingers[slot].position.y / device->held_buttons;
  }
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    latch_vector position = fingers[slot].position;
    if (is_landed(device, slot)) total += hypot(position.x - centre.x, position.y - centre.y);
  }
  return total;
}

static void drag(latch_device *device, int slot, latch_vector position) {
  const double least_spread = 1e-3;
  double before = spread(device);
  ((finger *)device->state)[slot].position = position;
  double after = spread(device);
  post_finger(device, slot, LATCH_LEVEL, LATCH_AS_MOVE);
  if (before < least_spread || after < least_spread) return;
  latch_post(device, &device->all->now, LATCH_PINCH, LATCH_ADD, LATCH_AS_NONE,
             (latch_vector){log2(after / before), 0});
}

static void hear(latch_device *device, const latch_event *event) {
  int slot = slot_for(device, event->values[2]);
  if (slot < 0 || !latch_is_heard(device)) return;
  if (event->kind == LATCH_EVENT_LIFT) {
    post_finger(device, slot, LATCH_RELEASE, LATCH_AS_NONE);
  } else if (is_landed(device, slot)) {
    drag(device, slot, latch_event_vector(event, 0));
  } else if (event->kind == LATCH_EVENT_LAND) {
    ((finger *)device->state)[slot] = (finger){event->values[2], latch_event_vector(event, 0)};
    post_finger(device, slot, LATCH_LEVEL, LATCH_AS_NONE);
    post_finger(device, slot, latch_edge_of(event), LATCH_AS_NONE);
  }
}

static void cancel(latch_device *device) {
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++)
    post_finger(device, slot, LATCH_CANCEL, LATCH_AS_NONE);
}

static void refresh(latch_device *device) {
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    if (is_landed(device, slot)) post_finger(device, slot, LATCH_LEVEL, LATCH_AS_NONE);
  }
}

static void describe(const latch_device *device, latch_sink sink) {
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    const finger *self = (const finger *)device->state + slot;
    latch_event landed = {.kind = LATCH_EVENT_LAND,
                          .values = {self->position.x, self->position.y, self->id}};
    if (is_landed(device, slot)) latch_describe(device, sink, landed);
  }
}

const latch_device_class latch_touch_class = {sizeof(finger[LATCH_FINGER_SLOTS]), hear, cancel,
                                              refresh, describe};
