#include "core/device/zones.h"

#include "core/base/ways.h"
#include "core/device/axes.h"

/* The share of a d-pad's radius in which no direction is down. */
#define DPAD_HUB 0.25

static latch_vector way_between(latch_vector from, latch_vector to) {
  return (latch_vector){to.x - from.x, to.y - from.y};
}

static bool is_inside(const latch_zone_shape *shape, latch_vector point, double slop) {
  latch_vector way = way_between(shape->corner, point);
  return way.x >= -slop && way.y >= -slop && way.x < shape->size.x + slop &&
         way.y < shape->size.y + slop;
}

/* The higher priority wins, then a true hit over one in the slop, then the nearer middle. */
static bool is_better(const latch_zone_shape *shape, const latch_zone_shape *rival,
                      latch_vector point) {
  if (shape->priority != rival->priority) return shape->priority > rival->priority;
  if (is_inside(shape, point, 0) != is_inside(rival, point, 0)) return is_inside(shape, point, 0);
  return latch_length(way_between(latch_zone_middle(shape), point)) <
         latch_length(way_between(latch_zone_middle(rival), point));
}

int latch_zone_at(const latch_zone *zones, latch_vector point, bool only_sliding) {
  int best = LATCH_NO_ZONE;
  for (int number = 0; number < LATCH_ZONES; number++) {
    const latch_zone_shape *shape = &zones[number].shape;
    if (!shape->is_shown || (only_sliding && !shape->slides) ||
        !is_inside(shape, point, shape->slop))
      continue;
    if (best == LATCH_NO_ZONE || is_better(shape, &zones[best].shape, point)) best = number;
  }
  return best;
}

static void set_zone_button(latch_device *touch, int source, latch_effect edge) {
  latch_moment moment = latch_moment_of(touch->all, LATCH_TOUCH, source);
  if (edge == LATCH_CANCEL) {
    latch_take_button_away(touch, &moment);
  } else {
    latch_set_button(touch, &moment, edge);
  }
}

/* Releases come first, so that opposite directions are never down together. */
static void set_directions(latch_device *touch, int first, int directions, latch_effect down,
                           latch_effect up) {
  for (int direction = 0; direction < LATCH_DIRECTIONS; direction++) {
    if (!(directions >> direction & 1)) set_zone_button(touch, first + direction, up);
  }
  for (int direction = 0; direction < LATCH_DIRECTIONS; direction++) {
    if (directions >> direction & 1) set_zone_button(touch, first + direction, down);
  }
}

static int directions_of(const latch_zone_shape *shape, latch_vector way) {
  if (latch_length(way) < DPAD_HUB * shape->radius) return 0;
  return latch_way_of(way, shape->has_diagonals ? 8 : 4, 0);
}

static void steer(latch_device *touch, latch_zone *zone, int number, latch_vector point,
                  latch_effect how) {
  const latch_zone_shape *shape = &zone->shape;
  if (shape->mode == LATCH_FIXED) zone->centre = latch_zone_middle(shape);
  latch_vector way = way_between(zone->centre, point);
  latch_vector tilt = latch_at_most_unit(latch_scaled(way, 1 / shape->radius));
  latch_vector reach = latch_scaled(tilt, shape->radius);
  if (shape->mode == LATCH_FOLLOWING && latch_length(way) > shape->radius)
    zone->centre = way_between(reach, point);
  zone->knob = latch_sum(zone->centre, reach);
  if (latch_zone_type_of(number) == LATCH_ZONE_IS_STICK) {
    latch_set_axis(touch, latch_zone_source(number) + LATCH_WHOLE, tilt, how);
  } else {
    set_directions(touch, latch_zone_source(number), directions_of(shape, way), how, LATCH_RELEASE);
  }
}

void latch_zone_follow(latch_device *touch, latch_zone *zones, int number, latch_vector point,
                       latch_effect how) {
  latch_zone *zone = &zones[number];
  latch_zone_type type = latch_zone_type_of(number);
  if (type == LATCH_ZONE_IS_STICK || type == LATCH_ZONE_IS_DPAD) {
    steer(touch, zone, number, point, how);
    return;
  }
  latch_vector delta = way_between(zone->knob, point);
  zone->knob = point;
  if (type == LATCH_ZONE_IS_DRAG && how == LATCH_PRESS && !latch_is_zero(delta))
    latch_add_delta(touch, latch_zone_source(number) + LATCH_WHOLE, LATCH_AS_MOVE, delta);
}

bool latch_zone_enter(latch_device *touch, latch_zone *zones, int number, latch_vector point,
                      latch_effect how) {
  latch_zone *zone = &zones[number];
  bool is_button = latch_zone_type_of(number) == LATCH_ZONE_IS_BUTTON;
  if (zone->fingers && !is_button) return false;
  zone->fingers++;
  zone->centre = is_button ? latch_zone_middle(&zone->shape) : point;
  zone->knob = point;
  if (is_button) set_zone_button(touch, latch_zone_source(number), how);
  latch_zone_follow(touch, zones, number, point, how);
  return true;
}

/* A stick that is found at rest cancels what it held. */
void latch_zone_leave(latch_device *touch, latch_zone *zones, int number, latch_effect how) {
  int source = latch_zone_source(number);
  latch_zone_type type = latch_zone_type_of(number);
  if (--zones[number].fingers) return;
  if (type == LATCH_ZONE_IS_BUTTON) set_zone_button(touch, source, how);
  if (type == LATCH_ZONE_IS_DPAD) set_directions(touch, source, 0, how, how);
  if (type == LATCH_ZONE_IS_STICK)
    latch_set_axis(touch, source + LATCH_WHOLE, LATCH_ZERO,
                   how == LATCH_CANCEL ? LATCH_CARRY : LATCH_PRESS);
}
