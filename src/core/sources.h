/* The devices, and the sources on them. */
#ifndef LATCH_CORE_SOURCES_H
#define LATCH_CORE_SOURCES_H

#include <stdbool.h>
#include <stdint.h>

enum { LATCH_PAD_SLOTS = 16, LATCH_FINGER_SLOTS = 16, LATCH_KEY_CODES = 300 };

/* Recordings store these numbers. */
enum {
  LATCH_KEYBOARD,
  LATCH_MOUSE,
  LATCH_TOUCH,
  LATCH_FIRST_PAD,
  LATCH_WINDOW = LATCH_FIRST_PAD + LATCH_PAD_SLOTS,
  LATCH_SCRIPT, /* where injected values come from */
  LATCH_DEVICE_COUNT
};

/* A set of devices, one bit each. */
typedef uint32_t latch_device_set;
#define LATCH_DEVICE_BIT(device) ((latch_device_set)1 << (device))
#define LATCH_ALL_PADS ((LATCH_DEVICE_BIT(LATCH_PAD_SLOTS) - 1) << LATCH_FIRST_PAD)
#define LATCH_ALL_DEVICES (LATCH_DEVICE_BIT(LATCH_DEVICE_COUNT) - 1)

/* The parts of a two-dimensional source, as offsets from its first source.
 * `direction ^ 1` is the opposite direction and `direction / 2` its axis. */
enum { LATCH_LEFT, LATCH_RIGHT, LATCH_UP, LATCH_DOWN, LATCH_X, LATCH_Y, LATCH_WHOLE };
enum { LATCH_DIRECTIONS = 4 };

/* Keys are USB HID usages, which are also SDL's scancodes. lua/latch/source/keys.lua names them. */
enum { LATCH_KEY_FIRST_MODIFIER = 224, LATCH_KEY_LAST_MODIFIER = 231, LATCH_MODIFIER_KINDS = 4 };

