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

void latch_sdl_infer_focus_loss(latch_batch batch, Uint32 destroyed_id) {
  for (int index = batch.count - 1; index >= 0; index--) {
    latch_report *report = &batch.reports[index];
    SDL_Event *event = &report->event;
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) return;
    if (event->type != SDL_KEYDOWN && event->type != SDL_KEYUP) continue;
    if (event->key.windowID != destroyed_id) continue;
    if (event->type == SDL_KEYUP && report->origin != LATCH_KEY_CONFIRMED &&
        !report->folded_presses) {
      event->window = (SDL_WindowEvent){
          .type = SDL_WINDOWEVENT, .windowID = destroyed_id, .event = SDL_WINDOWEVENT_FOCUS_LOST};
    }
    return;
  }
}

/* When focus or the pointer arrives, SDL presses the modifiers that are down by the time of the
 * pump. If one went down only after the arrival, its real press follows, marked as a repeat. */
void latch_sdl_drop_early_modifier(latch_batch batch, int index) {
  const latch_report *press = &batch.reports[index];
  SDL_Scancode scancode = press->event.key.keysym.scancode;
  if (press->origin != LATCH_KEY_CONFIRMED || !press->event.key.repeat) return;
  if (!latch_is_modifier((int)scancode)) return;
  while (--index >= 0 && batch.reports[index].pump == press->pump) {
    latch_report *report = &batch.reports[index];
    SDL_KeyboardEvent *key = &report->event.key;
    if ((key->type != SDL_KEYDOWN && key->type != SDL_KEYUP) || key->keysym.scancode != scancode) {
      continue;
    }
    if (report->origin == LATCH_KEY_INFERRED && !report->folded_presses) {
      key->type = LATCH_SDL_DROPPED;
    }
    return;
  }
}

/* With Escape and Caps Lock swapped, SDL2 on X11 gives both keys the scancode of Caps Lock and the
 * keycode of Escape. Only X11 can then tell which is in the place of Escape. */
static int meaning_of(const latch_report *report) {
  SDL_Keycode key = report->event.key.keysym.sym;
  if (key == SDLK_ESCAPE) return report->is_on_escape_key ? 0 : SDL_SCANCODE_ESCAPE;
  return key & SDLK_SCANCODE_MASK ? key & ~SDLK_SCANCODE_MASK : 0;
}

void latch_sdl_deliver_key(latch_input *input, const latch_report *report, bool has_altgr) {
  const SDL_KeyboardEvent *key = &report->event.key;
  if (!latch_within((int)key->keysym.scancode, 1, LATCH_LAST_KEY)) return;
  latch_event event = latch_sdl_key_event((latch_sdl_key){.place = (int)key->keysym.scancode,
                                                          .meaning = meaning_of(report),
                                                          .is_down = key->type == SDL_KEYDOWN,
                                                          .repeats = key->repeat,
                                                          .follows_focus = report->follows_focus,
                                                          .is_altgr = has_altgr || report->is_altgr,
                                                          .origin = report->origin});
  event.time_ns = report->time_ns;
  latch_sdl_submit(input, event);
}
