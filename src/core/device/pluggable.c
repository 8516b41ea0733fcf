#include "core/device/pluggable.h"

#include "core/device/axes.h"

void latch_pluggable_cancel(latch_device *device) {
  latch_cancel_buttons(device);
  for (int source = device->first_source; source < device->end_source; source++) {
    if (latch_is_axis(source)) latch_set_axis(device, source, LATCH_ZERO, LATCH_CANCEL);
  }
  latch_haptics_pause(&((latch_pluggable *)device->state)->haptics);
}

static LATCH_INLINE void give_level(latch_device *device, int source, latch_vector level,
                                    latch_effect how) {
  if (latch_is_joystick_axis(source)) {
    latch_set_joystick_axis(device, source, level.x, how);
  } else {
    latch_set_axis(device, source, level, how);
  }
}

static void follow_axis(latch_device *device, int source, latch_effect how) {
  latch_vector at = latch_axis_of(device, source)->reported;
  latch_vector level = {latch_calibrated(device, latch_axis_number(source, false), at.x),
                        latch_calibrated(device, latch_axis_number(source, true), at.y)};
  give_level(device, source, level, how);
}

static void give_edge(latch_device *device, int source, latch_effect edge) {
  latch_moment moment = latch_moment_of(device->all, device->number, source);
  latch_set_button(device, &moment, edge);
}

/* Once focus is back, or the calibration is new, it is found as it was last reported. */
void latch_pluggable_refresh(latch_device *device) {
  const latch_pluggable *plug = device->state;
  if (!latch_is_heard(device)) return;
  for (int source = device->first_source; source < device->end_source; source++) {
    if (plug->held[source]) give_edge(device, source, LATCH_CARRY);
    if (device->axes[source - device->first_source].has_reported)
      follow_axis(device, source, LATCH_CARRY);
  }
}

/* An axis that has not reported is in the middle, unless it turns out to be a pedal. */
static void note_position(latch_travel *seen, double position) {
  if (isnan(seen->rest)) {
    double rest = fabs(position) >= LATCH_PEDAL_REST ? position : 0;
    *seen = (latch_travel){rest, rest, rest};
  }
  *seen = (latch_travel){fmin(seen->low, position), seen->rest, fmax(seen->high, position)};
}

void latch_measure_axes(latch_device *device) {
  latch_pluggable *plug = device->state;
  plug->is_measuring = true;
  memset(plug->measured, 0, sizeof plug->measured);
  for (int source = device->first_source; source < device->end_source; source++) {
    if (!latch_is_axis(source) || latch_sources[source].view_of) continue;
    const latch_axis *axis = latch_axis_of(device, source);
    latch_vector at = axis->reported;
    if (latch_is_joystick_axis(source) && !axis->has_reported) at.x = NAN;
    plug->measured[latch_axis_number(source, false)] = (latch_travel){at.x, at.x, at.x};
    plug->measured[latch_axis_number(source, true)] = (latch_travel){at.y, at.y, at.y};
  }
}

bool latch_finish_measuring(latch_device *device) {
  latch_pluggable *plug = device->state;
  bool has_any = false;
  for (int axis = 1; plug->is_measuring && axis <= LATCH_CALIBRATED_AXES; axis++)
    has_any |= latch_calibrate_by(device, axis, plug->measured[axis]);
  plug->is_measuring = false;
  return has_any;
}

static LATCH_COLD void move_calibrated(latch_device *device, const latch_event *event) {
  latch_pluggable *plug = device->state;
  for (int part = 0; part < 2; part++) {
    int number = latch_axis_number(event->source, part);
    if (plug->is_measuring) note_position(&plug->measured[number], event->values[part]);
    if (!event->found) latch_revise_guess(device, number, event->values[part]);
  }
  if (latch_is_heard(device)) follow_axis(device, event->source, latch_edge_of(event));
}

void latch_pluggable_move(latch_device *device, const latch_event *event) {
  latch_axis *axis = &device->axes[event->source - device->first_source];
  axis->reported = latch_event_vector(event, 0);
  axis->has_reported = true;
  if (device->all->calibrations || ((latch_pluggable *)device->state)->is_measuring) {
    move_calibrated(device, event);
  } else if (latch_is_heard(device)) {
    give_level(device, event->source, latch_event_vector(event, 0), latch_edge_of(event));
  }
}

