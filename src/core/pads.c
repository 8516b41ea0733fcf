#include <string.h>

#include "core/controls.h"
#include "core/input.h"

static latch_pad *pad_of(latch_input *input, int device) {
  return &input->devices.pads[device - LATCH_FIRST_PAD];
}

static bool is_down(const latch_input *input, const latch_moment *moment, int source) {
  return latch_has_flag(&input->devices, moment->device, source, LATCH_IS_DOWN);
}

/* Keeps the axis of a direction down while either of its ends is. */
static void follow_axis(latch_input *input, const latch_moment *moment, int first, int direction,
                        latch_effect edge) {
  bool down =
      is_down(input, moment, first + direction) || is_down(input, moment, first + (direction ^ 1));
  latch_follow(input, moment, first + LATCH_X + direction / 2, down, edge);
}

static void follow_cross(latch_input *input, const latch_moment *moment, int first, int direction,
                         latch_effect edge) {
  follow_axis(input, moment, first, direction, edge);
  bool down = is_down(input, moment, first + LATCH_X) || is_down(input, moment, first + LATCH_Y);
  latch_follow(input, moment, first + LATCH_WHOLE, down, edge);
}

static void follow_nav(latch_input *input, const latch_moment *moment, int direction,
                       latch_effect edge) {
  bool down = is_down(input, moment, LATCH_DPAD + direction) ||
              is_down(input, moment, LATCH_LEFT_STICK + direction);
  latch_follow(input, moment, LATCH_NAV + direction, down, edge);
  follow_cross(input, moment, LATCH_NAV, direction, edge);
}

void latch_pad_follow(latch_input *input, const latch_moment *moment, latch_effect edge) {
  if (!latch_within(moment->source, LATCH_DPAD, LATCH_DPAD_DOWN)) return;
  follow_cross(input, moment, LATCH_DPAD, moment->source - LATCH_DPAD, edge);
  follow_nav(input, moment, moment->source - LATCH_DPAD, edge);
}

/* How an axis came to change. */
typedef enum { MOVED, FOUND, LOST } cause;

static void post_analog_edge(latch_input *input, latch_moment moment, int source,
                             latch_effect edge) {
  int reporter = moment.source;
  int stick = latch_stick_of(source);
  moment.source = (uint16_t)source;
  latch_note note = stick ? LATCH_NOTE_NONE : latch_note_of(edge);
  if (!latch_post_edge(input, &moment, source, edge, note)) return;
  if (stick && source == reporter) return;
  if (stick) follow_axis(input, &moment, stick, source - stick, edge);
  if (stick == LATCH_LEFT_STICK) follow_nav(input, &moment, source - stick, edge);
  if (edge == LATCH_PRESS && latch_announce_press(input, &moment)) {
    input->devices.flags[latch_cell_of(moment.device, reporter)] |= LATCH_IS_SWALLOWED;
  }
}

/* What is found past the release point counts as held already, so that wavering is no press. */
static LATCH_INLINE void drive(latch_input *input, const latch_moment *moment, int source,
                               double level, cause why) {
  uint8_t *flags = &input->devices.flags[latch_cell_of(moment->device, source)];
  bool was_engaged = *flags & LATCH_IS_ENGAGED;
  double point = was_engaged || why != MOVED ? LATCH_RELEASE_POINT : LATCH_PRESS_POINT;
  if (latch_reaches(level, point) == was_engaged) return;
  *flags ^= LATCH_IS_ENGAGED;
  if (was_engaged) {
    post_analog_edge(input, *moment, source, why == MOVED ? LATCH_RELEASE : LATCH_CANCEL);
    *flags = 0;
  } else if (why == MOVED) {
    post_analog_edge(input, *moment, source, LATCH_PRESS);
  }
}

static LATCH_INLINE void drive_pair(latch_input *input, const latch_moment *moment, int negative,
                                    double along, cause why) {
  drive(input, moment, negative, -along, why);
  drive(input, moment, negative + 1, along, why);
}

/* The longer axis goes first, so that a capture takes the direction that the player meant. */
static void drive_directions(latch_input *input, const latch_moment *moment, latch_vector shaped,
                             cause why) {
  int stick = moment->source - LATCH_WHOLE;
  bool is_steep = fabs(shaped.y) > fabs(shaped.x);
  if (is_steep) drive_pair(input, moment, stick + LATCH_UP, shaped.y, why);
  drive_pair(input, moment, stick + LATCH_LEFT, shaped.x, why);
  if (!is_steep) drive_pair(input, moment, stick + LATCH_UP, shaped.y, why);
}

