#include "core/device/axes.h"

enum { X_PARTS = 1 << LATCH_LEFT | 1 << LATCH_RIGHT, Y_PARTS = 1 << LATCH_UP | 1 << LATCH_DOWN };

/* The bit of one part, if that is past its press point. What is found past the release point counts
 * as held already, so that wavering is no press. */
static LATCH_INLINE int bit_if_past(const latch_axis *axis, int part, double level,
                                    latch_effect how) {
  if (!latch_reaches(level, LATCH_PRESS_POINT * LATCH_RELEASE_SHARE)) return 0;
  return how != LATCH_PRESS || latch_reaches(level, LATCH_PRESS_POINT) ? 1 << part
                                                                       : axis->past & 1 << part;
}

/* The parts that have gone past their press point, or come back. */
static LATCH_INLINE int crossed_parts(const latch_axis *axis, bool has_parts, latch_effect how) {
  latch_vector at = axis->shaped;
  int past = bit_if_past(axis, has_parts ? LATCH_WHOLE : 0, latch_length(at), how);
  if (past && has_parts) {
    past |= bit_if_past(axis, at.x < 0 ? LATCH_LEFT : LATCH_RIGHT, fabs(at.x), how) |
            bit_if_past(axis, at.y < 0 ? LATCH_UP : LATCH_DOWN, fabs(at.y), how);
  }
  return (past ^ axis->past) & ~(1 << LATCH_X | 1 << LATCH_Y);
}

static void cross(latch_device *device, latch_axis *axis, int source, latch_effect how) {
  const latch_source *row = &latch_sources[source];
  bool was_past = axis->past >> row->part & 1;
  int past = (axis->past ^ 1 << row->part) & ~(1 << LATCH_X | 1 << LATCH_Y);
  if (row->is_part) past |= !!(past & X_PARTS) << LATCH_X | !!(past & Y_PARTS) << LATCH_Y;
  axis->past = (uint8_t)past;
  if (!was_past && how != LATCH_PRESS) return;
  latch_effect edge = how != LATCH_PRESS ? LATCH_CANCEL : was_past ? LATCH_RELEASE : LATCH_PRESS;
  latch_moment moment = latch_moment_of(device->all, device->number, source);
  bool is_new = latch_post_edge(device, &moment, source, edge, !row->is_part && !row->view_of);
  if (is_new && latch_counts_as_any(source)) latch_set_any(device, &moment, edge);
  if (edge != LATCH_PRESS || row->part == LATCH_WHOLE) return;
  latch_emit(device,
             &(latch_signal){.kind = LATCH_SIGNAL_CROSSING, .edge = edge, .moment = &moment});
}

/* The longer axis goes first, so that a capture takes the direction that the player meant. */
static LATCH_COLD void cross_parts(latch_device *device, int whole, int parts, latch_effect how) {
  latch_axis *axis = latch_axis_of(device, whole);
  int first = fabs(axis->shaped.y) > fabs(axis->shaped.x) ? LATCH_UP : LATCH_LEFT;
  if (parts >> LATCH_WHOLE) cross(device, axis, whole, how);
  for (int turn = 0; turn < LATCH_DIRECTIONS; turn++) {
    int part = first ^ turn;
    if (parts >> part & 1) cross(device, axis, latch_base_of(whole) + part, how);
  }
}

static LATCH_INLINE void post_level(latch_device *device, const latch_moment *moment,
                                    latch_vector raw, latch_effect how) {
  latch_post(device, moment, moment->source, LATCH_LEVEL,
             how == LATCH_PRESS ? LATCH_AS_MOVE : LATCH_AS_NONE, raw);
}

static LATCH_INLINE void emit_move(latch_device *device, const latch_moment *moment,
                                   latch_effect how) {
  if (how != LATCH_CANCEL)
    latch_emit(device, &(latch_signal){.kind = LATCH_SIGNAL_AXIS, .edge = how, .moment = moment});
}

/* Each move sets three readings, and a game binds one at most. The others need a signal only as
 * they cross their press point. */
static LATCH_INLINE void set_reading(latch_device *device, int source, bool is_whole, double raw,
                                     latch_effect how) {
  latch_axis *axis = &device->axes[source - device->first_source];
  if (axis->raw.x == raw) return;
  bool has_left_or_met_zero = axis->raw.x == 0 || raw == 0;
  double level = latch_stretch(fabs(raw), LATCH_JOY_DEAD_ZONE, 1);
  axis->raw.x = raw;
  axis->shaped = (latch_vector){raw < 0 && level > 0 ? -level : level, 0};
  bool is_quiet = how == LATCH_PRESS && !device->all->bound_joystick_axes[source - LATCH_JOY_AXIS1];
  int crossed = crossed_parts(axis, is_whole, how);
  if (is_quiet && !is_whole && !crossed && !has_left_or_met_zero) return;
  latch_moment moment = latch_moment_of(device->all, device->number, source);
  if (is_whole) {
    post_level(device, &moment, (latch_vector){raw, 0}, how);
  } else if (has_left_or_met_zero) {
    latch_post(device, &moment, source, LATCH_LEVEL, LATCH_AS_NONE, (latch_vector){raw != 0, 0});
  }
  if (crossed) cross_parts(device, source, crossed, how);
  if (!is_quiet || crossed) emit_move(device, &moment, how);
}

void latch_set_joystick_axis(latch_device *device, int whole, double level, latch_effect how) {
  set_reading(device, whole, true, level, how);
  set_reading(device, whole + 1, false, latch_pedal_level(true, level), how);
  set_reading(device, whole + 2, false, latch_pedal_level(false, level), how);
}

void latch_set_axis(latch_device *device, int source, latch_vector raw, latch_effect how) {
  if (latch_is_joystick_axis(source)) {
    set_reading(device, source, latch_sources[source].is_part, raw.x, how);
    return;
  }
  latch_axis *axis = &device->axes[source - device->first_source];
  if (axis->raw.x == raw.x && axis->raw.y == raw.y) return;
  axis->raw = raw;
  axis->shaped = latch_radial(raw, latch_default_dead_zone(source), 1);
  latch_moment moment = latch_moment_of(device->all, device->number, source);
  post_level(device, &moment, raw, how);
  int crossed = crossed_parts(axis, latch_sources[source].is_part, how);
  if (crossed) cross_parts(device, source, crossed, how);
  emit_move(device, &moment, how);
}
