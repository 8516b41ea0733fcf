#include "core/input.h"

#include "core/controls/spare.h"
#include "core/device/devices.h"
#include "core/device/pad.h"
#include "core/menu/menu.h"

enum { WAITING_CHANGES = 2048 * LATCH_WAITING_FACTOR, LISTED_EVENTS = 1024 };

size_t latch_input_bytes(void) {
  latch_arena arena = {.used_bytes = sizeof(latch_input)};
  latch_devices measured;
  latch_devices_lay_out(&measured, &arena);
  return arena.used_bytes;
}

latch_input *latch_input_create(void *block, latch_input_options options,
                                latch_allocator allocator) {
  latch_input *input = block;
  latch_devices *devices = &input->devices;
  input->options = options;
  input->allocator = allocator;
  input->overflow.allocator = &input->allocator;
  input->grid = latch_grid_at(options.hz);
  input->next_due_ns = latch_grid_end_ns(&input->grid, 1);
  input->signals.entries.items = input->signals.first_room;
  input->signals.entries.room.capacity = LATCH_FIRST_ENTRIES;
  *devices = (latch_devices){.emit = latch_pass_on,
                             .context = input,
                             .allocator = &input->allocator,
                             .now = {.pointer_x = NAN, .pointer_y = NAN},
                             .background = options.background,
                             .debounce_ns = options.debounce_ns,
                             .deadline_ns = LATCH_NEVER,
                             .flick_due_ns = LATCH_NEVER};
  latch_devices_lay_out(devices, &(latch_arena){block, sizeof *input});
  for (latch_clock clock = LATCH_FRAME; clock < LATCH_CLOCKS; clock++)
    latch_board_open(&devices->boards[clock], clock, &input->allocator, WAITING_CHANGES,
                     LISTED_EVENTS);
  return input;
}

void latch_input_close(latch_input *input) {
  latch_text *text = &input->devices.text;
  LATCH_EACH_CONTROLS(input) {
    latch_menu_free(controls);
    latch_controls_close(controls);
  }
  latch_board_close(&input->devices.boards[LATCH_FRAME]);
  latch_board_close(&input->devices.boards[LATCH_STEP]);
  LATCH_FREE_LIST(&input->allocator, input->signals.entries);
  latch_devices_close(&input->devices, &input->allocator);
  latch_filter_close(&input->filter, &input->allocator);
  latch_spool_empty(&input->overflow);
  text->ring = latch_resize(&input->allocator, text->ring, LATCH_TEXT_RING_BYTES, 0);
}

static LATCH_INLINE void start_tick(latch_input *input, latch_clock clock, int64_t end_ns,
                                    int64_t reach_ns) {
  latch_tick *tick = &input->ticks[clock];
  latch_board *board = &input->devices.boards[clock];
  *tick = (latch_tick){.start_ns = tick->end_ns, .end_ns = end_ns, .number = tick->number + 1};
  input->clock = clock;
  if (!latch_board_is_idle(board)) latch_board_tick(board, end_ns, reach_ns);
  LATCH_EACH_CONTROLS(input) latch_controls_tick(controls, clock, tick, reach_ns);
  if (clock == LATCH_STEP) latch_pace_step(&input->pace, &input->signals, end_ns, reach_ns);
}

/* Steps that were due and have not run hold nothing up. Otherwise, unless the steps are behind, the
 * signals that are left belong to the very next step. No change can come before them any more. */