/* clang-format off */
#define LATCH_PARTS(X, id, name) \
  X(id, name ".left") X(id##_RIGHT, name ".right") X(id##_UP, name ".up") \
  X(id##_DOWN, name ".down") X(id##_X, name ".x") X(id##_Y, name ".y") X(id##_WHOLE, name)

/* Recordings store a source as its distance from the first of its device, so the order within
 * the mouse and within the pad is fixed: add to the end. */
#define LATCH_NAMED_SOURCES(X) \
  X(KEY_CTRL, "key:ctrl") X(KEY_SHIFT, "key:shift") X(KEY_ALT, "key:alt") X(KEY_GUI, "key:gui") \
  X(KEY_ANY, "key:any") \
  X(MOUSE_LEFT, "mouse:left") X(MOUSE_RIGHT, "mouse:right") X(MOUSE_MIDDLE, "mouse:middle") \
  X(MOUSE_X1, "mouse:x1") X(MOUSE_X2, "mouse:x2") X(MOUSE_ANY, "mouse:any") \
  LATCH_PARTS(X, MOTION, "mouse:motion") LATCH_PARTS(X, WHEEL, "mouse:wheel") \
  X(TOUCH_ANY, "touch:any")

#define LATCH_PAD_SOURCES(X) \
  X(PAD_SOUTH, "pad:south") X(PAD_EAST, "pad:east") X(PAD_WEST, "pad:west") \
  X(PAD_NORTH, "pad:north") X(PAD_BACK, "pad:back") X(PAD_GUIDE, "pad:guide") \
  X(PAD_START, "pad:start") X(PAD_LEFT_CLICK, "pad:leftclick") \
  X(PAD_RIGHT_CLICK, "pad:rightclick") X(PAD_LEFT_SHOULDER, "pad:leftshoulder") \
  X(PAD_RIGHT_SHOULDER, "pad:rightshoulder") X(PAD_MISC, "pad:misc") \
  X(PAD_PADDLE1, "pad:paddle1") X(PAD_PADDLE2, "pad:paddle2") X(PAD_PADDLE3, "pad:paddle3") \
  X(PAD_PADDLE4, "pad:paddle4") X(PAD_TOUCHPAD, "pad:touchpad") \
  LATCH_PARTS(X, DPAD, "pad:dpad") \
  X(LEFT_TRIGGER, "pad:lefttrigger") X(RIGHT_TRIGGER, "pad:righttrigger") \
  LATCH_PARTS(X, LEFT_STICK, "pad:leftstick") LATCH_PARTS(X, RIGHT_STICK, "pad:rightstick") \
  LATCH_PARTS(X, NAV, "pad:nav") X(PAD_ANY, "pad:any")

#define LATCH_SOURCE_ENUMERATOR(id, name) LATCH_##id,
enum {
  LATCH_LAST_KEY = LATCH_KEY_CODES - 1,
  LATCH_NAMED_SOURCES(LATCH_SOURCE_ENUMERATOR)
  LATCH_FINGER, /* a button for each slot; its level is the finger's position */
  /* From here to the pads, cells hold device state that no binding can name. */
  LATCH_FINGER_ID = LATCH_FINGER + LATCH_FINGER_SLOTS,
  LATCH_PINCH = LATCH_FINGER_ID + LATCH_FINGER_SLOTS, /* sums log2 of the zoom */
  LATCH_POINTER,
  LATCH_POINTER_STATE, /* x: is inside, y: has a position */
  LATCH_TEXT_LENGTH,
  LATCH_TEXT_END,
  LATCH_FOCUS, /* x: has lost it */
  LATCH_NO_SOURCE,
  LATCH_PAD_SOURCES(LATCH_SOURCE_ENUMERATOR)
  LATCH_PAD_CONNECTED,
  LATCH_SOURCE_COUNT
};
/* clang-format on */

enum {
  LATCH_CELLS_PER_PAD = LATCH_SOURCE_COUNT - LATCH_PAD_SOUTH,
  LATCH_DEVICE_CELLS = LATCH_PAD_SOUTH + LATCH_CELLS_PER_PAD * LATCH_PAD_SLOTS,
  LATCH_STICK_STRIDE = LATCH_RIGHT_STICK - LATCH_LEFT_STICK
};

static inline bool latch_within(int value, int first, int last) {
  return value >= first && value <= last;
}

static inline bool latch_is_pad(int device) {
  return latch_within(device, LATCH_FIRST_PAD, LATCH_WINDOW - 1);
}

static inline bool latch_is_modifier(int source) {
  return latch_within(source, LATCH_KEY_FIRST_MODIFIER, LATCH_KEY_LAST_MODIFIER);
}

/* LATCH_KEY_CTRL and so on, for a modifier key of either side. */
static inline int latch_either_side(int modifier) {
  return LATCH_KEY_CTRL + (modifier - LATCH_KEY_FIRST_MODIFIER) % LATCH_MODIFIER_KINDS;
}

static inline bool latch_is_trigger(int source) {
  return source == LATCH_LEFT_TRIGGER || source == LATCH_RIGHT_TRIGGER;
}

/* The first source of the stick that `source` is a part of, or 0 if it is no part of one. */
static inline int latch_stick_of(int source) {
  if (!latch_within(source, LATCH_LEFT_STICK, LATCH_RIGHT_STICK_WHOLE)) return 0;
  return source < LATCH_RIGHT_STICK ? LATCH_LEFT_STICK : LATCH_RIGHT_STICK;
}

/* Where the devices' board keeps `source` of `device`. */
static inline int latch_cell_of(int device, int source) {
  if (source < LATCH_PAD_SOUTH) return source;
  return source + (device - LATCH_FIRST_PAD) * LATCH_CELLS_PER_PAD;
}

/* The devices that have `source`. */
static inline latch_device_set latch_devices_with(int source) {
  if (source <= LATCH_KEY_ANY) return LATCH_DEVICE_BIT(LATCH_KEYBOARD);
  if (source < LATCH_TOUCH_ANY) return LATCH_DEVICE_BIT(LATCH_MOUSE);
  if (source < LATCH_FINGER_ID) return LATCH_DEVICE_BIT(LATCH_TOUCH);
  return latch_within(source, LATCH_PAD_SOUTH, LATCH_PAD_ANY) ? LATCH_ALL_PADS : 0;
}

/* Removes the lowest device from a set that is not empty, and returns it. */
static inline int latch_take_device(latch_device_set *set) {
#ifdef __GNUC__
  int device = __builtin_ctz(*set);
#else
  int device = 0;
  while (!(*set & LATCH_DEVICE_BIT(device))) device++;
#endif
  *set &= *set - 1;
  return device;
}

#endif
