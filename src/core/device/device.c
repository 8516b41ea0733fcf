#include "core/device/device.h"

void latch_post_status(latch_device *device, int source, latch_effect effect,
                       latch_listed_as listed_as, latch_vector value) {
  latch_moment moment = latch_moment_of(device->all, device->number, source);
  latch_post_change(device->all, &(latch_change){moment, value, &device->status, 0, (uint8_t)effect,
                                                 (uint8_t)listed_as});
}

/* A whole stick is not: it is down by its length. */
static bool is_down_by_members(int source) {
  bool is_stick_axis = latch_has_form(source, LATCH_FORM_ANALOG) &&
                       latch_within(latch_sources[source].part, LATCH_X, LATCH_Y);
  return is_stick_axis || latch_has_form(source, LATCH_FORM_GROUP);
}

/* NOLINTNEXTLINE(misc-no-recursion): groups nest three deep */
bool latch_post_edge(latch_device *device, const latch_moment *moment, int source,
                     latch_effect edge, bool is_listed) {
  latch_device_set *down = device->all->down;
  latch_device_set bit = LATCH_DEVICE_BIT(device->number);
  if (latch_goes_down(edge) == (bool)(down[source] & bit)) return false;
  down[source] ^= bit;
  latch_post(device, moment, source, edge, is_listed ? latch_list_edge(edge) : LATCH_AS_NONE,
             LATCH_ZERO);
  int role = latch_role_of(device->all, device->number, source);
  if (role != source) latch_post_edge(device, moment, role, edge, false);
  if (!latch_sources[source].is_part && !latch_is_modifier(source)) return true; /* of no group */
  for (int group = source < LATCH_KEY_CODES ? LATCH_KEY_CODES : source + 1;
       group < device->end_source; group++) {
    const uint16_t *members = latch_sources[group].members;
    if ((members[0] != source && members[1] != source) || !is_down_by_members(group)) continue;
    bool is_down = (down[members[0]] | down[members[1]]) & bit;
    if (is_down == latch_goes_down(edge)) latch_post_edge(device, moment, group, edge, false);
  }
  return true;
}

void latch_set_any(latch_device *device, const latch_moment *moment, latch_effect edge) {
  int any = device->end_source - 1;
  device->held_buttons += latch_goes_down(edge) ? 1 : -1;
  if (edge == LATCH_PRESS) latch_post_edge(device, moment, any, LATCH_RELEASE, false);
  if (latch_goes_down(edge) || !device->held_buttons)
    latch_post_edge(device, moment, any, edge, false);
}

void latch_set_button(latch_device *device, const latch_moment *moment, latch_effect edge) {
  if (!latch_post_edge(device, moment, moment->source, edge, true)) return;
  if (latch_counts_as_any(moment->source)) latch_set_any(device, moment, edge);
  if (edge != LATCH_CANCEL)
    latch_emit(device, &(latch_signal){.kind = LATCH_SIGNAL_EDGE, .edge = edge, .moment = moment});
}

void latch_take_button_away(latch_device *device, const latch_moment *moment) {
  if (!latch_is_down(device->all, device->number, moment->source)) return;
  latch_set_button(device, moment, LATCH_CANCEL);
  latch_emit(device,
             &(latch_signal){.kind = LATCH_SIGNAL_EDGE, .edge = LATCH_CANCEL, .moment = moment});
}

void latch_cancel_buttons(latch_device *device) {
  for (int source = device->first_source; source < device->end_source; source++) {
    latch_moment moment = latch_moment_of(device->all, device->number, source);
    if (latch_has_form(source, LATCH_FORM_BUTTON)) latch_set_button(device, &moment, LATCH_CANCEL);
  }
}

void latch_add_delta(latch_device *device, int source, latch_listed_as listed_as,
                     latch_vector delta) {
  latch_moment moment = latch_moment_of(device->all, device->number, source);
  latch_post(device, &moment, source, LATCH_ADD, listed_as, delta);
  if (latch_is_zero(delta)) return;
  latch_emit(device,
             &(latch_signal){.kind = LATCH_SIGNAL_DELTA, .moment = &moment, .delta = delta});
}

void latch_tell_position(latch_device *device, int source, int cause, latch_effect edge) {
  if (!device->all->follows_pointers || !latch_is_heard(device)) return;
  latch_moment moment = latch_moment_of(device->all, device->number, source);
  moment.cause = (uint16_t)cause;
  latch_emit(device,
             &(latch_signal){.kind = LATCH_SIGNAL_POSITION, .edge = edge, .moment = &moment});
}

void latch_describe(const latch_device *device, latch_sink sink, latch_event event) {
  event.device = (uint8_t)device->number;
  event.found = true;
  sink.take(sink.context, &event);
}

void latch_describe_buttons(const latch_device *device, latch_sink sink) {
  for (int source = device->first_source; source < device->end_source; source++) {
    if (!latch_has_form(source, LATCH_FORM_BUTTON) ||
        !latch_is_down(device->all, device->number, source))
      continue;
    latch_describe(device, sink,
                   (latch_event){.kind = LATCH_EVENT_PRESS, .source = (uint16_t)source});
  }
}
