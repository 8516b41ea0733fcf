#include "core/filter/secrets.h"

#include "core/device/devices.h"

/* With more keys down than there are stand-ins, the last one serves all the rest. */
enum { SHARED_STAND_IN = LATCH_STAND_INS - 1 };

static bool takes_part_in_typing(int key) {
  static const int ranges[][2] = {
      {4, 39},    /* letters and digits */
      {44, 57},   /* Space, punctuation and Caps Lock */
      {84, 87},   /* the keypad's operators */
      {89, 100},  /* its digits, and the ISO backslash */
      {103, 103}, /* its equals sign */
      {133, 143}, /* international keys */
      {176, 221}, /* rare keypad keys */
      {225, 226}, /* left Shift and Alt */
      {229, 230}, /* right Shift and Alt */
      {257, 257}, /* AltGr */
  };
  for (size_t index = 0; index < sizeof ranges / sizeof *ranges; index++) {
    if (latch_within(key, ranges[index][0], ranges[index][1])) return true;
  }
  return false;
}

/* With Ctrl or GUI a key is a shortcut, but Ctrl+Alt is AltGr on Windows. During a composition a
 * modifier goes down, and a stand-in in its place would not. */
static bool may_be_typing(const latch_devices *devices, const latch_event *press) {
  enum { CTRL_OR_GUI_KEYS = 0x99, ALT_KEYS = 0x44 };
  if ((devices->modifier_keys & CTRL_OR_GUI_KEYS) && !(devices->modifier_keys & ALT_KEYS))
    return false;
  if (latch_is_modifier(press->source) && (press->found || devices->text.composition.length))
    return false;
  return devices->text_is_on || devices->unfocused ||
         press->time_ns < devices->text.host_types_until_ns;
}

/* For a key that is up. Its release or repeat changes nothing, but may be of a key that an IME
 * took. Only a modifier that was found held needs its release. */
static bool is_secret(const latch_devices *devices, const latch_event *event) {
  if (!takes_part_in_typing(event->source)) return false;
  if (event->kind != LATCH_EVENT_PRESS) return !latch_is_modifier(event->source);
  return may_be_typing(devices, event);
}

int latch_key_behind(const latch_writer *writer, const latch_devices *devices, int stand_in) {
  int key = writer->hidden_keys[stand_in].key;
  return devices->down[key] && writer->stand_ins[key] == stand_in + 1 ? key : 0;
}

static void hide_key(latch_writer *writer, const latch_devices *devices, const latch_event *event) {
  int stand_in = 0;
  while (stand_in < SHARED_STAND_IN && latch_key_behind(writer, devices, stand_in)) stand_in++;
  writer->stand_ins[event->source] = (uint8_t)(stand_in + 1);
  writer->hidden_keys[stand_in] = (latch_hidden_key){event->source, event->values[0] != 0};
  latch_write_stand_in(writer, stand_in, (latch_hidden_key){0});
}

static void write_or_hide(latch_writer *writer, const latch_devices *devices, latch_event event,
                          bool was_up) {
  int key = event.source;
  if (event.kind == LATCH_EVENT_HELD && !was_up) latch_disclose_key(writer, key);
  if (writer->hides_text && event.device == LATCH_KEYBOARD && event.kind <= LATCH_EVENT_REPEAT) {
    if (was_up) writer->stand_ins[key] = 0;
    if (was_up && is_secret(devices, &event)) hide_key(writer, devices, &event);
    if (writer->stand_ins[key]) {
      event.source = (uint16_t)(LATCH_FIRST_STAND_IN + writer->stand_ins[key] - 1);
      event.values[0] = 0;
    }
  }
  latch_write_event(writer, &event);
}

void latch_record_event(latch_writer *writer, const latch_devices *devices,
                        const latch_event *event) {
  write_or_hide(writer, devices, *event,
                latch_event_has_source(event) && !devices->down[event->source]);
}

typedef struct {
  latch_writer *writer;
  const latch_devices *devices;
} state_recorder;

static void record_found(void *context, const latch_event *event) {
  const state_recorder *self = context;
  latch_event dated = *event;
  dated.time_ns = self->writer->time_ns;
  write_or_hide(self->writer, self->devices, dated, event->kind == LATCH_EVENT_PRESS);
}

void latch_record_devices(latch_writer *writer, const latch_devices *devices) {
  latch_devices_describe(devices, (latch_sink){record_found, &(state_recorder){writer, devices}});
}

/* The record goes out at once: what the key does may be what crashes the game. */
void latch_disclose_key(latch_writer *writer, int key) {
  int stand_in = writer->stand_ins[key] - 1;
  if (stand_in < 0 || writer->hidden_keys[stand_in].key != key) return;
  latch_write_stand_in(writer, stand_in, writer->hidden_keys[stand_in]);
  latch_write_flush(writer);
  writer->stand_ins[key] = 0;
}

void latch_disclose_signal(latch_writer *writer, const latch_devices *devices,
                           const latch_signal *signal, bool is_taken) {
  int source = signal->moment->source;
  bool is_key = source < LATCH_KEY_CODES;
  bool is_motion = signal->kind == LATCH_SIGNAL_DELTA && signal->moment->device == LATCH_MOUSE;
  if (is_key && is_taken) latch_disclose_key(writer, source);
  if (signal->edge != LATCH_PRESS && !is_motion) return;
  if (is_key && (writer->stand_ins[source] || latch_is_modifier(source))) return;
  for (int key = LATCH_KEY_FIRST_MODIFIER; key <= LATCH_KEY_LAST_MODIFIER; key++) {
    if (devices->down[key]) latch_disclose_key(writer, key);
  }
}
