/* On-screen controls. Positions are in the viewport's units. */
#ifndef LATCH_CORE_DEVICE_ZONES_H
#define LATCH_CORE_DEVICE_ZONES_H

#include "core/device/device.h"

typedef enum {
  LATCH_ZONE_IS_BUTTON,
  LATCH_ZONE_IS_STICK,
  LATCH_ZONE_IS_DPAD,
  LATCH_ZONE_IS_DRAG,
  LATCH_ZONE_TYPES
} latch_zone_type;

/* Where a stick's centre is: in the middle, where the finger landed, or within reach of the finger.
 */
typedef enum { LATCH_FIXED, LATCH_FLOATING, LATCH_FOLLOWING } latch_stick_mode;

/* Zones are numbered in the order of their rows. */
enum {
  LATCH_BUTTON_ZONES = LATCH_ZONE_STICK1 - LATCH_ZONE_BUTTON,
  LATCH_VECTOR_ZONES =
      (LATCH_ZONE_DPAD1 - LATCH_ZONE_STICK1) / LATCH_VECTOR_ROWS, /* of each type */
  LATCH_ZONES = LATCH_BUTTON_ZONES + (LATCH_ZONE_TYPES - 1) * LATCH_VECTOR_ZONES,
  LATCH_NO_ZONE = -1
};

typedef struct {
  bool is_shown, slides, has_diagonals;
  latch_stick_mode mode;
  latch_vector corner, size;
  double radius, slop, priority;
} latch_zone_shape;

typedef struct {
  latch_zone_shape shape;
  int fingers;               /* that it owns; only a button has several */
  latch_vector centre, knob; /* while it has one */
} latch_zone;

static inline latch_zone_type latch_zone_type_of(int number) {
  if (number < LATCH_BUTTON_ZONES) return LATCH_ZONE_IS_BUTTON;
  return (latch_zone_type)(1 + (number - LATCH_BUTTON_ZONES) / LATCH_VECTOR_ZONES);
}

/* The first of its rows. */
static inline int latch_zone_source(int number) {
  if (number < LATCH_BUTTON_ZONES) return LATCH_ZONE_BUTTON + number;
  return LATCH_ZONE_STICK1 + (number - LATCH_BUTTON_ZONES) * LATCH_VECTOR_ROWS;
}

static inline latch_vector latch_zone_middle(const latch_zone_shape *shape) {
  return latch_sum(shape->corner, latch_scaled(shape->size, 0.5));
}

/* The number of the zone that a finger there is in, or LATCH_NO_ZONE. */
int latch_zone_at(const latch_zone *zones, latch_vector point, bool only_sliding);

/* Gives a zone a finger, unless it has no room for another. `how` is LATCH_PRESS or LATCH_CARRY. */
bool latch_zone_enter(latch_device *touch, latch_zone *zones, int number, latch_vector point,
                      latch_effect how);

void latch_zone_follow(latch_device *touch, latch_zone *zones, int number, latch_vector point,
                       latch_effect how);

/* Takes a finger from it. `how` is LATCH_RELEASE, or LATCH_CANCEL if the player did not lift it. */
void latch_zone_leave(latch_device *touch, latch_zone *zones, int number, latch_effect how);

#endif
