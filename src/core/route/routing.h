/* The way of an event: to its device, and as signals through the filter to each Controls. */
#ifndef LATCH_CORE_ROUTE_ROUTING_H
#define LATCH_CORE_ROUTE_ROUTING_H

#include "core/route/state.h"

/* `context` is the latch_input. latch_pass_on is the devices' `emit`. */
void latch_route_event(void *context, const latch_event *event);
void latch_pass_on(void *context, const latch_signal *signal);

static inline bool latch_leads_group(const latch_controls *controls) {
  return controls->group.limit != LATCH_NO_LIMIT && !controls->group.menu;
}

static inline int64_t latch_next_deadline_ns(const latch_input *input) {
  const latch_capture *capture = &input->filter.capture;
  return latch_earlier(capture->devices ? capture->deadline_ns : LATCH_NEVER,
                       latch_earlier(input->devices.deadline_ns, input->devices.flick_due_ns));
}

/* Runs the timers of the devices and the capture that are due by `time_ns`, in the order of their
 * deadlines. */
void latch_input_run_timers(latch_input *input, int64_t time_ns);

/* Makes what the signals so far have done final, for every Controls. */
void latch_input_commit(latch_input *input);

/* Call after a change of which actions get a press: the Controls may want text input, joysticks or
 * sensors now. */
void latch_input_take_stock(latch_input *input);

void latch_input_withhold(latch_input *input, latch_device_set devices, bool only_panels);

/* Starts a capture in the place of any other. It may be over at once. */
void latch_input_capture(latch_input *input, const latch_controls *capturer,
                         const latch_capture_wish *wish);

/* Cancels the capture, if it is that Controls' or `capturer` is NULL. */
void latch_input_cancel_capture(latch_input *input, const latch_controls *capturer);

#endif
