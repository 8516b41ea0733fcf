/* An input: the queue of events, the two clocks, and the way from the devices through the filter to
 * each Controls. Events wait in the queue until the next poll, however many they are, so they meet
 * the contexts and bindings that the script left behind. */
#ifndef LATCH_CORE_INPUT_H
#define LATCH_CORE_INPUT_H

#include "core/action/controls.h"
#include "core/device/pluggable.h"
#include "core/recording/spool.h"
#include "core/step/pace.h"

enum { LATCH_QUEUE_EVENTS = 256 };

/* What Controls held when they were collected. The collector runs at other times in a replay, so
 * they go on holding it until a COLLECTED event, which is recorded as any other. */
typedef struct {
  int text_wishes;       /* of all that were collected, less those that events have ended */
  int unreported_wishes; /* and whether there is a capture, for the next such event */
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
  bool has_contexts;      /* one of its Controls has */
  bool reroutes_in_steps; /* a step has changed the stack, devices or bindings of one */
  latch_input_options options;
  int queued;
  bool quit_asked, text_asked;
  bool wants_joysticks; /* since the script first asked for or bound one; until then backends report
                           none */
  bool wants_touchpads; /* likewise: some pads have to be put in another mode for theirs */
  latch_device_set sensing; /* those of the Controls that bind a gyro */
  latch_leftovers leftovers;
  latch_controls *first_controls;
  const latch_controls *capturer;
  bool has_captured;      /* a capture has waited at some time since this frame's poll began */
  latch_writer *recorder; /* or NULL */
  latch_allocator allocator;
  latch_spool overflow; /* the events that came before those in the queue */
  latch_devices devices;
  latch_filter filter;
  latch_blocks blocks; /* as the log last told them */
  latch_signals signals;
  latch_event queue[LATCH_QUEUE_EVENTS];
} latch_input;

size_t latch_input_bytes(void);

/* Makes an input in a zeroed block of latch_input_bytes. */
latch_input *latch_input_create(void *block, latch_input_options options,
                                latch_allocator allocator);

/* Gives back all that it and its Controls took from the allocator. Nothing may change it
 * afterwards. */
void latch_input_close(latch_input *input);

/* The one way in for events. It refuses one that is not valid, or is of a new device that there is
 * no memory for. One that is dated before an earlier event or frame takes that time. */
bool latch_input_submit(latch_input *input, const latch_event *event);

/* The same, as a sink. */
latch_sink latch_input_sink(latch_input *input);

/* Submits text of any length as copies of a TEXT or PIECE event, cut between characters. */
static inline void latch_input_submit_text(latch_input *input, latch_event event, const char *text,
                                           size_t length) {
  latch_send_text(latch_input_sink(input), event, text, length);
}

/* Routes the queue without starting a frame: for what a backend finds as it opens. */
void latch_input_route(latch_input *input);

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

static inline const latch_tick *latch_input_tick(const latch_input *input) {
  return &input->ticks[input->clock];
}

/* Writes the start of a recording: the options, the note and the devices' state. A writer with
 * `hides_text` is given no key that types, here or later, unless it works an action. */
void latch_input_describe(const latch_input *input, latch_writer *writer, const char *note,
                          size_t note_bytes);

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

/* Call after that kind of change: the Controls may want text input, joysticks or sensors now. */
void latch_input_take_stock(latch_input *input);

/* A Controls hears nothing until it is added. */
static inline latch_controls *latch_input_make_controls(latch_input *input, latch_arena *arena,
                                                        const latch_schema *schema) {
  return latch_controls_make(
      arena, schema,
      (latch_surroundings){&input->devices, &input->filter, &input->signals, &input->allocator});
}

void latch_input_add(latch_input *input, latch_controls *controls);
void latch_input_remove(latch_input *input, latch_controls *controls, bool is_collected);

/* Gives a pad, joystick or touch screen its memory ahead of its first event, and says whether there
 * was any. */
bool latch_input_prepare_device(latch_input *input, int device);

/* Whether a click, a touch or the wheel may be among the events that wait for the poll. */
bool latch_input_has_click(const latch_input *input);

/* Must have worked before anything wants text. Says whether there was memory. */
bool latch_input_prepare_text(latch_input *input);
void latch_input_ask_for_text(latch_input *input, bool on);

void latch_input_withhold(latch_input *input, latch_device_set devices, bool only_panels);

/* Starts a capture in the place of any other. `cancels` has the devices for each source. */
void latch_input_capture(latch_input *input, const latch_controls *capturer,
                         latch_device_set devices, const latch_device_set *cancels,
                         int64_t timeout_ns);

/* Cancels the capture, if it is that Controls' or `capturer` is NULL. */
void latch_input_cancel_capture(latch_input *input, const latch_controls *capturer);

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
