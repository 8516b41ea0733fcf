#include "core/device/pad.h"

#include "core/device/flick.h"
#include "core/device/gravity.h"
#include "core/device/pluggable.h"

typedef struct {
  latch_flick flick;
  latch_triple pull; /* the accelerometer's latest */
  latch_gravity gravity;
  latch_bias bias;
} memory;

typedef struct {
  latch_pluggable plug;
  memory remembered;
  latch_vector fingers[LATCH_PAD_FINGERS]; /* as their sources have them */
  double battery;
} pad_state;

static pad_state *pad_of(const latch_device *device) {
  return device->state;
}

latch_bias *latch_pad_bias(const latch_device *device) {
  return &pad_of(device)->remembered.bias;
}

/* SDL sends zeros while a pad's sensors start up. */
static void turn(latch_device *device, const double *values) {
  memory *self = &pad_of(device)->remembered;
  latch_triple speed = {values[0], values[1], values[2]};
  if (latch_dot(speed, speed) > 0 || latch_dot(self->pull, self->pull) > 0)
    latch_bias_learn(&self->bias, speed, self->pull, values[3]);
  latch_turn sample = {.speed = latch_along(speed, self->bias.bias, -1), .seconds = values[3]};
  sample.gravity = latch_gravity_follow(&self->gravity, sample.speed, self->pull, sample.seconds);
  if (!latch_is_heard(device) || self->bias.wanted_seconds > 0) return;
  latch_moment moment = latch_moment_of(device->all, device->number, LATCH_AIM_WHOLE);
  latch_emit(device,
             &(latch_signal){.kind = LATCH_SIGNAL_DELTA, .moment = &moment, .turn = &sample});
}

static void give_flick(latch_device *device, double degrees) {
  latch_devices *all = device->all;
  all->flick_due_ns =
      latch_earlier(all->flick_due_ns, latch_flick_due_ns(&pad_of(device)->remembered.flick));
  if (degrees == 0) return;
  latch_moment moment = latch_moment_of(all, device->number, LATCH_FLICK_WHOLE);
  latch_emit(device,
             &(latch_signal){.kind = LATCH_SIGNAL_DELTA, .moment = &moment, .delta = {degrees, 0}});
}

void latch_pads_run_timers(latch_devices *devices) {
  if (devices->flick_due_ns > devices->now.time_ns) return;
  devices->flick_due_ns = LATCH_NEVER;
  for (int number = LATCH_FIRST_PAD; number <= LATCH_LAST_PAD; number++) {
    latch_device *device = devices->list[number];
    if (!device) continue;
    latch_flick *flick = &pad_of(device)->remembered.flick;
    bool is_due = latch_flick_due_ns(flick) <= devices->now.time_ns;
    give_flick(device, is_due ? latch_flick_go_on(flick, devices->now.time_ns) : 0);
  }
}

static void move_right_stick(latch_device *device, const latch_event *event) {
  latch_flick *flick = &pad_of(device)->remembered.flick;
  const latch_axis *stick = latch_axis_of(device, LATCH_RIGHT_STICK_WHOLE);
  latch_vector from = stick->raw;
  latch_pluggable_hear(device, event);
  if (device->all->follows_flicks && !event->found) {
    give_flick(device, latch_flick_move(flick, from, stick->raw, event->time_ns));
  } else {
    latch_flick_watch(flick, stick->raw);
  }
}

static void set_finger(latch_device *device, int finger, latch_vector level) {
  latch_vector *kept = &pad_of(device)->fingers[finger];
  if (kept->x == level.x && kept->y == level.y) return;
  *kept = level;
  latch_post(device, &device->all->now, LATCH_PAD_FINGER + finger, LATCH_LEVEL, LATCH_AS_NONE,
             level);
}

