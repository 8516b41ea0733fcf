#include "core/event/event.h"

#include <string.h>

enum { LONGEST_CHARACTER_BYTES = 4, LATCH_SOME = LATCH_DEVICE_COUNT };

#define RULE(kind, number, device, limit) [number] = {LATCH_##device, limit},
static const struct {
  int device;
  double limit;
} rules[LATCH_EVENT_KIND_COUNT] = {LATCH_EVENT_KINDS(RULE)};

size_t latch_text_prefix(const char *text, size_t length, size_t limit) {
  if (length <= limit) return length;
  size_t end = limit;
  while (end > limit - LONGEST_CHARACTER_BYTES && latch_continues_character(text[end])) end--;
  return end;
}

void latch_send_text(latch_sink sink, latch_event event, const char *text, size_t length) {
  for (size_t sent = 0; sent < length; sent += event.text_bytes) {
    event.text_bytes = (uint8_t)latch_text_prefix(text + sent, length - sent, LATCH_PIECE_BYTES);
    memcpy(event.text, text + sent, event.text_bytes);
    sink.take(sink.context, &event);
  }
}

static bool all_within(const double *values, double limit) {
  return fabs(values[0]) <= limit && fabs(values[1]) <= limit && fabs(values[2]) <= limit &&
         fabs(values[3]) <= limit;
}

static bool all_reach(const double *values, double least) {
  return values[0] >= least && values[1] >= least && values[2] >= least && values[3] >= least;
}

static bool has_own_source(const latch_event *event, const latch_kind *kind) {
  int source = event->source;
  if (!latch_within(source, latch_first_source(kind), kind->end_source - 1)) return false;
  if (event->kind == LATCH_EVENT_HELD) return latch_is_modifier(source);
  if (event->device == LATCH_TOUCH) return false;
  if (event->kind != LATCH_EVENT_AXIS) return latch_has_form(source, LATCH_FORM_BUTTON);
  bool is_part = latch_sources[source].is_part;
  bool has_y = is_part && !latch_is_joystick_axis(source);
  return latch_is_axis(source) && !latch_sources[source].view_of &&
         (is_part || event->values[0] >= 0) && (has_y || event->values[1] == 0);
}

static bool has_sound_values(const latch_event *event) {
  const double *values = event->values;
  switch (event->kind) {
  case LATCH_EVENT_CONNECT:
    return all_reach(values, 0) && values[0] < LATCH_PAD_KINDS && values[3] < LATCH_LABEL_SETS;
  case LATCH_EVENT_RESIZE: return all_reach(values, 1) || (event->found && all_within(values, 0));
  case LATCH_EVENT_TURN: return values[3] >= 0 && values[3] <= 1;
  case LATCH_EVENT_PULL: return true;
  case LATCH_EVENT_STROKE: return all_reach(values, 0) && values[0] <= 1 && values[1] <= 1;
  case LATCH_EVENT_RECALL: return values[0] >= 0;
  default: return all_reach(values, 0);
  }
}

bool latch_event_is_valid(const latch_event *event) {
  int kind = event->kind;
  if (kind >= LATCH_EVENT_KIND_COUNT || event->device >= LATCH_DEVICE_COUNT) return false;
  const latch_kind *sender = latch_kind_of(event->device);
  if (latch_event_has_source(event) && !has_own_source(event, sender)) return false;
  bool is_sender = sender->first_device == rules[kind].device;
  if (rules[kind].device == LATCH_SOME) {
    is_sender = latch_event_has_source(event) || sender->is_pluggable ||
                (kind == LATCH_EVENT_PIECE && event->device == LATCH_KEYBOARD) ||
                (kind == LATCH_EVENT_RECALL && event->device == LATCH_WINDOW);
  }
  if (latch_event_has_text(event)) return is_sender && event->text_bytes <= LATCH_PIECE_BYTES;
  /* Up to LIFT the values are positions and motion, which may be negative. */
  return is_sender && all_within(event->values, rules[kind].limit) &&
         (kind <= LATCH_EVENT_LIFT || has_sound_values(event));
}
