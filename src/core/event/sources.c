#include "core/event/sources.h"

enum { LATCH_X_AXIS = LATCH_X, LATCH_Y_AXIS = LATCH_Y }; /* in the rows, X is the macro */

#define SOURCE(id, its_name, its_form, ...) \
  [LATCH_##id] = {.name = (its_name), .form = LATCH_FORM_##its_form, __VA_ARGS__},
#define SOURCES(id, ...) LATCH_##id##_SOURCES(SOURCE)
const latch_source latch_sources[LATCH_SOURCE_COUNT] = {LATCH_DEVICE_KINDS(SOURCES)};

#define KIND(id, name, prefix, family, slots, is_pluggable) \
  {#name, prefix, family, LATCH_##id, slots, is_pluggable, LATCH_AFTER_##id},
const latch_kind latch_kinds[LATCH_KIND_COUNT] = {LATCH_DEVICE_KINDS(KIND)};

const latch_kind *latch_kind_with(int source) {
  const latch_kind *kind = latch_kinds;
  while (source >= kind->end_source) kind++;
  return kind;
}

/* NOLINTNEXTLINE(misc-no-recursion): groups nest three deep */
bool latch_sources_meet(int first, int second) {
  const uint16_t *members = latch_sources[first].members;
  if (latch_is_role(first) && latch_is_role(second)) return first == second;
  if (latch_has_form(first, LATCH_FORM_GROUP)) {
    return latch_sources_meet(members[0], second) || latch_sources_meet(members[1], second);
  }
  if (latch_has_form(second, LATCH_FORM_GROUP)) return latch_sources_meet(second, first);
  if (latch_has_form(first, LATCH_FORM_ANY)) {
    return first == second || latch_within(second, members[0], members[1]) ||
           (latch_counts_as_any(second) && latch_any_for(second) == first);
  }
  if (latch_has_form(second, LATCH_FORM_ANY)) return latch_sources_meet(second, first);
  return latch_base_of(first) == latch_base_of(second) &&
         (latch_directions_of(first) & latch_directions_of(second));
}

static int axis_read_by(int source) {
  return latch_sources[source].view_of ? latch_sources[source].view_of : source;
}

bool latch_sources_overlap(int first, int second) {
  return latch_sources_meet(axis_read_by(first), axis_read_by(second));
}

int latch_source_towards(int source, int dimensions, int direction) {
  if (latch_has_form(source, LATCH_FORM_POSITION)) return LATCH_NO_SOURCE;
  int part = latch_sources[source].part;
  if (part < LATCH_DIRECTIONS) return direction == LATCH_RIGHT ? source : LATCH_NO_SOURCE;
  if (dimensions == 1 && part == LATCH_Y) direction += LATCH_UP;
  bool has_it = part == LATCH_WHOLE || part == (direction < LATCH_UP ? LATCH_X : LATCH_Y);
  return has_it ? source - part + direction : LATCH_NO_SOURCE;
}
