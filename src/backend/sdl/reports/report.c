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
