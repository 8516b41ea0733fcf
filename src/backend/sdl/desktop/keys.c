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

/* Many people put Escape on the Caps Lock key. Where the two are swapped, SDL2 on X11 gives both
 * keys the scancode of Caps Lock and the keycode of Escape. So these two go by what they do. */
static int scancode_of(const latch_report *report) {
  SDL_Keysym key = report->event.key.keysym;
  if (key.scancode == SDL_SCANCODE_ESCAPE && key.sym == SDLK_CAPSLOCK) return SDL_SCANCODE_CAPSLOCK;
  bool is_escape =
      key.scancode == SDL_SCANCODE_CAPSLOCK && key.sym == SDLK_ESCAPE && !report->is_on_escape_key;
  return is_escape ? SDL_SCANCODE_ESCAPE : (int)key.scancode;
}

static bool was_down_already(const latch_report *report, bool is_modifier) {
  if (report->origin == LATCH_KEY_UNCONFIRMED) return is_modifier && report->follows_focus;
  return report->origin != LATCH_KEY_CONFIRMED;
}

/* The core passes over the repeat of a key that it never saw go down. */
static int kind_of(const latch_report *report) {
  const SDL_KeyboardEvent *key = &report->event.key;
  if (key->type == SDL_KEYUP) return LATCH_EVENT_RELEASE;
  bool counts_in_chords = latch_is_modifier((int)key->keysym.scancode);
  bool is_modifier = counts_in_chords || latch_within(key->keysym.sym, SDLK_LCTRL, SDLK_RGUI);
  if (was_down_already(report, is_modifier)) {
    return counts_in_chords && !key->repeat ? LATCH_EVENT_HELD : LATCH_EVENT_REPEAT;
  }
  bool is_real_press = is_modifier && report->origin == LATCH_KEY_CONFIRMED;
  return key->repeat && !is_real_press ? LATCH_EVENT_REPEAT : LATCH_EVENT_PRESS;
}

/* Only SDL3 has a keycode for it. */
static bool is_of_altgr(const latch_report *report, bool has_altgr) {
  SDL_Keysym key = report->event.key.keysym;
  return key.scancode == SDL_SCANCODE_RALT &&
         (has_altgr || report->is_altgr || key.sym == SDLK_MODE);
}

void latch_sdl_deliver_key(latch_input *input, const latch_report *report, bool has_altgr) {
  int scancode = scancode_of(report);
  if (!latch_within(scancode, 1, LATCH_LAST_KEY)) return;
  int kind = kind_of(report);
  bool is_altgr = kind != LATCH_EVENT_RELEASE && is_of_altgr(report, has_altgr);
  latch_sdl_submit(input, (latch_event){.time_ns = report->time_ns,
                                        .kind = (uint8_t)kind,
                                        .device = LATCH_KEYBOARD,
                                        .source = (uint16_t)scancode,
                                        .values = {is_altgr}});
}
