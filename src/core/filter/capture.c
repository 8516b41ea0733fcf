#include "core/filter/capture.h"

static void watch_axis(latch_capture *capture, const latch_device *device, int source,
                       bool is_found) {
  bool is_centred = latch_is_zero(latch_axis_of(device, source)->shaped);
  if (is_centred || is_found)
    latch_put_devices(&capture->off_centre[source], LATCH_DEVICE_BIT(device->number), !is_centred);
}

static void find_axes(latch_capture *capture, const latch_devices *devices,
                      latch_device_set among) {
  while (among) {
    const latch_device *device = devices->list[latch_take_device(&among)];
    if (!device) continue;
    for (int source = device->first_source; source < device->end_source; source++) {
      if (latch_is_axis(source)) watch_axis(capture, device, source, true);
    }
  }
}

void latch_capture_start(latch_capture *capture, const latch_devices *devices,
                         latch_device_set listened, const latch_device_set *cancels,
                         int64_t deadline_ns) {
  *capture = (latch_capture){
      .devices = listened, .state = LATCH_CAPTURE_WAITING, .deadline_ns = deadline_ns};
  memcpy(capture->cancels, cancels, sizeof capture->cancels);
  find_axes(capture, devices, LATCH_ALL_DEVICES);
}

void latch_capture_end(latch_capture *capture, latch_capture_state state) {
  if (capture->devices) capture->state = state;
  capture->devices = 0;
}

static uint8_t modifier_key_bit(int key) {
  return (uint8_t)(latch_is_modifier(key) ? 1 << (key - LATCH_KEY_FIRST_MODIFIER) : 0);
}

static void take(latch_capture *capture, int source, int modifiers) {
  capture->source = source;
  capture->modifiers = (uint8_t)modifiers;
  latch_capture_end(capture, LATCH_CAPTURE_DONE);
}

/* A chord has the modifiers that went down for this capture and are still held. */
static bool hear_press(latch_capture *capture, const latch_moment *moment) {
  latch_device_set bit = LATCH_DEVICE_BIT(moment->device);
  bool makes_chords = moment->device == LATCH_KEYBOARD || moment->device == LATCH_MOUSE;
  int either_side = capture->modifier_keys | capture->modifier_keys >> LATCH_MODIFIER_KINDS;
  if (capture->off_centre[latch_whole_of(moment->source)] & bit) return false;
  if (capture->cancels[moment->source] & bit) {
    latch_capture_end(capture, LATCH_CAPTURE_CANCELLED);
  } else if (!(capture->devices & bit)) {
    return false;
  } else if (latch_is_modifier(moment->source)) {
    capture->modifier_keys |= modifier_key_bit(moment->source);
  } else if (moment->source >= LATCH_FIRST_KEY) {
    take(capture, moment->source, makes_chords ? either_side & moment->modifiers : 0);
  }
  return true;
}

bool latch_capture_hear(latch_capture *capture, const latch_devices *devices,
                        const latch_signal *signal) {
  int source = signal->moment->source;
  if (signal->kind == LATCH_SIGNAL_AXIS) {
    watch_axis(capture, devices->list[signal->moment->device], source, signal->edge == LATCH_CARRY);
  } else if (signal->kind == LATCH_SIGNAL_LOST) {
    /* The Alt of an Alt+Tab may be found held on the way back, and its release is no choice. */
    if (signal->lost & LATCH_DEVICE_BIT(LATCH_KEYBOARD)) capture->modifier_keys = 0;
    find_axes(capture, devices, signal->lost);
  } else if (signal->edge == LATCH_PRESS) {
    return hear_press(capture, signal->moment);
  } else if (signal->edge == LATCH_RELEASE && (capture->modifier_keys & modifier_key_bit(source))) {
    take(capture, source, 0);
  }
  return false;
}
