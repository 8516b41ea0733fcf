/* What the script can change about a Controls. Each call finds the actions that it affects, and has
 * each machine review those. Call latch_input_begin_change first: it readies the machines, and
 * gives the moment. */
#ifndef LATCH_CORE_CONTROLS_EDIT_H
#define LATCH_CORE_CONTROLS_EDIT_H

#include "core/action/machine.h"

/* `contexts` are the numbers of those above the base. */
void latch_controls_restack(latch_controls *controls, const latch_moment *moment,
                            const uint8_t *contexts, int count);

void latch_controls_assign(latch_controls *controls, const latch_moment *moment,
                           latch_device_set devices);

/* Gives some actions new wirings, which must be sorted by action. Each wiring must stay in memory
 * until another replaces it. */
void latch_controls_rewire(latch_controls *controls, const latch_moment *moment,
                           latch_wiring *const *wirings, int count);

/* Reviews every action of a Controls that has been given the state of an earlier one. */
void latch_controls_follow_earlier(latch_controls *controls, const latch_moment *moment,
                                   const latch_controls *earlier);

/* Follows a new keyboard layout, or a joystick that has been plugged in. */
void latch_controls_follow_devices(latch_controls *controls, const latch_moment *moment);

void latch_controls_inject(latch_controls *controls, const latch_moment *moment, int cell,
                           latch_vector value);

void latch_controls_clear(latch_controls *controls, const latch_moment *moment, int cell);

/* Follows a change of the menus above a Controls. `devices` are those of the group's player. */
void latch_controls_follow_menus(latch_controls *controls, const latch_moment *moment,
                                 latch_device_set devices, bool drops);

#endif
