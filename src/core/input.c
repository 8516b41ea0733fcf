#include "core/input.h"

#include "core/action/edit.h"
#include "core/action/hearing.h"
#include "core/action/spare.h"
#include "core/device/devices.h"
#include "core/device/pad.h"
#include "core/filter/secrets.h"
#include "core/menu/menu.h"

enum {
  WAITING_CHANGES = 2048 * LATCH_WAITING_FACTOR,
  WAITING_SIGNALS = 4096 * LATCH_WAITING_FACTOR,
  LISTED_EVENTS = 1024
};

#define FOR_EACH_CONTROLS(input) \
  for (latch_controls *controls = (input)->first_controls; controls; controls = controls->next)

static void note_joystick_bindings(latch_input *input, const latch_controls *controls) {
  input->wants_joysticks = true;
  for (int source = LATCH_JOY_AXIS1; source < LATCH_JOY_ANY; source++) {
    if (controls->wires_from[latch_base_of(source)])
      input->devices.bound_joystick_axes[source - LATCH_JOY_AXIS1] = true;
  }
}

static bool leads_group(const latch_controls *controls) {
  return controls->group.limit != LATCH_NO_LIMIT && !controls->group.menu;
}

/* A group that is behind may hear of a key only once it is up again, and too late to disclose. */
static bool may_work_later(const latch_input *input, const latch_controls *controls, int key) {
  const int ctrl_or_gui = 1 | 8;
  if (!controls->wires_from[key]) return false;
  if (input->devices.text_is_on && !(input->devices.now.modifiers & ctrl_or_gui)) return false;
  for (const latch_controls *each = input->first_controls; each; each = each->next) {
    if (latch_is_behind(each)) return true;
  }
  return false;
}

/* Call after whatever may have given a key that is down to an action. */
static void disclose_working_keys(const latch_input *input, latch_writer *writer) {
  for (int stand_in = 0; stand_in < LATCH_STAND_INS; stand_in++) {
    int key = latch_key_behind(writer, &input->devices, stand_in);
    FOR_EACH_CONTROLS(input) {
      if (key && (latch_key_works_an_action(controls, key) || may_work_later(input, controls, key)))
        latch_disclose_key(writer, key);
    }
  }
}

void latch_input_take_stock(latch_input *input) {
  int text_wishes = input->leftovers.text_wishes;
  input->sensing = 0;
  latch_forget_listeners(&input->filter.mirrors);
  input->has_contexts = false;
  FOR_EACH_CONTROLS(input) {
    if (controls->wires_from[LATCH_AIM]) input->sensing |= controls->layers.devices;
    if (controls->wires_from[LATCH_FLICK]) input->devices.follows_flicks = true;
    if (controls->has_pointers) input->devices.follows_pointers = true;
    if (controls->wires_from[LATCH_SWIPE]) input->wants_touchpads = true;
    latch_note_listener(&input->filter.mirrors, controls->layers.devices);
    if (controls->binds_joysticks) note_joystick_bindings(input, controls);
    text_wishes += controls->layers.wants_text;
    input->has_contexts |= controls->has_contexts;
  }
  /* A recording that began late can tell of Controls that its replay never had. */
  if (text_wishes < 0) input->leftovers.text_wishes -= text_wishes;
  latch_switch_text(&input->devices, input->text_asked || text_wishes > 0);
  if (input->recorder) disclose_working_keys(input, input->recorder);
}

static void commit_signals(latch_input *input) {
  FOR_EACH_CONTROLS(input) latch_commit_signals(controls);
}

/* Has the groups hear the whole log, with no stop. */
static void finish_signals(latch_input *input) {
  FOR_EACH_CONTROLS(input) {
    if (leads_group(controls)) latch_group_hear(controls, true);
  }
  commit_signals(input);
}

/* Once the log is full, what its signals have done is final. */
static latch_entry *add_entry(latch_input *input) {
  latch_signals *log = &input->signals;
  if (log->entries.count == WAITING_SIGNALS || !LATCH_MAKE_ROOM(&input->allocator, log->entries)) {
    finish_signals(input);
    input->pace.stepped = latch_signals_end(log);
    latch_signals_forget_before(log, input->pace.stepped);
  }
  return &log->entries.items[log->entries.count++];
}

/* The Controls hear the latest entry at once. What the script has made is final too. */
static void announce(latch_input *input, const latch_moment *moment) {
  FOR_EACH_CONTROLS(input) {
    if (controls->group.limit == LATCH_NO_LIMIT)
      latch_hear_signals(controls->machines, LATCH_NEVER);
    if (leads_group(controls)) latch_group_hear(controls, false);
  }
  if (moment->is_urgent) commit_signals(input);
}

