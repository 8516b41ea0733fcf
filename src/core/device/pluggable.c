#include "core/device/pluggable.h"

#include "core/device/axes.h"

void latch_pluggable_cancel(latch_device *device) {
  latch_cancel_buttons(device);
  for (int source = device->first_source; source < device->end_source; source++) {
    if (latch_is_axis(source)) latch_set_axis(device, source, LATCH_ZERO, LATCH_CANCEL);
  }
  latch_haptics_pause(&((latch_pluggable *)device->state)->haptics);
}

/* Once focus is back, the axes follow what was last reported. */
void latch_pluggable_refresh(latch_device *device) {
  for (int source = device->first_source; source < device->end_source; source++) {
    if (!latch_is_axis(source) || !latch_is_heard(device)) continue;
    latch_set_axis(device, source, latch_axis_of(device, source)->reported, LATCH_CARRY);
  }
}

static void tell_of_plug(latch_device *device, bool connected, bool is_returning) {
  const latch_pluggable *plug = device->state;
  latch_moment moment = latch_moment_of(device->all, device->number, LATCH_NO_SOURCE);
  device->connected = connected;
  latch_post_status(device, LATCH_NO_SOURCE, LATCH_LEVEL,
                    connected ? LATCH_AS_CONNECT : LATCH_AS_DISCONNECT,
                    (latch_vector){connected ? plug->latest + 1 : 0, is_returning});
  latch_emit(device, &(latch_signal){.kind = connected ? LATCH_SIGNAL_PLUG : LATCH_SIGNAL_UNPLUG,
                                     .moment = &moment,
                                     .fingerprint = plug->identities[plug->latest].fingerprint});
  if (connected) return;
  latch_emit(device, &(latch_signal){.kind = LATCH_SIGNAL_LOST,
                                     .moment = &moment,
                                     .lost = LATCH_DEVICE_BIT(device->number)});
}

static void unplug(latch_device *device) {
  latch_pluggable_cancel(device);
  memset(device->axes, 0, (size_t)(device->end_source - device->first_source) * sizeof(latch_axis));
  ((latch_pluggable *)device->state)->haptics = (latch_haptics){0};
  tell_of_plug(device, false, false);
}

static void plug_in(latch_device *device, const double *values) {
  latch_pluggable *plug = device->state;
  if (device->connected) unplug(device);
  plug->latest = (plug->latest + 1) % LATCH_IDENTITIES;
  latch_identity *identity = &plug->identities[plug->latest];
  *identity = (latch_identity){(int)values[0],      (int)values[3],   (uint32_t)values[2],
                               plug->next_features, plug->next_model, ""};
  device->model = plug->next_model;
  plug->next_features = plug->next_model = 0;
  memcpy(identity->name, plug->pieces.bytes,
         latch_text_prefix(plug->pieces.bytes, plug->pieces.length, LATCH_NAME_BYTES - 1));
  latch_line_clear(&plug->pieces);
  tell_of_plug(device, true, values[1] != 0);
}

void latch_pluggable_hear(latch_device *device, const latch_event *event) {
  if (event->kind == LATCH_EVENT_AXIS && device->connected) {
    latch_vector raw = latch_axis_of(device, event->source)->reported =
        latch_event_vector(event, 0);
    if (latch_is_heard(device)) latch_set_axis(device, event->source, raw, latch_edge_of(event));
  } else if (event->kind == LATCH_EVENT_PIECE) {
    latch_line_append(&((latch_pluggable *)device->state)->pieces, event->text, event->text_bytes);
  } else if (event->kind == LATCH_EVENT_FEATURES) {
    ((latch_pluggable *)device->state)->next_features = (uint32_t)event->values[0];
    ((latch_pluggable *)device->state)->next_model = (uint32_t)event->values[1];
  } else if (event->kind == LATCH_EVENT_CONNECT) {
    plug_in(device, event->values);
  } else if (event->kind == LATCH_EVENT_DISCONNECT && device->connected) {
    unplug(device);
  } else if (event->kind <= LATCH_EVENT_RELEASE && device->connected && latch_is_heard(device)) {
    latch_moment moment = latch_moment_of(device->all, device->number, event->source);
    latch_set_button(device, &moment, latch_edge_of(event));
  }
}

void latch_pluggable_describe(const latch_device *device, latch_sink sink) {
  const latch_pluggable *plug = device->state;
  const latch_identity *identity = &plug->identities[plug->latest];
  if (!device->connected) return;
  latch_event piece = {.kind = LATCH_EVENT_PIECE, .device = (uint8_t)device->number};
  latch_send_text(sink, piece, identity->name, strlen(identity->name));
  latch_describe(
      device, sink,
      (latch_event){.kind = LATCH_EVENT_FEATURES, .values = {identity->features, identity->model}});
  latch_describe(
      device, sink,
      (latch_event){.kind = LATCH_EVENT_CONNECT,
                    .values = {identity->maker, 0, identity->fingerprint, identity->labels}});
  latch_describe_buttons(device, sink);
  for (int source = device->first_source; source < device->end_source; source++) {
    if (!latch_is_axis(source) || latch_sources[source].view_of) continue;
    latch_vector raw = latch_axis_of(device, source)->reported;
    latch_describe(
        device, sink,
        (latch_event){
            .kind = LATCH_EVENT_AXIS, .source = (uint16_t)source, .values = {raw.x, raw.y}});
  }
}

enum { RECALLED_BYTES = 3 * sizeof(double) };

static size_t recalled_bytes(size_t first_byte, size_t bytes) {
  return bytes - first_byte < RECALLED_BYTES ? bytes - first_byte : RECALLED_BYTES;
}

void latch_describe_memory(const latch_device *device, latch_sink sink, const void *memory,
                           size_t bytes) {
  for (size_t place = 0; device->connected && place * sizeof(double) < bytes; place += 3) {
    latch_event event = {.kind = LATCH_EVENT_RECALL, .values = {(double)place}};
    memcpy(event.values + 1, (const double *)memory + place,
           recalled_bytes(place * sizeof(double), bytes));
    latch_describe(device, sink, event);
  }
}

void latch_recall(const latch_event *event, void *memory, size_t bytes) {
  if (event->values[0] * sizeof(double) >= (double)bytes) return;
  size_t place = (size_t)event->values[0];
  memcpy((double *)memory + place, event->values + 1,
         recalled_bytes(place * sizeof(double), bytes));
}