static void tell_of_plug(latch_device *device, bool connected, bool is_returning) {
  latch_pluggable *plug = device->state;
  latch_moment moment = latch_moment_of(device->all, device->number, LATCH_NO_SOURCE);
  device->connected = connected;
  latch_post_status(device, LATCH_NO_SOURCE, LATCH_LEVEL,
                    connected ? LATCH_AS_CONNECT : LATCH_AS_DISCONNECT,
                    (latch_vector){connected ? plug->latest + 1 : 0, is_returning});
  plug->revision++;
  latch_emit(device, &(latch_signal){.kind = connected ? LATCH_SIGNAL_PLUG : LATCH_SIGNAL_UNPLUG,
                                     .moment = &moment,
                                     .fingerprint = plug->identities[plug->latest].fingerprint});
  if (connected) return;
  latch_emit(device, &(latch_signal){.kind = LATCH_SIGNAL_LOST,
                                     .moment = &moment,
                                     .lost = LATCH_DEVICE_BIT(device->number)});
}

static void unplug(latch_device *device) {
  latch_pluggable *plug = device->state;
  latch_pluggable_cancel(device);
  memset(device->axes, 0, (size_t)(device->end_source - device->first_source) * sizeof(latch_axis));
  memset(plug->held, 0, sizeof plug->held);
  plug->haptics = (latch_haptics){0};
  plug->is_measuring = false;
  tell_of_plug(device, false, false);
}

/* The first number from the wish on that no connected device of the model has. One with no serial
 * wishes for the number that it had in this slot. */
static uint32_t free_twin(const latch_device *device, bool is_returning) {
  const latch_pluggable *plug = device->state;
  uint32_t twin = plug->next_twin % (LATCH_LAST_TWIN + 1);
  if (!twin) twin = is_returning && device->twin ? device->twin : 1;
  while (latch_find_twin(device, plug->next_model, twin)) twin = twin % LATCH_LAST_TWIN + 1;
  return twin;
}

static void plug_in(latch_device *device, const double *values) {
  latch_pluggable *plug = device->state;
  if (device->connected) unplug(device);
  plug->latest = (plug->latest + 1) % LATCH_IDENTITIES;
  device->twin = free_twin(device, values[1] != 0);
  latch_identity *identity = &plug->identities[plug->latest];
  *identity = (latch_identity){(int)values[0],
                               (int)values[3],
                               (uint32_t)values[2],
                               plug->next_features,
                               plug->next_model,
                               device->twin,
                               ""};
  device->confirms_east = latch_confirms_east(identity->maker, identity->labels);
  device->model = plug->next_model;
  plug->next_features = plug->next_model = plug->next_twin = 0;
  memcpy(identity->name, plug->pieces.bytes,
         latch_text_prefix(plug->pieces.bytes, plug->pieces.length, LATCH_NAME_BYTES - 1));
  latch_line_clear(&plug->pieces);
  tell_of_plug(device, true, values[1] != 0);
}

void latch_pluggable_hear(latch_device *device, const latch_event *event) {
  latch_pluggable *plug = device->state;
  if (event->kind == LATCH_EVENT_AXIS && device->connected) {
    latch_pluggable_move(device, event);
  } else if (event->kind == LATCH_EVENT_PIECE) {
    latch_line_append(&plug->pieces, event->text, event->text_bytes);
  } else if (event->kind == LATCH_EVENT_FEATURES) {
    plug->next_features = (uint32_t)event->values[0];
    plug->next_model = (uint32_t)event->values[1];
    plug->next_twin = (uint32_t)event->values[2];
  } else if (event->kind == LATCH_EVENT_CONNECT) {
    plug_in(device, event->values);
  } else if (event->kind == LATCH_EVENT_DISCONNECT && device->connected) {
    unplug(device);
  } else if (event->kind <= LATCH_EVENT_RELEASE && device->connected) {
    plug->held[event->source] = event->kind == LATCH_EVENT_PRESS;
    if (latch_is_heard(device)) give_edge(device, event->source, latch_edge_of(event));
  }
}

void latch_pluggable_describe(const latch_device *device, latch_sink sink) {
  const latch_pluggable *plug = device->state;
  const latch_identity *identity = &plug->identities[plug->latest];
  if (!device->connected) return;
  latch_event piece = {.kind = LATCH_EVENT_PIECE, .device = (uint8_t)device->number};
  latch_send_text(sink, piece, identity->name, strlen(identity->name));
  latch_describe(device, sink,
                 (latch_event){.kind = LATCH_EVENT_FEATURES,
                               .values = {identity->features, identity->model, identity->twin}});
  latch_describe(
      device, sink,
      (latch_event){.kind = LATCH_EVENT_CONNECT,
                    .values = {identity->maker, 0, identity->fingerprint, identity->labels}});
  for (int source = device->first_source; source < device->end_source; source++) {
    const latch_axis *axis = &device->axes[source - device->first_source];
    latch_event event = {.kind = plug->held[source] ? LATCH_EVENT_PRESS : LATCH_EVENT_AXIS,
                         .source = (uint16_t)source,
                         .values = {axis->reported.x, axis->reported.y}};
    if (plug->held[source] || axis->has_reported) latch_describe(device, sink, event);
  }
}
