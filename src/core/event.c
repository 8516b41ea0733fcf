#include "core/event.h"

#include <math.h>
#include <string.h>

#include "core/text.h"

enum { LAST_CODE_POINT = 0x10FFFF };

static bool in_range(double value, double least, double most) {
  return value >= least && value <= most;
}

static bool all_within(const latch_event *event, double limit) {
  const double *values = event->values;
  return fabs(values[0]) <= limit && fabs(values[1]) <= limit && fabs(values[2]) <= limit &&
         fabs(values[3]) <= limit;
}

static bool is_button(int device, int source) {
  if (device == LATCH_KEYBOARD) return source < LATCH_KEY_CODES;
  if (device == LATCH_MOUSE) return latch_within(source, LATCH_MOUSE_LEFT, LATCH_MOUSE_X2);
  return latch_is_pad(device) && latch_within(source, LATCH_PAD_SOUTH, LATCH_DPAD_DOWN);
}

static bool is_axis(const latch_event *event) {
  if (!latch_is_pad(event->device) || !all_within(event, 1)) return false;
  if (latch_is_trigger(event->source)) return event->values[0] >= 0 && event->values[1] == 0;
  return event->source == LATCH_LEFT_STICK_WHOLE || event->source == LATCH_RIGHT_STICK_WHOLE;
}

static bool is_size(const latch_event *event) {
  if (all_within(event, 0)) return event->found; /* the window is gone */
  for (int index = 0; index < LATCH_EVENT_VALUES; index++) {
    if (!in_range(event->values[index], 1, LATCH_MAX_COORDINATE)) return false;
  }
  return true;
}

bool latch_event_is_valid(const latch_event *event) {
  int device = event->device;
  switch (event->kind) {
  case LATCH_EVENT_PRESS:
  case LATCH_EVENT_RELEASE: return is_button(device, event->source);
  case LATCH_EVENT_REPEAT: return device == LATCH_KEYBOARD && is_button(device, event->source);
  case LATCH_EVENT_AXIS: return is_axis(event);
  case LATCH_EVENT_POINT:
  case LATCH_EVENT_MOTION:
  case LATCH_EVENT_LEAVE: return device == LATCH_MOUSE && all_within(event, LATCH_MAX_COORDINATE);
  case LATCH_EVENT_WHEEL: return device == LATCH_MOUSE && all_within(event, LATCH_MAX_NOTCHES);
  case LATCH_EVENT_LAND:
  case LATCH_EVENT_DRAG:
  case LATCH_EVENT_LIFT: return device == LATCH_TOUCH && all_within(event, LATCH_MAX_COORDINATE);
  case LATCH_EVENT_TEXT:
  case LATCH_EVENT_PIECE: return device == LATCH_KEYBOARD && event->text_bytes <= LATCH_PIECE_BYTES;
  case LATCH_EVENT_COMPOSE:
    return device == LATCH_KEYBOARD && in_range(event->values[0], 0, LATCH_MAX_COORDINATE);
  case LATCH_EVENT_CONNECT:
    return latch_is_pad(device) && in_range(event->values[0], 0, LATCH_PAD_KINDS - 1) &&
           in_range(event->values[2], 0, UINT32_MAX);
  case LATCH_EVENT_DISCONNECT: return latch_is_pad(device);
  case LATCH_EVENT_RESIZE: return device == LATCH_WINDOW && is_size(event);
  case LATCH_EVENT_CHARACTER:
    return device == LATCH_KEYBOARD && is_button(device, event->source) &&
           in_range(event->values[0], 0, LAST_CODE_POINT);
  case LATCH_EVENT_LAYOUT: return device == LATCH_KEYBOARD;
  case LATCH_EVENT_FOCUS:
  case LATCH_EVENT_QUIT: return device == LATCH_WINDOW;
  default: return false;
  }
}

size_t latch_event_take_text(latch_event *event, const char *text, size_t length) {
  event->text_bytes = (uint8_t)latch_text_prefix(text, length, LATCH_PIECE_BYTES);
  memcpy(event->text, text, event->text_bytes);
  return event->text_bytes;
}