/* Several fingers swipe by their mean. */
static void stroke(latch_device *device, const latch_event *event) {
  const latch_vector *fingers = pad_of(device)->fingers;
  int finger = (int)event->values[2];
  latch_vector from = fingers[finger];
  latch_vector to = {event->values[0] + 1, event->values[1] + 1};
  set_finger(device, finger, event->values[3] != 0 ? to : LATCH_ZERO);
  int count = 0;
  for (int each = 0; each < LATCH_PAD_FINGERS; each++) count += !latch_is_zero(fingers[each]);
  latch_vector delta = {to.x - from.x, to.y - from.y};
  if (latch_is_zero(from) || latch_is_zero(fingers[finger]) || latch_is_zero(delta)) return;
  latch_add_delta(device, LATCH_SWIPE_WHOLE, LATCH_AS_NONE, latch_scaled(delta, 1.0 / count));
}

static void set_battery(latch_device *device, double battery, bool is_listed) {
  if (pad_of(device)->battery == battery) return;
  pad_of(device)->battery = battery;
  latch_moment moment = latch_moment_of(device->all, device->number, LATCH_BATTERY);
  latch_post(device, &moment, LATCH_BATTERY, LATCH_LEVEL,
             is_listed ? LATCH_AS_BATTERY : LATCH_AS_NONE, (latch_vector){battery, 0});
}

static void let_go(latch_device *device) {
  pad_of(device)->remembered.flick = (latch_flick){0};
  for (int finger = 0; finger < LATCH_PAD_FINGERS; finger++) set_finger(device, finger, LATCH_ZERO);
}

static void hear_extras(latch_device *device, const latch_event *event) {
  memory *self = &pad_of(device)->remembered;
  const double *values = event->values;
  if (event->kind == LATCH_EVENT_TURN) {
    turn(device, values);
  } else if (event->kind == LATCH_EVENT_PULL) {
    self->pull = (latch_triple){values[0], values[1], values[2]};
  } else if (event->kind == LATCH_EVENT_BATTERY) {
    set_battery(device, values[0], !event->found);
  } else if (event->kind == LATCH_EVENT_RECALL) {
    latch_recall(event, self, sizeof *self);
    give_flick(device, 0);
  } else if (latch_is_heard(device)) {
    stroke(device, event);
  }
}

static void hear_pad(latch_device *device, const latch_event *event) {
  if (event->kind >= LATCH_EVENT_TURN) {
    if (device->connected) hear_extras(device, event);
    return;
  }
  if (event->kind == LATCH_EVENT_AXIS && event->source == LATCH_RIGHT_STICK_WHOLE) {
    move_right_stick(device, event);
    return;
  }
  if (event->kind == LATCH_EVENT_AXIS && device->connected) {
    latch_pluggable_move(device, event);
    return;
  }
  if (event->kind == LATCH_EVENT_CONNECT || event->kind == LATCH_EVENT_DISCONNECT) {
    let_go(device);
    set_battery(device, LATCH_BATTERY_UNKNOWN, false);
    pad_of(device)->remembered = (memory){0};
  }
  latch_pluggable_hear(device, event);
}

static void cancel(latch_device *device) {
  latch_pluggable_cancel(device);
  let_go(device);
}

static void refresh(latch_device *device) {
  latch_pluggable_refresh(device);
  latch_flick_watch(&pad_of(device)->remembered.flick,
                    latch_axis_of(device, LATCH_RIGHT_STICK_WHOLE)->raw);
}

static void describe_pad(const latch_device *device, latch_sink sink) {
  const pad_state *self = pad_of(device);
  if (!device->connected) return;
  latch_pluggable_describe(device, sink);
  latch_describe_memory(device, sink, &self->remembered, sizeof self->remembered);
  latch_describe(device, sink,
                 (latch_event){.kind = LATCH_EVENT_BATTERY, .values = {self->battery}});
  for (int finger = 0; finger < LATCH_PAD_FINGERS; finger++) {
    latch_vector level = self->fingers[finger];
    if (latch_is_zero(level)) continue;
    latch_describe(
        device, sink,
        (latch_event){.kind = LATCH_EVENT_STROKE, .values = {level.x - 1, level.y - 1, finger, 1}});
  }
}

const latch_device_class latch_pad_class = {sizeof(pad_state), hear_pad, cancel, refresh,
                                            describe_pad};
const latch_device_class latch_gyro_class = {0};
