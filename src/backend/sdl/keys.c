#include "backend/sdl/state.h"

/* SDL lets go of the keys in the order of their scancodes, just before it reports the loss. */
void latch_sdl_drop_key_resets(latch_batch batch, int index) {
  uint64_t pump = batch.reports[index].pump;
  SDL_Scancode later = SDL_NUM_SCANCODES;
  while (--index >= 0 && batch.reports[index].pump == pump) {
    latch_report *report = &batch.reports[index];
    SDL_Event *event = &report->event;
    if (event->type == SDL_WINDOWEVENT || event->type == SDL_MOUSEMOTION) continue;
    if (event->type != SDL_KEYUP || report->origin == LATCH_KEY_STRUCK) return;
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
  case LATCH_KEY_STRUCK:
    if (is_modifier) return LATCH_EVENT_PRESS;
    break;
  case LATCH_KEY_UNCONFIRMED:
    if (is_modifier && report->with_focus) return LATCH_EVENT_REPEAT;
    break;
  }
  return key->repeat ? LATCH_EVENT_REPEAT : LATCH_EVENT_PRESS;
}

void latch_sdl_deliver_key(latch_sdl *sdl, const latch_report *report) {
  int scancode = (int)report->event.key.keysym.scancode;
  if (!latch_within(scancode, 1, LATCH_LAST_KEY)) return;
  int kind = report->event.type == SDL_KEYUP ? LATCH_EVENT_RELEASE : kind_of_key_down(report);
  latch_sdl_submit(sdl, (latch_event){.time_ns = report->time_ns,
                                      .kind = (uint8_t)kind,
                                      .device = LATCH_KEYBOARD,
                                      .source = (uint16_t)scancode});
}

static uint32_t character_of(int scancode) {
  SDL_Keycode key = SDL_GetKeyFromScancode((SDL_Scancode)scancode);
  enum { LAST_CODE_POINT = 0x10FFFF };
  return latch_within(key, ' ', LAST_CODE_POINT) && key != SDLK_DELETE ? (uint32_t)key : 0;
}

void latch_sdl_read_layout(latch_sdl *sdl, int64_t time_ns, bool found) {
  if (!sdl->subsystems || !SDL_WasInit(SDL_INIT_VIDEO)) return;
  uint32_t characters[LATCH_KEY_CODES];
  for (int key = 0; key < LATCH_KEY_CODES; key++) characters[key] = character_of(key);
  latch_x11_add_dead_keys(SDL_GetWindowFromID(sdl->windows.id), characters);
  latch_event event = {.time_ns = time_ns, .device = LATCH_KEYBOARD, .found = found};
  bool changed = false;
  for (int key = 0; key < LATCH_KEY_CODES; key++) {
    if (characters[key] == sdl->characters[key]) continue;
    changed = true;
    event.kind = LATCH_EVENT_CHARACTER;
    event.source = (uint16_t)key;
    event.values[0] = sdl->characters[key] = characters[key];
    latch_sdl_submit(sdl, event);
  }
  if (!changed || found) return;
  latch_sdl_submit(
      sdl, (latch_event){.time_ns = time_ns, .kind = LATCH_EVENT_LAYOUT, .device = LATCH_KEYBOARD});
}
