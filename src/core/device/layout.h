/* A keyboard layout: what each key types, and so which key a character is on. */
#ifndef LATCH_CORE_DEVICE_LAYOUT_H
#define LATCH_CORE_DEVICE_LAYOUT_H

#include "core/event/event.h"

/* What a key of a US board types without Shift, and with it. */
#define LATCH_US_SHIFT_PAIRS "`~1!2@3#4$5%6^7&8*9(0)-_=+[{]}\\|;:'\",<.>/?"

enum { LATCH_PLAIN, LATCH_WITH_SHIFT, LATCH_WITH_ALTGR, LATCH_LEVELS };

typedef struct {
  uint32_t characters[LATCH_KEY_CODES][LATCH_LEVELS]; /* 0 where that is not known */
  bool has_levels;   /* false only in recordings from before 1.2, where no character takes Shift */
  uint32_t revision; /* counts what it has learnt */
} latch_layout;

typedef struct {
  int key, modifier; /* Either can be LATCH_NO_SOURCE. */
} latch_keystroke;

/* Takes in a CHARACTER event. */
void latch_layout_learn(latch_layout *layout, const latch_event *event);

/* The CHARACTER event that tells all that is known of a key. */
latch_event latch_layout_event(const latch_layout *layout, int key);

/* The character that is printed on a key, or 0. */
uint32_t latch_layout_label(const latch_layout *layout, int key);

/* The easiest way to type a character. `us_key` has it on a US board, or is LATCH_NO_SOURCE. */
latch_keystroke latch_layout_find(const latch_layout *layout, uint32_t character, int us_key);

#endif
