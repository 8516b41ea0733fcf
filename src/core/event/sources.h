/* The numbers of the devices and sources in table.h, and what follows from their rows. */
#ifndef LATCH_CORE_EVENT_SOURCES_H
#define LATCH_CORE_EVENT_SOURCES_H

#include <stddef.h>
#include <stdint.h>

#include "core/base/vector.h"
#include "core/event/table.h"

/* Keys are USB HID usages, which are also SDL's scancodes. Those before the first have no name. */
enum { LATCH_FIRST_KEY = 4, LATCH_KEY_CODES = 300, LATCH_LAST_KEY = LATCH_KEY_CODES - 1 };
enum { LATCH_KEY_FIRST_MODIFIER = 224, LATCH_KEY_LAST_MODIFIER = 231, LATCH_MODIFIER_KINDS = 4 };

/* clang-format off */
#define LATCH_KIND_NUMBER(id, ...) LATCH_KIND_##id,
#define LATCH_DEVICE_NUMBERS(id, name, prefix, family, slots, ...) \
  LATCH_##id, LATCH_LAST_##id = LATCH_##id + (slots) - 1,
#define LATCH_SOURCE_NUMBER(id, ...) LATCH_##id,
#define LATCH_SOURCE_NUMBERS(id, ...) LATCH_##id##_SOURCES(LATCH_SOURCE_NUMBER) \
  LATCH_AFTER_##id, LATCH_LAST_SOURCE_OF_##id = LATCH_AFTER_##id - 1,
enum { LATCH_DEVICE_KINDS(LATCH_KIND_NUMBER) LATCH_KIND_COUNT };
enum { LATCH_DEVICE_KINDS(LATCH_DEVICE_NUMBERS) LATCH_DEVICE_COUNT, LATCH_FIRST_PAD = LATCH_PAD };
enum { LATCH_KEYS_END = LATCH_LAST_KEY, LATCH_DEVICE_KINDS(LATCH_SOURCE_NUMBERS) LATCH_SOURCE_COUNT };
/* clang-format on */

/* How many rows a vector and a joystick's axis have, and how many controls a joystick. */
enum {
  LATCH_VECTOR_ROWS = LATCH_WHOLE + 1,
  LATCH_JOY_AXIS_SPAN = LATCH_JOY_AXIS2 - LATCH_JOY_AXIS1
};
enum {
  LATCH_JOY_BUTTONS = LATCH_JOY_HAT1 - LATCH_JOY_BUTTON1,
  LATCH_JOY_HATS = (LATCH_JOY_AXIS1 - LATCH_JOY_HAT1) / LATCH_VECTOR_ROWS,
  LATCH_JOY_AXES = (LATCH_JOY_ANY - LATCH_JOY_AXIS1) / LATCH_JOY_AXIS_SPAN
};

/* A set of devices, one bit each. */
typedef uint32_t latch_device_set;
#define LATCH_DEVICE_BIT(device) ((latch_device_set)1 << (device))
#define LATCH_ALL_DEVICES (LATCH_DEVICE_BIT(LATCH_DEVICE_COUNT) - 1)

typedef enum {
  LATCH_FORM_BUTTON,   /* a key, button or finger */
  LATCH_FORM_ANALOG,   /* a trigger, or any part of a stick */
  LATCH_FORM_DELTA,    /* motion, which adds up over a tick */
  LATCH_FORM_NOTCH,    /* a direction of a delta that is also tapped for each whole unit */
  LATCH_FORM_GROUP,    /* down while either of its members is */
  LATCH_FORM_ANY,      /* every button from its first member to its second; a kind's last row */
  LATCH_FORM_POSITION, /* a place on the screen */
  LATCH_FORM_STATE     /* holds something for queries, and cannot be bound */
} latch_form;

typedef struct {
  const char *name; /* without the prefix; NULL for a key, and for what scripts cannot name */
  latch_form form;
  bool is_part; /* of a vector, whose parts are consecutive sources */
  uint8_t part;
  uint16_t stored, members[2];
  uint16_t view_of; /* the axis that it is another reading of, or 0 */
} latch_source;

typedef struct {
  const char *name, *prefix, *family;
  int first_device, slots;
  bool is_pluggable;
  int end_source; /* the one after its last */
} latch_kind;

extern const latch_source latch_sources[LATCH_SOURCE_COUNT];
extern const latch_kind latch_kinds[LATCH_KIND_COUNT];

#define LATCH_JOY_DEAD_ZONE 0.02
#define LATCH_PRESS_POINT 0.5
#define LATCH_RELEASE_SHARE 0.75 /* of the press point */

static inline bool latch_within(int value, int first, int last) {
  return value >= first && value <= last;
}

