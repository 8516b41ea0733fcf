/* A release counts only once the key or button has stayed up for a while.
 *
 *   in   +   - + - +   -
 *   out  +               (debounce)- */
#ifndef LATCH_CORE_DEVICE_DEBOUNCE_H
#define LATCH_CORE_DEVICE_DEBOUNCE_H

#include "core/device/device.h"

/* Says whether the event is a release that has to wait. A press takes back a release that waits. */
bool latch_debounce(latch_devices *devices, const latch_event *event);

/* Lets the releases count that are due, and gives the time of the next, or LATCH_NEVER. */
int64_t latch_count_releases(latch_devices *devices);

void latch_describe_releases(const latch_devices *devices, latch_sink sink);

#endif
