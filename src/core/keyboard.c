#include <string.h>

#include "core/controls.h"
#include "core/input.h"

static const latch_vector nothing = {0, 0};

void latch_keyboard_follow(latch_input *input, const latch_moment *moment, latch_effect edge) {
  latch_devices *devices = &input->devices;
  int other_side = moment->source ^ LATCH_MODIFIER_KINDS;
  int either_side = latch_either_side(moment->source);
  bool down = latch_goes_down(edge) || (devices->flags[other_side] & LATCH_IS_DOWN);
  int bit = 1 << (either_side - LATCH_KEY_CTRL);
  devices->now.modifiers = (uint8_t)((devices->now.modifiers & ~bit) | (down ? bit : 0));
  latch_follow(input, moment, either_side, down, edge);
}

/* debounce    in   +   - + - +   -
 *             out  +               (debounce)-
 * A press while the release is waiting takes the release back, and is no press. */
static void release(latch_input *input, const latch_moment *moment) {
  latch_devices *devices = &input->devices;
  if (!input->options.debounce_ns) {
    latch_route_button(input, moment, LATCH_RELEASE);
  } else if ((devices->flags[moment->source] & LATCH_IS_DOWN) &&
             !devices->release_ns[moment->source]) {
    devices->release_ns[moment->source] = moment->time_ns + input->options.debounce_ns;
    devices->release_turns[moment->source] = ++devices->releases;
    latch_input_wake_at(input, devices->release_ns[moment->source]);
  }
}

/* Of the keys whose release is waiting, the one that came up first, or -1. */
static int first_waiting(const latch_devices *devices) {
  int first = -1;
  for (int key = 0; key < LATCH_KEY_CODES; key++) {
    if (!devices->release_ns[key]) continue;
    if (first < 0 || devices->release_turns[key] < devices->release_turns[first]) first = key;
  }
  return first;
}

void latch_keyboard_run_timers(latch_input *input) {
  latch_devices *devices = &input->devices;
  if (!input->options.debounce_ns) return;
  int key = first_waiting(devices);
  for (; key >= 0 && devices->release_ns[key] <= devices->now.time_ns;
       key = first_waiting(devices)) {
    devices->release_ns[key] = 0;
    latch_moment moment = latch_moment_of(devices, LATCH_KEYBOARD, key);
    latch_route_button(input, &moment, LATCH_RELEASE);
  }
  if (key >= 0) latch_input_wake_at(input, devices->release_ns[key]);
}

static void press(latch_input *input, const latch_moment *moment, const latch_event *event) {
  latch_devices *devices = &input->devices;
  int flags = devices->flags[moment->source];
  devices->release_ns[moment->source] = 0;
  devices->text.skipping = flags & LATCH_IS_SILENT;
  /* Keys that work a composition, such as the Enter that accepts it, belong to the IME. */
  if (devices->text.composition.length && !latch_is_modifier(moment->source)) return;
  if (flags & LATCH_IS_DOWN) {
    latch_post(input, moment, LATCH_NO_SOURCE, LATCH_NOTHING, LATCH_NOTE_REPEAT, nothing);
  } else if (event->kind == LATCH_EVENT_PRESS) {
    latch_route_button(input, moment, latch_edge_of(event));
  }
}

static void end_composition(latch_text *text) {
  text->changed = true;
  latch_line_clear(&text->composition);
}

static void type(latch_input *input, const latch_moment *moment, const latch_event *event) {
  latch_text *text = &input->devices.text;
  bool skipped = text->skipping;
  text->skipping = false;
  end_composition(text);
  if (!text->on || skipped || !latch_text_append(text, event->text, event->text_bytes)) return;
  latch_post(input, moment, LATCH_TEXT_LENGTH, LATCH_ADD, LATCH_NOTE_NONE,
             (latch_vector){event->text_bytes, 0});
  latch_post(input, moment, LATCH_TEXT_END, LATCH_LEVEL, LATCH_NOTE_TEXT,
             (latch_vector){(double)text->end, event->text_bytes});
}

static void compose(latch_input *input, const latch_moment *moment, int cursor) {
  latch_text *text = &input->devices.text;
  if (text->on && !input->devices.unfocused) {
    text->composition = text->pieces;
    text->composition.cursor = cursor;
    text->changed = true;
    latch_post(input, moment, LATCH_NO_SOURCE, LATCH_NOTHING, LATCH_NOTE_COMPOSE, nothing);
  }
  latch_line_clear(&text->pieces);
}

static void change_layout(latch_input *input, const latch_moment *moment) {
  latch_post(input, moment, LATCH_NO_SOURCE, LATCH_NOTHING, LATCH_NOTE_LAYOUT, nothing);
  for (latch_controls *controls = input->first_controls; controls; controls = controls->next) {
    latch_controls_change_layout(controls, moment);
  }
}

void latch_keyboard_route(latch_input *input, const latch_event *event) {
  latch_devices *devices = &input->devices;
  bool of_key = event->kind <= LATCH_EVENT_REPEAT;
  latch_moment moment =
      latch_moment_of(devices, LATCH_KEYBOARD, of_key ? event->source : LATCH_NO_SOURCE);
  switch (event->kind) {
  case LATCH_EVENT_PRESS:
  case LATCH_EVENT_REPEAT:
    if (!devices->unfocused) press(input, &moment, event);
    break;
  case LATCH_EVENT_RELEASE:
    devices->text.skipping = false;
    release(input, &moment);
    break;
  case LATCH_EVENT_TEXT:
    if (!devices->unfocused) type(input, &moment, event);
    break;
  case LATCH_EVENT_PIECE:
    latch_line_append(&devices->text.pieces, event->text, event->text_bytes);
    break;
  case LATCH_EVENT_COMPOSE: compose(input, &moment, (int)event->values[0]); break;
  case LATCH_EVENT_CHARACTER:
    devices->characters[event->source] = (uint32_t)event->values[0];
    break;
  default: change_layout(input, &moment);
  }
}

void latch_keyboard_cancel(latch_input *input) {
  memset(input->devices.release_ns, 0, sizeof input->devices.release_ns);
  end_composition(&input->devices.text);
  latch_cancel_buttons(input, LATCH_KEYBOARD, 0, LATCH_LAST_KEY);
}

void latch_keyboard_update_text(latch_input *input) {
  latch_devices *devices = &input->devices;
  bool on = devices->text.asked;
  for (latch_controls *controls = input->first_controls; controls; controls = controls->next) {
    on = on || controls->wants_text;
  }
  if (on == devices->text.on) return;
  devices->text.on = on;
  end_composition(&devices->text);
  for (int key = 0; key < LATCH_KEY_CODES; key++) {
    if (devices->flags[key] & LATCH_IS_DOWN) devices->flags[key] |= LATCH_IS_SILENT;
  }
}