static void end_frame(latch_input *input) {
  bool has_idled = input->steps_run < input->steps_due;
  if (has_idled) input->pace.stepped = latch_signals_end(&input->signals);
  if (!has_idled && input->pace.reached_ns < input->ticks[LATCH_STEP].end_ns) return;
  uint64_t needed = input->pace.stepped;
  LATCH_EACH_CONTROLS(input) {
    bool was_split = controls->is_split;
    if (controls->group.limit < needed) needed = controls->group.limit;
    if (!was_split && latch_is_committed(controls)) continue;
    latch_rejoin(controls);
    if (was_split) latch_input_take_stock(input);
  }
  if (input->signals.entries.count) latch_signals_forget_before(&input->signals, needed);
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

static void report_leftovers(latch_input *input) {
  latch_leftovers *leftovers = &input->leftovers;
  latch_event event = {.time_ns = input->devices.now.time_ns,
                       .kind = LATCH_EVENT_COLLECTED,
                       .device = LATCH_SCRIPT,
                       .values = {leftovers->unreported_wishes, leftovers->unreported_capture}};
  leftovers->unreported_wishes = leftovers->unreported_capture = 0;
  if (!leftovers->are_replayed) latch_route_event(input, &event);
}

bool latch_input_poll(latch_input *input, int64_t now_ns) {
  now_ns = latch_take_time(input, now_ns);
  end_frame(input);
  input->has_captured = input->filter.capture.devices;
  LATCH_EACH_CONTROLS(input) {
    if (latch_leads_group(controls)) latch_group_start_frame(controls);
  }
  if (input->leftovers.unreported_wishes | input->leftovers.unreported_capture)
    report_leftovers(input);
  if (input->queued || input->overflow.length) {
    /* The new events take the room of the last frame's, and need not be moved there later. */
    latch_listing_clear(&input->devices.boards[LATCH_FRAME].listing);
    now_ns = latch_earlier(now_ns, latch_route_frame(input));
  }
  if (input->recorder) latch_write_mark(input->recorder, LATCH_RECORD_FRAME, now_ns);
  if (latch_next_deadline_ns(input) <= now_ns) latch_input_run_timers(input, now_ns);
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
    latch_input_leave_step(input);
    return false;
  }
  int64_t end_ns = latch_grid_end_ns(&input->grid, ++input->steps_run);
  bool looks_ahead = input->steps_run == input->steps_due && !input->reroutes_in_steps;
  int64_t reach_ns = looks_ahead ? input->ticks[LATCH_FRAME].end_ns : end_ns;
  if (input->has_contexts || input->reroutes_in_steps)
    reach_ns = latch_pace_reach_ns(&input->pace, &input->signals, &input->grid, end_ns, reach_ns);
  start_tick(input, LATCH_STEP, end_ns, reach_ns);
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
  latch_input_commit(input);
  latch_pace_step(&input->pace, &input->signals, now_ns, now_ns);
  latch_board_skip(&input->devices.boards[LATCH_STEP], now_ns);
  LATCH_EACH_CONTROLS(input) latch_controls_skip(controls, now_ns);
}

double latch_input_alpha(const latch_input *input) {
  int64_t start_ns = latch_grid_end_ns(&input->grid, input->steps_due);
  return (double)(input->ticks[LATCH_FRAME].end_ns - start_ns) /
         (double)(input->next_due_ns - start_ns);
}

latch_moment latch_input_begin_change(latch_input *input, latch_controls *controls) {
  latch_begin_edit(controls, input->clock == LATCH_STEP ? input->pace.furthest_ns : LATCH_NEVER);
  return latch_script_moment(input);
}

/* A Controls that has no devices yet is only being made. */
latch_moment latch_input_begin_rerouting(latch_input *input, latch_controls *controls) {
  input->reroutes_in_steps |= input->clock == LATCH_STEP && controls->layers.devices;
  return latch_input_begin_change(input, controls);
}

void latch_input_add(latch_input *input, latch_controls *controls) {
  latch_controls_start(controls);
  controls->next = input->first_controls;
  input->first_controls = controls;
}

static int count_text_wishes(const latch_input *input) {
  int wishes = 0;
  LATCH_EACH_CONTROLS(input) wishes += controls->layers.wants_text;
  return wishes;
}

void latch_input_remove(latch_input *input, latch_controls *controls, bool is_collected) {
  int wishes = count_text_wishes(input);
  latch_moment moment = latch_script_moment(input);
  latch_leave_group(controls, &moment);
  latch_controls **link = &input->first_controls;
  while (*link && *link != controls) link = &(*link)->next;
  if (*link) *link = (*link)->next;
  latch_controls_close(controls);
  if (is_collected) {
    wishes -= count_text_wishes(input);
    input->leftovers.text_wishes += wishes;
    input->leftovers.unreported_wishes += wishes;
    input->leftovers.unreported_capture |=
        input->capturer == controls && input->filter.capture.devices;
  } else {
    latch_input_cancel_capture(input, controls);
  }
  if (input->capturer == controls) input->capturer = NULL;
  latch_input_take_stock(input);
}

bool latch_input_prepare_text(latch_input *input) {
  latch_text *text = &input->devices.text;
  if (!text->ring) text->ring = latch_resize(&input->allocator, NULL, 0, LATCH_TEXT_RING_BYTES);
  return text->ring;
}

void latch_input_ask_for_text(latch_input *input, bool on) {
  input->text_asked = on;
  latch_input_take_stock(input);
}

bool latch_input_wants_sensors(const latch_input *input, int device) {
  const latch_device *pad = input->devices.list[device];
  return latch_has_feature(pad, LATCH_HAS_GYRO) &&
         ((input->sensing & LATCH_DEVICE_BIT(device)) || latch_pad_bias(pad)->wanted_seconds > 0);
}
