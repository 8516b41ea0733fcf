/* A machine hears the log of signals, and runs its timers in between. */
#ifndef LATCH_CORE_CONTROLS_HEARING_H
#define LATCH_CORE_CONTROLS_HEARING_H

#include "core/action/machine.h"

/* Hears the entries that are dated up to `reach_ns`. */
void latch_hear_signals(latch_machine *machine, int64_t reach_ns);

/* Runs the timers that are due by `time_ns`. `until_ns` is how far time goes with no signal. */
void latch_run_timers(latch_machine *machine, int64_t time_ns, int64_t until_ns);

/* Hears entries and runs timers up to `reach_ns`, for a machine that is behind the main one. */
void latch_play_until(latch_machine *machine, int64_t reach_ns);

/* Hears the next entry of the log, or a copy of it that a menu has marked as withheld. */
void latch_hear_entry(latch_machine *machine, const latch_entry *entry);

#endif
