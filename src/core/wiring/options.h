/* The table of an action's options. C, Lua, the settings and the error messages all read it.
 * docs/architecture.md says how to add one. */
#ifndef LATCH_CORE_WIRING_OPTIONS_H
#define LATCH_CORE_WIRING_OPTIONS_H

#include "core/event/sources.h"
#include "core/step/schema.h"

/* clang-format off */

#define LATCH_IS_PACKED "peers must agree on the layout of packed steps"

/* Each option: its name, its kind, and the other fields of a latch_option. */
#define LATCH_OPTIONS(X) \
  X(deadzone, SHARE, .fallback = LATCH_DEPENDS, .most = 1, .per_prefix = true, .reshapes = true) \
  X(outer, SHARE, .fallback = 1, .most = 1, .per_prefix = true, .reshapes = true) \
  X(shape, CHOICE, .choices = "radial axial", .per_prefix = true, .reshapes = true) \
  X(curve, NUMBER, .fallback = 1, .least = 0.01, .most = 100, .per_prefix = true) \
  X(scale, SHARE, .fallback = 1, .most = 1e9, .per_prefix = true) \
  X(scale_x, SHARE, .fallback = 1, .most = 1e9, .types = "axis vector delta pointer", .per_prefix = true) \
  X(scale_y, SHARE, .fallback = 1, .most = 1e9, .types = "axis vector delta pointer", .per_prefix = true) \
  X(invert_x, FLAG, .types = "axis vector delta pointer", .per_prefix = true) \
  X(invert_y, FLAG, .types = "axis vector delta pointer", .per_prefix = true) \
  X(rate, NUMBER, .fallback = 1, .most = 1e9, .types = "delta pointer", .per_prefix = true) \
  X(press, SHARE, .fallback = LATCH_PRESS_POINT, .least = 0.001, .most = 1, .per_prefix = true, \
    .reshapes = true) \
  X(release, SHARE, .fallback = LATCH_DEPENDS, .most = 1, .per_prefix = true, .reshapes = true) \
  X(opposite, CHOICE, .choices = "neutral last first up", .types = "axis vector delta pointer", \
    .per_prefix = true) \
  X(snapback, SECONDS, .most = 3600, .per_prefix = true, .reshapes = true) \
  X(ways, WHOLE, .most = 8, .step = 4, .expected = "4 or 8, or 0 for off", .types = "vector", \
    .per_prefix = true, .reshapes = true) \
  X(space, CHOICE, .choices = "player local world", .types = "delta pointer", .per_prefix = true) \
  X(tighten, NUMBER, .most = 1000, .types = "delta pointer", .per_prefix = true) \
  X(smooth, NUMBER, .most = 1000, .types = "delta pointer", .per_prefix = true) \
  X(taps, WHOLE, .fallback = 1, .least = 1, .most = 100, .types = "button", .is_gesture = true) \
  X(gap, SECONDS, .fallback = 0.3, .most = 3600, .needs = "taps exact toggle") \
  X(exact, FLAG, .types = "button", .is_gesture = true) \
  X(hold, SECONDS, .most = 3600, .types = "button", .is_gesture = true) \
  X(within, SECONDS, .most = 3600, .types = "button", .is_gesture = true) \
  X(click, DISTANCE, .most = 1e9, .types = "button", .is_gesture = true) \
  X(drag, DISTANCE, .most = 1e9, .types = "button", .is_gesture = true) \
  X(at, ACTION, .types = "button", .names = "pointer", .only_declared = LATCH_IS_PACKED) \
  X(bounds, RECTANGLE, .most = 1e6, .types = "pointer", .only_declared = "it is the game's layout") \
  X(toggle, SWITCH, .choices = "tap", .is_gesture = true) \
  X(turbo, NUMBER, .most = 100, .types = "button", .is_gesture = true) \
  X(cooldown, SECONDS, .most = 3600) \
  X(retrigger, FLAG, .types = "button") \
  X(repeats, REPEATS, .least = 0.001, .most = 3600) \
  X(linger, FLAG, .types = "axis vector") \
  X(ramp, SECONDS, .most = 3600, .types = "axis vector", .is_gesture = true) \
  X(unless, ACTION, .per_prefix = true) \
  X(carry, FLAG, ) \
  X(always, FLAG, ) \
  X(fixed, FLAG, .only_declared = "it is there to keep bindings from being lost") \
  X(fine, FLAG, .types = "button axis vector", .only_declared = LATCH_IS_PACKED)

/* The pairs of options that cannot both differ from their defaults, and why. A word after an
 * option means that choice alone. */
#define LATCH_OPTION_CLASHES(X) \
  X(hold, within, "a press is either long or short") \
  X(click, drag, "a press is either still or moving") \
  X(drag, hold, "a drag starts by distance, not by time") \
  X(drag, within, "a drag starts by distance, not by time") \
  X(click, repeats, "a click is never held") \
  X(carry, click, "what is carried was not pressed") \
  X(carry, drag, "what is carried was not pressed") \
  X(within, repeats, "a tap is never held") \
  X(carry, within, "what is carried was not pressed") \
  X(hold, toggle tap, "a hold is never short") \
  X(within, toggle tap, "a tap is never long") \
  X(linger, ramp, "a brief tap cannot count both fully and gradually") \
  X(carry, exact, "what is carried was not pressed") \
  X(carry, taps, "what is carried was not pressed")

