#include "core/device/axes.h"

/* What is found past the release point counts as held already, so that wavering is no press. */
static LATCH_INLINE void follow_level(latch_device *device, const latch_moment *axis, int source,
                                      double level, latch_effect how) {
  latch_device_set *past = &device->all->past_press_point[source];
  bool was_past = *past & LATCH_DEVICE_BIT(device->number);
  double point = LATCH_PRESS_POINT * (was_past || how != LATCH_PRESS ? LATCH_RELEASE_SHARE : 1);
  if (latch_reaches(level, point) == was_past) return;
  *past ^= LATCH_DEVICE_BIT(device->number);
  if (!was_past && how != LATCH_PRESS) return;
  latch_effect edge = how != LATCH_PRESS ? LATCH_CANCEL : was_past ? LATCH_RELEASE : LATCH_PRESS;
  latch_moment moment = latch_moment_of(device->all, axis->device, source);
  const latch_source *row = &latch_sources[source];
  latch_post_edge(device, &moment, source, edge, !row->is_part && !row->view_of);
  if (edge != LATCH_PRESS || row->part == LATCH_WHOLE) return;
  latch_emit(device,
             (latch_signal){.kind = LATCH_SIGNAL_CROSSING, .edge = edge, .moment = &moment});
}

static LATCH_INLINE void follow_pair(latch_device *device, const latch_moment *axis, int negative,
                                     double along, latch_effect how) {
  int source = axis->source - LATCH_WHOLE + negative;
  latch_device_set *past = device->all->past_press_point;
  follow_level(device, axis, source, -along, how);
  follow_level(device, axis, source + 1, along, how);
  past[axis->source - LATCH_WHOLE + LATCH_X + negative / 2] = past[source] | past[source + 1];
}

void latch_set_axis(latch_device *device, int source, latch_vector raw, latch_effect how) {
  latch_axis *axis = latch_axis_of(device, source);
  if (axis->raw.x == raw.x && axis->raw.y == raw.y) return;
  latch_vector shaped = latch_radial(raw, latch_default_dead_zone(source), 1);
  axis->raw = raw;
  axis->shaped = shaped;
  latch_moment moment = latch_moment_of(device->all, device->number, source);
  bool is_listed = how == LATCH_PRESS && !latch_sources[source].view_of;
  latch_post(device, &moment, source, LATCH_LEVEL, is_listed ? LATCH_AS_MOVE : LATCH_AS_NONE, raw);
  follow_level(device, &moment, source, latch_length(shaped), how);
  if (latch_sources[source].is_part) {
    /* The longer axis goes first, so that a capture takes the direction that the player meant. */
    bool is_steep = fabs(shaped.y) > fabs(shaped.x);
    if (is_steep) follow_pair(device, &moment, LATCH_UP, shaped.y, how);
    follow_pair(device, &moment, LATCH_LEFT, shaped.x, how);
    if (!is_steep) follow_pair(device, &moment, LATCH_UP, shaped.y, how);
  }
  if (how != LATCH_CANCEL)
    latch_emit(device, (latch_signal){.kind = LATCH_SIGNAL_AXIS, .edge = how, .moment = &moment});
}