/* Tells the Controls which devices the filter blocks, if that has changed. */
static void announce_blocks(latch_input *input, latch_moment moment) {
  latch_blocks blocks = latch_blocks_of(&input->filter);
  if (blocks.withheld == input->blocks.withheld && blocks.captured == input->blocks.captured)
    return;
  if (moment.is_urgent) commit_signals(input);
  input->blocks = blocks;
  *add_entry(input) = (latch_entry){
      moment, LATCH_ENTRY_BLOCKS, .modifier_keys = input->devices.modifier_keys, .blocks = blocks};
  announce(input, &moment);
  latch_input_take_stock(input);
}

static void end_capture(latch_input *input, latch_capture_state state, latch_moment moment) {
  latch_capture_end(&input->filter.capture, state);
  input->leftovers.unreported_capture = false;
  announce_blocks(input, moment);
}

/* Wires read the layout and the devices' models as they are now, so no signal from before a
 * change of those may be left to hear. */
static void follow_devices(latch_input *input, const latch_signal *signal) {
  bool is_layout = signal->kind == LATCH_SIGNAL_LAYOUT;
  if (!is_layout && !latch_kind_of(signal->moment->device)->is_pluggable) return;
  finish_signals(input);
  FOR_EACH_CONTROLS(input) {
    if (!is_layout && !(signal->kind == LATCH_SIGNAL_PLUG && controls->layers.has_cover)) continue;
    latch_begin_edit(controls, LATCH_NEVER);
    latch_controls_follow_devices(controls, signal->moment);
  }
}

