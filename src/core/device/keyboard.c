/* The keyboard, with its typed text. */
#include "core/device/device.h"

typedef struct {
  uint8_t altgr_keys;            /* of the modifier keys, as in latch_devices */
  bool untyped[LATCH_KEY_CODES]; /* down since before text went on */
  bool skips_text;               /* the next text comes from such a key */
} keyboard_state;

/* AltGr types characters, so it is no Alt. */
static void hold_modifier(latch_device *device, int key, bool is_held, bool is_altgr) {
  if (!latch_is_modifier(key)) return;
  keyboard_state *self = device->state;
  latch_devices *all = device->all;
  int bit = 1 << (key - LATCH_KEY_FIRST_MODIFIER);
  all->modifier_keys = (uint8_t)((all->modifier_keys & ~bit) | (is_held ? bit : 0));
  self->altgr_keys = (uint8_t)((self->altgr_keys & ~bit) | (is_altgr ? bit : 0));
  int keys = all->modifier_keys & ~self->altgr_keys;
  all->now.modifiers = (uint8_t)((keys | keys >> LATCH_MODIFIER_KINDS) & 0xF);
}

static void set_key(latch_device *device, int key, latch_effect edge, bool is_altgr) {
  hold_modifier(device, key, latch_goes_down(edge), is_altgr);
  ((keyboard_state *)device->state)->untyped[key] = false;
  latch_moment moment = latch_moment_of(device->all, LATCH_KEYBOARD, key);
  latch_set_button(device, &moment, edge);
}

static void release_key(latch_device *device, int key) {
  ((keyboard_state *)device->state)->skips_text = false;
  set_key(device, key, LATCH_RELEASE, false);
}

static void press(latch_device *device, const latch_event *event) {
  keyboard_state *self = device->state;
  int key = event->source;
  self->skips_text = self->untyped[key];
  /* Keys that work a composition, such as the Enter that accepts it, belong to the IME. */
  if (device->all->text.composition.length && !latch_is_modifier(key)) return;
  if (latch_is_down(device->all, LATCH_KEYBOARD, key)) {
    latch_post_status(device, key, LATCH_NOTHING, LATCH_AS_REPEAT, LATCH_ZERO);
  } else if (event->kind == LATCH_EVENT_PRESS) {
    set_key(device, key, latch_edge_of(event), event->values[0] != 0);
  }
}

static void type(latch_device *device, const latch_event *event) {
  keyboard_state *self = device->state;
  bool is_wanted = device->all->text_is_on && !self->skips_text;
  self->skips_text = false;
  latch_text_end_composition(&device->all->text);
  if (!is_wanted || !latch_text_append(&device->all->text, event->text, event->text_bytes)) return;
  latch_moment moment = latch_moment_of(device->all, LATCH_KEYBOARD, LATCH_NO_SOURCE);
  latch_vector typed = {(double)device->all->text.end, event->text_bytes};
  latch_post(device, &moment, LATCH_TYPED_TEXT, LATCH_APPEND, LATCH_AS_TEXT, typed);
  latch_emit(device, &(latch_signal){.kind = LATCH_SIGNAL_TEXT, .moment = &moment, .delta = typed});
}

static void compose(latch_device *device, latch_text *text, int cursor) {
  if (device->all->text_is_on && latch_is_heard(device)) {
    text->composition = text->pieces;
    text->composition.cursor = cursor;
    text->changed = true;
    latch_post_status(device, LATCH_NO_SOURCE, LATCH_NOTHING, LATCH_AS_COMPOSE, LATCH_ZERO);
  }
  latch_line_clear(&text->pieces);
}

static void change_layout(latch_device *device) {
  latch_moment moment = latch_moment_of(device->all, LATCH_KEYBOARD, LATCH_NO_SOURCE);
  latch_post_status(device, LATCH_NO_SOURCE, LATCH_NOTHING, LATCH_AS_LAYOUT, LATCH_ZERO);
  latch_emit(device, &(latch_signal){.kind = LATCH_SIGNAL_LAYOUT, .moment = &moment});
}

static void hear_keyboard(latch_device *device, const latch_event *event) {
  latch_text *text = &device->all->text;
  switch (event->kind) {
  case LATCH_EVENT_RELEASE: release_key(device, event->source); return;
  case LATCH_EVENT_PIECE: latch_line_append(&text->pieces, event->text, event->text_bytes); return;
  case LATCH_EVENT_COMPOSE: compose(device, text, (int)event->values[0]); return;
  case LATCH_EVENT_CHARACTER: latch_layout_learn(&device->all->layout, event); return;
  case LATCH_EVENT_LAYOUT: change_layout(device); return;
  default: break;
  }
  if (!latch_is_heard(device)) return;
  switch (event->kind) {
  case LATCH_EVENT_HELD: hold_modifier(device, event->source, true, event->values[0] != 0); break;
  case LATCH_EVENT_TEXT: type(device, event); break;
  default: press(device, event);
  }
}

static void cancel_keyboard(latch_device *device) {
  latch_text_end_composition(&device->all->text);
  for (int key = 0; key < LATCH_KEY_CODES; key++) set_key(device, key, LATCH_CANCEL, false);
}

static void describe_keyboard(const latch_device *device, latch_sink sink) {
  const keyboard_state *self = device->state;
  latch_describe_buttons(device, sink);
  for (uint16_t key = 0; key < (uint16_t)LATCH_KEY_CODES; key++) {
    int bit = latch_is_modifier(key) ? 1 << (key - LATCH_KEY_FIRST_MODIFIER) : 0;
    latch_event typed = latch_layout_event(&device->all->layout, key);
    latch_event held = {
        .kind = LATCH_EVENT_HELD, .source = key, .values = {(self->altgr_keys & bit) != 0}};
    /* Key 0 is none. Its event tells of the levels even while no key is known. */
    if (typed.values[LATCH_PLAIN] != 0 || key == 0) latch_describe(device, sink, typed);
    if (device->all->modifier_keys & bit) latch_describe(device, sink, held);
  }
}

const latch_device_class latch_keyboard_class = {sizeof(keyboard_state), hear_keyboard,
                                                 cancel_keyboard, NULL, describe_keyboard};

void latch_switch_text(latch_devices *devices, bool on) {
  keyboard_state *self = devices->list[LATCH_KEYBOARD]->state;
  if (on == devices->text_is_on) return;
  devices->text_is_on = on;
  latch_text_end_composition(&devices->text);
  for (int key = 0; key < LATCH_KEY_CODES; key++) self->untyped[key] = devices->down[key];
}
