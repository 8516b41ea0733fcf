#include "core/device/touch.h"

typedef enum {
  LIFTED,
  PLAIN,
  OWNED,
  SLID_OFF, /* it may still slide onto another button */
  IDLE      /* its zone has gone, or had a finger already */
} finger_role;

typedef struct {
  double id;
  latch_vector landing, position; /* in window units */
  finger_role role;
  int zone;
  bool was_found; /* at the start of a replay, so before the script had any zones */
} finger_state;

typedef struct {
  finger_state fingers[LATCH_FINGER_SLOTS];
  latch_zone zones[LATCH_ZONES];
} screen;

static finger_state *finger_at(const latch_device *device, int slot) {
  return &((screen *)device->state)->fingers[slot];
}

static latch_zone *zones_of(const latch_device *device) {
  return ((screen *)device->state)->zones;
}

const latch_zone *latch_zone_of(const latch_device *touch, int number) {
  return &zones_of(touch)[number];
}

/* The slot of a finger, else a free one, else -1. */
static int slot_for(const latch_device *device, double id) {
  int free_slot = -1;
  for (int slot = LATCH_FINGER_SLOTS - 1; slot >= 0; slot--) {
    if (finger_at(device, slot)->role == LIFTED) {
      free_slot = slot;
    } else if (finger_at(device, slot)->id == id) {
      return slot;
    }
  }
  return free_slot;
}

/* A finger is the pointer of all that it causes, until the caller restores `now`. Gives where it
 * is. */
static latch_vector point_with(latch_device *device, int slot) {
  const finger_state *self = finger_at(device, slot);
  latch_vector logical = latch_to_logical(&device->all->viewport, self->position);
  device->all->now.pointer_x = (float)logical.x;
  device->all->now.pointer_y = (float)logical.y;
  device->all->now.finger = (int32_t)floor(self->id);
  return logical;
}

static void post_finger(latch_device *device, int slot, latch_listed_as listed_as) {
  latch_vector logical = point_with(device, slot);
  latch_moment moment = latch_moment_of(device->all, LATCH_TOUCH, LATCH_FINGER + slot);
  latch_post(device, &moment, LATCH_FINGER + slot, LATCH_LEVEL, LATCH_AS_NONE, logical);
  latch_post(device, &moment, LATCH_FINGER_ID + slot, LATCH_LEVEL, listed_as,
             (latch_vector){finger_at(device, slot)->id, 0});
}

static void set_plain(latch_device *device, int slot, latch_effect edge) {
  latch_moment moment = latch_moment_of(device->all, LATCH_TOUCH, LATCH_FINGER + slot);
  latch_set_button(device, &moment, edge);
}

/* The sum of the plain fingers' distances from their centre. */
static double spread(const latch_device *device) {
  const finger_state *fingers = finger_at(device, 0);
  latch_vector centre = LATCH_ZERO;
  double total = 0;
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    if (fingers[slot].role != PLAIN) continue;
    centre.x += fingers[slot].position.x / device->held_buttons;
    centre.y += fingers[slot].position.y / device->held_buttons;
  }
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    latch_vector position = fingers[slot].position;
    if (fingers[slot].role == PLAIN) total += hypot(position.x - centre.x, position.y - centre.y);
  }
  return total;
}

static void post_pinch(latch_device *device, double spread_before) {
  const double least_spread = 1e-3;
  double after = spread(device);
  if (spread_before < least_spread || after < least_spread) return;
  latch_post(device, &device->all->now, LATCH_PINCH, LATCH_ADD, LATCH_AS_NONE,
             (latch_vector){log2(after / spread_before), 0});
}

static void give_to_zone(latch_device *device, int slot, int zone, latch_vector point,
                         latch_effect how) {
  finger_state *self = finger_at(device, slot);
  latch_moment moment = latch_moment_of(device->all, LATCH_TOUCH, LATCH_FINGER + slot);
  latch_take_button_away(device, &moment);
  self->zone = zone;
  self->role = latch_zone_enter(device, zones_of(device), zone, point, how) ? OWNED : IDLE;
}

static void slide(latch_device *device, int slot, latch_vector point, latch_effect how) {
  finger_state *self = finger_at(device, slot);
  int zone = latch_zone_at(zones_of(device), point, true);
  if (self->role == OWNED && zone != self->zone) {
    latch_zone_leave(device, zones_of(device), self->zone, LATCH_RELEASE);
    self->role = SLID_OFF;
  }
  if (self->role != OWNED && zone != LATCH_NO_ZONE) give_to_zone(device, slot, zone, point, how);
}

