#include "backend/sdl/reports/report.h"

void latch_report_set_down(latch_report *report, bool down) {
  SDL_Event *event = &report->event;
  if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
    event->type = down ? SDL_KEYDOWN : SDL_KEYUP;
    event->key.repeat = 0;
  } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
    event->type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
  } else if (event->type == SDL_FINGERDOWN || event->type == SDL_FINGERUP) {
    event->type = down ? SDL_FINGERDOWN : SDL_FINGERUP;
  } else if (event->type == SDL_JOYBUTTONDOWN || event->type == SDL_JOYBUTTONUP) {
    event->type = down ? SDL_JOYBUTTONDOWN : SDL_JOYBUTTONUP;
  } else {
    event->type = down ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP;
  }
}

bool latch_report_is_press(const latch_report *report) {
  Uint32 type = report->event.type;
  if (type == SDL_KEYDOWN)
    return !report->event.key.repeat && report->origin <= LATCH_KEY_CONFIRMED;
  return type == SDL_MOUSEBUTTONDOWN || type == SDL_CONTROLLERBUTTONDOWN ||
         type == SDL_JOYBUTTONDOWN || type == SDL_FINGERDOWN;
}

uint8_t latch_known_modifiers(void) {
  uint8_t known = 0;
  for (int key = SDL_SCANCODE_RGUI; key >= SDL_SCANCODE_LCTRL; key--)
    known = (uint8_t)(known << 1 | SDL_GetKeyboardState(NULL)[key]);
  return known;
}

void latch_find_modifiers(uint8_t *found, uint8_t down, uint8_t left_alone,
                          latch_missing_events *missing) {
  int changed = (*found & ~down) | (down & ~*found & ~left_alone);
  *found ^= (uint8_t)changed;
  for (int index = 0; changed >> index; index++) {
    if (!(changed >> index & 1)) continue;
    SDL_Scancode key = (SDL_Scancode)(SDL_SCANCODE_LCTRL + index);
    missing->events[missing->count++] = latch_modifier_event(key, down >> index & 1);
  }
}
