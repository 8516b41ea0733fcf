#include "core/controls.h"
#include "core/input.h"

bool latch_post_edge(latch_input *input, const latch_moment *moment, int source, latch_effect edge,
                     latch_note note) {
  uint8_t *flags = &input->devices.flags[latch_cell_of(moment->device, source)];
  if (latch_goes_down(edge) == (bool)(*flags & LATCH_IS_DOWN)) return false;
  *flags ^= LATCH_IS_DOWN;
  latch_vector detail = {0, 0};
  if (moment->device == LATCH_TOUCH) {
    detail.x = input->devices.fingers[moment->source - LATCH_FINGER].id;
  }
  latch_post(input, moment, source, edge, note, detail);
  return true;
}

void latch_follow(latch_input *input, const latch_moment *moment, int source, bool down,
                  latch_effect edge) {
  if (down == latch_goes_down(edge)) latch_post_edge(input, moment, source, edge, LATCH_NOTE_NONE);
}

static int any_source_of(int device) {
  if (device == LATCH_KEYBOARD) return LATCH_KEY_ANY;
  if (device == LATCH_MOUSE) return LATCH_MOUSE_ANY;
  return device == LATCH_TOUCH ? LATCH_TOUCH_ANY : LATCH_PAD_ANY;
}

static void follow_any(latch_input *input, const latch_moment *moment, latch_effect edge) {
  int any = any_source_of(moment->device);
  int *held = &input->devices.held_buttons[moment->device];
  *held += latch_goes_down(edge) ? 1 : -1;
  if (edge == LATCH_PRESS) latch_post_edge(input, moment, any, LATCH_RELEASE, LATCH_NOTE_NONE);
  latch_follow(input, moment, any, *held > 0, edge);
}

bool latch_post_button(latch_input *input, latch_moment moment, latch_effect edge) {
  if (latch_goes_down(edge) ==
      latch_has_flag(&input->devices, moment.device, moment.source, LATCH_IS_DOWN)) {
    return false;
  }
  if (latch_is_modifier(moment.source)) {
    latch_keyboard_follow(input, &moment, edge);
    moment.modifiers = input->devices.now.modifiers;
  }
  latch_post_edge(input, &moment, moment.source, edge, latch_note_of(edge));
  follow_any(input, &moment, edge);
  if (latch_is_pad(moment.device)) latch_pad_follow(input, &moment, edge);
  if (!latch_goes_down(edge)) input->devices.flags[latch_cell_of(moment.device, moment.source)] = 0;
  return true;
}

bool latch_announce_press(latch_input *input, const latch_moment *moment) {
  for (latch_controls *controls = input->first_controls; controls; controls = controls->next) {
    latch_controls_note_use(controls, moment);
  }
  if (input->capture.devices && latch_capture_press(input, moment)) return true;
  bool is_untyped_key = moment->device == LATCH_KEYBOARD && !input->devices.text.on;
  if (!is_untyped_key && !latch_is_pad(moment->device)) return false;
  latch_lobby_knock(&input->lobby, LATCH_KNOCK_PRESS, moment->device, moment->source);
  return input->lobby.reserved[moment->source] & LATCH_DEVICE_BIT(moment->device);
}

void latch_route_button(latch_input *input, const latch_moment *moment, latch_effect edge) {
  if (!latch_post_button(input, *moment, edge)) return;
  latch_moment after = *moment;
  after.modifiers = input->devices.now.modifiers;
  bool withheld = latch_input_withheld(input) & LATCH_DEVICE_BIT(moment->device);
  if (edge == LATCH_PRESS && (latch_announce_press(input, &after) || withheld)) {
    input->devices.flags[latch_cell_of(moment->device, moment->source)] |= LATCH_IS_SWALLOWED;
    return;
  }
  if (edge == LATCH_RELEASE && input->capture.devices) latch_capture_release(input, &after);
  for (latch_controls *controls = input->first_controls; controls; controls = controls->next) {
    latch_controls_hear_button(controls, &after, edge);
  }
}

void latch_cancel_buttons(latch_input *input, int device, int first, int last) {
  for (int source = first; source <= last; source++) {
    latch_post_button(input, latch_moment_of(&input->devices, device, source), LATCH_CANCEL);
  }
}

bool latch_is_heard(const latch_input *input, int device) {
  return !input->devices.unfocused || (input->options.background && latch_is_pad(device));
}

static void lose_focus(latch_input *input, const latch_moment *moment) {
  latch_device_set lost = LATCH_ALL_DEVICES & ~(input->options.background ? LATCH_ALL_PADS : 0);
  latch_keyboard_cancel(input);
  latch_cancel_buttons(input, LATCH_MOUSE, LATCH_MOUSE_LEFT, LATCH_MOUSE_X2);
  latch_touch_cancel(input);
  latch_capture_lose_focus(input);
  input->devices.notches = (latch_vector){0, 0};
  for (latch_device_set pads = lost & LATCH_ALL_PADS; pads;) {
    latch_pad_cancel(input, latch_take_device(&pads));
  }
  for (latch_controls *controls = input->first_controls; controls; controls = controls->next) {
    latch_controls_lose_devices(controls, moment, lost);
  }
}

static void set_focus(latch_input *input, const latch_moment *moment, bool focused) {
  if (focused != input->devices.unfocused) return;
  input->devices.unfocused = !focused;
  latch_post(input, moment, LATCH_FOCUS, LATCH_LEVEL, focused ? LATCH_NOTE_FOCUS : LATCH_NOTE_BLUR,
             (latch_vector){!focused, 0});
  if (!focused) {
    lose_focus(input, moment);
  } else if (!input->options.background) {
    for (int pad = LATCH_FIRST_PAD; latch_is_pad(pad); pad++) latch_pad_resume(input, pad);
  }
}

static void resize(latch_input *input, const latch_moment *moment, const latch_event *event) {
  latch_viewport *viewport = &input->devices.viewport;
  viewport->window = (latch_vector){event->values[0], event->values[1]};
  viewport->pixels = (latch_vector){event->values[2], event->values[3]};
  latch_pointer_reproject(input);
  if (event->found) return;
  latch_post(input, moment, LATCH_NO_SOURCE, LATCH_NOTHING, LATCH_NOTE_RESIZE, viewport->window);
}

static void route_window(latch_input *input, const latch_event *event) {
  latch_moment moment = latch_moment_of(&input->devices, LATCH_WINDOW, LATCH_NO_SOURCE);
  if (event->kind == LATCH_EVENT_FOCUS) {
    set_focus(input, &moment, event->values[0] != 0);
  } else if (event->kind == LATCH_EVENT_RESIZE) {
    resize(input, &moment, event);
  } else {
    input->quit_asked = true;
    latch_post(input, &moment, LATCH_NO_SOURCE, LATCH_NOTHING, LATCH_NOTE_QUIT,
               (latch_vector){0, 0});
  }
}

void latch_devices_route(latch_input *input, const latch_event *event) {
  input->devices.now.time_ns = event->time_ns;
  switch (event->device) {
  case LATCH_KEYBOARD: latch_keyboard_route(input, event); break;
  case LATCH_MOUSE: latch_mouse_route(input, event); break;
  case LATCH_TOUCH: latch_touch_route(input, event); break;
  case LATCH_WINDOW: route_window(input, event); break;
  default: latch_pad_route(input, event);
  }
}
