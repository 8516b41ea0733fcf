/* Events wait in the queue until the next poll, however many they are, so they meet the contexts
 * and bindings that the script left behind. */
#ifndef LATCH_CORE_ROUTE_QUEUE_H
#define LATCH_CORE_ROUTE_QUEUE_H

#include "core/route/state.h"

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

/* Routes a frame's events. Where the game must answer one before the next can go on, the rest wait
 * for the next poll. The frame then ends at the time that this gives, which is otherwise
 * LATCH_NEVER. */
int64_t latch_route_frame(latch_input *input);

/* Gives `time_ns`, raised if need be so that the times given never go back. */
static inline int64_t latch_take_time(latch_input *input, int64_t time_ns) {
  input->submitted_ns = latch_later(input->submitted_ns, latch_earlier(time_ns, LATCH_MAX_TIME_NS));
  return input->submitted_ns;
}

/* Allocates a pad, joystick or touch screen ahead of its first event. Gives false if there is no
 * memory. */
bool latch_input_prepare_device(latch_input *input, int device);

/* Whether a click, a touch or the wheel may be among the events that wait for the poll. */
bool latch_input_has_click(const latch_input *input);

#endif
