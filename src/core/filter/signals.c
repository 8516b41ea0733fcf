#include "core/filter/signals.h"

void latch_signals_forget_before(latch_signals *log, uint64_t number) {
  if (number == log->first) return;
  LATCH_SHIFT_ITEMS(log->entries, number - log->first, 0);
  log->first = number;
}

/* A bit for each of some consecutive sets that has the device. */
static uint8_t bits_of(const latch_device_set *sets, int count, int device) {
  unsigned bits = 0;
  for (int part = 0; part < count; part++) bits |= (sets[part] >> device & 1) << part;
  return (uint8_t)bits;
}

void latch_position_read(latch_position *position, const latch_devices *devices,
                         const latch_filter *filter, int device, int source) {
  int base = latch_base_of(source);
  bool is_axis = latch_has_form(source, LATCH_FORM_ANALOG);
  const latch_axis *axis = is_axis ? latch_axis_of(devices->list[device], source) : NULL;
  position->raw = axis ? (latch_vector){axis->raw.x, axis->raw.y} : LATCH_ZERO;
  position->shaped = axis ? (latch_vector){axis->shaped.x, axis->shaped.y} : LATCH_ZERO;
  position->past = axis ? axis->past : 0;
  position->source = (uint16_t)source;
  position->device = (uint8_t)device;
  position->is_swallowed = bits_of(&filter->swallowed[source], 1, device);
  if (is_axis && base != source) {
    position->down = position->past ? bits_of(&devices->down[base], LATCH_DIRECTIONS, device) : 0;
    position->kept = position->down ? bits_of(&filter->kept[base], LATCH_DIRECTIONS, device) : 0;
  } else {
    position->down = bits_of(&devices->down[source], 1, device);
    position->kept = bits_of(&filter->kept[source], 1, device);
  }
  /* The filter does not remember why it kept a press. A signal's own verdict replaces this. */
  position->verdict = position->kept ? LATCH_IS_CAPTURED : LATCH_IS_ADMITTED;
}

void latch_entry_describe(latch_entry *entry, const latch_devices *devices,
                          const latch_filter *filter, const latch_signal *signal,
                          latch_verdict verdict) {
  const latch_moment *moment = signal->moment;
  entry->moment = latch_copy_moment(moment);
  entry->kind = (uint8_t)signal->kind;
  entry->edge = (uint8_t)signal->edge;
  entry->verdict = (uint8_t)verdict;
  entry->modifier_keys = devices->modifier_keys;
  entry->is_turn = signal->turn;
  if (signal->turn) {
    entry->turn = *signal->turn;
  } else if (signal->kind == LATCH_SIGNAL_DELTA || signal->kind == LATCH_SIGNAL_TEXT) {
    entry->delta = signal->delta;
  } else if (signal->kind <= LATCH_SIGNAL_AXIS) {
    int source =
        signal->kind == LATCH_SIGNAL_EDGE ? moment->source : latch_whole_of(moment->source);
    latch_position_read(&entry->position, devices, filter, moment->device, source);
    if (signal->kind == LATCH_SIGNAL_AXIS && entry->position.kept && !entry->position.is_swallowed)
      verdict = LATCH_IS_WITHHELD;
    if (verdict || !entry->position.kept) entry->position.verdict = (uint8_t)verdict;
  } else {
    entry->lost = signal->lost;
  }
}
