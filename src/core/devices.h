/* The devices as of the last routed event. Each event changes this state, posts to the input's
 * board for the device queries, and is passed on to every Controls.
 * devices.c has what the devices share; keyboard.c, pointer.c and pads.c have the rest. */
#ifndef LATCH_CORE_DEVICES_H
#define LATCH_CORE_DEVICES_H

#include "core/board.h"
#include "core/event.h"
#include "core/rumble.h"
#include "core/text.h"
#include "core/viewport.h"

typedef struct latch_input latch_input;

/* What a cell's source is doing. */
enum {
  LATCH_IS_DOWN = 1,
  LATCH_IS_ENGAGED = 2,   /* an analog source is past its press point, pressed or found so */
  LATCH_IS_SWALLOWED = 4, /* this press reaches no Controls */
  LATCH_IS_SILENT = 8     /* a key that was down before text went on */
};

enum { LATCH_PAD_AXES = 4, LATCH_PAD_NAME_BYTES = 128 };

typedef struct {
  bool connected;
  int kind;
  uint32_t fingerprint; /* see slots.h */
  char name[LATCH_PAD_NAME_BYTES];
  latch_vector reported[LATCH_PAD_AXES]; /* by the platform */
  latch_vector axes[LATCH_PAD_AXES];     /* as reported, or at rest without focus */
  latch_vector shaped[LATCH_PAD_AXES];   /* those, after the default dead zone */
  latch_mixer mixer;
} latch_pad;

typedef struct {
  double id;
  latch_vector position; /* in window units */
} latch_finger;

typedef struct {
  latch_moment now;
  bool unfocused, inside, located;
  int held_buttons[LATCH_DEVICE_COUNT];
  latch_vector pointer; /* in window units */
  latch_vector notches; /* turned, but not yet a whole one */
  latch_viewport viewport;
  uint8_t flags[LATCH_DEVICE_CELLS];
  uint32_t characters[LATCH_KEY_CODES]; /* what each key types; 0 if nothing is known */
  int64_t release_ns[LATCH_KEY_CODES];  /* when a debounced release will count, or 0 */
  uint64_t release_turns[LATCH_KEY_CODES], releases; /* the order in which those came up */
  latch_finger fingers[LATCH_FINGER_SLOTS];
  latch_pad pads[LATCH_PAD_SLOTS];
  latch_text text;
} latch_devices;

static inline latch_moment latch_moment_of(const latch_devices *devices, int device, int source) {
  latch_moment moment = devices->now;
  moment.device = (uint8_t)device;
  moment.source = (uint16_t)source;
  return moment;
}

static inline bool latch_has_flag(const latch_devices *devices, int device, int source, int flag) {
  return devices->flags[latch_cell_of(device, source)] & flag;
}

/* The index into a pad's axes of a trigger, or of any part of a stick. */
static inline int latch_axis_of(int source) {
  if (latch_is_trigger(source)) return source - LATCH_LEFT_TRIGGER;
  return source < LATCH_RIGHT_STICK ? 2 : 3;
}

/* The source that reports an axis: a trigger, or a whole stick. */
static inline int latch_axis_source(int axis) {
  return axis < 2 ? LATCH_LEFT_TRIGGER + axis
                  : LATCH_LEFT_STICK_WHOLE + (axis - 2) * LATCH_STICK_STRIDE;
}

/* A raw stick or trigger after the default dead zone. */
static inline latch_vector latch_default_shape(int source, latch_vector raw) {
  return latch_radial(
      raw, latch_is_trigger(source) ? LATCH_TRIGGER_DEAD_ZONE : LATCH_STICK_DEAD_ZONE, 1);
}

static inline latch_effect latch_edge_of(const latch_event *event) {
  if (event->kind == LATCH_EVENT_RELEASE) return LATCH_RELEASE;
  return event->found ? LATCH_CARRY : LATCH_PRESS;
}

void latch_devices_route(latch_input *input, const latch_event *event);

/* Posts an edge, unless it would leave the cell as it is. Says whether it did. */
bool latch_post_edge(latch_input *input, const latch_moment *moment, int source, latch_effect edge,
                     latch_note note);

/* Keeps a cell that stands for several others down while `down`, on an `edge` of one of them. */
void latch_follow(latch_input *input, const latch_moment *moment, int source, bool down,
                  latch_effect edge);

/* Tells Controls, capture and seats of the player's press of the moment's source. Says whether it
 * is to be swallowed. */
bool latch_announce_press(latch_input *input, const latch_moment *moment);

/* Posts an edge of a key, button or finger, and of the cells that stand for it. Says whether it
 * was one: a source that is up cannot come up. */
bool latch_post_button(latch_input *input, latch_moment moment, latch_effect edge);

/* An edge of a key, button or finger, with all that follows from it. */
void latch_route_button(latch_input *input, const latch_moment *moment, latch_effect edge);

/* Cancels the buttons of one device from `first` to `last`. Controls are told separately. */
void latch_cancel_buttons(latch_input *input, int device, int first, int last);

/* Whether a device's presses count: they do not without focus. */
bool latch_is_heard(const latch_input *input, int device);

void latch_keyboard_route(latch_input *input, const latch_event *event);
void latch_keyboard_follow(latch_input *input, const latch_moment *moment, latch_effect edge);
void latch_keyboard_run_timers(latch_input *input);
void latch_keyboard_cancel(latch_input *input);
/* Call after anything that may switch text input. */
void latch_keyboard_update_text(latch_input *input);

void latch_mouse_route(latch_input *input, const latch_event *event);
void latch_touch_route(latch_input *input, const latch_event *event);
void latch_touch_cancel(latch_input *input);
/* Works out every position anew, after the viewport or the window changed. */
void latch_pointer_reproject(latch_input *input);

void latch_pad_route(latch_input *input, const latch_event *event);
void latch_pad_follow(latch_input *input, const latch_moment *moment, latch_effect edge);
void latch_pad_cancel(latch_input *input, int device);
/* Lets the axes of a pad follow what it last reported, without a press. */
void latch_pad_resume(latch_input *input, int device);
/* Lets Controls follow the axes of pads that are no longer withheld. */
void latch_pads_readmit(latch_input *input, latch_device_set devices, int64_t time_ns);

#endif
