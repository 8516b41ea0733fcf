#include "backend/sdl_keys.h"

enum { ESCAPE = 41, CAPS_LOCK = 57, RIGHT_ALT_CODE = 230, MODE = 257 };

/* Many people swap Escape and Caps Lock, so these two go by what they do. */
static int source_of_code(latch_sdl_key key) {
  bool is_swapped = (key.place == ESCAPE && key.meaning == CAPS_LOCK) ||
                    (key.place == CAPS_LOCK && key.meaning == ESCAPE);
  return is_swapped ? key.meaning : key.place;
}

/* As focus arrives, SDL presses the modifiers that it finds held, such as the Alt of Alt+Tab. The
 * core passes over the repeat of a key that it never saw go down. */
static int kind_of(latch_sdl_key key) {
  if (!key.is_down) return LATCH_EVENT_RELEASE;
  bool counts_in_chords = latch_is_modifier(key.place);
  bool is_modifier = counts_in_chords || latch_is_modifier(key.meaning);
  bool was_down = key.origin == LATCH_KEY_UNCONFIRMED ? is_modifier && key.follows_focus
                                                      : key.origin != LATCH_KEY_CONFIRMED;
  if (was_down) return counts_in_chords && !key.repeats ? LATCH_EVENT_HELD : LATCH_EVENT_REPEAT;
  bool is_real_press = is_modifier && key.origin == LATCH_KEY_CONFIRMED;
  return key.repeats && !is_real_press ? LATCH_EVENT_REPEAT : LATCH_EVENT_PRESS;
}

/* SDL3 on X11 and Wayland gives AltGr the meaning of the Mode key. */
latch_event latch_sdl_key_event(latch_sdl_key key) {
  bool is_altgr =
      key.is_down && key.place == RIGHT_ALT_CODE && (key.is_altgr || key.meaning == MODE);
  return (latch_event){.kind = (uint8_t)kind_of(key),
                       .device = LATCH_KEYBOARD,
                       .source = (uint16_t)source_of_code(key),
                       .values = {is_altgr}};
}
