/* The devices as of the last event. A device updates its own state, posts to the board that device
 * queries answer from, and emits signals. It knows nothing of who hears those. */
#ifndef LATCH_CORE_DEVICE_DEVICE_H
#define LATCH_CORE_DEVICE_DEVICE_H

#include "core/board/board.h"
#include "core/device/aim.h"
#include "core/device/layout.h"
#include "core/device/text.h"
#include "core/device/viewport.h"

typedef enum {
  LATCH_SIGNAL_EDGE,     /* of a key, button, finger or notch */
  LATCH_SIGNAL_CROSSING, /* a trigger or a stick's direction is pressed; its AXIS follows */
  LATCH_SIGNAL_AXIS,
  LATCH_SIGNAL_DELTA,
  LATCH_SIGNAL_POSITION, /* the mouse or the finger `cause` moves, or is about to press */
  LATCH_SIGNAL_LOST,     /* all that some devices held has ended, with no signal of its own */
  LATCH_SIGNAL_PLUG,
  LATCH_SIGNAL_UNPLUG,
  LATCH_SIGNAL_LAYOUT,
  LATCH_SIGNAL_RESIZE, /* of the window or the viewport */
  LATCH_SIGNAL_TEXT    /* its `delta` is as the value of LATCH_TYPED_TEXT */
} latch_signal_kind;

typedef struct {
  latch_signal_kind kind;
  latch_effect edge; /* LATCH_CARRY for an edge or axis that was found, and is no player's doing */
  const latch_moment *moment;
  latch_vector delta;
  const latch_turn
      *turn; /* in the place of a gyro's delta, which each action works out for itself */
  latch_device_set lost;
  uint32_t fingerprint; /* of what is plugged or unplugged */
} latch_signal;

typedef struct {
  latch_vector reported; /* by the platform */
  latch_vector raw;      /* that, calibrated; or at rest without focus */
  latch_vector shaped;   /* that, after the default dead zone */
  uint8_t past;          /* a bit for each part that was pressed, or found past its press point */
  bool has_reported;     /* Until it has, both of a pedal's readings are 0. */
} latch_axis;

enum { LATCH_LAST_TWIN = 0xFFFF };

typedef struct {
  int64_t due_ns;
  uint16_t source;
  uint8_t device;
} latch_waiting_release;

typedef struct {
  struct latch_devices *all;
  const struct latch_device_class *calls;
  int number, first_source, end_source;
  int held_buttons;
  bool connected;
  bool confirms_east; /* as a Nintendo pad does */
  uint32_t model;     /* what settings know a pad or joystick by */
  uint32_t twin;      /* tells it from the others of its model that are connected */
  latch_cell status;  /* what its class says of it as a whole */
  latch_cell *cells;  /* these two are by source, from its first */
  latch_axis *axes;
  void *state; /* its class's own */
} latch_device;

typedef struct latch_devices {
  void (*emit)(void *context, const latch_signal *signal);
  void *context;
  latch_moment now;
  bool unfocused, background, text_is_on;
  uint8_t modifier_keys;            /* those that count in chords, a bit for each of the eight */
  int64_t debounce_ns, deadline_ns; /* the latter is when latch_devices_run_timers is due */
  bool has_rules_of_1_1;            /* for its recordings: only keys bounce, and no pad is a copy */
  bool is_recalibrated;
  struct latch_calibration *calibrations; /* NULL until there is one */
  latch_allocator *allocator;
  int64_t flick_due_ns;  /* when a flick stick next turns further */
  bool follows_pointers; /* since something first needed POSITION and RESIZE signals */
  bool follows_flicks;   /* since something was first bound to one */
  bool bound_joystick_axes[LATCH_JOY_ANY - LATCH_JOY_AXIS1]; /* likewise, by whole or view */
  latch_device
      *list[LATCH_DEVICE_COUNT]; /* NULL for a pad, joystick or screen that was never used */
  latch_device_set down[LATCH_SOURCE_COUNT];
  latch_layout layout;
  latch_viewport viewport;
  latch_text text;
  latch_board boards[LATCH_CLOCKS];
  LATCH_LIST_OF(latch_waiting_release) releases; /* the soonest first */
} latch_devices;

/* What a kind of device does. A call that it has no use for is NULL. */
typedef struct latch_device_class {
  size_t state_bytes;
  void (*hear)(latch_device *device, const latch_event *event);
  /* Cancels what it holds, at a loss of focus. */
  void (*cancel)(latch_device *device);
  /* Follows a change of the focus, the window or the viewport. */
  void (*refresh)(latch_device *device);
  /* Sends found events that would bring a new device to its state. */
  void (*describe)(const latch_device *device, latch_sink sink);
} latch_device_class;

#define LATCH_DECLARE_CLASS(id, name, ...) extern const latch_device_class latch_##name##_class;
LATCH_DEVICE_KINDS(LATCH_DECLARE_CLASS)

static inline latch_moment latch_moment_of(const latch_devices *devices, int device, int source) {
  latch_moment moment = latch_copy_moment(&devices->now);
  moment.source = moment.cause = (uint16_t)source;
  moment.device = (uint8_t)device;
  return moment;
}

