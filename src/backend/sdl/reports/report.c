#include "backend/sdl/reports/report.h"

static bool goes_down(Uint32 type) {
  return type == SDL_KEYDOWN || type == SDL_MOUSEBUTTONDOWN || type == SDL_CONTROLLERBUTTONDOWN ||
         type == SDL_JOYBUTTONDOWN || type == SDL_FINGERDOWN;
}

/* SDL numbers each coming up right after its going down. */
Uint32 latch_down_type_of(Uint32 type) {
  return goes_down(type - 1) ? type - 1 : type;
}

void latch_report_set_down(latch_report *report, bool down) {
  SDL_Event *event = &report->event;
  event->type = latch_down_type_of(event->type) + !down;
  if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) event->key.repeat = 0;
}

bool latch_report_is_press(const latch_report *report) {
  if (report->event.type != SDL_KEYDOWN) return goes_down(report->event.type);
  return !report->event.key.repeat && report->origin <= LATCH_KEY_CONFIRMED;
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
