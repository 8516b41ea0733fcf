/* The state of an input. */
#ifndef LATCH_CORE_ROUTE_STATE_H
#define LATCH_CORE_ROUTE_STATE_H

#include "core/controls/controls.h"
#include "core/recording/spool.h"
#include "core/step/pace.h"

enum { LATCH_QUEUE_EVENTS = 256, LATCH_WAITING_SIGNALS = 4096 * LATCH_WAITING_FACTOR };

/* The wishes for text input, and the capture, of garbage-collected Controls. The collector runs at
 * other times in a replay, so these last until a COLLECTED event, which is recorded. */
typedef struct {
  int text_wishes;       /* of all collected Controls, less those that events have ended */
  int unreported_wishes; /* this and the next go into the next COLLECTED event */
  bool unreported_capture;
  bool are_replayed; /* the events come from a recording */
} latch_leftovers;

typedef struct {
  latch_clock clock; /* the one that queries answer for */
  latch_tick ticks[LATCH_CLOCKS];
  latch_grid grid;
  int64_t steps_run, steps_due, next_due_ns; /* positions on the grid */
  int64_t submitted_ns;                      /* no later event is dated before this */
  latch_pace pace;
  bool has_contexts;      /* one of its Controls declares a context */
  bool reroutes_in_steps; /* a step has changed the stack, devices or bindings of one */
  latch_input_options options;
  int queued;
  bool quit_asked, text_asked;
  bool wants_joysticks;     /* the script has asked for or bound one; only then are they reported */
  bool wants_touchpads;     /* likewise: some pads have to be put in another mode for theirs */
  latch_device_set sensing; /* the devices of the Controls that bind a gyro */
  latch_leftovers leftovers;
  latch_controls *first_controls;
  const latch_controls *capturer;
  uint64_t captured_until; /* captures have used the log up to here, though menus may be behind */
  bool has_captured;       /* a capture has waited at some time since this frame's poll began */
  latch_writer *recorder;  /* or NULL */
  latch_allocator allocator;
  latch_spool overflow; /* the events that came before those in the queue */
  latch_devices devices;
  latch_filter filter;
  latch_blocks blocks; /* as the log last told them */
  latch_signals signals;
  latch_event queue[LATCH_QUEUE_EVENTS];
} latch_input;

#define LATCH_EACH_CONTROLS(input) \
  for (latch_controls *controls = (input)->first_controls; controls; controls = controls->next)

/* How many of the log's last entries wait for a group that has stopped. */
static inline uint64_t latch_signals_unheard(const latch_input *input) {
  uint64_t end = latch_signals_end(&input->signals);
  uint64_t first = end;
  LATCH_EACH_CONTROLS(input) {
    if (controls->group.limit < first) first = controls->group.limit;
  }
  return end - first;
}

static inline const latch_tick *latch_input_tick(const latch_input *input) {
  return &input->ticks[input->clock];
}

/* What the script does shows in the very next tick of each clock. */
static inline latch_moment latch_script_moment(const latch_input *input) {
  latch_moment moment = latch_moment_of(&input->devices, LATCH_SCRIPT, LATCH_NO_SOURCE);
  moment.time_ns = latch_input_tick(input)->end_ns;
  moment.is_urgent = true;
  return moment;
}

#endif
