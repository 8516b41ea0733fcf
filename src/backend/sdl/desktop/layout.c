#include "backend/sdl/desktop/layout.h"

static uint32_t character_of(int scancode) {
  SDL_Keycode key = SDL_GetKeyFromScancode((SDL_Scancode)scancode);
  enum { LAST_CODE_POINT = 0x10FFFF };
  return latch_within(key, ' ', LAST_CODE_POINT) && key != SDLK_DELETE ? (uint32_t)key : 0;
}

void latch_sdl_read_layout(latch_sdl_layout *layout, latch_input *input, SDL_Window *window,
                           int group, int64_t time_ns, bool found) {
  if (!SDL_WasInit(SDL_INIT_VIDEO)) return;
  uint32_t characters[LATCH_KEY_CODES];
  for (int key = 0; key < LATCH_KEY_CODES; key++) characters[key] = character_of(key);
  layout->has_altgr = latch_xkb_read_layout(window, group, characters);
  latch_event event = {.time_ns = time_ns, .device = LATCH_KEYBOARD, .found = found};
  bool changed = false;
  for (int key = 0; key < LATCH_KEY_CODES; key++) {
    if (characters[key] == layout->characters[key]) continue;
    changed = true;
    event.kind = LATCH_EVENT_CHARACTER;
    event.source = (uint16_t)key;
    event.values[0] = layout->characters[key] = characters[key];
    latch_sdl_submit(input, event);
  }
  if (!changed || found) return;
  latch_sdl_submit(
      input,
      (latch_event){.time_ns = time_ns, .kind = LATCH_EVENT_LAYOUT, .device = LATCH_KEYBOARD});
}