#define LATCH_GIVE_KIND_IF_WITHIN(id, ...) \
  if (device <= LATCH_LAST_##id) return &latch_kinds[LATCH_KIND_##id];

/* Every event asks this, and constants are quicker to compare with than the table. */
static inline const latch_kind *latch_kind_of(int device) {
  LATCH_DEVICE_KINDS(LATCH_GIVE_KIND_IF_WITHIN)
  return &latch_kinds[LATCH_KIND_COUNT - 1];
}

static inline int latch_first_source(const latch_kind *kind) {
  return kind == latch_kinds ? 0 : kind[-1].end_source;
}

static inline latch_device_set latch_devices_of(const latch_kind *kind) {
  if (!kind->slots) kind--;
  return (LATCH_DEVICE_BIT(kind->slots) - 1) << kind->first_device;
}

static inline bool latch_is_pad(int device) {
  return latch_within(device, LATCH_FIRST_PAD, LATCH_LAST_PAD);
}

static inline bool latch_is_joystick(int device) {
  return latch_within(device, LATCH_JOY, LATCH_LAST_JOY);
}

static inline bool latch_is_joystick_axis(int source) {
  return latch_within(source, LATCH_JOY_AXIS1, LATCH_JOY_ANY - 1);
}

static inline bool latch_is_zone(int source) {
  return latch_within(source, LATCH_ZONE_BUTTON, LATCH_TOUCH_ANY - 1);
}

/* `confirm` and `cancel` are roles: which button has each depends on the pad. */
static inline bool latch_is_role(int source) {
  return source == LATCH_PAD_CONFIRM || source == LATCH_PAD_CANCEL;
}

static inline bool latch_is_modifier(int source) {
  return latch_within(source, LATCH_KEY_FIRST_MODIFIER, LATCH_KEY_LAST_MODIFIER);
}

static inline bool latch_has_form(int source, latch_form form) {
  return latch_sources[source].form == form;
}

/* The first part of the stick or delta that `source` is a part of, or else itself. */
static inline int latch_base_of(int source) {
  return latch_has_form(source, LATCH_FORM_BUTTON) ? source : source - latch_sources[source].part;
}

/* The whole vector that `source` is a part of, or else itself. */
static inline int latch_whole_of(int source) {
  const latch_source *row = &latch_sources[source];
  return row->is_part ? source - row->part + LATCH_WHOLE : source;
}

/* The directions of its base that a source covers, a bit each. A plain button covers the first. */
static inline int latch_directions_of(int source) {
  static const uint8_t directions[] = {1, 2, 4, 8, 1 | 2, 4 | 8, 1 | 2 | 4 | 8};
  return directions[source - latch_base_of(source)];
}

/* Whether it is a trigger or a whole stick: what a backend reports the position of. */
static inline bool latch_is_axis(int source) {
  return latch_has_form(source, LATCH_FORM_ANALOG) && latch_whole_of(source) == source;
}

/* Whether it is one key, button, finger, trigger or direction, and does not stand for others. */
static inline bool latch_is_single(int source) {
  return latch_sources[source].part < LATCH_DIRECTIONS &&
         latch_sources[source].form <= LATCH_FORM_NOTCH;
}

/* Wheels and pedals are far more exact than a pad's sticks, and a finger does not drift. */
static inline double latch_default_dead_zone(int source) {
  if (latch_is_joystick_axis(source)) return LATCH_JOY_DEAD_ZONE;
  if (latch_is_zone(source)) return 10.0 / 75;
  return latch_sources[source].is_part ? 0.25 : 0.1;
}

/* The kind of device that has `source`. */
const latch_kind *latch_kind_with(int source);

/* Whether a source is one of the buttons that its device's `any` stands for. */
static inline bool latch_counts_as_any(int source) {
  return (latch_has_form(source, LATCH_FORM_BUTTON) && !latch_is_zone(source)) ||
         source == LATCH_LEFT_TRIGGER || source == LATCH_RIGHT_TRIGGER;
}

/* The `any` of a button's kind of device. */
static inline int latch_any_for(int button) {
  return latch_kind_with(button)->end_source - 1;
}

/* Whether two sources have a key, button or direction in common. */
bool latch_sources_meet(int first, int second);

/* Whether moving one source moves the other: they meet, or one is another reading of their axis. */
bool latch_sources_overlap(int first, int second);

/* What of a source pushes an axis or vector in a direction, when it is bound to the whole action;
 * or LATCH_NO_SOURCE. An axis has the directions left and right, and a button pushes it right. */
int latch_source_towards(int source, int dimensions, int direction);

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

static inline void latch_put_devices(latch_device_set *set, latch_device_set devices, bool are_in) {
  *set = are_in ? *set | devices : *set & ~devices;
}

#endif
