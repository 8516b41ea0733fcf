#include "backend/sdl/plugs.h"

void latch_sdl_announce(latch_input *input, const latch_sdl_arrival *arrival) {
  const char *name = arrival->name ? arrival->name : "";
  latch_event event = {
      .time_ns = arrival->time_ns, .kind = LATCH_EVENT_PIECE, .device = arrival->device};
  latch_input_submit_text(input, event, name, SDL_strlen(name));
  event.kind = LATCH_EVENT_FEATURES;
  event.values[0] = arrival->features;
  event.values[1] = arrival->model;
  latch_sdl_submit(input, event);
  event.kind = LATCH_EVENT_CONNECT;
  event.values[0] = arrival->maker;
  event.values[1] = arrival->is_returning;
  event.values[2] = latch_pad_fingerprint(arrival->identity);
  event.values[3] = arrival->labels;
  latch_sdl_submit(input, event);
}

latch_pad_identity latch_sdl_identity_of(SDL_Joystick *joystick) {
  char model[2 * sizeof(SDL_JoystickGUID) + 1];
  SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(joystick), model, sizeof model);
  return latch_identify_pad(SDL_JoystickGetSerial(joystick), model);
}

int latch_sdl_next_plugged(SDL_JoystickID *instance) {
  SDL_JoystickID after = *instance;
  int next = -1;
  for (int index = SDL_NumJoysticks() - 1; index >= 0; index--) {
    SDL_JoystickID candidate = SDL_JoystickGetDeviceInstanceID(index);
    if (candidate <= after || (next >= 0 && candidate > *instance)) continue;
    *instance = candidate;
    next = index;
  }
  return next;
}
