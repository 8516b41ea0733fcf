#include "core/filter/capture.h"

static void watch_axis(latch_capture *capture, const latch_device *device, int source,
                       bool is_found) {
  if (latch_is_joystick(device->number)) return; /* latch_suits_axis knows where those rest */
  bool is_centred = latch_is_zero(latch_axis_of(device, source)->shaped);
  if (is_centred || is_found)
    latch_put_devices(&capture->off_centre[source], LATCH_DEVICE_BIT(device->number), !is_centred);
}

static void find_axes(latch_capture *capture, const latch_devices *devices,
                      latch_device_set among) {
  latch_note_rests(&capture->rests, devices, among);
  while (among) {
    const latch_device *device = devices->list[latch_take_device(&among)];
    if (!device) continue;
    for (int source = device->first_source; source < device->end_source; source++) {
      if (latch_is_axis(source)) watch_axis(capture, device, source, true);
    }
  }
}

void latch_capture_start(latch_capture *capture, latch_devices *devices,
                         const latch_capture_wish *wish, int64_t now_ns) {
  *capture = (latch_capture){.devices = wish->devices,
                             .state = LATCH_CAPTURE_WAITING,
                             .deadline_ns = now_ns + wish->timeout_ns,
                             .type = wish->type,
                             .chords = wish->chords,
                             .off_centre = capture->off_centre,
                             .cancels = capture->cancels};
  memset(capture->off_centre, 0, LATCH_SOURCE_COUNT * sizeof *capture->off_centre);
  memcpy(capture->cancels, wish->cancels, sizeof wish->cancels);
  find_axes(capture, devices, LATCH_ALL_DEVICES);
  for (int whole = LATCH_JOY_AXIS1_WHOLE; whole < LATCH_JOY_ANY; whole += LATCH_JOY_AXIS_SPAN)
    devices->bound_joystick_axes[whole - LATCH_JOY_AXIS1] = true;
}

void latch_capture_end(latch_capture *capture, latch_capture_state state) {
  if (capture->devices) capture->state = state;
  capture->devices = 0;
}

static uint8_t modifier_key_bit(int key) {
  return (uint8_t)(latch_is_modifier(key) ? 1 << (key - LATCH_KEY_FIRST_MODIFIER) : 0);
}

static void finish(latch_capture *capture, int trigger) {
  capture->sources[capture->count++] = trigger;
  latch_capture_end(capture, LATCH_CAPTURE_DONE);
}

static void take(latch_capture *capture, int trigger, int modifiers) {
  capture->count = 0;
  for (int kind = 0; kind < LATCH_MODIFIER_KINDS; kind++) {
    if (modifiers >> kind & 1) capture->sources[capture->count++] = LATCH_KEY_CTRL + kind;
  }
  finish(capture, trigger);
}

/* A trigger is an axis by itself. The wheel is neither, since it fits no action but a delta. */
static void take_axis_or_vector(latch_capture *capture, int source) {
  const latch_source *row = &latch_sources[source];
  bool wants_axis = capture->type == LATCH_CAPTURE_AXIS;
  if (latch_is_joystick_axis(source) && !wants_axis) return;
  if (row->is_part && row->form != LATCH_FORM_NOTCH) {
    take(capture, source - row->part + (wants_axis ? LATCH_X + row->part / 2 : LATCH_WHOLE), 0);
  } else if (wants_axis && row->form == LATCH_FORM_ANALOG) {
    take(capture, source, 0);
  }
}

/* A stick's direction ends a chord, or every diagonal would be one. */
static void add_to_chord(latch_capture *capture, int device, int source) {
  bool is_stick = latch_has_form(source, LATCH_FORM_ANALOG) && latch_sources[source].is_part;
  if (capture->holder != device) capture->count = 0;
  capture->holder = device;
  if (is_stick || capture->count == LATCH_CAPTURE_SOURCES - 1) {
    finish(capture, source);
  } else {
    capture->sources[capture->count++] = source;
  }
}

/* A chord of keys has the modifiers that went down for this capture and are still held. */
static void take_button(latch_capture *capture, const latch_moment *moment) {
  bool has_modifiers = moment->device == LATCH_KEYBOARD || moment->device == LATCH_MOUSE;
  int either_side = capture->modifier_keys | capture->modifier_keys >> LATCH_MODIFIER_KINDS;
  if (capture->chords == LATCH_ALL_CHORDS && latch_kind_of(moment->device)->is_pluggable) {
    add_to_chord(capture, moment->device, moment->source);
  } else if (capture->chords != LATCH_NO_CHORDS && latch_is_modifier(moment->source)) {
    capture->modifier_keys |= modifier_key_bit(moment->source);
  } else if (moment->source >= LATCH_FIRST_KEY) {
    take(capture, moment->source, has_modifiers ? either_side & moment->modifiers : 0);
  }
}

