/* What backends report. Real, fake and replayed input all take this form. */
#ifndef LATCH_CORE_EVENT_EVENT_H
#define LATCH_CORE_EVENT_EVENT_H

#include "core/event/sources.h"

/* The largest position, motion or size, and the most notches in one event. */
#define LATCH_MAX_COORDINATE 1e9
#define LATCH_MAX_NOTCHES 1000.0
#define LATCH_MAX_SENSED 100000.0

enum { LATCH_PAD_FINGERS = LATCH_BATTERY - LATCH_PAD_FINGER };

/* Recordings store these two kinds of number, so none may change. */
typedef enum {
  LATCH_BATTERY_UNKNOWN,
  LATCH_BATTERY_EMPTY,
  LATCH_BATTERY_LOW,
  LATCH_BATTERY_MEDIUM,
  LATCH_BATTERY_FULL,
  LATCH_BATTERY_WIRED
} latch_battery;

typedef enum {
  LATCH_HAS_RUMBLE = 1,
  LATCH_HAS_TRIGGER_RUMBLE = 2,
  LATCH_HAS_TRIGGER_EFFECTS = 4,
  LATCH_HAS_GYRO = 8,
  LATCH_HAS_TOUCHPAD = 16,
  LATCH_HAS_FORCES = 32
} latch_features;

/* Each kind: the number that recordings store, which may not change; the kind of device that sends
 * it, or SOME where several can; the size that its values may have; and what they hold. */
/* clang-format off */
#define LATCH_EVENT_KINDS(X) \
  X(PRESS, 0, SOME, 1)        /* 1 if the key is AltGr; for a key that is down, an auto-repeat */ \
  X(RELEASE, 1, SOME, 1) \
  X(REPEAT, 2, KEYBOARD, 1) \
  X(AXIS, 3, SOME, 1)         /* x, y of a whole stick, or x of a trigger or a joystick's axis */ \
  X(POINT, 4, MOUSE, LATCH_MAX_COORDINATE)  /* x, y in window units, then the motion's x, y */ \
  X(MOTION, 5, MOUSE, LATCH_MAX_COORDINATE) /* x, y of motion that leaves the pointer in place */ \
  X(LEAVE, 6, MOUSE, LATCH_MAX_COORDINATE) \
  X(WHEEL, 7, MOUSE, LATCH_MAX_NOTCHES)     /* x, y in notches */ \
  X(LAND, 8, TOUCH, LATCH_MAX_COORDINATE)   /* x, y, the finger's id */ \
  X(DRAG, 9, TOUCH, LATCH_MAX_COORDINATE)   /* as LAND */ \
  X(LIFT, 10, TOUCH, LATCH_MAX_COORDINATE)  /* 0, 0, the finger's id */ \
  X(TEXT, 11, KEYBOARD, 0)    /* text that was typed */ \
  X(PIECE, 12, SOME, 0)       /* text for the device's next COMPOSE or CONNECT */ \
  X(COMPOSE, 13, KEYBOARD, LATCH_MAX_COORDINATE) /* the cursor, in characters */ \
  X(CONNECT, 14, SOME, UINT32_MAX) /* the maker, 1 if it had the slot, a fingerprint, its labels */ \
  X(DISCONNECT, 15, SOME, 1) \
  X(FOCUS, 16, WINDOW, 1)     /* 1 or 0; as a recording starts, then 1 unless latch 1.1 made it */ \
  X(RESIZE, 17, WINDOW, LATCH_MAX_COORDINATE) /* in window units, then pixels; 0 once it is gone */ \
  X(CHARACTER, 18, KEYBOARD, 0x10FFFF) /* what a key types alone, with Shift and AltGr; 1 */ \
  X(LAYOUT, 19, KEYBOARD, 1)  /* follows the CHARACTER events of one change */ \
  X(QUIT, 20, WINDOW, 1) \
  X(HELD, 21, KEYBOARD, 1)    /* as PRESS, of a modifier that was down first: it only serves chords */ \
  X(COLLECTED, 22, SCRIPT, INT32_MAX) /* of Controls: how many wanted text, 1 if one was capturing */ \
  X(FEATURES, 23, SOME, UINT32_MAX) /* for the device's next CONNECT: its latch_features, model, and wish for a twin's number */ \
  X(TURN, 24, PAD, LATCH_MAX_SENSED) /* degrees a second about x, y and z, and for how many seconds */ \
  X(PULL, 25, PAD, LATCH_MAX_SENSED) /* the accelerometer's x, y and z, in g */ \
  X(STROKE, 26, PAD, LATCH_PAD_FINGERS - 1) /* x, y from 0 to 1; which finger; 1 while it is down */ \
  X(BATTERY, 27, PAD, LATCH_BATTERY_WIRED)  /* a latch_battery */ \
  X(RECALL, 28, SOME, 4e18)   /* a place among the numbers that a device remembers, and three of them */

