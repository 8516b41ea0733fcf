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

bool latch_filter_set_panels(latch_filter *filter, latch_allocator *allocator,
                             const latch_rectangle *panels, size_t count) {
  const struct {
    const latch_rectangle *items;
    size_t count;
  } given = {panels, count};
  LATCH_COPY_LIST(allocator, filter->panels, given);
  return filter->panels.count == count;
}

void latch_filter_close(latch_filter *filter, latch_allocator *allocator) {
  filter->joins.reserved = latch_resize(allocator, filter->joins.reserved, BLOCK_BYTES, 0);
  filter->capture.off_centre = filter->capture.cancels = NULL;
  LATCH_FREE_LIST(allocator, filter->panels);
}

/* A key that is typed as text joins no seat, and nor does a click. */
static bool is_for_joining(latch_joins *joins, const latch_devices *devices,
                           const latch_moment *press, bool is_sighted) {
  bool is_typed = press->device == LATCH_KEYBOARD && devices->text_is_on;
  if (is_typed || press->device == LATCH_MOUSE) return false;
  if (!is_sighted) latch_joins_add(joins, LATCH_SAW_PRESS, press, press->source);
  int role = latch_role_of(devices, press->device, press->source);
  return joins->reserved && ((joins->reserved[press->source] | joins->reserved[role]) &
                             LATCH_DEVICE_BIT(press->device));
}

/* Of a pad's press: whether it is a copy, and whether the seats have been told of it. */
typedef struct {
  bool is_copy, is_sighted;
} pad_comparison;

/* A stick that is swallowed leads no other, or the two could silence each other. */
static pad_comparison compare_pads(latch_filter *filter, const latch_devices *devices,
                                   const latch_moment *press) {
  latch_mirrors *mirrors = &filter->mirrors;
  latch_device_set bit = LATCH_DEVICE_BIT(press->device);
  int before = latch_pad_before(mirrors, devices, press);
  bool leads = !before && !(filter->swallowed[latch_whole_of(press->source)] & bit);
  if (leads)
    mirrors->firsts[press->source - LATCH_PAD_SOUTH] =
        (latch_first_press){press->time_ns, press->device};
  if (!before) return (pad_comparison){false, false};
  bool is_copy = !(mirrors->apart_from[press->device - LATCH_PAD] & LATCH_DEVICE_BIT(before));
  bool follows_copy =
      filter->joins.copies & LATCH_DEVICE_BIT(before) && !(filter->joins.copies & bit);
  if (follows_copy) latch_joins_credit(&filter->joins, press, before);
  if (is_copy && !follows_copy) filter->joins.copies |= bit;
  return (pad_comparison){is_copy, follows_copy};
}

static latch_verdict judge_edge(latch_filter *filter, const latch_devices *devices,
                                const latch_signal *signal, latch_verdict usual) {
  const latch_moment *moment = signal->moment;
  latch_device_set bit = LATCH_DEVICE_BIT(moment->device);
  bool is_press = signal->edge == LATCH_PRESS;
  pad_comparison like = is_press && latch_is_pad(moment->device)
                            ? compare_pads(filter, devices, moment)
                            : (pad_comparison){0};
  latch_verdict verdict = like.is_copy ? LATCH_IS_COPY : LATCH_IS_ADMITTED;
  if (!verdict && filter->capture.devices && latch_capture_hear(&filter->capture, devices, signal))
    verdict = LATCH_IS_CAPTURED;
  if (!verdict && is_press && is_for_joining(&filter->joins, devices, moment, like.is_sighted))
    verdict = LATCH_IS_FOR_JOINING;
  if (verdict && signal->kind == LATCH_SIGNAL_CROSSING)
    filter->swallowed[latch_whole_of(moment->source)] |= bit;
  if (!verdict && is_press) verdict = usual;
  latch_put_devices(&filter->kept[moment->source], bit, verdict);
  return verdict;
}

/* Only what happens at a place can: a press of a button or finger, or a turn of the wheel. */
static bool lands_on_panel(const latch_filter *filter, const latch_signal *signal) {
  latch_vector point = {signal->moment->pointer_x, signal->moment->pointer_y};
  if (signal->kind != LATCH_SIGNAL_EDGE && signal->moment->source != LATCH_WHEEL_WHOLE)
    return false;
  for (size_t index = 0; index < filter->panels.count; index++) {
    if (latch_contains(filter->panels.items[index], point)) return true;
  }
  return false;
}

latch_verdict latch_filter_judge(latch_filter *filter, const latch_devices *devices,
                                 const latch_signal *signal) {
  const latch_moment *moment = signal->moment;
  latch_device_set bit = LATCH_DEVICE_BIT(moment->device);
  latch_verdict usual = latch_filter_verdict_on(filter, bit);
  if (signal->kind == LATCH_SIGNAL_POSITION) return usual;
  if (!usual && (filter->panel_devices & bit) && lands_on_panel(filter, signal))
    usual = LATCH_IS_WITHHELD;
  if (signal->kind == LATCH_SIGNAL_EDGE || signal->kind == LATCH_SIGNAL_CROSSING)
    return judge_edge(filter, devices, signal, usual);
  if (filter->capture.devices) latch_capture_hear(&filter->capture, devices, signal);
  switch (signal->kind) {
  case LATCH_SIGNAL_TEXT:
  case LATCH_SIGNAL_DELTA: return usual;
  case LATCH_SIGNAL_AXIS:
    if (filter->swallowed[moment->source] &&
        !latch_is_past(devices, moment->device, moment->source))
      filter->swallowed[moment->source] &= ~bit;
    break;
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
    filter->joins.copies &= ~bit;
    latch_joins_add(&filter->joins, LATCH_SAW_UNPLUG, moment, signal->fingerprint);
    break;
  default: break;
  }
  return LATCH_IS_ADMITTED;
}