static bool is_deliberate(const latch_capture *capture, const latch_device *device, int source) {
  if (latch_is_joystick_axis(source)) return latch_suits_axis(&capture->rests, device, source);
  return !(capture->off_centre[latch_whole_of(source)] & LATCH_DEVICE_BIT(device->number));
}

static bool hear_press(latch_capture *capture, const latch_device *device,
                       const latch_moment *moment) {
  latch_device_set bit = LATCH_DEVICE_BIT(moment->device);
  if (!is_deliberate(capture, device, moment->source)) return false;
  int role = latch_role_of(device->all, device->number, moment->source);
  if ((capture->cancels[moment->source] | capture->cancels[role]) & bit) {
    capture->canceller = capture->cancels[moment->source] & bit ? moment->source : role;
    latch_capture_end(capture, LATCH_CAPTURE_CANCELLED);
  } else if (!(capture->devices & bit)) {
    return false;
  } else if (capture->type == LATCH_CAPTURE_BUTTON) {
    take_button(capture, moment);
  } else {
    take_axis_or_vector(capture, moment->source);
  }
  if (capture->state != LATCH_CAPTURE_CANCELLED && capture->type != LATCH_CAPTURE_VECTOR &&
      latch_is_joystick_axis(moment->source))
    latch_guess_travel(&capture->rests, device, moment->source, false);
  return true;
}

static void hear_release(latch_capture *capture, const latch_moment *moment) {
  if (capture->modifier_keys & modifier_key_bit(moment->source)) take(capture, moment->source, 0);
  for (int index = 0; index < capture->count && capture->holder == moment->device; index++) {
    if (capture->sources[index] == moment->source) latch_capture_end(capture, LATCH_CAPTURE_DONE);
  }
}

/* A short pedal never reaches its press point. */
static void hear_pedal(latch_capture *capture, const latch_device *device, int whole) {
  bool is_wanted = capture->devices & LATCH_DEVICE_BIT(device->number) &&
                   capture->type != LATCH_CAPTURE_VECTOR && !capture->count;
  int source = is_wanted ? latch_follow_pedal(&capture->rests, device, whole) : 0;
  if (!source) return;
  latch_guess_travel(&capture->rests, device, source, true);
  if (capture->type == LATCH_CAPTURE_AXIS) take_axis_or_vector(capture, source);
  if (capture->type == LATCH_CAPTURE_BUTTON) take(capture, source, 0);
}

static void hear_axis(latch_capture *capture, const latch_devices *devices,
                      const latch_signal *signal) {
  const latch_moment *moment = signal->moment;
  watch_axis(capture, devices->list[moment->device], moment->source, signal->edge == LATCH_CARRY);
  if (!latch_is_past(devices, moment->device, moment->source)) hear_release(capture, moment);
  if (latch_is_joystick_axis(moment->source) && latch_sources[moment->source].is_part)
    hear_pedal(capture, devices->list[moment->device], moment->source);
}

bool latch_capture_hear(latch_capture *capture, const latch_devices *devices,
                        const latch_signal *signal) {
  bool has_taken = false;
  if (signal->kind == LATCH_SIGNAL_AXIS) {
    hear_axis(capture, devices, signal);
  } else if (signal->kind == LATCH_SIGNAL_LOST) {
    /* The Alt of an Alt+Tab may be found held on the way back, and its release is no choice. */
    if (signal->lost & LATCH_DEVICE_BIT(LATCH_KEYBOARD)) capture->modifier_keys = 0;
    if (signal->lost & LATCH_DEVICE_BIT(capture->holder)) capture->count = 0;
    find_axes(capture, devices, signal->lost);
  } else if (signal->edge == LATCH_PRESS) {
    has_taken = hear_press(capture, devices->list[signal->moment->device], signal->moment);
  } else if (signal->edge == LATCH_RELEASE) {
    hear_release(capture, signal->moment);
  }
  if (capture->state == LATCH_CAPTURE_DONE) {
    const latch_device *device = devices->list[signal->moment->device];
    capture->device = device->number;
    capture->model = latch_is_joystick(device->number) ? device->model : 0;
    capture->twin = capture->model && latch_has_twin(device) ? device->twin : 0;
  }
  return has_taken;
}
