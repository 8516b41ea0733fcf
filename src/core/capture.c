#include "core/capture.h"

#include "core/input.h"

static void finish(latch_input *input, latch_capture_state state, int64_t time_ns) {
  latch_device_set devices = input->capture.devices;
  input->capture.devices = 0;
  input->capture.state = state;
  latch_pads_readmit(input, devices, time_ns);
}

void latch_capture_axis(latch_input *input, const latch_moment *moment, latch_vector shaped,
                        bool found) {
  latch_device_set *restless = &input->capture.restless[latch_axis_of(moment->source)];
  if (shaped.x == 0 && shaped.y == 0) {
    *restless &= ~LATCH_DEVICE_BIT(moment->device);
  } else if (found) {
    *restless |= LATCH_DEVICE_BIT(moment->device);
  }
}

void latch_capture_start(latch_input *input, latch_device_set devices, int64_t timeout_ns) {
  latch_capture *capture = &input->capture;
  capture->devices = devices;
  capture->state = LATCH_CAPTURE_WAITING;
  capture->deadline_ns = latch_input_tick(input)->end_ns + timeout_ns;
  capture->modifier_keys = capture->modifiers = 0;
  for (int slot = 0; slot < LATCH_PAD_SLOTS; slot++) {
    for (int axis = 0; axis < LATCH_PAD_AXES; axis++) {
      int source = latch_axis_source(axis);
      latch_moment moment = latch_moment_of(&input->devices, LATCH_FIRST_PAD + slot, source);
      latch_capture_axis(input, &moment, input->devices.pads[slot].shaped[axis], true);
    }
  }
  latch_input_wake_at(input, capture->deadline_ns);
}

void latch_capture_cancel(latch_input *input) {
  if (!input->capture.devices) return;
  latch_moment moment = latch_input_begin_script(input);
  finish(input, LATCH_CAPTURE_CANCELLED, moment.time_ns);
  latch_input_end_script(input);
}

static uint8_t modifier_key_bit(int key) {
  return (uint8_t)(1 << (key - LATCH_KEY_FIRST_MODIFIER));
}

/* The modifiers that went down for this capture and are still held. */
static uint8_t chord_modifiers(const latch_capture *capture, const latch_moment *moment) {
  if (moment->device != LATCH_KEYBOARD && moment->device != LATCH_MOUSE) return 0;
  int either_side = capture->modifier_keys | capture->modifier_keys >> LATCH_MODIFIER_KINDS;
  return (uint8_t)(either_side & moment->modifiers);
}

/* Finishing lets Controls follow the pads again, so the axis has to be swallowed by then. */
static void take(latch_input *input, const latch_moment *moment, latch_capture_state state) {
  int source = moment->source;
  if (latch_is_trigger(source) || latch_stick_of(source)) {
    int cell = latch_cell_of(moment->device, latch_axis_source(latch_axis_of(source)));
    input->devices.flags[cell] |= LATCH_IS_SWALLOWED;
  }
  input->capture.source = source;
  finish(input, state, moment->time_ns);
}

static bool is_restless(const latch_capture *capture, const latch_moment *moment) {
  if (!latch_is_trigger(moment->source) && !latch_stick_of(moment->source)) return false;
  return capture->restless[latch_axis_of(moment->source)] & LATCH_DEVICE_BIT(moment->device);
}

bool latch_capture_press(latch_input *input, const latch_moment *moment) {
  latch_capture *capture = &input->capture;
  if (is_restless(capture, moment)) return false;
  if (capture->cancels[moment->source] & LATCH_DEVICE_BIT(moment->device)) {
    take(input, moment, LATCH_CAPTURE_CANCELLED);
  } else if (!(capture->devices & LATCH_DEVICE_BIT(moment->device))) {
    return false;
  } else if (latch_is_modifier(moment->source)) {
    capture->modifier_keys |= modifier_key_bit(moment->source);
  } else {
    capture->modifiers = chord_modifiers(capture, moment);
    take(input, moment, LATCH_CAPTURE_DONE);
  }
  return true;
}

void latch_capture_release(latch_input *input, const latch_moment *moment) {
  if (!latch_is_modifier(moment->source)) return;
  if (input->capture.modifier_keys & modifier_key_bit(moment->source)) {
    take(input, moment, LATCH_CAPTURE_DONE);
  }
}

void latch_capture_lose_focus(latch_input *input) {
  input->capture.modifier_keys = 0;
}

void latch_capture_run_timer(latch_input *input) {
  if (!input->capture.devices) return;
  if (input->capture.deadline_ns <= input->devices.now.time_ns) {
    finish(input, LATCH_CAPTURE_TIMEOUT, input->devices.now.time_ns);
  } else {
    latch_input_wake_at(input, input->capture.deadline_ns);
  }
}
