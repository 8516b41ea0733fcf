#include <string.h>

#include "core/hash.h"
#include "core/recording.h"

static void store_fixed(uint8_t *out, uint64_t value, int bytes) {
  for (int index = 0; index < bytes; index++) out[index] = (uint8_t)(value >> (8 * index));
}

static void emit(latch_recorder *recorder, const void *bytes, size_t length) {
  recorder->failed = recorder->failed || !recorder->write(recorder->context, bytes, length);
}

void latch_record_flush(latch_recorder *recorder) {
  uint8_t *chunk = recorder->chunk;
  size_t length = recorder->used;
  if (length == 0) return;
  store_fixed(chunk, length, 2);
  store_fixed(chunk + 2, ~length, 2);
  store_fixed(chunk + 4, latch_hash(LATCH_HASH_SEED, chunk + LATCH_CHUNK_HEADER_BYTES, length), 4);
  emit(recorder, chunk, LATCH_CHUNK_HEADER_BYTES + length);
  recorder->used = 0;
}

static void put_byte(latch_recorder *recorder, uint64_t byte) {
  if (recorder->used == LATCH_CHUNK_BYTES) latch_record_flush(recorder);
  recorder->chunk[LATCH_CHUNK_HEADER_BYTES + recorder->used++] = (uint8_t)byte;
}

static void put_fixed(latch_recorder *recorder, uint64_t value, int bytes) {
  for (int index = 0; index < bytes; index++) put_byte(recorder, value >> (8 * index));
}

static void put_varint(latch_recorder *recorder, uint64_t value) {
  for (; value >= 0x80; value >>= 7) put_byte(recorder, value | 0x80);
  put_byte(recorder, value);
}

static void put_text(latch_recorder *recorder, const char *text, size_t length) {
  put_varint(recorder, length);
  for (size_t index = 0; index < length; index++) put_byte(recorder, (uint8_t)text[index]);
}

static void put_time(latch_recorder *recorder, int64_t time_ns) {
  time_ns = latch_later(time_ns, recorder->time_ns);
  put_varint(recorder, (uint64_t)(time_ns - recorder->time_ns));
  recorder->time_ns = time_ns;
}

static int storage_for(double value) {
  if (value == 0) return LATCH_STORED_ZERO;
  if (!(fabs(value) <= INT32_MAX)) return LATCH_STORED_DOUBLE;
  if (value == floor(value)) return LATCH_STORED_INTEGER;
  return (float)value == value ? LATCH_STORED_FLOAT : LATCH_STORED_DOUBLE;
}

static void put_value(latch_recorder *recorder, double value, int storage) {
  if (storage == LATCH_STORED_INTEGER) {
    put_varint(recorder, (uint64_t)fabs(value) * 2 - (value < 0));
  } else if (storage == LATCH_STORED_FLOAT) {
    float narrow = (float)value;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    put_fixed(recorder, bits, sizeof bits);
  } else if (storage == LATCH_STORED_DOUBLE) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_fixed(recorder, bits, sizeof bits);
  }
}

static void put_values(latch_recorder *recorder, const double *values) {
  unsigned storages = 0;
  for (int index = 0; index < LATCH_EVENT_VALUES; index++) {
    storages |= (unsigned)storage_for(values[index]) << (2 * index);
  }
  put_byte(recorder, storages);
  for (int index = 0; index < LATCH_EVENT_VALUES; index++) {
    put_value(recorder, values[index], (int)(storages >> (2 * index) & 3));
  }
}

void latch_record_event(latch_recorder *recorder, const latch_event *event) {
  put_byte(recorder, event->kind | (event->found ? LATCH_RECORD_FOUND : 0));
  put_time(recorder, event->time_ns);
  put_byte(recorder, event->device);
  if (latch_kind_has_source(event->kind)) {
    put_varint(recorder, (uint64_t)(event->source - latch_first_source_of(event->device)));
  }
  if (latch_event_has_text(event)) {
    put_text(recorder, event->text, event->text_bytes);
  } else {
    put_values(recorder, event->values);
  }
}

void latch_record_frame(latch_recorder *recorder, int64_t time_ns) {
  put_byte(recorder, LATCH_RECORD_FRAME);
  put_time(recorder, time_ns);
  latch_record_flush(recorder);
}

void latch_record_clipboard(latch_recorder *recorder, const char *text, size_t length) {
  put_byte(recorder, LATCH_RECORD_CLIPBOARD);
  put_text(recorder, text, length);
}

static void put_found(latch_recorder *recorder, int kind, int device, int source,
                      latch_vector first, latch_vector second) {
  latch_event event = {.kind = (uint8_t)kind,
                       .device = (uint8_t)device,
                       .source = (uint16_t)source,
                       .found = true,
                       .values = {first.x, first.y, second.x, second.y}};
  latch_record_event(recorder, &event);
}

