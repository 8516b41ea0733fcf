#include "core/filter/filter.h"

/* One block holds three sets for each source. */
enum { BLOCK_BYTES = 3 * sizeof(latch_device_set[LATCH_SOURCE_COUNT]) };

bool latch_filter_prepare(latch_filter *filter, latch_allocator *allocator) {
  if (filter->joins.reserved) return true;
  latch_device_set *block = latch_resize(allocator, NULL, 0, BLOCK_BYTES);
  if (!block) return false;
  filter->joins.reserved = memset(block, 0, BLOCK_BYTES);
  filter->capture.off_centre = filter->joins.reserved + LATCH_SOURCE_COUNT;
  filter->capture.cancels = filter->capture.off_centre + LATCH_SOURCE_COUNT;
  return true;
}

void latch_filter_close(latch_filter *filter, latch_allocator *allocator) {
  filter->joins.reserved = latch_resize(allocator, filter->joins.reserved, BLOCK_BYTES, 0);
  filter->capture.off_centre = filter->capture.cancels = NULL;
}

/* A key that is typed as text joins no seat, and nor does a click. */
static bool is_for_joining(latch_joins *joins, const latch_devices *devices,
                           const latch_moment *press) {
  bool is_typed = press->device == LATCH_KEYBOARD && devices->text_is_on;
  if (is_typed || press->device == LATCH_MOUSE) return false;
  latch_joins_add(joins, LATCH_SAW_PRESS, press, press->source);
  return joins->reserved && (joins->reserved[press->source] & LATCH_DEVICE_BIT(press->device));
}

static latch_verdict judge_edge(latch_filter *filter, const latch_devices *devices,
                                const latch_signal *signal, bool is_captured, latch_verdict usual) {
  const latch_moment *moment = signal->moment;
  latch_device_set bit = LATCH_DEVICE_BIT(moment->device);
  latch_verdict verdict = is_captured ? LATCH_IS_CAPTURED : LATCH_IS_ADMITTED;
  bool is_press = signal->edge == LATCH_PRESS;
  if (!verdict && is_press && is_for_joining(&filter->joins, devices, moment))
    verdict = LATCH_IS_FOR_JOINING;
  if (verdict && signal->kind == LATCH_SIGNAL_CROSSING)
    filter->swallowed[latch_whole_of(moment->source)] |= bit;
  if (!verdict && is_press) verdict = usual;
  latch_put_devices(&filter->kept[moment->source], bit, verdict);
  return verdict;
}

latch_verdict latch_filter_judge(latch_filter *filter, const latch_devices *devices,
                                 const latch_signal *signal) {
  const latch_moment *moment = signal->moment;
  latch_device_set bit = LATCH_DEVICE_BIT(moment->device);
  latch_verdict usual = latch_filter_verdict_on(filter, bit);
  bool is_taken = filter->capture.devices && latch_capture_hear(&filter->capture, devices, signal);
  switch (signal->kind) {
  case LATCH_SIGNAL_DELTA: return usual;
  case LATCH_SIGNAL_AXIS:
    filter->swallowed[moment->source] &= devices->past_press_point[moment->source];
    break;
  case LATCH_SIGNAL_CROSSING:
  case LATCH_SIGNAL_EDGE: return judge_edge(filter, devices, signal, is_taken, usual);
  case LATCH_SIGNAL_LOST:
    for (int source = 0; source < LATCH_SOURCE_COUNT; source++) {
      filter->kept[source] &= ~signal->lost;
      filter->swallowed[source] &= ~signal->lost;
    }
    break;
  case LATCH_SIGNAL_PLUG:
    latch_joins_add(&filter->joins, LATCH_SAW_PLUG, moment, signal->fingerprint);
    break;
  case LATCH_SIGNAL_UNPLUG:
    latch_joins_add(&filter->joins, LATCH_SAW_UNPLUG, moment, signal->fingerprint);
    break;
  case LATCH_SIGNAL_LAYOUT: break;
  }
  return LATCH_IS_ADMITTED;
}