static void pass_on(void *context, const latch_signal *signal) {
  latch_input *input = context;
  bool was_capturing = input->filter.capture.devices;
  latch_verdict verdict = latch_filter_judge(&input->filter, &input->devices, signal);
  if (verdict == LATCH_IS_COPY) return;
  if (signal->moment->is_urgent) commit_signals(input);
  latch_entry_describe(add_entry(input), &input->devices, &input->filter, signal, verdict);
  announce(input, signal->moment);
  if (was_capturing) announce_blocks(input, input->devices.now);
  if (signal->kind >= LATCH_SIGNAL_LOST) follow_devices(input, signal);
  if (!input->recorder) return;
  disclose_working_keys(input, input->recorder);
  latch_disclose_signal(input->recorder, &input->devices, signal,
                        was_capturing || verdict == LATCH_IS_FOR_JOINING);
}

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
  *devices = (latch_devices){.emit = pass_on,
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
  FOR_EACH_CONTROLS(input) {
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

static int64_t next_deadline_ns(const latch_input *input) {
  const latch_capture *capture = &input->filter.capture;
  return latch_earlier(capture->devices ? capture->deadline_ns : LATCH_NEVER,
                       latch_earlier(input->devices.deadline_ns, input->devices.flick_due_ns));
}

/* Runs the timers of the devices and the capture that are due by `time_ns`, in the order of their
 * deadlines. */
static void run_timers(latch_input *input, int64_t time_ns) {
  latch_moment *now = &input->devices.now;
  const latch_capture *capture = &input->filter.capture;
  while (next_deadline_ns(input) <= time_ns) {
    now->time_ns = latch_later(now->time_ns, next_deadline_ns(input));
    latch_devices_run_timers(&input->devices);
    latch_pads_run_timers(&input->devices);
    if (capture->devices && capture->deadline_ns <= now->time_ns)
      end_capture(input, LATCH_CAPTURE_TIMEOUT, *now);
  }
}

static void end_leftovers(latch_input *input, const latch_event *collected) {
  input->leftovers.text_wishes -= (int)collected->values[0];
  if (collected->values[1] != 0) end_capture(input, LATCH_CAPTURE_CANCELLED, input->devices.now);
  latch_input_take_stock(input);
}

static void route(latch_input *input, const latch_event *event) {
  if (next_deadline_ns(input) <= event->time_ns) run_timers(input, event->time_ns);
  if (input->recorder) latch_record_event(input->recorder, &input->devices, event);
  if (event->kind == LATCH_EVENT_COLLECTED) {
    end_leftovers(input, event);
    return;
  }
  input->quit_asked |= event->kind == LATCH_EVENT_QUIT;
  latch_devices_hear(&input->devices, event);
}

static void route_overflow(void *input, const latch_event *event) {
  route(input, event);
}

void latch_input_route(latch_input *input) {
  if (input->overflow.length)
    latch_spool_play(&input->overflow, (latch_sink){route_overflow, input});
  for (int index = 0; index < input->queued; index++) route(input, &input->queue[index]);
  input->queued = 0;
}

/* A frame that began while a capture waited. */
typedef struct {
  latch_input *input;
  int64_t end_ns;
  bool is_cut;
} capture_frame;

static bool may_press(const latch_event *event) {
  return event->kind == LATCH_EVENT_PRESS || event->kind == LATCH_EVENT_AXIS ||
         event->kind == LATCH_EVENT_WHEEL || event->kind == LATCH_EVENT_LAND;
}

static void route_or_keep(void *context, const latch_event *event) {
  capture_frame *frame = context;
  latch_input *input = frame->input;
  const latch_capture *capture = &input->filter.capture;
  frame->is_cut |=
      may_press(event) && (!capture->devices || capture->deadline_ns <= event->time_ns);
  if (frame->is_cut && latch_spool_events(&input->overflow, event, 1)) return;
  /* With no memory left, those that were kept go on too, so that none is overtaken. */
  if (input->overflow.length)
    latch_spool_play(&input->overflow, (latch_sink){route_overflow, input});
  route(input, event);
  frame->end_ns = event->time_ns;
}

/* The first press after the capture's end waits for the next poll, with all that follows it. So the
 * game can start another capture in between, at any frame rate. Gives the time of the frame's end.
 */
static int64_t route_for_capture(latch_input *input, int64_t now_ns) {
  capture_frame frame = {input, input->devices.now.time_ns, false};
  latch_spool earlier = input->overflow;
  input->overflow = (latch_spool){.allocator = earlier.allocator};
  if (earlier.length) latch_spool_play(&earlier, (latch_sink){route_or_keep, &frame});
  for (int index = 0; index < input->queued; index++) route_or_keep(&frame, &input->queue[index]);
  input->queued = 0;
  if (!input->overflow.length) return now_ns;
  const latch_capture *capture = &input->filter.capture;
  return latch_later(frame.end_ns, capture->devices ? capture->deadline_ns : 0);
}

static int64_t take_time(latch_input *input, int64_t time_ns) {
  input->submitted_ns = latch_later(input->submitted_ns, latch_earlier(time_ns, LATCH_MAX_TIME_NS));
  return input->submitted_ns;
}

/* Only with no memory left do events go on before their poll, rather than be lost. */
static void empty_queue(latch_input *input) {
  if (!latch_spool_events(&input->overflow, input->queue, input->queued)) latch_input_route(input);
  input->queued = 0;
}

bool latch_input_prepare_device(latch_input *input, int device) {
  return input->devices.list[device] ||
         latch_devices_provide(&input->devices, device, &input->allocator);
}

bool latch_input_submit(latch_input *input, const latch_event *event) {
  if (!latch_event_is_valid(event) || !latch_input_prepare_device(input, event->device))
    return false;
  if (input->queued == LATCH_QUEUE_EVENTS) empty_queue(input);
  latch_event *queued = &input->queue[input->queued++];
  *queued = *event;
  queued->time_ns = take_time(input, event->time_ns);
  latch_notice_typing(&input->devices, queued);
  return true;
}

static void submit_to(void *input, const latch_event *event) {
  latch_input_submit(input, event);
}

latch_sink latch_input_sink(latch_input *input) {
  return (latch_sink){submit_to, input};
}

static LATCH_INLINE void start_tick(latch_input *input, latch_clock clock, int64_t end_ns,
                                    int64_t reach_ns) {
  latch_tick *tick = &input->ticks[clock];
  latch_board *board = &input->devices.boards[clock];
  *tick = (latch_tick){.start_ns = tick->end_ns, .end_ns = end_ns, .number = tick->number + 1};
  input->clock = clock;
  if (!latch_board_is_idle(board)) latch_board_tick(board, end_ns, reach_ns);
  FOR_EACH_CONTROLS(input) latch_controls_tick(controls, clock, tick, reach_ns);
  if (clock == LATCH_STEP) latch_pace_step(&input->pace, &input->signals, end_ns, reach_ns);
}

/* Steps that were due and have not run hold nothing up. Otherwise, unless the steps are behind, the
 * signals that are left belong to the very next step. No change can come before them any more. */
static void end_frame(latch_input *input) {
  bool has_idled = input->steps_run < input->steps_due;
  if (has_idled) input->pace.stepped = latch_signals_end(&input->signals);
  if (!has_idled && input->pace.reached_ns < input->ticks[LATCH_STEP].end_ns) return;
  uint64_t needed = input->pace.stepped;
  FOR_EACH_CONTROLS(input) {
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
  if (!leftovers->are_replayed) route_overflow(input, &event);
}

bool latch_input_poll(latch_input *input, int64_t now_ns) {
  now_ns = take_time(input, now_ns);
  end_frame(input);
  input->has_captured = input->filter.capture.devices;
  FOR_EACH_CONTROLS(input) {
    if (leads_group(controls)) latch_group_start_frame(controls);
  }
  if (input->leftovers.unreported_wishes | input->leftovers.unreported_capture)
    report_leftovers(input);
  if (input->queued || input->overflow.length) {
    /* The new events take the room of the last frame's, and need not be moved there later. */
    latch_listing_clear(&input->devices.boards[LATCH_FRAME].listing);
    if (input->has_captured && !input->leftovers.are_replayed) { /* a recording's frames are cut */
      now_ns = route_for_capture(input, now_ns);
    } else {
      latch_input_route(input);
    }
  }
  if (input->recorder) latch_write_mark(input->recorder, LATCH_RECORD_FRAME, now_ns);
  if (next_deadline_ns(input) <= now_ns) run_timers(input, now_ns);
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
  commit_signals(input);
  latch_pace_step(&input->pace, &input->signals, now_ns, now_ns);
  latch_board_skip(&input->devices.boards[LATCH_STEP], now_ns);
  FOR_EACH_CONTROLS(input) latch_controls_skip(controls, now_ns);
}

double latch_input_alpha(const latch_input *input) {
  int64_t start_ns = latch_grid_end_ns(&input->grid, input->steps_due);
  return (double)(input->ticks[LATCH_FRAME].end_ns - start_ns) /
         (double)(input->next_due_ns - start_ns);
}

void latch_input_describe(const latch_input *input, latch_writer *writer, const char *note,
                          size_t note_bytes) {
  latch_write_header(writer, &input->options, input->ticks[LATCH_FRAME].end_ns, note, note_bytes);
  latch_record_devices(writer, &input->devices);
  disclose_working_keys(input, writer);
  latch_write_mark(writer, LATCH_RECORD_STATE_END, 0);
}

/* What the script does shows in the very next tick of each clock. */
static latch_moment script_moment(const latch_input *input) {
  latch_moment moment = latch_moment_of(&input->devices, LATCH_SCRIPT, LATCH_NO_SOURCE);
  moment.time_ns = latch_input_tick(input)->end_ns;
  moment.is_urgent = true;
  return moment;
}

latch_moment latch_input_begin_change(latch_input *input, latch_controls *controls) {
  latch_begin_edit(controls, input->clock == LATCH_STEP ? input->pace.furthest_ns : LATCH_NEVER);
  return script_moment(input);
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
  FOR_EACH_CONTROLS(input) wishes += controls->layers.wants_text;
  return wishes;
}

void latch_input_remove(latch_input *input, latch_controls *controls, bool is_collected) {
  int wishes = count_text_wishes(input);
  latch_moment moment = script_moment(input);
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

bool latch_input_has_click(const latch_input *input) {
  for (const latch_event *event = input->queue; event < input->queue + input->queued; event++) {
    bool is_click = event->kind == LATCH_EVENT_PRESS || event->kind == LATCH_EVENT_WHEEL;
    if (event->device == LATCH_TOUCH || (event->device == LATCH_MOUSE && is_click)) return true;
  }
  return input->overflow.length;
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

void latch_input_withhold(latch_input *input, latch_device_set devices, bool only_panels) {
  latch_device_set placed = LATCH_DEVICE_BIT(LATCH_MOUSE) | LATCH_DEVICE_BIT(LATCH_TOUCH);
  input->filter.panel_devices = only_panels ? devices & placed : 0;
  devices &= ~input->filter.panel_devices;
  if (input->filter.withheld == devices) return;
  input->filter.withheld = devices;
  announce_blocks(input, script_moment(input));
}

void latch_input_capture(latch_input *input, const latch_controls *capturer,
                         latch_device_set devices, const latch_device_set *cancels,
                         int64_t timeout_ns) {
  latch_input_cancel_capture(input, NULL);
  latch_capture_start(&input->filter.capture, &input->devices, devices, cancels,
                      latch_input_tick(input)->end_ns + timeout_ns);
  input->capturer = capturer;
  input->has_captured = true;
  announce_blocks(input, script_moment(input));
}

void latch_input_cancel_capture(latch_input *input, const latch_controls *capturer) {
  if (!input->filter.capture.devices || (capturer && capturer != input->capturer)) return;
  end_capture(input, LATCH_CAPTURE_CANCELLED, script_moment(input));
}

bool latch_input_wants_sensors(const latch_input *input, int device) {
  const latch_device *pad = input->devices.list[device];
  return latch_has_feature(pad, LATCH_HAS_GYRO) &&
         ((input->sensing & LATCH_DEVICE_BIT(device)) || latch_pad_bias(pad)->wanted_seconds > 0);
}
