/* An input: its life, its two clocks and its Controls. */
#ifndef LATCH_CORE_INPUT_H
#define LATCH_CORE_INPUT_H

#include "core/device/pluggable.h"
#include "core/route/disclosing.h"
#include "core/route/queue.h"
#include "core/route/routing.h"

size_t latch_input_bytes(void);

/* Makes an input in a zeroed block of latch_input_bytes. */
latch_input *latch_input_create(void *block, latch_input_options options,
                                latch_allocator allocator);

/* Gives back all that it and its Controls took from the allocator. Nothing may change it
 * afterwards. */
void latch_input_close(latch_input *input);

/* Starts a frame, and says whether the user asked to quit in it. */
bool latch_input_poll(latch_input *input, int64_t now_ns);

/* Starts the next owed step, or returns to the frame and gives false. */
bool latch_input_next_step(latch_input *input);

/* Starts a step that takes the polled events up to `end_ns`. */
void latch_input_step_to(latch_input *input, int64_t end_ns);

static inline void latch_input_leave_step(latch_input *input) {
  input->clock = LATCH_FRAME;
}

void latch_input_skip(latch_input *input);

double latch_input_alpha(const latch_input *input);

/* From now on the events and frames go to that writer too, or with NULL to none. */
static inline void latch_input_record(latch_input *input, latch_writer *writer) {
  input->recorder = writer;
}

/* For a backend that sends COLLECTED events itself. */
static inline void latch_input_replay_leftovers(latch_input *input) {
  input->leftovers.are_replayed = true;
}

/* Call before the script changes a Controls, and give the change this moment. Inside a step, the
 * signals that no step has reached will meet the change. Anywhere else it comes after them all. */
latch_moment latch_input_begin_change(latch_input *input, latch_controls *controls);

/* The same, for a change of which actions get a press. */
latch_moment latch_input_begin_rerouting(latch_input *input, latch_controls *controls);

/* A Controls hears nothing until it is added. */
static inline latch_controls *latch_input_make_controls(latch_input *input, latch_arena *arena,
                                                        const latch_schema *schema) {
  return latch_controls_make(
      arena, schema,
      (latch_surroundings){&input->devices, &input->filter, &input->signals, &input->allocator});
}

void latch_input_add(latch_input *input, latch_controls *controls);
void latch_input_remove(latch_input *input, latch_controls *controls, bool is_collected);

/* Must have worked before anything wants text. Says whether there was memory. */
bool latch_input_prepare_text(latch_input *input);
void latch_input_ask_for_text(latch_input *input, bool on);

static inline bool latch_input_wants_text(const latch_input *input) {
  return input->devices.text_is_on;
}

static inline bool latch_input_is_connected(const latch_input *input, int device) {
  return input->devices.list[device] && input->devices.list[device]->connected;
}

/* Whether a pad has sensors, and something needs them. */
bool latch_input_wants_sensors(const latch_input *input, int device);

/* What a pad or joystick is to feel like now. Without focus, or unplugged, that is nothing. */
static inline const latch_haptics *latch_input_haptics(const latch_input *input, int device) {
  static const latch_haptics nothing;
  bool may_run =
      latch_input_is_connected(input, device) && latch_is_heard(input->devices.list[device]);
  return may_run ? &((const latch_pluggable *)input->devices.list[device]->state)->haptics
                 : &nothing;
}

#endif
