/* Where a pointer action is, and when a press that began there strays too far to be a click. */
#ifndef LATCH_CORE_ACTION_POINTER_H
#define LATCH_CORE_ACTION_POINTER_H

#include "core/action/machine.h"

/* How far a press may move by default and still be a click. Menus go by these too. */
enum { LATCH_CLICK_UNITS = 8, LATCH_FINGER_CLICK_UNITS = 16 };

/* Empty while there is no window. */
latch_rectangle latch_bounds_of(const latch_controls *controls, const latch_action *pointer);

/* `time_ns` must not be before the pointer's latest change. */
latch_vector latch_pointer_place(const latch_controls *controls, const latch_action *pointer,
                                 int64_t time_ns);

/* The pointer action that a button has as its `at`, or NULL. */
const latch_action *latch_pointer_of(const latch_machine *machine, const latch_action *button);

/* The moment of a pass, at the place of a button's pointer if it has one. */
static inline latch_moment latch_moment_at_pointer(const latch_pass *pass,
                                                   const latch_action *button) {
  latch_moment moment = *pass->moment;
  if (!button->wiring->options.at) return moment;
  latch_vector place = latch_pointer_place(pass->machine->controls,
                                           latch_pointer_of(pass->machine, button), moment.time_ns);
  moment.pointer_x = (float)place.x;
  moment.pointer_y = (float)place.y;
  return moment;
}

/* How far a button's press may move and still be a click. */
double latch_click_units(const latch_action *button);

bool latch_is_astray(const latch_action *button, latch_vector place);

/* When the press of a button with `at` strays, if its pointer goes on as it is; or LATCH_NEVER. */
int64_t latch_stray_ns(const latch_machine *machine, const latch_action *button);

#endif
