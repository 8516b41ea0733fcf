/* Who may hear a signal. What is withheld, captured, reserved or a copy reaches no Controls. */
#ifndef LATCH_CORE_FILTER_FILTER_H
#define LATCH_CORE_FILTER_FILTER_H

#include "core/base/list.h"
#include "core/filter/capture.h"
#include "core/filter/joins.h"
#include "core/filter/mirrors.h"

typedef struct {
  latch_device_set withheld;
  latch_device_set panel_devices; /* those that are withheld only over the panels */
  LATCH_LIST_OF(latch_rectangle) panels;
  latch_device_set kept[LATCH_SOURCE_COUNT];      /* its latest press reached no Controls */
  latch_device_set swallowed[LATCH_SOURCE_COUNT]; /* an axis that was taken, until it comes back */
  latch_capture capture;
  latch_joins joins;
  latch_mirrors mirrors;
} latch_filter;

/* Must have worked before a capture starts, or a source is reserved. Says whether there was memory.
 */
bool latch_filter_prepare(latch_filter *filter, latch_allocator *allocator);

/* Says whether there was memory. */
bool latch_filter_set_panels(latch_filter *filter, latch_allocator *allocator,
                             const latch_rectangle *panels, size_t count);

void latch_filter_close(latch_filter *filter, latch_allocator *allocator);

/* The devices whose new presses and deltas reach no Controls. */
static inline latch_device_set latch_filter_blocked(const latch_filter *filter) {
  return filter->withheld | filter->capture.devices;
}

typedef enum {
  LATCH_IS_ADMITTED,
  LATCH_IS_WITHHELD,
  LATCH_IS_CAPTURED,
  LATCH_IS_FOR_JOINING,
  LATCH_IS_COPY
} latch_verdict;

/* What becomes of a device's new presses and deltas. */
static inline latch_verdict latch_filter_verdict_on(const latch_filter *filter,
                                                    latch_device_set device) {
  if (!(latch_filter_blocked(filter) & device)) return LATCH_IS_ADMITTED;
  return filter->capture.devices & device ? LATCH_IS_CAPTURED : LATCH_IS_WITHHELD;
}

/* Says whether Controls may act on the signal. Axes always pass, so that Controls can follow the
 * presses under way; whether one may begin is for them to look up. */
latch_verdict latch_filter_judge(latch_filter *filter, const latch_devices *devices,
                                 const latch_signal *signal);

#endif
