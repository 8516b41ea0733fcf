/* What backends report. Real, fake and replayed input all take this form. */
#ifndef LATCH_CORE_EVENT_H
#define LATCH_CORE_EVENT_H

#include <stddef.h>

#include "core/sources.h"

/* Recordings store these numbers: add to the end. After each kind, what its values hold. */
/* clang-format off */
#define LATCH_EVENT_KINDS(X) \
  X(PRESS)      /* of a key that is down already, an auto-repeat */ \
  X(RELEASE) \
  X(REPEAT) \
  X(AXIS)       /* x, y of a whole stick, or x of a trigger */ \
  X(POINT)      /* x, y in window units, then the motion's x, y */ \
  X(MOTION)     /* x, y of motion that leaves the pointer in place */ \
  X(LEAVE) \
  X(WHEEL)      /* x, y in notches */ \
  X(LAND)       /* x, y, the finger's id */ \
  X(DRAG)       /* as LAND */ \
  X(LIFT)       /* 0, 0, the finger's id */ \
  X(TEXT)       /* text that was typed */ \
  X(PIECE)      /* text for the next COMPOSE or CONNECT */ \
  X(COMPOSE)    /* the cursor, in characters */ \
  X(CONNECT)    /* the pad's kind, 1 if it returns to its slot, its fingerprint */ \
  X(DISCONNECT) \
  X(FOCUS)      /* 1 or 0 */ \
  X(RESIZE)     /* width, height in window units, then in pixels */ \
  X(CHARACTER)  /* the code point that the source types, or 0 */ \
  X(LAYOUT)     /* follows the CHARACTER events of one change */ \
  X(QUIT)

#define LATCH_EVENT_ENUMERATOR(kind) LATCH_EVENT_##kind,
enum { LATCH_EVENT_KINDS(LATCH_EVENT_ENUMERATOR) LATCH_EVENT_KIND_COUNT };
/* clang-format on */

enum { LATCH_EVENT_VALUES = 4, LATCH_PIECE_BYTES = 32 };

enum {
  LATCH_PAD_GENERIC,
  LATCH_PAD_XBOX,
  LATCH_PAD_PLAYSTATION,
  LATCH_PAD_NINTENDO,
  LATCH_PAD_KINDS
};

/* The largest position, motion or size, and the most notches in one event. */
#define LATCH_MAX_COORDINATE 1e9
#define LATCH_MAX_NOTCHES 1000.0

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

static inline bool latch_event_has_text(const latch_event *event) {
  return event->kind == LATCH_EVENT_TEXT || event->kind == LATCH_EVENT_PIECE;
}

/* Gives a TEXT or PIECE event as much of `text` as fits, cut between characters, and says how much.
 */
size_t latch_event_take_text(latch_event *event, const char *text, size_t length);

/* Whether the rest of the core may trust every field but the time. */
bool latch_event_is_valid(const latch_event *event);

#endif