/* The role of a pad's south or east button. Any other source is given back. */
static inline int latch_role_of(const latch_devices *devices, int device, int source) {
  if (source != LATCH_PAD_SOUTH && source != LATCH_PAD_EAST) return source;
  bool confirms_east = devices->list[device] && devices->list[device]->confirms_east;
  return (source == LATCH_PAD_EAST) == confirms_east ? LATCH_PAD_CONFIRM : LATCH_PAD_CANCEL;
}

/* False if what is named is a role, and the button of that device does not have it. */
static inline bool latch_suits_role(const latch_devices *devices, int device, int button,
                                    int named) {
  return !latch_is_role(named) || latch_role_of(devices, device, button) == named;
}

static inline bool latch_is_down(const latch_devices *devices, int device, int source) {
  return devices->down[source] & LATCH_DEVICE_BIT(device);
}

/* Whether the model that a source names stands for a device. A model of 0 stands for all. Each
 * twin has a model of its own as well, as in lua/latch/source/joysticks.lua. */
static inline bool latch_stands_for(uint32_t wanted, uint32_t model, uint32_t twin) {
  return !wanted || wanted == model || wanted == model + twin * 0x9E3779B1U;
}

static inline bool latch_is_of_model(const latch_devices *devices, int device, uint32_t model) {
  const latch_device *own = devices->list[device];
  return !model || (own && latch_stands_for(model, own->model, own->twin));
}

/* Whether another device of its kind is connected that has this model and, unless 0, this number.
 */
static inline bool latch_find_twin(const latch_device *device, uint32_t model, uint32_t twin) {
  for (latch_device_set left = latch_devices_of(latch_kind_of(device->number)); left;) {
    const latch_device *other = device->all->list[latch_take_device(&left)];
    if (other && other != device && other->connected && other->model == model &&
        (!twin || other->twin == twin))
      return true;
  }
  return false;
}

static inline bool latch_has_twin(const latch_device *device) {
  return latch_find_twin(device, device->model, 0);
}

/* `source` is a trigger, or any part of a stick. */
static inline latch_axis *latch_axis_of(const latch_device *device, int source) {
  return &device->axes[latch_whole_of(source) - device->first_source];
}

/* Whether a trigger or a whole stick is past its press point. */
static inline bool latch_is_past(const latch_devices *devices, int device, int source) {
  return latch_axis_of(devices->list[device], source)->past >> latch_sources[source].part & 1;
}

/* Whether what the player does with it counts: it does not without focus. */
static inline bool latch_is_heard(const latch_device *device) {
  return !device->all->unfocused ||
         (device->all->background && latch_kind_of(device->number)->is_pluggable);
}

static inline latch_effect latch_edge_of(const latch_event *event) {
  if (event->kind == LATCH_EVENT_RELEASE) return LATCH_RELEASE;
  return event->found ? LATCH_CARRY : LATCH_PRESS;
}

static inline void latch_emit(const latch_device *device, const latch_signal *signal) {
  device->all->emit(device->all->context, signal);
}

static LATCH_INLINE void latch_post_change(latch_devices *devices, latch_change *change) {
  latch_board_post(&devices->boards[LATCH_FRAME], LATCH_FRAME, change);
  latch_board_post(&devices->boards[LATCH_STEP], LATCH_STEP, change);
}

static LATCH_INLINE void latch_post(latch_device *device, const latch_moment *moment, int source,
                                    latch_effect effect, latch_listed_as listed_as,
                                    latch_vector value) {
  latch_cell *cell = &device->cells[source - device->first_source];
  latch_post_change(device->all, &(latch_change){latch_copy_moment(moment), value, cell, 0,
                                                 (uint8_t)effect, (uint8_t)listed_as});
}

/* Gives the device a new status, or with LATCH_NOTHING only lists something. */
void latch_post_status(latch_device *device, int source, latch_effect effect,
                       latch_listed_as listed_as, latch_vector value);

/* Posts an edge of a source and of the groups that it is in, unless it would change nothing. Says
 * whether it did. */
bool latch_post_edge(latch_device *device, const latch_moment *moment, int source,
                     latch_effect edge, bool is_listed);

/* An edge of a key, button or finger, with all that follows from it. A cancel has no signal. */
void latch_set_button(latch_device *device, const latch_moment *moment, latch_effect edge);

/* Follows an edge of a button or trigger. Each further press presses `any` again. */
void latch_set_any(latch_device *device, const latch_moment *moment, latch_effect edge);

/* Cancels one button with a signal, as no LOST signal is to follow. */
void latch_take_button_away(latch_device *device, const latch_moment *moment);

void latch_cancel_buttons(latch_device *device);

void latch_add_delta(latch_device *device, int source, latch_listed_as listed_as,
                     latch_vector delta);

/* `cause` is a finger, or else `source`. Where it is comes from `now`. */
void latch_tell_position(latch_device *device, int source, int cause, latch_effect edge);

void latch_describe(const latch_device *device, latch_sink sink, latch_event event);
void latch_describe_buttons(const latch_device *device, latch_sink sink);

/* The keyboard's. The text must have its ring before it goes on. */
void latch_switch_text(latch_devices *devices, bool on);

#endif
