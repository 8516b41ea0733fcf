#include "core/device/calibration.h"

/* The last one always ends the list. */
enum { LIST_BYTES = (LATCH_MOST_CALIBRATIONS + 1) * sizeof(latch_calibration) };
enum { LEFT_TRIGGER = LATCH_JOY_AXES + 1, LEFT_STICK_X = LEFT_TRIGGER + 2 };

/* No stick has its centre this far out, however worn, or this far if it only went one way. */
#define FARTHEST_CENTRE 0.6
#define FARTHEST_ONE_WAY_CENTRE 0.35

int latch_axis_number(int source, bool is_y) {
  if (source == LATCH_LEFT_STICK_WHOLE) return LEFT_STICK_X + is_y;
  if (source == LATCH_RIGHT_STICK_WHOLE) return LEFT_STICK_X + 2 + is_y;
  if (is_y) return 0;
  if (latch_is_joystick_axis(source)) return 1 + (source - LATCH_JOY_AXIS1) / LATCH_JOY_AXIS_SPAN;
  bool is_trigger = latch_within(source, LATCH_LEFT_TRIGGER, LATCH_RIGHT_TRIGGER);
  return is_trigger ? LEFT_TRIGGER + source - LATCH_LEFT_TRIGGER : 0;
}

static void note_recalibration(latch_devices *devices) {
  devices->is_recalibrated = true;
  devices->deadline_ns = latch_earlier(devices->deadline_ns, devices->now.time_ns);
}

bool latch_provide_calibrations(latch_devices *devices) {
  if (devices->calibrations) return true;
  void *block = latch_resize(devices->allocator, NULL, 0, LIST_BYTES);
  if (block) devices->calibrations = memset(block, 0, LIST_BYTES);
  return block;
}

void latch_free_calibrations(latch_devices *devices) {
  devices->calibrations = latch_resize(devices->allocator, devices->calibrations, LIST_BYTES, 0);
}

/* Gives the end of the list if there is none. */
static latch_calibration *find_exact(latch_calibration *each, double axis, double model,
                                     double twin) {
  while (each->axis != 0 && (each->axis != axis || each->model != model || each->twin != twin))
    each++;
  return each;
}

latch_calibration *latch_find_calibration(const latch_device *device, int axis) {
  latch_calibration *list = device->all->calibrations;
  if (!list || !axis) return NULL;
  latch_calibration *found = find_exact(list, axis, device->model, device->twin);
  if (found->axis == 0) found = find_exact(list, axis, device->model, 0);
  return found->axis == 0 ? NULL : found;
}

bool latch_put_calibration(latch_devices *devices, latch_calibration calibration) {
  if (!latch_provide_calibrations(devices)) return false;
  latch_calibration *place =
      find_exact(devices->calibrations, calibration.axis, calibration.model, calibration.twin);
  if (place == devices->calibrations + LATCH_MOST_CALIBRATIONS) return false;
  *place = calibration;
  note_recalibration(devices);
  return true;
}

bool latch_calibrate(const latch_device *device, int axis, latch_travel travel) {
  const latch_calibration *old = latch_find_calibration(device, axis);
  bool is_its_own = latch_has_twin(device) || (old && old->twin != 0);
  return latch_put_calibration(
      device->all, (latch_calibration){axis, device->model, is_its_own ? device->twin : 0,
                                       device->number, travel});
}

void latch_drop_calibration(latch_devices *devices, latch_calibration *calibration) {
  for (; calibration->axis != 0; calibration++) calibration[0] = calibration[1];
  note_recalibration(devices);
}

static bool is_guess(latch_travel travel) {
  return travel.rest == travel.low || travel.rest == travel.high;
}

/* A guess is of a half of the axis, unless it is of a pedal that rests near the other end. */
double latch_calibrated(const latch_device *device, int axis, double position) {
  const latch_calibration *calibration = latch_find_calibration(device, axis);
  if (!calibration) return position;
  latch_travel travel = calibration->travel;
  bool rises = is_guess(travel) ? travel.rest == travel.low : position >= travel.rest;
  double share = rises ? latch_stretch(position, travel.rest, travel.high)
                       : latch_stretch(-position, -travel.rest, -travel.low);
  if (is_guess(travel) && (rises ? -travel.rest : travel.rest) >= LATCH_PEDAL_REST)
    share = 2 * share - 1;
  bool is_trigger = latch_within(axis, LEFT_TRIGGER, LEFT_STICK_X - 1);
  double level = rises ? share : 0 - share;
  return is_trigger ? fmax(level, 0) : level;
}

void latch_revise_guess(const latch_device *device, int axis, double position) {
  latch_calibration *calibration = latch_find_calibration(device, axis);
  if (!calibration || !is_guess(calibration->travel)) return;
  latch_travel *travel = &calibration->travel;
  bool rises = travel->rest == travel->low;
  if ((rises ? travel->rest - position : position - travel->rest) > LATCH_REST_MARGIN) {
    latch_drop_calibration(device->all, calibration);
  } else if (rises) {
    travel->high = fmax(travel->high, position);
  } else {
    travel->low = fmin(travel->low, position);
  }
}

/* A side that was not tried keeps its whole range. A pad's stick that was held far out at the start
 * tells nothing of its centre. */
bool latch_calibrate_by(const latch_device *device, int axis, latch_travel seen) {
  bool has_fallen = seen.rest - seen.low >= LATCH_LEAST_TRAVEL;
  bool has_risen = seen.high - seen.rest >= LATCH_LEAST_TRAVEL;
  double farthest = has_fallen && has_risen ? FARTHEST_CENTRE : FARTHEST_ONE_WAY_CENTRE;
  bool is_off_centre = fabs(seen.rest) >= farthest;
  if (axis < LEFT_TRIGGER && is_off_centre && (has_fallen || has_risen)) {
    if (seen.rest - seen.low < LATCH_REST_MARGIN) seen.low = seen.rest;
    if (seen.high - seen.rest < LATCH_REST_MARGIN) seen.high = seen.rest;
    return latch_calibrate(device, axis,
                           (latch_travel){seen.low, (seen.low + seen.high) / 2, seen.high});
  }
  bool is_stick = !latch_within(axis, LEFT_TRIGGER, LEFT_STICK_X - 1);
  if (!(has_risen || (has_fallen && is_stick)) || (is_stick && is_off_centre)) return false;
  return latch_calibrate(
      device, axis,
      (latch_travel){has_fallen ? seen.low : -1, seen.rest, has_risen ? seen.high : 1});
}

void latch_describe_calibrations(const latch_device *window, latch_sink sink) {
  const latch_calibration *list = window->all->calibrations;
  if (!list) return;
  size_t count = 0;
  while (list[count].axis != 0) count++;
  latch_describe_memory(window, sink, list, count * sizeof *list);
}

void latch_recall_calibrations(latch_devices *devices, const latch_event *event) {
  if (!latch_provide_calibrations(devices)) return;
  latch_recall(event, devices->calibrations, LIST_BYTES - sizeof(latch_calibration));
  note_recalibration(devices);
}
