/* An input: the event queue, the two clocks, the devices and the Controls that listen to them.
 * Events wait in the queue and are routed at the next poll, so they meet the contexts and
 * bindings that the script left behind. */
#ifndef LATCH_CORE_INPUT_H
#define LATCH_CORE_INPUT_H

#include "core/capture.h"
#include "core/devices.h"
#include "core/lobby.h"
#include "core/post.h"

enum { LATCH_QUEUE_EVENTS = 1024, LATCH_MAX_STEPS = 1000000 };

typedef struct latch_controls latch_controls;
typedef struct latch_recorder latch_recorder;

typedef struct {
  double hz;
  int64_t debounce_ns;
  int max_steps;
  bool background;
} latch_input_options;

struct latch_input {
  latch_clock clock; /* the one that queries answer for */
  latch_tick ticks[LATCH_CLOCKS];
  latch_grid grid;
  int64_t steps_run, steps_due, next_due_ns; /* positions on the grid */
  int64_t submitted_ns;                      /* no later event is dated before this */
  int64_t deadline_ns;                       /* no timer is due before this */
  latch_input_options options;
  latch_event *queue;
  int queued;
  bool quit_asked;
  latch_controls *first_controls;
  latch_recorder *recorder; /* or NULL */
  latch_device_set withheld;
  latch_board board;
  latch_capture capture;
  latch_devices devices;
  latch_lobby lobby;
};

size_t latch_input_bytes(void);

/* Makes an input in a zeroed block of latch_input_bytes. */
latch_input *latch_input_create(void *block, latch_input_options options);

/* The one way in for events. One that is not valid is refused; one that is dated before an earlier
 * event or frame takes that time. */
bool latch_input_submit(latch_input *input, const latch_event *event);

/* Submits text of any length as copies of a TEXT or PIECE event, cut between characters. */
void latch_input_submit_text(latch_input *input, latch_event event, const char *text,
                             size_t length);

static inline bool latch_input_wants_text(const latch_input *input) {
  return input->devices.text.on;
}

static inline bool latch_input_is_connected(const latch_input *input, int pad) {
  return input->devices.pads[pad - LATCH_FIRST_PAD].connected;
}

static inline latch_rumble latch_input_motors(const latch_input *input, int pad, int64_t now_ns) {
  return latch_mixer_level(&input->devices.pads[pad - LATCH_FIRST_PAD].mixer, now_ns);
}

/* Routes the queue without starting a frame. The changes show from the next poll. */
void latch_input_route(latch_input *input);

/* Starts a frame, and says whether the user asked to quit in it. */
bool latch_input_poll(latch_input *input, int64_t now_ns);

/* Starts the next owed step, or returns to the frame and gives false. */
bool latch_input_next_step(latch_input *input);

/* Starts a step that takes the polled events up to `end_ns`. */
void latch_input_step_to(latch_input *input, int64_t end_ns);

void latch_input_skip(latch_input *input);

double latch_input_alpha(const latch_input *input);

void latch_input_withhold(latch_input *input, latch_device_set devices);

/* Brackets what a script does to devices or actions, so that it shows in the very next tick of
 * each clock. Beginning gives the moment to date it by. */
latch_moment latch_input_begin_script(latch_input *input);
void latch_input_end_script(latch_input *input);

static inline const latch_tick *latch_input_tick(const latch_input *input) {
  return &input->ticks[input->clock];
}

/* Posts to the cell of `source` on the moment's device. */
static LATCH_INLINE void latch_post(latch_input *input, const latch_moment *moment, int source,
                                    latch_effect effect, latch_note note, latch_vector value) {
  latch_board_post(&input->board, moment, latch_cell_of(moment->device, source), effect, note,
                   value);
}

static inline void latch_input_wake_at(latch_input *input, int64_t time_ns) {
  input->deadline_ns = latch_earlier(input->deadline_ns, time_ns);
}

/* The devices whose new presses and deltas reach no Controls. */
static inline latch_device_set latch_input_withheld(const latch_input *input) {
  return input->withheld | input->capture.devices;
}

#endif
