#include "core/input.h"

#include "core/controls.h"
#include "core/recording.h"

enum { JOURNAL_CHANGES = 2048, LISTED_EVENTS = 1024 };

static latch_input *carve(latch_arena *arena, latch_input *measured) {
  latch_input *input = latch_carve(arena, 1, sizeof *input);
  if (!input) input = measured;
  input->queue = latch_carve(arena, LATCH_QUEUE_EVENTS, sizeof(latch_event));
  input->devices.text.ring = latch_carve(arena, LATCH_TEXT_RING_BYTES, 1);
  latch_board_carve(&input->board, arena,
                    (latch_board_sizes){LATCH_DEVICE_CELLS, JOURNAL_CHANGES, LISTED_EVENTS, false});
  return input;
}

size_t latch_input_bytes(void) {
  latch_arena arena = {0};
  latch_input measured;
  carve(&arena, &measured);
  return arena.used_bytes;
}

latch_input *latch_input_create(void *block, latch_input_options options) {
  latch_arena arena = {.block = block};
  latch_input *input = carve(&arena, block);
  input->options = options;
  input->grid = latch_grid_at(options.hz);
  input->next_due_ns = latch_grid_end_ns(&input->grid, 1);
  input->deadline_ns = LATCH_NEVER;
  input->devices.now.pointer_x = input->devices.now.pointer_y = NAN;
  return input;
}

/* Runs the timers that are due by `time_ns`, at least one, in the order of their deadlines. */
static LATCH_COLD void run_timers(latch_input *input, int64_t time_ns) {
  do {
    latch_moment *now = &input->devices.now;
    now->time_ns = latch_later(now->time_ns, input->deadline_ns);
    input->deadline_ns = LATCH_NEVER;
    for (latch_controls *controls = input->first_controls; controls; controls = controls->next) {
      latch_controls_run_timers(controls, now->time_ns);
    }
    latch_keyboard_run_timers(input);
    latch_capture_run_timer(input);
  } while (input->deadline_ns <= time_ns);
}

void latch_input_route(latch_input *input) {
  for (int index = 0; index < input->queued; index++) {
    const latch_event *event = &input->queue[index];
    if (input->deadline_ns <= event->time_ns) run_timers(input, event->time_ns);
    latch_devices_route(input, event);
  }
  input->queued = 0;
}

static int64_t take_time(latch_input *input, int64_t time_ns) {
  input->submitted_ns = latch_later(input->submitted_ns, latch_earlier(time_ns, LATCH_MAX_TIME_NS));
  return input->submitted_ns;
}

bool latch_input_submit(latch_input *input, const latch_event *event) {
  if (!latch_event_is_valid(event)) return false;
  if (input->queued == LATCH_QUEUE_EVENTS) latch_input_route(input);
  latch_event *queued = &input->queue[input->queued++];
  *queued = *event;
  queued->time_ns = take_time(input, event->time_ns);
  if (input->recorder) latch_record_event(input->recorder, queued);
  return true;
}

void latch_input_submit_text(latch_input *input, latch_event event, const char *text,
                             size_t length) {
  event.device = LATCH_KEYBOARD;
  while (length > 0) {
    size_t taken = latch_event_take_text(&event, text, length);
    latch_input_submit(input, &event);
    text += taken;
    length -= taken;
  }
}

static void start_tick(latch_input *input, latch_clock clock, int64_t end_ns,
                       int64_t last_change_ns) {
  latch_tick *tick = &input->ticks[clock];
  *tick = (latch_tick){.start_ns = tick->end_ns, .end_ns = end_ns, .number = tick->number + 1};
  input->clock = clock;
  if (!latch_board_is_idle(&input->board, clock)) {
    latch_board_tick(&input->board, clock, end_ns, last_change_ns);
  }
  for (latch_controls *controls = input->first_controls; controls; controls = controls->next) {
    if (!latch_board_is_idle(&controls->board, clock)) {
      latch_controls_tick(controls, clock, last_change_ns);
    }
  }
}

static void count_due_steps(latch_input *input, int64_t now_ns) {
  if (now_ns < input->next_due_ns) return;
  input->next_due_ns = latch_grid_end_ns(&input->grid, ++input->steps_due + 1);
  if (now_ns >= input->next_due_ns) {
    input->steps_due = latch_grid_step_at(&input->grid, now_ns);
    input->next_due_ns = latch_grid_end_ns(&input->grid, input->steps_due + 1);
  }
  input->steps_run = latch_later(input->steps_run, input->steps_due - input->options.max_steps);
}

bool latch_input_poll(latch_input *input, int64_t now_ns) {
  now_ns = take_time(input, now_ns);
  if (input->recorder) latch_record_frame(input->recorder, now_ns);
  if (input->queued) latch_input_route(input);
  if (input->deadline_ns <= now_ns) run_timers(input, now_ns);
  input->devices.now.time_ns = now_ns;
  if (input->devices.text.changed) latch_text_start_frame(&input->devices.text);
  count_due_steps(input, now_ns);
  start_tick(input, LATCH_FRAME, now_ns, now_ns);
  bool quit_asked = input->quit_asked;
  input->quit_asked = false;
  return quit_asked;
}

bool latch_input_next_step(latch_input *input) {
  if (input->steps_run >= input->steps_due) {
    input->clock = LATCH_FRAME;
    return false;
  }
  int64_t end_ns = latch_grid_end_ns(&input->grid, ++input->steps_run);
  bool is_last = input->steps_run == input->steps_due;
  start_tick(input, LATCH_STEP, end_ns, is_last ? input->ticks[LATCH_FRAME].end_ns : end_ns);
  return true;
}

void latch_input_step_to(latch_input *input, int64_t end_ns) {
  end_ns = latch_earlier(end_ns, input->ticks[LATCH_FRAME].end_ns);
  end_ns = latch_later(end_ns, input->ticks[LATCH_STEP].end_ns);
  input->steps_run = latch_later(input->steps_run, latch_grid_step_at(&input->grid, end_ns));
  start_tick(input, LATCH_STEP, end_ns, end_ns);
}

void latch_input_skip(latch_input *input) {
  int64_t now_ns = input->ticks[LATCH_FRAME].end_ns;
  input->steps_run = input->steps_due;
  latch_board_skip(&input->board, now_ns);
  for (latch_controls *controls = input->first_controls; controls; controls = controls->next) {
    latch_board_skip(&controls->board, now_ns);
  }
}

double latch_input_alpha(const latch_input *input) {
  int64_t start_ns = latch_grid_end_ns(&input->grid, input->steps_due);
  return (double)(input->ticks[LATCH_FRAME].end_ns - start_ns) /
         (double)(input->next_due_ns - start_ns);
}

static void set_urgent(latch_input *input, bool urgent) {
  input->board.urgent = urgent;
  for (latch_controls *controls = input->first_controls; controls; controls = controls->next) {
    controls->board.urgent = urgent;
  }
}

latch_moment latch_input_begin_script(latch_input *input) {
  latch_moment moment = latch_moment_of(&input->devices, LATCH_SCRIPT, LATCH_NO_SOURCE);
  moment.time_ns = latch_input_tick(input)->end_ns;
  set_urgent(input, true);
  return moment;
}

void latch_input_end_script(latch_input *input) {
  set_urgent(input, false);
}

void latch_input_withhold(latch_input *input, latch_device_set devices) {
  latch_device_set freed = input->withheld & ~devices;
  input->withheld = devices;
  if (!(freed & LATCH_ALL_PADS)) return;
  latch_moment moment = latch_input_begin_script(input);
  latch_pads_readmit(input, freed, moment.time_ns);
  latch_input_end_script(input);
}
