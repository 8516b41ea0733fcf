#include "core/device/axes.h"

static LATCH_INLINE bool is_past(const latch_device *device, int source) {
  return device->all->past_press_point[source] & LATCH_DEVICE_BIT(device->number);
}

/* What is found past the release point counts as held already, so that wavering is no press. */
static LATCH_INLINE bool crosses_point(const latch_device *device, int source, double level,
                                       latch_effect how) {
  bool was_past = is_past(device, source);
  double point = LATCH_PRESS_POINT * (was_past || how != LATCH_PRESS ? LATCH_RELEASE_SHARE : 1);
  return latch_reaches(level, point) != was_past;
}

static LATCH_COLD void cross(latch_device *device, int source, latch_effect how) {
  bool was_past = is_past(device, source);
  device->all->past_press_point[source] ^= LATCH_DEVICE_BIT(device->number);
  if (!was_past && how != LATCH_PRESS) return;
  latch_effect edge = how != LATCH_PRESS ? LATCH_CANCEL : was_past ? LATCH_RELEASE : LATCH_PRESS;
  latch_moment moment = latch_moment_of(device->all, device->number, source);
  const latch_source *row = &latch_sources[source];
  bool is_new = latch_post_edge(device, &moment, source, edge, !row->is_part && !row->view_of);
  if (is_new && latch_counts_as_any(source)) latch_set_any(device, &moment, edge);
  if (edge != LATCH_PRESS || row->part == LATCH_WHOLE) return;
  latch_emit(device,
             &(latch_signal){.kind = LATCH_SIGNAL_CROSSING, .edge = edge, .moment = &moment});
}

static LATCH_INLINE void follow_level(latch_device *device, int source, double level,
                                      latch_effect how) {
  if (crosses_point(device, source, level, how)) cross(device, source, how);
}

static LATCH_INLINE void follow_pair(latch_device *device, int whole, int negative, double along,
                                     latch_effect how) {
  int source = whole - LATCH_WHOLE + negative;
  latch_device_set *past = device->all->past_press_point;
  follow_level(device, source, -along, how);
  follow_level(device, source + 1, along, how);
  past[whole - LATCH_WHOLE + LATCH_X + negative / 2] = past[source] | past[source + 1];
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
  axis->shaped.x = level == 0 ? 0 : copysign(level, raw);
  bool is_quiet = how == LATCH_PRESS && !device->all->bound_joystick_axes[source - LATCH_JOY_AXIS1];
  bool crosses = crosses_point(device, source, level, how);
  if (is_quiet && !is_whole && !crosses && !has_left_or_met_zero) return;
  latch_moment moment = latch_moment_of(device->all, device->number, source);
  if (is_whole) {
    post_level(device, &moment, (latch_vector){raw, 0}, how);
  } else if (has_left_or_met_zero) {
    latch_post(device, &moment, source, LATCH_LEVEL, LATCH_AS_NONE, (latch_vector){raw != 0, 0});
  }
  if (crosses) cross(device, source, how);
  if (is_whole) follow_pair(device, source, LATCH_LEFT, axis->shaped.x, how);
  if (!is_quiet || crosses) emit_move(device, &moment, how);
}

void latch_set_joystick_axis(latch_device *device, int whole, double level, latch_effect how) {
  set_reading(device, whole, true, level, how);
  set_reading(device, whole + 1, false, latch_pedal_level(whole + 1, level), how);
  set_reading(device, whole + 2, false, latch_pedal_level(whole + 2, level), how);
}

void latch_set_axis(latch_device *device, int source, latch_vector raw, latch_effect how) {
  if (latch_is_joystick_axis(source)) {
    set_reading(device, source, latch_sources[source].is_part, raw.x, how);
    return;
  }
  latch_axis *axis = &device->axes[source - device->first_source];
  if (axis->raw.x == raw.x && axis->raw.y == raw.y) return;
  latch_vector shaped = latch_radial(raw, latch_default_dead_zone(source), 1);
  axis->raw = raw;
  axis->shaped = shaped;
  latch_moment moment = latch_moment_of(device->all, device->number, source);
  post_level(device, &moment, raw, how);
  follow_level(device, source, latch_length(shaped), how);
  if (latch_sources[source].is_part) {
    /* The longer axis goes first, so that a capture takes the direction that the player meant. */
    bool is_steep = fabs(shaped.y) > fabs(shaped.x);
    if (is_steep) follow_pair(device, source, LATCH_UP, shaped.y, how);
    follow_pair(device, source, LATCH_LEFT, shaped.x, how);
    if (!is_steep) follow_pair(device, source, LATCH_UP, shaped.y, how);
  }
  emit_move(device, &moment, how);
}