static void drag(latch_device *device, int slot, latch_vector position, latch_effect how) {
  finger_state *self = finger_at(device, slot);
  double spread_before = spread(device);
  self->position = position;
  latch_vector point = point_with(device, slot);
  bool may_slide =
      self->role == OWNED ? zones_of(device)[self->zone].shape.slides : self->role != IDLE;
  if (may_slide) slide(device, slot, point, how);
  if (self->role == OWNED) latch_zone_follow(device, zones_of(device), self->zone, point, how);
  if (self->role != PLAIN) return;
  post_finger(device, slot, how == LATCH_PRESS ? LATCH_AS_MOVE : LATCH_AS_NONE);
  if (how != LATCH_PRESS) return;
  post_pinch(device, spread_before);
  latch_tell_position(device, LATCH_TOUCH_POSITION, LATCH_FINGER + slot, LATCH_NOTHING);
}

static void land(latch_device *device, int slot, const latch_event *event) {
  latch_vector position = latch_event_vector(event, 0);
  *finger_at(device, slot) =
      (finger_state){event->values[2], position, position, PLAIN, LATCH_NO_ZONE, event->found};
  latch_vector point = point_with(device, slot);
  int zone = latch_zone_at(zones_of(device), point, false);
  if (zone != LATCH_NO_ZONE) {
    give_to_zone(device, slot, zone, point, latch_edge_of(event));
    return;
  }
  post_finger(device, slot, LATCH_AS_NONE);
  if (!event->found)
    latch_tell_position(device, LATCH_TOUCH_POSITION, LATCH_FINGER + slot, LATCH_PRESS);
  set_plain(device, slot, latch_edge_of(event));
}

static void lift(latch_device *device, int slot, latch_effect how) {
  finger_state *self = finger_at(device, slot);
  point_with(device, slot);
  if (self->role == PLAIN) set_plain(device, slot, how);
  if (self->role == OWNED) latch_zone_leave(device, zones_of(device), self->zone, how);
  self->role = LIFTED;
}

static void hear_touch(latch_device *device, const latch_event *event) {
  const latch_moment before = device->all->now;
  int slot = slot_for(device, event->values[2]);
  if (slot < 0 || !latch_is_heard(device)) return;
  if (event->kind == LATCH_EVENT_LIFT) {
    lift(device, slot,
         event->found ? LATCH_CANCEL : LATCH_RELEASE); /* Found gone, it was not let go. */
  } else if (finger_at(device, slot)->role != LIFTED) {
    drag(device, slot, latch_event_vector(event, 0), latch_edge_of(event));
  } else if (event->kind == LATCH_EVENT_LAND) {
    land(device, slot, event);
  }
  device->all->now = before;
}

static void cancel_touch(latch_device *device) {
  const latch_moment before = device->all->now;
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) lift(device, slot, LATCH_CANCEL);
  device->all->now = before;
}

static void refresh_touch(latch_device *device) {
  const latch_moment before = device->all->now;
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    if (finger_at(device, slot)->role == PLAIN) post_finger(device, slot, LATCH_AS_NONE);
  }
  device->all->now = before;
}

/* In the game that was recorded, the zone was there when the finger landed. */
static void adopt(latch_device *device, int slot) {
  finger_state *self = finger_at(device, slot);
  latch_vector landing = latch_to_logical(&device->all->viewport, self->landing);
  int zone = latch_zone_at(zones_of(device), landing, false);
  self->was_found = false;
  if (zone == LATCH_NO_ZONE) return;
  give_to_zone(device, slot, zone, landing, LATCH_CARRY);
  drag(device, slot, self->position, LATCH_CARRY);
}

void latch_set_zones(latch_device *touch, const latch_zone_shape shapes[LATCH_ZONES]) {
  const latch_moment before = touch->all->now;
  touch->all->now.is_urgent = true;
  for (int zone = 0; zone < LATCH_ZONES; zone++) zones_of(touch)[zone].shape = shapes[zone];
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    finger_state *self = finger_at(touch, slot);
    if (self->role == OWNED && !shapes[self->zone].is_shown) {
      lift(touch, slot, LATCH_CANCEL);
      self->role = IDLE;
    } else if (self->role == PLAIN && self->was_found) {
      adopt(touch, slot);
    }
  }
  touch->all->now = before;
}

static void describe_touch(const latch_device *device, latch_sink sink) {
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    const finger_state *self = finger_at(device, slot);
    if (self->role == LIFTED || self->role == IDLE) continue;
    latch_describe(device, sink,
                   (latch_event){.kind = LATCH_EVENT_LAND,
                                 .values = {self->landing.x, self->landing.y, self->id}});
    latch_describe(device, sink,
                   (latch_event){.kind = LATCH_EVENT_DRAG,
                                 .values = {self->position.x, self->position.y, self->id}});
  }
}

const latch_device_class latch_touch_class = {sizeof(screen), hear_touch, cancel_touch,
                                              refresh_touch, describe_touch};
