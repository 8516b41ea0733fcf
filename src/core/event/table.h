/* The table of devices and their sources. The core, the binding and the Lua side all read it.
 * A new kind of device is its rows here, and a file in core/device that defines its class. */
#ifndef LATCH_CORE_EVENT_TABLE_H
#define LATCH_CORE_EVENT_TABLE_H

enum { LATCH_PAD_SLOTS = 16, LATCH_JOY_SLOTS = 8, LATCH_FINGER_SLOTS = 16 };

/* clang-format off */

/* Each kind: its name, which recordings store; the prefix of its sources; the family that `rebind`
 * replaces together; how many there can be; and whether they come and go. A kind with no slots is a
 * part of each device of the kind before it. */
#define LATCH_DEVICE_KINDS(X) \
  X(KEYBOARD, keyboard, "key", "keyboard", 1, false) \
  X(MOUSE, mouse, "mouse", "keyboard", 1, false) \
  X(TOUCH, touch, "touch", "touch", 1, false) \
  X(PAD, pad, "pad", "pads", LATCH_PAD_SLOTS, true) \
  X(GYRO, gyro, "gyro", "gyro", 0, false) \
  X(JOY, joy, "joy", "joysticks", LATCH_JOY_SLOTS, true) \
  X(WINDOW, window, NULL, NULL, 1, false) \
  X(SCRIPT, script, NULL, NULL, 1, false)

/* Each source: its name, its form, and the other fields of a latch_source. A `stored` number is
 * what recordings know it by, so none may change. The rows' order may. */