/* Each kind of option: the type of its field in latch_options, and that field's name. */
#define LATCH_TYPE_OF_FLAG bool
#define LATCH_TYPE_OF_CHOICE int /* its place among the choices, from 0 */
#define LATCH_TYPE_OF_SWITCH int /* 0 for false, 1 for true, and then its choices */
#define LATCH_TYPE_OF_WHOLE int
#define LATCH_TYPE_OF_NUMBER double
#define LATCH_TYPE_OF_SHARE double /* a player may type it as a percentage */
#define LATCH_TYPE_OF_DISTANCE double /* 0 for false, and LATCH_DEPENDS for true */
#define LATCH_TYPE_OF_ACTION int /* the cell of the action that it names, plus 1; or 0 */
#define LATCH_TYPE_OF_RECTANGLE latch_rectangle
#define LATCH_TYPE_OF_SECONDS int64_t
#define LATCH_TYPE_OF_REPEATS latch_repeats
#define LATCH_FIELD_OF_FLAG(name) name
#define LATCH_FIELD_OF_CHOICE(name) name
#define LATCH_FIELD_OF_SWITCH(name) name
#define LATCH_FIELD_OF_WHOLE(name) name
#define LATCH_FIELD_OF_NUMBER(name) name
#define LATCH_FIELD_OF_SHARE(name) name
#define LATCH_FIELD_OF_DISTANCE(name) name
#define LATCH_FIELD_OF_ACTION(name) name
#define LATCH_FIELD_OF_RECTANGLE(name) name
#define LATCH_FIELD_OF_SECONDS(name) name##_ns
#define LATCH_FIELD_OF_REPEATS(name) name

typedef enum {
  LATCH_OPTION_FLAG, LATCH_OPTION_CHOICE, LATCH_OPTION_SWITCH, LATCH_OPTION_WHOLE,
  LATCH_OPTION_NUMBER, LATCH_OPTION_SHARE, LATCH_OPTION_DISTANCE, LATCH_OPTION_ACTION,
  LATCH_OPTION_RECTANGLE, LATCH_OPTION_SECONDS, LATCH_OPTION_REPEATS
} latch_option_kind;

#define LATCH_OPTION_FIELD(name, kind, ...) LATCH_TYPE_OF_##kind LATCH_FIELD_OF_##kind(name);

/* clang-format on */

/* A default that depends on the source, or on another option. */
#define LATCH_DEPENDS (-1)

enum { LATCH_RADIAL, LATCH_AXIAL };                             /* the choices of `shape` */
enum { LATCH_NEUTRAL, LATCH_LAST, LATCH_FIRST, LATCH_UP_WINS }; /* of `opposite` */
enum { LATCH_TOGGLE_BY_TAP = 2 };                               /* and of `toggle` */

typedef struct {
  const char *name; /* NULL after the last */
  latch_option_kind kind;
  size_t offset, bytes; /* of its field */
  double fallback;      /* its default; a number whose default is 0 can be typed as "off" */
  double least, most, step;
  const char *expected;      /* what an error says it must be, where the range does not tell */
  const char *choices;       /* the first is the default */
  const char *types;         /* of the actions that it has a meaning for; NULL for all */
  const char *names;         /* the type of the action that it names; NULL for any */
  const char *needs;         /* options of which a declaration must give one with it */
  const char *only_declared; /* why neither `set` nor a settings file may change it */
  bool per_prefix;           /* it can be given for one prefix, as in `pad.deadzone` */
  bool reshapes;             /* when it changes, the action reads its sticks and triggers again */
  bool is_gesture; /* changing it cancels the action; a button with it has no partial value */
} latch_option;

extern const latch_option latch_option_table[];

/* The options of an action, as they apply to the sources of one prefix. */
typedef struct {
  LATCH_OPTIONS(LATCH_OPTION_FIELD)
  /* latch_options_complete works out the rest. */
  latch_vector motion_factors; /* for deltas; negative where inverted */
  latch_vector level_factors;  /* the same, for sticks and keys */
  bool has_gesture;
  bool has_default_dead_zone; /* so the device's own shaped value can be used */
} latch_options;

void latch_options_reset(latch_options *options);

/* `numbers` has one item, or two for `repeats` and four for a rectangle. Times are in seconds. */
void latch_options_set(latch_options *options, const latch_option *option, const double *numbers);

void latch_options_complete(latch_options *options, latch_type type);

/* Whether they differ in an option that `reshapes`, or in one that `is_gesture`. */
bool latch_shapes_differ(const latch_options *first, const latch_options *second);
bool latch_gestures_differ(const latch_options *first, const latch_options *second);

#endif
