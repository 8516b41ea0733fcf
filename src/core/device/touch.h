/* The touch screen. Each finger has a slot for as long as it is down. One that a zone owns is no
 * longer a finger to anything else. */
#ifndef LATCH_CORE_DEVICE_TOUCH_H
#define LATCH_CORE_DEVICE_TOUCH_H

#include "core/device/zones.h"

/* Gives all zones their shapes. Those that stay keep their fingers, and the others are cancelled.
 */
void latch_set_zones(latch_device *touch, const latch_zone_shape shapes[LATCH_ZONES]);

const latch_zone *latch_zone_of(const latch_device *touch, int number);

#endif