#define LATCH_PART(X, id, name, form, which, ...) \
  X(id, name, form, .is_part = true, .part = LATCH_##which, __VA_ARGS__)
#define LATCH_DIRECTION_ROWS(X, id, name, form, first) \
  LATCH_PART(X, id, name ".left", form, LEFT, .stored = (first)) \
  LATCH_PART(X, id##_RIGHT, name ".right", form, RIGHT, .stored = (first) + 1) \
  LATCH_PART(X, id##_UP, name ".up", form, UP, .stored = (first) + 2) \
  LATCH_PART(X, id##_DOWN, name ".down", form, DOWN, .stored = (first) + 3)
#define LATCH_AXIS_ROWS(X, id, name, form, whole) \
  LATCH_PART(X, id##_X, name ".x", form, X_AXIS, .members = {LATCH_##id, LATCH_##id##_RIGHT}) \
  LATCH_PART(X, id##_Y, name ".y", form, Y_AXIS, .members = {LATCH_##id##_UP, LATCH_##id##_DOWN}) \
  LATCH_PART(X, id##_WHOLE, name, form, WHOLE, .stored = (whole), \
             .members = {LATCH_##id##_X, LATCH_##id##_Y})
#define LATCH_STICK_ROWS(X, id, name, whole) \
  LATCH_DIRECTION_ROWS(X, id, name, ANALOG, 0) LATCH_AXIS_ROWS(X, id, name, ANALOG, whole)
#define LATCH_FOUR_ROWS(X, id, form) \
  X(id, NULL, form, ) X(id##B, NULL, form, ) X(id##C, NULL, form, ) X(id##D, NULL, form, )
#define LATCH_SIXTEEN_ROWS(X, id, form) LATCH_FOUR_ROWS(X, id, form) \
  LATCH_FOUR_ROWS(X, id##_2, form) LATCH_FOUR_ROWS(X, id##_3, form) LATCH_FOUR_ROWS(X, id##_4, form)

#define LATCH_DELTA_ROWS(X, id, name) \
  LATCH_DIRECTION_ROWS(X, id, name, DELTA, 0) LATCH_AXIS_ROWS(X, id, name, DELTA, 0)

/* What has one dimension is a vector whose y is always 0. Only its x and that one's halves have names. */
#define LATCH_LINE_ROWS(X, id, name, form, ...) \
  LATCH_PART(X, id, name ".negative", form, LEFT, __VA_ARGS__) \
  LATCH_PART(X, id##_RIGHT, name ".positive", form, RIGHT, __VA_ARGS__) \
  LATCH_PART(X, id##_UP, NULL, form, UP, __VA_ARGS__) \
  LATCH_PART(X, id##_DOWN, NULL, form, DOWN, __VA_ARGS__) \
  LATCH_PART(X, id##_X, name, form, X_AXIS, .members = {LATCH_##id, LATCH_##id##_RIGHT}, __VA_ARGS__) \
  LATCH_PART(X, id##_Y, NULL, form, Y_AXIS, __VA_ARGS__) \
  LATCH_PART(X, id##_WHOLE, NULL, form, WHOLE, __VA_ARGS__)

/* ROWS(X, n) for each number of a range. */
#define LATCH_1_TO_4(ROWS, X) ROWS(X, 1) ROWS(X, 2) ROWS(X, 3) ROWS(X, 4)
#define LATCH_6_TO_16(ROWS, X) ROWS(X, 6) ROWS(X, 7) ROWS(X, 8) ROWS(X, 9) ROWS(X, 10) \
  ROWS(X, 11) ROWS(X, 12) ROWS(X, 13) ROWS(X, 14) ROWS(X, 15) ROWS(X, 16)
#define LATCH_1_TO_16(ROWS, X) LATCH_1_TO_4(ROWS, X) ROWS(X, 5) LATCH_6_TO_16(ROWS, X)
#define LATCH_TEN(ROWS, X, tens) ROWS(X, tens##0) ROWS(X, tens##1) ROWS(X, tens##2) ROWS(X, tens##3) \
  ROWS(X, tens##4) ROWS(X, tens##5) ROWS(X, tens##6) ROWS(X, tens##7) ROWS(X, tens##8) ROWS(X, tens##9)
#define LATCH_1_TO_128(ROWS, X) LATCH_1_TO_16(ROWS, X) ROWS(X, 17) ROWS(X, 18) ROWS(X, 19) \
  LATCH_TEN(ROWS, X, 2) LATCH_TEN(ROWS, X, 3) LATCH_TEN(ROWS, X, 4) LATCH_TEN(ROWS, X, 5) \
  LATCH_TEN(ROWS, X, 6) LATCH_TEN(ROWS, X, 7) LATCH_TEN(ROWS, X, 8) LATCH_TEN(ROWS, X, 9) \
  LATCH_TEN(ROWS, X, 10) LATCH_TEN(ROWS, X, 11) ROWS(X, 120) ROWS(X, 121) ROWS(X, 122) ROWS(X, 123) \
  ROWS(X, 124) ROWS(X, 125) ROWS(X, 126) ROWS(X, 127) ROWS(X, 128)

/* The keys come before these. They need no rows: a row of zeros is a button. */
#define LATCH_KEYBOARD_SOURCES(X) \
  X(KEY_CTRL, "ctrl", GROUP, .members = {224, 228}) \
  X(KEY_SHIFT, "shift", GROUP, .members = {225, 229}) \
  X(KEY_ALT, "alt", GROUP, .members = {226, 230}) \
  X(KEY_GUI, "gui", GROUP, .members = {227, 231}) \
  X(TYPED_TEXT, NULL, STATE, ) /* x: where it ends; y: its length */ \
  X(KEY_ANY, "any", ANY, .members = {0, LATCH_LAST_KEY})

#define LATCH_MOUSE_BUTTON_ROW(X, n) X(MOUSE_BUTTON##n, "button" #n, BUTTON, .stored = (n) - 1)
#define LATCH_MOUSE_SOURCES(X) \
  X(MOUSE_LEFT, "left", BUTTON, .stored = 0) X(MOUSE_RIGHT, "right", BUTTON, .stored = 1) \
  X(MOUSE_MIDDLE, "middle", BUTTON, .stored = 2) \
  X(MOUSE_X1, "x1", BUTTON, .stored = 3) X(MOUSE_X2, "x2", BUTTON, .stored = 4) \
  LATCH_6_TO_16(LATCH_MOUSE_BUTTON_ROW, X) \
  LATCH_DELTA_ROWS(X, MOTION, "motion") \
  LATCH_DIRECTION_ROWS(X, WHEEL, "wheel", NOTCH, 0) LATCH_AXIS_ROWS(X, WHEEL, "wheel", DELTA, 0) \
  X(MOUSE_POSITION, "position", POSITION, ) \
  X(MOUSE_ANY, "any", ANY, .members = {LATCH_MOUSE_LEFT, LATCH_MOUSE_BUTTON16})

/* A zone takes free rows of its type, and the name that the script gives it comes before theirs. */
#define LATCH_ZONE_STICK_ROWS(X, n) LATCH_STICK_ROWS(X, ZONE_STICK##n, "", 0)
#define LATCH_ZONE_DPAD_ROWS(X, n) \
  LATCH_DIRECTION_ROWS(X, ZONE_DPAD##n, "", BUTTON, 0) LATCH_AXIS_ROWS(X, ZONE_DPAD##n, "", GROUP, 0)
#define LATCH_ZONE_DRAG_ROWS(X, n) LATCH_DELTA_ROWS(X, ZONE_DRAG##n, "")
#define LATCH_TOUCH_SOURCES(X) \
  LATCH_SIXTEEN_ROWS(X, FINGER, BUTTON) /* its level is the finger's position */ \
  LATCH_SIXTEEN_ROWS(X, FINGER_ID, STATE) \
  X(TOUCH_POSITION, "position", POSITION, ) \
  X(PINCH, NULL, STATE, ) /* sums log2 of the zoom */ \
  LATCH_SIXTEEN_ROWS(X, ZONE_BUTTON, BUTTON) LATCH_SIXTEEN_ROWS(X, ZONE_BUTTON17, BUTTON) \
  LATCH_1_TO_4(LATCH_ZONE_STICK_ROWS, X) LATCH_1_TO_4(LATCH_ZONE_DPAD_ROWS, X) \
  LATCH_1_TO_4(LATCH_ZONE_DRAG_ROWS, X) \
  X(TOUCH_ANY, "any", ANY, .members = {LATCH_FINGER, LATCH_FINGER_ID - 1})

#define LATCH_PAD_SOURCES(X) \
  X(PAD_SOUTH, "south", BUTTON, .stored = 0) X(PAD_EAST, "east", BUTTON, .stored = 1) \
  X(PAD_WEST, "west", BUTTON, .stored = 2) X(PAD_NORTH, "north", BUTTON, .stored = 3) \
  X(PAD_BACK, "back", BUTTON, .stored = 4) X(PAD_GUIDE, "guide", BUTTON, .stored = 5) \
  X(PAD_START, "start", BUTTON, .stored = 6) \
  X(PAD_LEFT_CLICK, "leftclick", BUTTON, .stored = 7) \
  X(PAD_RIGHT_CLICK, "rightclick", BUTTON, .stored = 8) \
  X(PAD_LEFT_SHOULDER, "leftshoulder", BUTTON, .stored = 9) \
  X(PAD_RIGHT_SHOULDER, "rightshoulder", BUTTON, .stored = 10) \
  X(PAD_MISC, "misc", BUTTON, .stored = 11) \
  X(PAD_PADDLE1, "paddle1", BUTTON, .stored = 12) X(PAD_PADDLE2, "paddle2", BUTTON, .stored = 13) \
  X(PAD_PADDLE3, "paddle3", BUTTON, .stored = 14) X(PAD_PADDLE4, "paddle4", BUTTON, .stored = 15) \
  X(PAD_TOUCHPAD, "touchpad", BUTTON, .stored = 16) \
  LATCH_DIRECTION_ROWS(X, DPAD, "dpad", BUTTON, 17) LATCH_AXIS_ROWS(X, DPAD, "dpad", GROUP, 0) \
  X(LEFT_TRIGGER, "lefttrigger", ANALOG, .stored = 24) \
  X(RIGHT_TRIGGER, "righttrigger", ANALOG, .stored = 25) \
  LATCH_STICK_ROWS(X, LEFT_STICK, "leftstick", 32) LATCH_STICK_ROWS(X, RIGHT_STICK, "rightstick", 39) \
  LATCH_PART(X, NAV, "nav.left", GROUP, LEFT, .members = {LATCH_DPAD, LATCH_LEFT_STICK}) \
  LATCH_PART(X, NAV_RIGHT, "nav.right", GROUP, RIGHT, .members = {LATCH_DPAD_RIGHT, LATCH_LEFT_STICK_RIGHT}) \
  LATCH_PART(X, NAV_UP, "nav.up", GROUP, UP, .members = {LATCH_DPAD_UP, LATCH_LEFT_STICK_UP}) \
  LATCH_PART(X, NAV_DOWN, "nav.down", GROUP, DOWN, .members = {LATCH_DPAD_DOWN, LATCH_LEFT_STICK_DOWN}) \
  LATCH_AXIS_ROWS(X, NAV, "nav", GROUP, 0) \
  X(PAD_CONFIRM, "confirm", GROUP, .members = {LATCH_PAD_SOUTH, LATCH_PAD_EAST}) /* one of the two */ \
  X(PAD_CANCEL, "cancel", GROUP, .members = {LATCH_PAD_SOUTH, LATCH_PAD_EAST}) \
  LATCH_LINE_ROWS(X, FLICK, "flick", DELTA, .view_of = LATCH_RIGHT_STICK_WHOLE) \
  LATCH_DELTA_ROWS(X, SWIPE, "swipe") \
  LATCH_FOUR_ROWS(X, PAD_FINGER, STATE) /* its position, plus 1; zero while it is lifted */ \
  X(BATTERY, NULL, STATE, ) \
  X(PAD_ANY, "any", ANY, .members = {LATCH_PAD_SOUTH, LATCH_DPAD_DOWN})

#define LATCH_GYRO_SOURCES(X) LATCH_DELTA_ROWS(X, AIM, "aim")

#define LATCH_JOY_BUTTON_ROW(X, n) X(JOY_BUTTON##n, "button" #n, BUTTON, .stored = (n) - 1)
#define LATCH_JOY_HAT_ROWS(X, n) LATCH_DIRECTION_ROWS(X, JOY_HAT##n, "hat" #n, BUTTON, 124 + 4 * (n)) \
  LATCH_AXIS_ROWS(X, JOY_HAT##n, "hat" #n, GROUP, 0)
#define LATCH_JOY_AXIS_ROWS(X, n) LATCH_LINE_ROWS(X, JOY_AXIS##n, "axis" #n, ANALOG, .stored = 143 + (n)) \
  X(JOY_RISING##n, "axis" #n ".rising", ANALOG, .view_of = LATCH_JOY_AXIS##n##_WHOLE) \
  X(JOY_FALLING##n, "axis" #n ".falling", ANALOG, .view_of = LATCH_JOY_AXIS##n##_WHOLE)
#define LATCH_JOY_SOURCES(X) LATCH_1_TO_128(LATCH_JOY_BUTTON_ROW, X) \
  LATCH_1_TO_4(LATCH_JOY_HAT_ROWS, X) LATCH_1_TO_16(LATCH_JOY_AXIS_ROWS, X) \
  X(JOY_ANY, "any", ANY, .members = {LATCH_JOY_BUTTON1, LATCH_JOY_HAT4_DOWN})

#define LATCH_WINDOW_SOURCES(X)
#define LATCH_SCRIPT_SOURCES(X) X(NO_SOURCE, NULL, STATE, )

/* clang-format on */

#endif
