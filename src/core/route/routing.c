#include "core/route/routing.h"

#include "core/controls/edit.h"
#include "core/controls/hearing.h"
#include "core/controls/spare.h"
#include "core/device/devices.h"
#include "core/device/pad.h"
#include "core/filter/secrets.h"
#include "core/menu/menu.h"
#include "core/route/disclosing.h"
#include "core/route/unheard.h"

static void note_joystick_bindings(latch_input *input, const latch_controls *controls) {
  input->wants_joysticks = true;
  for (int source = LATCH_JOY_AXIS1; source < LATCH_JOY_ANY; source++) {
    if (controls->wires_from[latch_base_of(source)])
      input->devices.bound_joystick_axes[source - LATCH_JOY_AXIS1] = true;
  }
}

void latch_input_take_stock(latch_input *input) {
  int text_wishes = input->leftovers.text_wishes;
  input->sensing = 0;
  latch_forget_listeners(&input->filter.mirrors);
  input->has_contexts = false;
  LATCH_EACH_CONTROLS(input) {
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
  if (input->recorder) latch_disclose_working_keys(input, input->recorder);
}

void latch_input_commit(latch_input *input) {
  LATCH_EACH_CONTROLS(input) latch_commit_signals(controls);
}

/* Has the groups hear the whole log, with no stop. */
static void finish_signals(latch_input *input) {
  LATCH_EACH_CONTROLS(input) {
    if (latch_leads_group(controls)) latch_group_hear(controls, true);
  }
  latch_input_commit(input);
}

/* A full log is committed and emptied, so no step's change can come before its signals. */
static latch_entry *add_entry(latch_input *input) {
  latch_signals *log = &input->signals;
  if (log->entries.count == LATCH_WAITING_SIGNALS ||
      !LATCH_MAKE_ROOM(&input->allocator, log->entries)) {
    if (latch_signals_unheard(input) > log->entries.count / 2) finish_signals(input);
    latch_input_commit(input);
    input->pace.stepped = latch_signals_end(log);
    latch_signals_forget_before(log, input->pace.stepped - latch_signals_unheard(input));
  }
  return &log->entries.items[log->entries.count++];
}

/* Has the Controls hear the latest entry at once. An entry that the script made is committed. */
static void announce(latch_input *input, const latch_moment *moment) {
  LATCH_EACH_CONTROLS(input) {
    if (controls->group.limit == LATCH_NO_LIMIT)
      latch_hear_signals(controls->machines, LATCH_NEVER);
    if (latch_leads_group(controls)) latch_group_hear(controls, false);
  }
  if (moment->is_urgent) latch_input_commit(input);
}

/* Tells the Controls which devices the filter blocks, if that has changed. */
static void announce_blocks(latch_input *input, latch_moment moment) {
  latch_blocks blocks = latch_blocks_of(&input->filter);
  if (blocks.withheld == input->blocks.withheld && blocks.captured == input->blocks.captured)
    return;
  if (moment.is_urgent) latch_input_commit(input);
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
  LATCH_EACH_CONTROLS(input) {
    if (!is_layout && !(signal->kind == LATCH_SIGNAL_PLUG && controls->layers.has_cover)) continue;
    latch_begin_edit(controls, LATCH_NEVER);
    latch_controls_follow_devices(controls, signal->moment);
  }
}

void latch_pass_on(void *context, const latch_signal *signal) {
  latch_input *input = context;
  bool was_capturing = input->filter.capture.devices;
  latch_verdict verdict = latch_filter_judge(&input->filter, &input->devices, signal);
  if (verdict == LATCH_IS_COPY) return;
  if (signal->moment->is_urgent) latch_input_commit(input);
  latch_entry_describe(add_entry(input), &input->devices, &input->filter, signal, verdict);
  announce(input, signal->moment);
  if (was_capturing) announce_blocks(input, input->devices.now);
  if (signal->kind >= LATCH_SIGNAL_LOST) follow_devices(input, signal);
  if (!input->recorder) return;
  latch_disclose_working_keys(input, input->recorder);
  latch_disclose_signal(input->recorder, &input->devices, signal,
                        was_capturing || verdict == LATCH_IS_FOR_JOINING);
}

void latch_input_run_timers(latch_input *input, int64_t time_ns) {
  latch_moment *now = &input->devices.now;
  const latch_capture *capture = &input->filter.capture;
  while (latch_next_deadline_ns(input) <= time_ns) {
    now->time_ns = latch_later(now->time_ns, latch_next_deadline_ns(input));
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

void latch_route_event(void *context, const latch_event *event) {
  latch_input *input = context;
  if (latch_next_deadline_ns(input) <= event->time_ns)
    latch_input_run_timers(input, event->time_ns);
  if (input->recorder) latch_record_event(input->recorder, &input->devices, event);
  if (event->kind == LATCH_EVENT_COLLECTED) {
    end_leftovers(input, event);
    return;
  }
  input->quit_asked |= event->kind == LATCH_EVENT_QUIT;
  latch_devices_hear(&input->devices, event);
}

void latch_input_withhold(latch_input *input, latch_device_set devices, bool only_panels) {
  latch_device_set placed = LATCH_DEVICE_BIT(LATCH_MOUSE) | LATCH_DEVICE_BIT(LATCH_TOUCH);
  input->filter.panel_devices = only_panels ? devices & placed : 0;
  devices &= ~input->filter.panel_devices;
  if (input->filter.withheld == devices) return;
  input->filter.withheld = devices;
  announce_blocks(input, latch_script_moment(input));
}

void latch_input_capture(latch_input *input, const latch_controls *capturer,
                         const latch_capture_wish *wish) {
  latch_input_cancel_capture(input, NULL);
  latch_capture_start(&input->filter.capture, &input->devices, wish,
                      latch_input_tick(input)->end_ns);
  input->capturer = capturer;
  input->has_captured = true;
  if (capturer && latch_is_behind(capturer)) {
    latch_input_commit(input);
    latch_capture_unheard(input, capturer);
  }
  announce_blocks(input, latch_script_moment(input));
}

void latch_input_cancel_capture(latch_input *input, const latch_controls *capturer) {
  if (!input->filter.capture.devices || (capturer && capturer != input->capturer)) return;
  end_capture(input, LATCH_CAPTURE_CANCELLED, latch_script_moment(input));
}
