/* What the files of a Controls share. */
#ifndef LATCH_CORE_ACTION_STATE_H
#define LATCH_CORE_ACTION_STATE_H

#include "core/action/cover.h"
#include "core/action/fate.h"
#include "core/action/last_used.h"
#include "core/action/timers.h"
#include "core/action/wiring.h"
#include "core/filter/filter.h"
#include "core/step/packed.h"
#include "core/step/past.h"

/* Where an action is among the layers. */
typedef struct {
  latch_device_set devices; /* the player's that no layer above hides as a whole */
  int depth;                /* of its context, or above them all if it has `always` */
} latch_standing;

typedef struct {
  latch_wiring *wiring;
  latch_type type;
  int cell;
  latch_standing standing;
  uint8_t held, down; /* a bit for each lane: before and after gestures */
  uint8_t gained;     /* lanes of which a wire has just got a press */
  uint8_t toggled;    /* the directions that `toggle` keeps down */
  uint8_t parked;     /* lanes whose toggle waits for a layer to go: see parking.h */
  bool retriggered;   /* by a wire of `any` */
  bool is_long;       /* an axis or vector is past its press point */
  bool analog;
  latch_vector value; /* as last posted */
  double square;      /* of its length before the curve */
  double levels[LATCH_LANES], injected[LATCH_LANES];
  uint16_t causes[LATCH_LANES];        /* the source that last went down or came up on each */
  uint32_t press_serials[LATCH_LANES]; /* of the change that took each down */
  latch_origin parked_origins[LATCH_LANES];
  int64_t accepted_ns; /* the time of the press that its cooldown counts from */
  latch_moment gesture_start;
  latch_gesture gesture;
  struct { /* what a review of the Controls has found so far */
    latch_standing old_standing;
    uint8_t unbound_lanes, hidden_lanes, dropped_lanes;
    bool looks_again, is_reshaped;
  } review;
} latch_action;

typedef struct {
  latch_device_set blocks;
  bool blocks_bound, text;
  latch_standing standing; /* the base has depth 1, and one that is not on the stack 0 */
} latch_context;

/* The wires that start at one base. */
typedef struct {
  latch_wire *wires;
  uint64_t pressed_at : 63; /* as a wire's `began` */
  uint64_t has_chords : 1;
  latch_device_set blocked;    /* on which an axis was followed while the filter blocked it */
  latch_device_set unfollowed; /* on which it moved while they were not the player's */
} latch_junction;

typedef struct latch_controls {
  const latch_devices *hardware;
  const latch_filter *filter;
  struct latch_controls *next;
  const latch_schema *schema;
  latch_cell *cells; /* after the actions' comes one that holds the devices of `used` */
  latch_action *actions;
  latch_past pasts[LATCH_CLOCKS];
  latch_tally *tallies;
  latch_fate *fates; /* by cell */
  latch_timers timers;
  uint64_t beginnings;
  latch_device_set devices;
  latch_last_used used;
  double rumble_strength;
  bool wants_text, binds_joysticks;
  bool lingers; /* one of its actions has `linger` */
  int stack_size;
  uint8_t stack[LATCH_MAX_CONTEXTS + 1];
  latch_context contexts[LATCH_MAX_CONTEXTS + 1];
  latch_cover cover;
  latch_junction junctions[LATCH_SOURCE_COUNT];
  latch_wiring no_wiring;
  latch_board board;
} latch_controls;

/* For each direction of a source, what the chords that could have it ask of other wires. */
typedef struct {
  bool are_known;
  uint8_t modifier_counts[LATCH_DIRECTIONS], depths[LATCH_DIRECTIONS];
} latch_rivals;

/* The handling of one signal, or of one call by the script. */
typedef struct {
  latch_controls *controls;
  const latch_moment *moment;
  bool
      unprompted; /* the player did not do it: what goes down is carried, what comes up cancelled */
  bool found;     /* the axis has no history, so it counts as held from the release point */
  const latch_cover *old_cover; /* in a review, which settles the actions itself; else NULL */
  int device, source;           /* whose wires are being walked */
  latch_rivals rivals;
  uint8_t noted_lanes; /* of the action whose fates it has last written */
  const latch_action *noted;
} latch_pass;

static inline const latch_context *latch_context_of(const latch_controls *controls, int action) {
  return &controls->contexts[controls->schema->actions[action].context];
}

/* The directions of a source for which `height` reaches the entry of `bars`. A delta keeps each
 * direction by itself; any other source keeps all or none. */
static inline int latch_directions_over(int source, const uint8_t *bars, int height) {
  int covered = latch_directions_of(source);
  int kept = covered;
  for (int direction = 0; direction < LATCH_DIRECTIONS; direction++) {
    if ((covered >> direction & 1) && bars[direction] > height) kept &= ~(1 << direction);
  }
  return kept == covered || latch_has_form(source, LATCH_FORM_DELTA) ? kept : 0;
}

/* The directions of a source on a device that no layer hides from an action. */
static LATCH_INLINE int latch_visible(const latch_cover *cover, latch_standing standing, int device,
                                      int source) {
  if (!(standing.devices & LATCH_DEVICE_BIT(device))) return 0;
  if (!cover->is_used) return (1 << LATCH_DIRECTIONS) - 1;
  const uint8_t *bars = &cover->depths[latch_cover_place(device, latch_base_of(source))];
  return latch_directions_over(source, bars, standing.depth);
}

static inline bool latch_is_for_device(const latch_pass *pass, const latch_wire *wire) {
  return latch_is_of_model(pass->controls->hardware, pass->device, wire->binding.model);
}

/* A walk over the wires that a source has, those of `any` among them, in the order of the actions.
 */
typedef struct {
  latch_wire *own, *any;
} latch_walk;

static inline latch_walk latch_walk_from(const latch_controls *controls, int source) {
  latch_walk walk = {controls->junctions[latch_base_of(source)].wires, NULL};
  if (latch_counts_as_any(source)) walk.any = controls->junctions[latch_any_for(source)].wires;
  return walk;
}

static inline latch_wire *latch_walk_on(latch_walk *walk) {
  latch_wire **first =
      walk->own && (!walk->any || walk->own->action <= walk->any->action) ? &walk->own : &walk->any;
  latch_wire *wire = *first;
  if (wire) *first = wire->next;
  return wire;
}

#endif
