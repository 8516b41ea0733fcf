#include "core/device/joystick.h"

#include "core/device/pluggable.h"

/* An axis stands while it stays this near to one place. After this long that is its rest, as for a
 * throttle, which stays wherever it is left. */
#define STILL_TRAVEL 0.05
#define STILL_NS 3e9

typedef struct {
  double reports; /* counted up to two */
  double first;
  double stand, stand_since_ns;
} axis_memory;

typedef struct {
  axis_memory axes[LATCH_JOY_AXES];
  struct {
    double low, high;
  } seen[LATCH_JOY_AXES];
} joystick_memory;

typedef struct {
  latch_pluggable plug;
  joystick_memory remembered;
} joystick_state;

static joystick_memory *memory_of(const latch_device *device) {
  return &((joystick_state *)device->state)->remembered;
}

static int index_of(int source) {
  return (source - LATCH_JOY_AXIS1) / LATCH_JOY_AXIS_SPAN;
}

static int whole_at(int index) {
  return LATCH_JOY_AXIS1_WHOLE + index * LATCH_JOY_AXIS_SPAN;
}

/* Where an axis rests, and how far it has been, before any calibration. */
static latch_travel travel_of(const latch_rests *rests, const latch_device *device, int index) {
  const joystick_memory *self = memory_of(device);
  double stand = rests->stands[device->number - LATCH_JOY][index];
  return (latch_travel){self->seen[index].low, isnan(stand) ? self->axes[index].first : stand,
                        self->seen[index].high};
}

/* The end of an axis that has only gone one way, or else its rest. */
static double far_end_of(latch_travel seen) {
  if (seen.rest - seen.low <= LATCH_REST_MARGIN) return seen.high;
  return seen.high - seen.rest <= LATCH_REST_MARGIN ? seen.low : seen.rest;
}

void latch_note_rests(latch_rests *rests, const latch_devices *devices, latch_device_set among) {
  for (among &= latch_devices_of(&latch_kinds[LATCH_KIND_JOY]); among;) {
    int number = latch_take_device(&among);
    const latch_device *device = devices->list[number];
    for (int index = 0; index < LATCH_JOY_AXES; index++) {
      const axis_memory *axis = device ? &memory_of(device)->axes[index] : NULL;
      bool is_known = axis && axis->reports > 0;
      bool has_stood = is_known && (double)devices->now.time_ns - axis->stand_since_ns >= STILL_NS;
      rests->stands[number - LATCH_JOY][index] = has_stood ? (float)axis->stand : NAN;
      rests->stages[number - LATCH_JOY][index] = LATCH_PEDAL_UNSEEN;
      if (is_known) latch_follow_pedal(rests, device, whole_at(index));
    }
  }
}

bool latch_suits_axis(const latch_rests *rests, const latch_device *device, int source) {
  int index = index_of(source);
  double rest = latch_calibrated(device, index + 1, travel_of(rests, device, index).rest);
  if (memory_of(device)->axes[index].reports < 2) return false;
  if (fabs(rest) >= LATCH_PEDAL_REST) return source == whole_at(index) + (rest < 0 ? 1 : 2);
  double away = latch_axis_of(device, source)->raw.x - rest;
  return latch_sources[source].is_part &&
         (latch_sources[source].part == LATCH_LEFT ? -away : away) > STILL_TRAVEL;
}

int latch_follow_pedal(latch_rests *rests, const latch_device *device, int whole) {
  int index = index_of(whole);
  uint8_t *stage = &rests->stages[device->number - LATCH_JOY][index];
  latch_travel seen = travel_of(rests, device, index);
  double travel = far_end_of(seen) - seen.rest;
  double away = fabs(latch_axis_of(device, whole)->reported.x - seen.rest);
  bool has_travel = fabs(travel) >= LATCH_LEAST_TRAVEL;
  if (away > LATCH_REST_MARGIN) {
    bool is_floored = has_travel && away >= fabs(travel) - LATCH_REST_MARGIN;
    if (is_floored && *stage == LATCH_PEDAL_RESTED) *stage = LATCH_PEDAL_FLOORED;
    return 0;
  }
  bool is_back = has_travel && *stage == LATCH_PEDAL_FLOORED;
  *stage = LATCH_PEDAL_RESTED;
  if (!is_back) return 0;
  int view = whole + (travel > 0 ? 1 : 2);
  if (latch_suits_axis(rests, device, view)) return view;
  return whole - LATCH_WHOLE + (travel > 0 ? LATCH_RIGHT : LATCH_LEFT);
}

void latch_guess_travel(const latch_rests *rests, const latch_device *device, int source,
                        bool stops_short) {
  int index = index_of(source);
  latch_travel seen = travel_of(rests, device, index);
  double end = far_end_of(seen);
  double level_at_rest =
      latch_sources[source].is_part ? fabs(seen.rest) : (1 - fabs(seen.rest)) / 2;
  if (end == seen.rest || latch_find_calibration(device, index + 1)) return;
  if (!stops_short && level_at_rest <= LATCH_JOY_DEAD_ZONE) return;
  if (!stops_short) end = end > seen.rest ? 1 : -1;
  latch_calibrate(device, index + 1,
                  (latch_travel){fmin(seen.rest, end), seen.rest, fmax(seen.rest, end)});
}

/* No pedal goes from its end to the very middle in one report. A switch that is wired as an axis
 * does, when its first report was a press. */
static void remember(joystick_memory *self, int index, double position, int64_t time_ns) {
  axis_memory *axis = &self->axes[index];
  bool is_first = axis->reports == 0 ||
                  (axis->reports == 1 && fabs(axis->first) > 0.99 && fabs(position) < 0.01);
  if (is_first) axis->first = position;
  if (is_first || position < self->seen[index].low) self->seen[index].low = position;
  if (is_first || position > self->seen[index].high) self->seen[index].high = position;
  if (axis->reports == 0 || fabs(position - axis->stand) > STILL_TRAVEL) {
    axis->stand = position;
    axis->stand_since_ns = (double)time_ns;
  }
  if (axis->reports < 2) axis->reports++;
}

static void hear_joystick(latch_device *device, const latch_event *event) {
  joystick_memory *self = memory_of(device);
  if (event->kind == LATCH_EVENT_AXIS && device->connected) {
    remember(self, index_of(event->source), event->values[0], event->time_ns);
    latch_pluggable_move(device, event);
    return;
  }
  if (event->kind == LATCH_EVENT_RECALL) {
    latch_recall(event, self, sizeof *self);
  } else if (event->kind == LATCH_EVENT_CONNECT || event->kind == LATCH_EVENT_DISCONNECT) {
    memset(self, 0, sizeof *self);
  }
  latch_pluggable_hear(device, event);
}

static void describe_joystick(const latch_device *device, latch_sink sink) {
  latch_pluggable_describe(device, sink);
  if (device->connected)
    latch_describe_memory(device, sink, memory_of(device), sizeof(joystick_memory));
}

const latch_device_class latch_joy_class = {sizeof(joystick_state), hear_joystick,
                                            latch_pluggable_cancel, latch_pluggable_refresh,
                                            describe_joystick};
