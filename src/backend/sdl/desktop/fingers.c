#include "backend/sdl/desktop/fingers.h"

/* The place of a finger that has landed, else a free one, else NULL. */
static latch_sdl_finger *place_for(latch_sdl_fingers *fingers, const SDL_TouchFingerEvent *touch) {
  latch_sdl_finger *free_place = NULL;
  for (int index = 0; index < LATCH_FINGER_SLOTS; index++) {
    latch_sdl_finger *finger = &fingers->places[index];
    if (!finger->id) {
      free_place = finger;
    } else if (finger->device == touch->touchId && finger->finger == touch->fingerId) {
      return finger;
    }
  }
  return free_place;
}

/* A trackpad reports fingers too, but they are not on the picture. */
static bool is_on_screen(const SDL_TouchFingerEvent *touch) {
  if (!latch_sdl_knows_touch_device(touch->touchId)) return true;
  SDL_TouchDeviceType type = SDL_GetTouchDeviceType(touch->touchId);
  return type != SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE && type != SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

static void cancel_finger(latch_sdl_finger *finger, latch_input *input, int64_t time_ns) {
  latch_sdl_submit(input, (latch_event){.time_ns = time_ns,
                                        .kind = LATCH_EVENT_LIFT,
                                        .device = LATCH_TOUCH,
                                        .found = true,
                                        .values = {0, 0, finger->id}});
  finger->id = 0;
}

void latch_sdl_check_fingers(latch_sdl_fingers *fingers, latch_input *input, int64_t time_ns) {
  for (int index = 0; index < LATCH_FINGER_SLOTS; index++) {
    latch_sdl_finger *finger = &fingers->places[index];
    if (!finger->id || !latch_sdl_is_compat()) continue;
    if (latch_sdl_knows_touch_device(finger->device) &&
        !latch_sdl_finger_down(finger->device, finger->finger))
      cancel_finger(finger, input, time_ns);
  }
}

/* SDL's finger ids can be addresses, too large for a Lua number, and are used again at once. */
void latch_sdl_deliver_finger(latch_sdl_fingers *fingers, latch_input *input,
                              const latch_report *report, SDL_Point size) {
  const SDL_TouchFingerEvent *touch = &report->event.tfinger;
  latch_sdl_finger *finger = place_for(fingers, touch);
  if (!finger) return;
  if (finger->id && touch->type == SDL_FINGERDOWN) cancel_finger(finger, input, report->time_ns);
  latch_event event = {.time_ns = report->time_ns, .kind = LATCH_EVENT_DRAG, .device = LATCH_TOUCH};
  if (!finger->id) {
    if (touch->type != SDL_FINGERDOWN || !is_on_screen(touch)) return;
    fingers->last_id = fingers->last_id % (int)LATCH_MAX_COORDINATE + 1;
    *finger = (latch_sdl_finger){touch->touchId, touch->fingerId, fingers->last_id};
    event.kind = LATCH_EVENT_LAND;
  }
  event.values[2] = finger->id;
  if (touch->type == SDL_FINGERUP) {
    event.kind = LATCH_EVENT_LIFT;
    finger->id = 0;
  } else {
    event.values[0] = (double)touch->x * SDL_max(size.x, 1);
    event.values[1] = (double)touch->y * SDL_max(size.y, 1);
  }
  latch_sdl_submit(input, event);
}
