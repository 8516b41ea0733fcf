#include "core/action/pointer.h"

/* A pointer that has not strayed within an hour counts as still. */
#define LONGEST_STRAY_NS INT64_C(3600000000000)
#define STRAY_PRECISION_NS 1000

latch_rectangle latch_bounds_of(const latch_controls *controls, const latch_action *pointer) {
  const latch_viewport *viewport = &controls->devices->viewport;
  latch_vector size = viewport->fit == LATCH_FIT_NONE ? viewport->window : viewport->logical;
  latch_rectangle given = pointer->wiring->options.bounds;
  return given.width > 0 ? given : (latch_rectangle){0, 0, size.x, size.y};
}

latch_vector latch_pointer_place(const latch_controls *controls, const latch_action *pointer,
                                 int64_t time_ns) {
  const latch_action_state *state = &pointer->state;
  latch_rectangle bounds = latch_bounds_of(controls, pointer);
  if (!state->pointer.has_moved)
    return (latch_vector){bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
  return latch_kept_in(
      bounds, latch_moved(state->pointer.place, state->value, state->pointer.since_ns, time_ns));
}

const latch_action *latch_pointer_of(const latch_machine *machine, const latch_action *button) {
  int cell = button->wiring->options.at - 1;
  return cell < 0 ? NULL : &machine->actions[machine->controls->schema->cell_actions[cell]];
}

double latch_click_units(const latch_action *button) {
  double given = button->wiring->options.click + button->wiring->options.drag;
  if (given > 0) return given;
  return button->state.gesture_start.device == LATCH_TOUCH ? LATCH_FINGER_CLICK_UNITS
                                                           : LATCH_CLICK_UNITS;
}

bool latch_is_astray(const latch_action *button, latch_vector place) {
  const latch_moment *start = &button->state.gesture_start;
  latch_vector way = {(float)place.x - start->pointer_x, (float)place.y - start->pointer_y};
  return latch_length(way) > latch_click_units(button);
}

/* The pointer's path bends where it meets the bounds, so the time is found by bisection. */
int64_t latch_stray_ns(const latch_machine *machine, const latch_action *button) {
  const latch_controls *controls = machine->controls;
  const latch_action *pointer = latch_pointer_of(machine, button);
  int64_t now_ns =
      latch_later(pointer->state.pointer.since_ns, button->state.gesture_start.time_ns);
  int64_t astray_ns = now_ns + LONGEST_STRAY_NS;
  if (latch_is_astray(button, latch_pointer_place(controls, pointer, now_ns))) return now_ns;
  if (!latch_is_astray(button, latch_pointer_place(controls, pointer, astray_ns)))
    return LATCH_NEVER;
  for (int64_t near_ns = now_ns; astray_ns - near_ns > STRAY_PRECISION_NS;) {
    int64_t middle_ns = near_ns + (astray_ns - near_ns) / 2;
    if (latch_is_astray(button, latch_pointer_place(controls, pointer, middle_ns))) {
      astray_ns = middle_ns;
    } else {
      near_ns = middle_ns;
    }
  }
  return astray_ns;
}
