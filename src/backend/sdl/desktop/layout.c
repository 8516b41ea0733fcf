#include "backend/sdl/desktop/layout.h"

#include "backend/sdl/desktop/printed_keys.h"

static uint32_t printable(int code) {
  enum { LAST_CODE_POINT = 0x10FFFF };
  return latch_within(code, ' ', LAST_CODE_POINT) && code != SDLK_DELETE ? (uint32_t)code : 0;
}

#ifdef SDL_VIDEO_DRIVER_WINDOWS
#include <SDL_syswm.h>

/* Windows numbers all but two of the keys as Linux does. It holds AltGr as Ctrl and Alt. */
static uint32_t typed_on_windows(unsigned evdev_code, int level) {
  enum { DOWN = 0x80, KEEP_STATE = 4, RO = 0x73, YEN = 0x7D, MOST_UNITS = 4 };
  UINT scan = evdev_code == LATCH_EVDEV_RO ? RO : evdev_code == LATCH_EVDEV_YEN ? YEN : evdev_code;
  UINT key = MapVirtualKeyW(scan, MAPVK_VSC_TO_VK);
  BYTE state[256] = {0};
  state[VK_SHIFT] = level == LATCH_WITH_SHIFT ? DOWN : 0;
  state[VK_CONTROL] = state[VK_MENU] = level == LATCH_WITH_ALTGR ? DOWN : 0;
  WCHAR typed[MOST_UNITS], again[MOST_UNITS];
  int count = ToUnicode(key, scan, state, typed, MOST_UNITS, KEEP_STATE);
  /* Before Windows 10, a dead key now waits for its letter. A second stroke ends that. */
  if (count < 0) ToUnicode(key, scan, state, again, MOST_UNITS, KEEP_STATE);
  return count == 1 || count < 0 ? printable(typed[0]) : 0;
}

/* SDL knows what a key types alone, but gives the number row its digits in any layout. */
static void read_windows_layout(latch_layout *layout) {
  if (!latch_sdl_video_is("windows")) return;
  for (int key = 0; key < LATCH_KEY_CODES; key++) {
    bool is_number = latch_within(key, SDL_SCANCODE_1, SDL_SCANCODE_0);
    int level = is_number ? LATCH_PLAIN : LATCH_WITH_SHIFT;
    for (; latch_evdev_code(key) && level < LATCH_LEVELS; level++)
      layout->characters[key][level] = typed_on_windows(latch_evdev_code(key), level);
  }
}
#endif

void latch_sdl_read_layout(latch_sdl_layout *layout, latch_input *input, SDL_Window *window,
                           int group, int64_t time_ns, bool found) {
  if (!SDL_WasInit(SDL_INIT_VIDEO)) return;
  latch_layout present = {.has_levels = true};
  for (int key = 0; key < LATCH_KEY_CODES; key++)
    present.characters[key][LATCH_PLAIN] = printable(SDL_GetKeyFromScancode((SDL_Scancode)key));
  layout->has_altgr = latch_xkb_read_layout(window, group, &present);
#ifdef SDL_VIDEO_DRIVER_WINDOWS
  read_windows_layout(&present);
#endif
  bool changed = false;
  for (int key = 0; key < LATCH_KEY_CODES; key++) {
    const uint32_t *reported = layout->reported.characters[key];
    if (SDL_memcmp(reported, present.characters[key], sizeof present.characters[key]) == 0)
      continue;
    changed = true;
    latch_event event = latch_layout_event(&present, key);
    event.time_ns = time_ns;
    event.found = found;
    latch_sdl_submit(input, event);
  }
  layout->reported = present;
  if (!changed || found) return;
  latch_sdl_submit(
      input,
      (latch_event){.time_ns = time_ns, .kind = LATCH_EVENT_LAYOUT, .device = LATCH_KEYBOARD});
}