static void set_axis(latch_input *input, int device, int source, latch_vector raw, cause why) {
  latch_vector *axis = &pad_of(input, device)->axes[latch_axis_of(source)];
  if (axis->x == raw.x && axis->y == raw.y) return;
  *axis = raw;
  latch_moment moment = latch_moment_of(&input->devices, device, source);
  latch_post(input, &moment, source, LATCH_LEVEL, why == MOVED ? LATCH_NOTE_MOVE : LATCH_NOTE_NONE,
             raw);
  latch_vector shaped = latch_default_shape(source, raw);
  pad_of(input, device)->shaped[latch_axis_of(source)] = shaped;
  if (input->capture.devices) latch_capture_axis(input, &moment, shaped, why != MOVED);
  drive(input, &moment, source, latch_length(shaped), why);
  if (!latch_is_trigger(source)) drive_directions(input, &moment, shaped, why);
  if (why == LOST) return;
  for (latch_controls *controls = input->first_controls; controls; controls = controls->next) {
    latch_controls_hear_axis(controls, &moment, why == FOUND);
  }
}

void latch_pad_cancel(latch_input *input, int device) {
  latch_cancel_buttons(input, device, LATCH_PAD_SOUTH, LATCH_DPAD_DOWN);
  for (int axis = 0; axis < LATCH_PAD_AXES; axis++) {
    set_axis(input, device, latch_axis_source(axis), (latch_vector){0, 0}, LOST);
  }
  memset(&pad_of(input, device)->mixer, 0, sizeof(latch_mixer));
}

void latch_pad_resume(latch_input *input, int device) {
  for (int axis = 0; axis < LATCH_PAD_AXES; axis++) {
    set_axis(input, device, latch_axis_source(axis), pad_of(input, device)->reported[axis], FOUND);
  }
}

void latch_pads_readmit(latch_input *input, latch_device_set devices, int64_t time_ns) {
  for (latch_device_set pads = devices & LATCH_ALL_PADS; pads;) {
    int device = latch_take_device(&pads);
    if (!pad_of(input, device)->connected) continue;
    for (int axis = 0; axis < LATCH_PAD_AXES; axis++) {
      latch_moment moment = latch_moment_of(&input->devices, device, latch_axis_source(axis));
      moment.time_ns = time_ns;
      for (latch_controls *controls = input->first_controls; controls; controls = controls->next) {
        latch_controls_hear_axis(controls, &moment, true);
      }
    }
  }
}

static void disconnect(latch_input *input, int device) {
  latch_pad *pad = pad_of(input, device);
  latch_moment moment = latch_moment_of(&input->devices, device, LATCH_NO_SOURCE);
  latch_pad_cancel(input, device);
  memset(pad->reported, 0, sizeof pad->reported);
  pad->connected = false;
  latch_lobby_knock(&input->lobby, LATCH_KNOCK_UNPLUG, device, pad->fingerprint);
  latch_post(input, &moment, LATCH_PAD_CONNECTED, LATCH_LEVEL, LATCH_NOTE_DISCONNECT,
             (latch_vector){0, 0});
  for (latch_controls *controls = input->first_controls; controls; controls = controls->next) {
    latch_controls_lose_devices(controls, &moment, LATCH_DEVICE_BIT(device));
  }
}

static void connect(latch_input *input, const latch_event *event) {
  latch_pad *pad = pad_of(input, event->device);
  latch_line *name = &input->devices.text.pieces;
  if (pad->connected) disconnect(input, event->device);
  size_t length = latch_text_prefix(name->bytes, name->length, sizeof pad->name - 1);
  memcpy(pad->name, name->bytes, length);
  pad->name[length] = '\0';
  latch_line_clear(name);
  pad->connected = true;
  pad->kind = (int)event->values[0];
  pad->fingerprint = (uint32_t)event->values[2];
  latch_moment moment = latch_moment_of(&input->devices, event->device, LATCH_NO_SOURCE);
  bool returns = event->values[1] != 0;
  latch_lobby_knock(&input->lobby, LATCH_KNOCK_PLUG, event->device, pad->fingerprint);
  latch_post(input, &moment, LATCH_PAD_CONNECTED, LATCH_LEVEL, LATCH_NOTE_CONNECT,
             (latch_vector){1, returns});
}

void latch_pad_route(latch_input *input, const latch_event *event) {
  int device = event->device;
  latch_pad *pad = pad_of(input, device);
  if (event->kind == LATCH_EVENT_CONNECT) {
    connect(input, event);
  } else if (!pad->connected) {
    return;
  } else if (event->kind == LATCH_EVENT_AXIS) {
    latch_vector raw = {event->values[0], event->values[1]};
    pad->reported[latch_axis_of(event->source)] = raw;
    if (!latch_is_heard(input, device)) return;
    set_axis(input, device, event->source, raw, event->found ? FOUND : MOVED);
  } else if (event->kind == LATCH_EVENT_DISCONNECT) {
    disconnect(input, device);
  } else if (latch_is_heard(input, device)) {
    latch_moment moment = latch_moment_of(&input->devices, device, event->source);
    latch_route_button(input, &moment, latch_edge_of(event));
  }
}
