#include "core/device/layout.h"

enum { KEY_1 = 30, KEY_0 = 39, ISO_KEY = 100, RIGHT_ALT = 230, FIRST_NON_LATIN = 0x370 };

void latch_layout_learn(latch_layout *layout, const latch_event *event) {
  for (int level = 0; level < LATCH_LEVELS; level++)
    layout->characters[event->source][level] = (uint32_t)event->values[level];
  layout->revision++;
  layout->has_levels |= event->values[LATCH_LEVELS] != 0;
}

latch_event latch_layout_event(const latch_layout *layout, int key) {
  const uint32_t *typed = layout->characters[key];
  return (latch_event){.kind = LATCH_EVENT_CHARACTER,
                       .device = LATCH_KEYBOARD,
                       .source = (uint16_t)key,
                       .values = {typed[0], typed[1], typed[2], layout->has_levels}};
}

/* The first key that types the character with no modifier, or LATCH_NO_SOURCE. */
static int plain_key(const latch_layout *layout, uint32_t character) {
  for (int key = 0; key < LATCH_KEY_CODES; key++) {
    if (layout->characters[key][LATCH_PLAIN] == character) return key;
  }
  return LATCH_NO_SOURCE;
}

/* Where the whole number row takes Shift for its digits, as in French, this is the key's digit. */
static uint32_t shifted_digit(const latch_layout *layout, int key) {
  if (!latch_within(key, KEY_1, KEY_0) || !layout->characters[KEY_1][LATCH_PLAIN]) return 0;
  for (int each = KEY_1; each <= KEY_0; each++) {
    if (latch_within((int)layout->characters[each][LATCH_PLAIN], '0', '9')) return 0;
  }
  return (uint32_t) "1234567890"[key - KEY_1];
}

uint32_t latch_layout_label(const latch_layout *layout, int key) {
  uint32_t digit = shifted_digit(layout, key);
  return digit ? digit : layout->characters[key][LATCH_PLAIN];
}

/* The character that a US board has under one that takes Shift there, or 0. */
static uint32_t under_us_shift(uint32_t character) {
  for (const char *pair = LATCH_US_SHIFT_PAIRS; *pair; pair += 2) {
    if ((uint32_t)pair[1] == character) return (uint32_t)pair[0];
  }
  return 0;
}

/* Dvorak and Colemak move the keys of a US board, but each keeps what it types with Shift. */
static bool has_us_keys(const latch_layout *layout) {
  for (const char *pair = LATCH_US_SHIFT_PAIRS; *pair; pair += 2) {
    if (plain_key(layout, (uint32_t)pair[0]) == LATCH_NO_SOURCE) return false;
  }
  return true;
}

/* Some systems do not tell what a key types with Shift. Two kinds of layout leave no doubt. */
static bool types(const latch_layout *layout, int key, int level, uint32_t character) {
  const uint32_t *typed = layout->characters[key];
  if (typed[level] || level != LATCH_WITH_SHIFT) return typed[level] == character;
  if (shifted_digit(layout, key) == character) return true;
  uint32_t plain = typed[LATCH_PLAIN];
  return plain && plain == under_us_shift(character) && has_us_keys(layout);
}

/* Of several ways, the lowest wins. Many boards lack the ISO key, though their layout has it. */
static int effort_of(int key, int level, int us_key) {
  static const int efforts[LATCH_LEVELS] = {0, 4, 12};
  return efforts[level] + (key == ISO_KEY ? 6 : 0) + (key != us_key);
}

/* A board for another script, such as Russian, has a US board's characters printed on it too, and
 * shortcuts go by those. So do they while the layout is not known. */
static bool has_us_print(const latch_layout *layout, uint32_t character, int us_key) {
  uint32_t typed = layout->characters[us_key][LATCH_PLAIN];
  if (!typed && plain_key(layout, 'a') == LATCH_NO_SOURCE) return true;
  bool is_letter = latch_within((int)character, 'a', 'z');
  return typed >= FIRST_NON_LATIN || (is_letter && !latch_within((int)typed, 'a', 'z'));
}

latch_keystroke latch_layout_find(const latch_layout *layout, uint32_t character, int us_key) {
  static const int modifiers[LATCH_LEVELS] = {LATCH_NO_SOURCE, LATCH_KEY_SHIFT, RIGHT_ALT};
  latch_keystroke best = {LATCH_NO_SOURCE, LATCH_NO_SOURCE};
  int least_effort = INT32_MAX, levels = layout->has_levels ? LATCH_LEVELS : 1;
  for (int key = 0; key < LATCH_KEY_CODES; key++) {
    for (int level = 0; level < levels; level++) {
      int effort = effort_of(key, level, us_key);
      if (effort >= least_effort || !types(layout, key, level, character)) continue;
      least_effort = effort;
      best = (latch_keystroke){key, modifiers[level]};
    }
  }
  if (best.key != LATCH_NO_SOURCE || us_key == LATCH_NO_SOURCE) return best;
  if (!layout->has_levels) return (latch_keystroke){us_key, LATCH_NO_SOURCE};
  if (!has_us_print(layout, character, us_key)) return best;
  return (latch_keystroke){us_key, modifiers[under_us_shift(character) != 0]};
}
