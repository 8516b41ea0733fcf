#include "core/route/queue.h"

#include "core/device/devices.h"
#include "core/filter/secrets.h"
#include "core/route/routing.h"

static void play_queue(latch_input *input, latch_sink sink) {
  latch_spool earlier = input->overflow;
  input->overflow = (latch_spool){.allocator = earlier.allocator};
  if (earlier.bytes) latch_spool_play(&earlier, sink);
  for (int index = 0; index < input->queued; index++) sink.take(sink.context, &input->queue[index]);
  input->queued = 0;
}

void latch_input_route(latch_input *input) {
  play_queue(input, (latch_sink){latch_route_event, input});
}

static bool may_press(const latch_event *event) {
  const int kinds = 1 << LATCH_EVENT_PRESS | 1 << LATCH_EVENT_AXIS | 1 << LATCH_EVENT_WHEEL |
                    1 << LATCH_EVENT_LAND | 1 << LATCH_EVENT_DRAG;
  return !event->found && event->kind <= LATCH_EVENT_DRAG && (kinds >> event->kind & 1);
}

/* Once a capture ends, presses wait for the next poll, so that the game can start another. */
static bool waits_for_capture(latch_input *input, const latch_event *event) {
  if (!input->has_captured || !may_press(event)) return false;
  latch_input_run_timers(input, event->time_ns);
  return !input->filter.capture.devices;
}

/* A change of the devices, or a log that motion has filled, would make each group hear the whole
 * log without stopping for its menus. So such events wait while a group is behind. */
static bool waits_for_menus(const latch_input *input, const latch_event *event) {
  uint64_t unheard = latch_signals_unheard(input);
  if (event->kind == LATCH_EVENT_CONNECT || event->kind == LATCH_EVENT_DISCONNECT ||
      event->kind == LATCH_EVENT_LAYOUT)
    return unheard;
  return event->kind > LATCH_EVENT_REPEAT && unheard >= LATCH_WAITING_SIGNALS / 4;
}

typedef struct {
  latch_input *input;
  int64_t end_ns;
} routed_frame;

static void route_or_keep(void *context, const latch_event *event) {
  routed_frame *frame = context;
  latch_input *input = frame->input;
  bool is_kept =
      input->overflow.length || waits_for_capture(input, event) || waits_for_menus(input, event);
  if (is_kept && latch_spool_events(&input->overflow, event, 1)) {
    frame->end_ns = latch_earlier(frame->end_ns, event->time_ns);
    return;
  }
  if (input->overflow.length) { /* with no memory to keep it, it must not overtake the others */
    latch_spool_play(&input->overflow, (latch_sink){latch_route_event, input});
    frame->end_ns = LATCH_NEVER;
  }
  latch_route_event(input, event);
}

int64_t latch_route_frame(latch_input *input) {
  bool may_wait = input->has_captured;
  LATCH_EACH_CONTROLS(input) may_wait |= latch_leads_group(controls);
  if (!may_wait || input->leftovers.are_replayed) { /* a recording has its own frames */
    latch_input_route(input);
    return LATCH_NEVER;
  }
  routed_frame frame = {input, LATCH_NEVER};
  play_queue(input, (latch_sink){route_or_keep, &frame});
  return frame.end_ns;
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
  queued->time_ns = latch_take_time(input, event->time_ns);
  latch_notice_typing(&input->devices, queued);
  return true;
}

static void submit_to(void *input, const latch_event *event) {
  latch_input_submit(input, event);
}

latch_sink latch_input_sink(latch_input *input) {
  return (latch_sink){submit_to, input};
}

bool latch_input_has_click(const latch_input *input) {
  for (const latch_event *event = input->queue; event < input->queue + input->queued; event++) {
    bool is_click = event->kind == LATCH_EVENT_PRESS || event->kind == LATCH_EVENT_WHEEL;
    if (event->device == LATCH_TOUCH || (event->device == LATCH_MOUSE && is_click)) return true;
  }
  return input->overflow.length;
}
