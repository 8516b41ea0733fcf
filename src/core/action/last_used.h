/* The device that a player last really used, and the one that prompts are for. They differ while a
 * pad and the mouse are used together: the prompts stay with the pad until it has rested.
 *
 *   in         +south  motion  -south  motion  (rest)  motion  +south  +key
 *   last       pad     mouse                                   pad     keyboard
 *   prompted   pad                                     mouse   pad     keyboard */
#ifndef LATCH_CORE_ACTION_LAST_USED_H
#define LATCH_CORE_ACTION_LAST_USED_H

#include "core/action/sense.h"

typedef struct {
  int last, prompted;        /* each a device plus 1, or 0 */
  int64_t busy_ns;           /* when the prompted device was last seen in use */
  latch_vector mouse_travel; /* since the last use of any device */
  double stick_travel;       /* likewise: how far sticks and triggers have been pushed */
} latch_last_used;

/* Call with each signal from the player's devices, except the move of an axis. */
void latch_last_used_hear(latch_last_used *used, const latch_senses *senses,
                          const latch_entry *entry);

/* Call with how much a stick or trigger has raised the levels that it gives to actions. */
void latch_last_used_push(latch_last_used *used, const latch_moment *moment, double growth);

/* Forgets the devices that are not in a set. */
void latch_last_used_keep(latch_last_used *used, latch_device_set kept);

#endif
