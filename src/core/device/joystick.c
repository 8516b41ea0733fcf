#include "core/device/joystick.h"

#include "core/device/axes.h"
#include "core/device/pluggable.h"

/* An axis stands while it stays this near to one place. After this long that is its rest, as for a
 * throttle, which stays wherever it is left. */
#define STANDING_TRAVEL 0.05
#define STANDING_NS 3e9

/* An axis that rests further out than this is a pedal. */
#define PEDAL_REST 0.75

typedef struct {
  double reports; /* counted up to two */
  double first;
  double stand, stand_since_ns;
} axis_memory;

typedef struct {
  latch_pluggable plug;
  axis_memory axes[LATCH_JOY_AXES];
} joystick;

static axis_memory *memory_of(const latch_device *device, int source) {
  return &((joystick *)device->state)->axes[(source - LATCH_JOY_AXIS1) / LATCH_JOY_AXIS_SPAN];
}

void latch_note_stands(latch_stands *stands, const latch_devices *devices, latch_device_set among) {
  for (among &= latch_devices_of(&latch_kinds[LATCH_KIND_JOY]); among;) {
    int number = latch_take_device(&among);
    const joystick *self = devices->list[number] ? devices->list[number]->state : NULL;
    for (int index = 0; index < LATCH_JOY_AXES; index++) {
      const axis_memory *axis = self ? &self->axes[index] : NULL;
      bool has_stood = axis && axis->reports > 0 &&
                       (double)devices->now.time_ns - axis->stand_since_ns >= STANDING_NS;
      stands->stands[number - LATCH_JOY][index] = has_stood ? (float)axis->stand : NAN;
    }
  }
}

bool latch_suits_axis(const latch_stands *stands, const latch_device *device, int source) {
  const axis_memory *axis = memory_of(device, source);
  int row = source - LATCH_JOY_AXIS1;
  double rest = stands->stands[device->number - LATCH_JOY][row / LATCH_JOY_AXIS_SPAN];
  if (isnan(rest)) rest = axis->first;
  if (axis->reports < 2) return false;
  if (fabs(rest) < PEDAL_REST) return latch_sources[source].is_part;
  return LATCH_JOY_AXIS1 + row % LATCH_JOY_AXIS_SPAN ==
         (rest < 0 ? LATCH_JOY_RISING1 : LATCH_JOY_FALLING1);
}

/* No pedal goes from its end to the very middle in one report. A switch that is wired as an axis
 * does, when its first report was a press. */
static void remember(axis_memory *axis, double position, int64_t time_ns) {
  if (axis->reports == 0 || (axis->reports == 1 && fabs(position) < 0.01)) axis->first = position;
  if (axis->reports == 0 || fabs(position - axis->stand) > STANDING_TRAVEL) {
    axis->stand = position;
    axis->stand_since_ns = (double)time_ns;
  }
  if (axis->reports < 2) axis->reports++;
}

/* The rising and the falling view follow the whole axis in the table. */
static void move(latch_device *device, const latch_event *event) {
  double position = event->values[0];
  int whole = event->source;
  latch_axis *axes = &device->axes[whole - device->first_source];
  remember(memory_of(device, whole), position, event->time_ns);
  axes[0].reported.x = position;
  axes[1].reported.x = latch_pedal_level(whole + 1, position);
  axes[2].reported.x = latch_pedal_level(whole + 2, position);
  if (latch_is_heard(device)) latch_follow_joystick_axis(device, whole, latch_edge_of(event));
}

static void hear(latch_device *device, const latch_event *event) {
  joystick *self = device->state;
  if (event->kind == LATCH_EVENT_AXIS) {
    if (device->connected) move(device, event);
  } else if (event->kind == LATCH_EVENT_RECALL) {
    latch_recall(event, self->axes, sizeof self->axes);
  } else {
    if (event->kind == LATCH_EVENT_CONNECT || event->kind == LATCH_EVENT_DISCONNECT)
      memset(self->axes, 0, sizeof self->axes);
    latch_pluggable_hear(device, event);
  }
}

typedef struct {
  const latch_device *device;
  latch_sink sink;
} description;

/* Both of a pedal's readings are 0 until its axis has reported. */
static void leave_out_silent_axes(void *context, const latch_event *event) {
  const description *to = context;
  if (event->kind != LATCH_EVENT_AXIS || memory_of(to->device, event->source)->reports > 0)
    to->sink.take(to->sink.context, event);
}

static void describe(const latch_device *device, latch_sink sink) {
  const joystick *self = device->state;
  latch_pluggable_describe(device,
                           (latch_sink){leave_out_silent_axes, &(description){device, sink}});
  latch_describe_memory(device, sink, self->axes, sizeof self->axes);
}

const latch_device_class latch_joy_class = {sizeof(joystick), hear, latch_pluggable_cancel,
                                            latch_pluggable_refresh, describe};
