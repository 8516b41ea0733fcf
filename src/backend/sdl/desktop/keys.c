#include "backend/sdl/desktop/keys.h"

/* SDL lets go of the keys in the order of their scancodes, just before it reports the loss. */
void latch_sdl_drop_key_resets(latch_batch batch, int index) {
  uint64_t pump = batch.reports[index].pump;
  SDL_Scancode later = SDL_NUM_SCANCODES;
  while (--index >= 0 && batch.reports[index].pump == pump) {
    latch_report *report = &batch.reports[index];
    SDL_Event *event = &report->event;
    if (event->type == SDL_WINDOWEVENT || event->type == SDL_MOUSEMOTION) continue;
    if (event->type != SDL_KEYUP || report->origin == LATCH_KEY_CONFIRMED) return;
    if (event->key.keysym.scancode >= later) return;
    later = event->key.keysym.scancode;
    /* As a repeat it leaves the key down, and still carries the presses of a flood. */
    if (report->folded_presses) {
      event->type = SDL_KEYDOWN;
      event->key.repeat = 1;
    } else {
      event->type = LATCH_SDL_DROPPED;
    }
  }
}

/* The core passes over the repeat of a key that it never saw go down.
 * When focus or the pointer arrives, SDL presses the modifiers that are down by the time of the
 * pump. If one went down only after the arrival, its real press follows, marked as a repeat. */
static int kind_of_key_down(const latch_report *report) {
  const SDL_KeyboardEvent *key = &report->event.key;
  bool is_modifier = latch_within(key->keysym.sym, SDLK_LCTRL, SDLK_RGUI);
  switch (report->origin) {
  case LATCH_KEY_HELD:
  case LATCH_KEY_INFERRED: return LATCH_EVENT_REPEAT;
  case LATCH_KEY_CONFIRMED:
    if (is_modifier) return LATCH_EVENT_PRESS;
    break;
  case LATCH_KEY_UNCONFIRMED:
    if (is_modifier && report->follows_focus) return LATCH_EVENT_REPEAT;
    break;
  }
  return key->repeat ? LATCH_EVENT_REPEAT : LATCH_EVENT_PRESS;
}

void latch_sdl_deliver_key(latch_input *input, const latch_report *report) {
  int scancode = (int)report->event.key.keysym.scancode;
  if (!latch_within(scancode, 1, LATCH_LAST_KEY)) return;
  int kind = report->event.type == SDL_KEYUP ? LATCH_EVENT_RELEASE : kind_of_key_down(report);
  latch_sdl_submit(input, (latch_event){.time_ns = report->time_ns,
                                        .kind = (uint8_t)kind,
                                        .device = LATCH_KEYBOARD,
                                        .source = (uint16_t)scancode});
}
