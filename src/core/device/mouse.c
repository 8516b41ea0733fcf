/* The mouse. Its status has in x whether it is over the window, and in y whether it has a position.
 */
#include "core/device/device.h"

typedef struct {
  bool inside, located;
  latch_vector position; /* in window units */
  latch_vector turned;   /* of the wheel, short of a whole notch */
} mouse_state;

static void post_position(latch_device *device) {
  latch_devices *all = device->all;
  const mouse_state *self = device->state;
  if (!self->located) return;
  latch_vector logical = latch_to_logical(&all->viewport, self->position);
  all->now.pointer_x = (float)logical.x;
  all->now.pointer_y = (float)logical.y;
  latch_post(device, &all->now, LATCH_MOUSE_POSITION, LATCH_LEVEL, LATCH_AS_NONE, logical);
}

static void set_inside(latch_device *device, bool inside, latch_listed_as listed_as) {
  ((mouse_state *)device->state)->inside = inside;
  latch_post_status(device, LATCH_NO_SOURCE, LATCH_LEVEL, listed_as, (latch_vector){inside, true});
}

/* A drag goes on reporting positions after it has left the window. */
static void point(latch_device *device, latch_vector at) {
  mouse_state *self = device->state;
  latch_vector size = device->all->viewport.window;
  bool inside = size.x == 0 || (at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y);
  if (!self->located || inside != self->inside) set_inside(device, inside, LATCH_AS_NONE);
  self->located = true;
  self->position = at;
  post_position(device);
}

static void tell_position(latch_device *device, latch_effect edge) {
  latch_tell_position(device, LATCH_MOUSE_POSITION, LATCH_MOUSE_POSITION, edge);
}

static void move_mouse(latch_device *device, latch_vector delta) {
  latch_add_delta(device, LATCH_MOTION_WHOLE, LATCH_AS_MOVE,
                  latch_is_heard(device) ? delta : LATCH_ZERO);
}

/* Turning back starts the count anew. The margin lets ten tenths make a notch. */
static void tap_notches(latch_device *device, double *turned, double amount, int negative_source) {
  const double margin = 1e-6;
  *turned = *turned * amount < 0 ? amount : *turned + amount;
  int notches = (int)(fabs(*turned) + margin);
  latch_moment moment = latch_moment_of(device->all, LATCH_MOUSE, negative_source + (*turned > 0));
  *turned -= copysign(notches, *turned);
  for (int half = 0; half < 2 * notches; half++) {
    latch_effect edge = half % 2 ? LATCH_RELEASE : LATCH_PRESS;
    latch_post_edge(device, &moment, moment.source, edge, false);
    latch_emit(device, &(latch_signal){.kind = LATCH_SIGNAL_EDGE, .edge = edge, .moment = &moment});
  }
}

static void hear_mouse(latch_device *device, const latch_event *event) {
  mouse_state *self = device->state;
  latch_vector vector = latch_event_vector(event, 0);
  if (event->kind == LATCH_EVENT_POINT) {
    bool is_elsewhere =
        !self->located || vector.x != self->position.x || vector.y != self->position.y;
    point(device, vector);
    if (event->found) return;
    if (is_elsewhere) tell_position(device, LATCH_NOTHING);
    move_mouse(device, latch_event_vector(event, 2));
  } else if (event->kind == LATCH_EVENT_MOTION) {
    move_mouse(device, vector);
  } else if (event->kind == LATCH_EVENT_LEAVE) {
    if (self->inside) set_inside(device, false, LATCH_AS_LEAVE);
  } else if (event->kind == LATCH_EVENT_WHEEL && latch_is_heard(device)) {
    latch_add_delta(device, LATCH_WHEEL_WHOLE, LATCH_AS_WHEEL, vector);
    tap_notches(device, &self->turned.x, vector.x, LATCH_WHEEL + LATCH_LEFT);
    tap_notches(device, &self->turned.y, vector.y, LATCH_WHEEL + LATCH_UP);
  } else if (latch_is_heard(device)) {
    latch_moment moment = latch_moment_of(device->all, LATCH_MOUSE, event->source);
    if (self->located && latch_edge_of(event) == LATCH_PRESS) tell_position(device, LATCH_PRESS);
    latch_set_button(device, &moment, latch_edge_of(event));
  }
}

static void cancel_mouse(latch_device *device) {
  latch_cancel_buttons(device);
  ((mouse_state *)device->state)->turned = LATCH_ZERO;
}

static void describe_mouse(const latch_device *device, latch_sink sink) {
  const mouse_state *self = device->state;
  latch_event placed = {.kind = LATCH_EVENT_POINT, .values = {self->position.x, self->position.y}};
  if (self->located) latch_describe(device, sink, placed);
  if (!self->inside) latch_describe(device, sink, (latch_event){.kind = LATCH_EVENT_LEAVE});
  latch_describe_buttons(device, sink);
}

const latch_device_class latch_mouse_class = {sizeof(mouse_state), hear_mouse, cancel_mouse,
                                              post_position, describe_mouse};
