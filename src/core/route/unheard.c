#include "core/route/unheard.h"

#include "core/filter/secrets.h"

/* The capture has gone by where the axis is now, which is later. */
static void note_rest(latch_capture *capture, const latch_senses *senses,
                      const latch_position *position) {
  const latch_held *held = latch_senses_find(senses, position->device, position->source);
  latch_put_devices(&capture->off_centre[position->source], LATCH_DEVICE_BIT(position->device),
                    held && !latch_is_zero(held->position.shaped));
}

/* An axis that was taken stays swallowed until it comes back. */
static void swallow(latch_input *input, latch_entry *entry) {
  const latch_entry *end = input->signals.entries.items + input->signals.entries.count;
  latch_position taken = entry->position;
  for (; entry < end; entry++) {
    bool is_lost = entry->kind == LATCH_SIGNAL_LOST && entry->lost & LATCH_DEVICE_BIT(taken.device);
    bool is_its_move = entry->kind == LATCH_SIGNAL_AXIS && entry->moment.source == taken.source &&
                       entry->moment.device == taken.device;
    if (is_lost || (is_its_move && !entry->position.past)) return;
    if (is_its_move) entry->position.is_swallowed = true;
  }
  input->filter.swallowed[taken.source] |= LATCH_DEVICE_BIT(taken.device);
}

void latch_capture_unheard(latch_input *input, const latch_controls *capturer) {
  latch_capture *capture = &input->filter.capture;
  latch_signals *log = &input->signals;
  uint64_t start = capturer->group.limit;
  if (start < input->captured_until) start = input->captured_until;
  for (size_t place = start - log->first; place < log->entries.count && capture->devices; place++) {
    latch_entry *entry = &log->entries.items[place];
    if (entry->kind > LATCH_SIGNAL_CROSSING || entry->verdict == LATCH_IS_FOR_JOINING) continue;
    latch_signal signal = {entry->kind, entry->edge, .moment = &entry->moment};
    bool is_axis = entry->kind == LATCH_SIGNAL_CROSSING;
    if (is_axis) note_rest(capture, &capturer->machines->senses, &entry->position);
    bool has_taken = latch_capture_hear(capture, &input->devices, &signal);
    if (!capture->devices) input->captured_until = log->first + place + 1;
    if (!has_taken) continue;
    entry->verdict = entry->position.verdict = LATCH_IS_CAPTURED;
    entry->position.kept = 1;
    if (is_axis) swallow(input, entry);
    if (input->recorder) latch_disclose_signal(input->recorder, &input->devices, &signal, true);
  }
}