static const latch_vector nothing = {0, 0};

static void put_buttons(latch_recorder *recorder, const latch_devices *devices, int device,
                        int last) {
  for (int source = latch_first_source_of(device); source <= last; source++) {
    if (!latch_has_flag(devices, device, source, LATCH_IS_DOWN)) continue;
    put_found(recorder, LATCH_EVENT_PRESS, device, source, nothing, nothing);
  }
}

static void put_keyboard(latch_recorder *recorder, const latch_devices *devices) {
  put_buttons(recorder, devices, LATCH_KEYBOARD, LATCH_LAST_KEY);
  for (int key = 0; key < LATCH_KEY_CODES; key++) {
    latch_vector character = {devices->characters[key], 0};
    if (devices->characters[key]) {
      put_found(recorder, LATCH_EVENT_CHARACTER, LATCH_KEYBOARD, key, character, nothing);
    }
    if (devices->release_ns[key]) {
      put_found(recorder, LATCH_EVENT_RELEASE, LATCH_KEYBOARD, key, nothing, nothing);
    }
  }
}

static void put_pointers(latch_recorder *recorder, const latch_devices *devices) {
  const latch_viewport *viewport = &devices->viewport;
  if (viewport->window.x > 0) {
    put_found(recorder, LATCH_EVENT_RESIZE, LATCH_WINDOW, 0, viewport->window, viewport->pixels);
  }
  if (devices->located) {
    put_found(recorder, LATCH_EVENT_POINT, LATCH_MOUSE, 0, devices->pointer, nothing);
    if (!devices->inside) put_found(recorder, LATCH_EVENT_LEAVE, LATCH_MOUSE, 0, nothing, nothing);
  }
  put_buttons(recorder, devices, LATCH_MOUSE, LATCH_MOUSE_X2);
  for (int slot = 0; slot < LATCH_FINGER_SLOTS; slot++) {
    const latch_finger *finger = &devices->fingers[slot];
    if (!latch_has_flag(devices, LATCH_TOUCH, LATCH_FINGER + slot, LATCH_IS_DOWN)) continue;
    put_found(recorder, LATCH_EVENT_LAND, LATCH_TOUCH, 0, finger->position,
              (latch_vector){finger->id, 0});
  }
}

static void put_pad(latch_recorder *recorder, const latch_devices *devices, int device) {
  const latch_pad *pad = &devices->pads[device - LATCH_FIRST_PAD];
  if (!pad->connected) return;
  for (const char *name = pad->name; *name;) {
    latch_event piece = {.kind = LATCH_EVENT_PIECE, .device = LATCH_KEYBOARD};
    name += latch_event_take_text(&piece, name, strlen(name));
    latch_record_event(recorder, &piece);
  }
  put_found(recorder, LATCH_EVENT_CONNECT, device, 0, (latch_vector){pad->kind, 0},
            (latch_vector){pad->fingerprint, 0});
  put_buttons(recorder, devices, device, LATCH_DPAD_DOWN);
  for (int axis = 0; axis < LATCH_PAD_AXES; axis++) {
    put_found(recorder, LATCH_EVENT_AXIS, device, latch_axis_source(axis), pad->reported[axis],
              nothing);
  }
}

static void put_state(latch_recorder *recorder, const latch_devices *devices) {
  put_pointers(recorder, devices);
  put_keyboard(recorder, devices);
  for (int pad = LATCH_FIRST_PAD; latch_is_pad(pad); pad++) put_pad(recorder, devices, pad);
  if (devices->unfocused) put_found(recorder, LATCH_EVENT_FOCUS, LATCH_WINDOW, 0, nothing, nothing);
  put_byte(recorder, LATCH_RECORD_STATE_END);
}

void latch_record_start(latch_recorder *recorder, const latch_input *input, const char *note,
                        size_t note_bytes) {
  const uint8_t version = LATCH_RECORDING_VERSION;
  emit(recorder, LATCH_RECORDING_MAGIC, LATCH_MAGIC_BYTES);
  emit(recorder, &version, 1);
  put_value(recorder, input->options.hz, LATCH_STORED_DOUBLE);
  put_varint(recorder, (uint64_t)input->options.max_steps);
  put_varint(recorder, (uint64_t)input->options.debounce_ns);
  put_byte(recorder, input->options.background);
  put_time(recorder, input->ticks[LATCH_FRAME].end_ns);
  put_text(recorder, note, note_bytes);
  put_state(recorder, &input->devices);
  latch_record_flush(recorder);
  for (int index = 0; index < input->queued; index++) {
    latch_record_event(recorder, &input->queue[index]);
  }
}