#define LATCH_EVENT_NUMBER(kind, number, ...) LATCH_EVENT_##kind = (number),
enum { LATCH_EVENT_KINDS(LATCH_EVENT_NUMBER) LATCH_EVENT_KIND_COUNT };
/* clang-format on */

enum { LATCH_EVENT_VALUES = 4, LATCH_PIECE_BYTES = 32, LATCH_LABEL_SETS = 16 };
enum {
  LATCH_PAD_GENERIC,
  LATCH_PAD_XBOX,
  LATCH_PAD_PLAYSTATION,
  LATCH_PAD_NINTENDO,
  LATCH_PAD_KINDS
};

/* Pads whose buttons have labels of their own. Recordings store these numbers, and
 * lua/latch/source/pictures.lua has the labels. */
typedef enum {
  LATCH_LABELS_OF_KIND = 0,
  LATCH_LABELS_GAMECUBE = 1,
  LATCH_LABELS_NES = 2,
  LATCH_LABELS_SNES = 3,
  LATCH_LABELS_GENESIS = 4,
  LATCH_LABELS_N64 = 5,      /* The C buttons are as SDL3 maps them, or are the right stick. */
  LATCH_LABELS_N64_SDL2 = 6, /* They are as SDL2's own driver maps them. */
  LATCH_LABELS_STEAM_DECK = 7,
  LATCH_LABELS_LEFT_JOY_CON = 8, /* These two are held sideways. */
  LATCH_LABELS_RIGHT_JOY_CON = 9
} latch_labels;

/* Nintendo's pads do, but for those whose A is the south button. */
static inline bool latch_confirms_east(int maker, int labels) {
  return maker == LATCH_PAD_NINTENDO &&
         (labels == LATCH_LABELS_OF_KIND || labels == LATCH_LABELS_SNES ||
          labels == LATCH_LABELS_LEFT_JOY_CON);
}

typedef struct {
  int64_t time_ns;
  uint8_t kind;
  uint8_t device;
  uint16_t source;
  bool found; /* a state that was found, not a change that was seen: never a press */
  uint8_t text_bytes;
  union {
    double values[LATCH_EVENT_VALUES];
    char text[LATCH_PIECE_BYTES];
  };
} latch_event;

/* Whatever takes events. */
typedef struct {
  void (*take)(void *context, const latch_event *event);
  void *context;
} latch_sink;

static inline bool latch_event_has_text(const latch_event *event) {
  return event->kind == LATCH_EVENT_TEXT || event->kind == LATCH_EVENT_PIECE;
}

static inline bool latch_event_has_source(const latch_event *event) {
  return event->kind <= LATCH_EVENT_AXIS || event->kind == LATCH_EVENT_CHARACTER ||
         event->kind == LATCH_EVENT_HELD;
}

static inline latch_vector latch_event_vector(const latch_event *event, int first_value) {
  return (latch_vector){event->values[first_value], event->values[first_value + 1]};
}

static inline bool latch_continues_character(char byte) {
  return ((unsigned char)byte & 0xC0) == 0x80;
}

/* How much of `text`, at most `limit` bytes, ends between two characters. */
size_t latch_text_prefix(const char *text, size_t length, size_t limit);

/* Sends text of any length as copies of a TEXT or PIECE event, cut between characters. */
void latch_send_text(latch_sink sink, latch_event event, const char *text, size_t length);

/* Whether the rest of the core may trust every field but the time. */
bool latch_event_is_valid(const latch_event *event);

#endif
