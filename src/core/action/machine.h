/* The state of a Controls. A machine is the state of all its actions, as of one signal.
 *
 * The main machine hears each signal at its poll, and posts to both clocks. The spare is a copy of
 * it from before the signals that no step has seen. If a step changes the Controls, they split: the
 * spare is played up to that step, and serves the step clock until latch_rejoin. */
#ifndef LATCH_CORE_ACTION_MACHINE_H
#define LATCH_CORE_ACTION_MACHINE_H

#include "core/action/fate.h"
#include "core/action/gestures.h"
#include "core/action/grip.h"
#include "core/action/last_used.h"
#include "core/base/timers.h"
#include "core/step/packed.h"
#include "core/step/past.h"
#include "core/wiring/action_set.h"
#include "core/wiring/layers.h"

/* One source on one device. */
typedef struct {
  uint16_t source;
  uint8_t device;
} latch_origin;

typedef struct {
  latch_vector place; /* where it was at `since_ns` */
  int64_t since_ns;
  uint16_t finger; /* the source of the finger that it follows */
  bool has_moved;
} latch_pointer_state;

/* What an action's grips add up to. Each set has a bit for each lane. */
typedef struct {
  uint8_t held, down; /* before and after gestures */
  uint8_t muting;     /* `down`, as last applied to the wires whose `unless` names it */
  uint8_t parked;     /* the toggles with `carry` that come back once their source is visible */
  bool is_long;       /* an axis or vector is past its press point */
  bool analog;        /* a stick or trigger gave the value */
  latch_vector value;
  double square; /* the squared length of the value before the curve */
  double levels[LATCH_LANES], injected[LATCH_LANES];
  uint16_t causes[LATCH_LANES]; /* the source that last went down or came up on each */
  latch_origin parked_origins[LATCH_LANES];
  int64_t accepted_ns; /* the time of the press that its cooldown counts from */
  latch_moment gesture_start;
  latch_gesture gesture;
  latch_pointer_state pointer; /* of a pointer action, whose `value` is its velocity */
} latch_action_state;

/* One action in one machine. */
typedef struct {
  const latch_wiring *wiring;
  latch_type type;
  int cell;
  latch_grips grips;
  latch_sticks sticks;
  uint8_t gained;  /* the lanes that have got a press since it last settled */
  bool retriggers; /* one of those presses came from a wire of `any` */
  uint32_t press_serials[LATCH_CLOCKS][LATCH_LANES]; /* of the changes that last took each down */
  latch_action_state state;
  struct {                               /* what a change of the Controls has done to it so far */
    uint8_t unbound_lanes, hidden_lanes; /* lanes whose latest press was unbound, or hidden */
    bool is_revealed, is_reshaped;       /* all its grips are to look again, or its analog ones */
    latch_place former;                  /* where it was among the former layers */
  } review;
} latch_action;

typedef struct {
  struct latch_controls *controls;
  int clocks;     /* the clocks that it posts to, a bit for each */
  uint64_t heard; /* the number of the next entry of the log */
  int64_t now_ns; /* the time up to which it has heard signals and run timers */
  latch_action *actions;
  latch_timers timers;
  latch_senses senses;
} latch_machine;

enum { LATCH_MAIN, LATCH_SPARE, LATCH_MACHINES };
enum { LATCH_BOTH_CLOCKS = 1 << LATCH_FRAME | 1 << LATCH_STEP };

#define LATCH_EACH_CLOCK(clock, machine)                               \
  for (latch_clock clock = LATCH_FRAME; clock < LATCH_CLOCKS; clock++) \
    if ((machine)->clocks >> clock & 1)

#define LATCH_EACH_ACTION_IN(index, controls, context)                \
  for (int index = (controls)->first_in_context[context]; index >= 0; \
       index = (controls)->next_in_context[index])

#define LATCH_NO_LIMIT UINT64_MAX

/* A Controls' part in the group of a player and its open menus. See core/menu/menu.h. */
typedef struct {
  uint64_t limit;               /* the first entry of the log that it may not hear yet */
  struct latch_controls *above; /* the next menu, or NULL */
  struct latch_menu *menu;      /* NULL unless it is one */
  latch_context hides;          /* as a menu, from those below it */
  int pointer;                  /* as a menu: the player's action that works it, from 1; or 0 */
  /* As a player: the menu whose edge stopped the group, or the player if that menu has closed. */
  struct latch_controls *stopper;
  bool has_waited; /* that stop is from before this frame */
  bool owes_move;  /* the mouse moved in an earlier frame, of which a menu may have yet to hear */
} latch_group;

typedef struct latch_controls {
  const latch_devices *devices; /* as they are now, which is ahead of the step's machine */
  const latch_filter *filter;
  const latch_signals *signals;
  latch_allocator *allocator;
  struct latch_controls *next;
  const latch_schema *schema;
  latch_cell *cells;
  latch_tally *tallies;
  latch_fate *fates;      /* by cell */
  latch_wiring **wirings; /* by action */
  int *next_in_context;   /* by action, or -1 */
  int first_in_context[1 + LATCH_MAX_CONTEXTS];
  uint64_t passes; /* how many have started */
  int chord_count; /* of the wires that have modifiers */
  bool has_contexts, has_unless, binds_joysticks;
  bool is_split;         /* the spare machine serves the step clock */
  uint32_t spare_serial; /* of the step board's last change, when the spare was copied */
  int *touched;          /* the actions in which the machines may differ */
  int touched_count;
  bool *is_touched; /* by action */
  latch_last_used used;
  struct {
    int last, prompted;
  } used_in_tick[LATCH_CLOCKS];
  double rumble_strength;
  latch_past pasts[LATCH_CLOCKS];
  latch_board boards[LATCH_CLOCKS];
  latch_machine machines[LATCH_MACHINES];
  bool has_pointers;         /* it has a pointer action, or one of `clickers` */
  latch_action_set clickers; /* the buttons that have, or have had, `click` or `drag` */
  latch_action_set rebound;  /* those that may have presses from sources that they no longer bind */
  latch_action_set kept;     /* those that a context's `keeps` names */
  latch_action_set mutables; /* those that have had an `unless` */
  latch_action_set muters;   /* those that an `unless` has named */
  latch_wire *wires_from[LATCH_SOURCE_COUNT]; /* by latch_base_of */
  latch_layers layers;
  latch_group group;
  latch_wiring no_wiring;
} latch_controls;

/* Whether the log has entries that its group has yet to hear. */
static inline bool latch_is_behind(const latch_controls *controls) {
  return controls->group.limit < latch_signals_end(controls->signals);
}

/* The main machine, and the spare while they are split. */
#define LATCH_EACH_MACHINE(each, controls)         \
  for (latch_machine *each = (controls)->machines; \
       each <= (controls)->machines + (controls)->is_split; each++)

/* Gives an action that is about to change, and notes that the machines may differ in it. */
static inline latch_action *latch_touch_action(const latch_machine *machine, int index) {
  latch_controls *controls = machine->controls;
  if (!controls->is_touched[index]) controls->touched[controls->touched_count++] = index;
  controls->is_touched[index] = true;
  return &machine->actions[index];
}

/* The fates that a machine writes, or NULL while the spare is only catching up. */
static inline latch_fate *latch_fates_for(const latch_machine *machine) {
  bool plays_again = machine != machine->controls->machines && !machine->controls->is_split;
  return plays_again ? NULL : machine->controls->fates;
}

static inline latch_smoother *latch_smoothers_in(const latch_machine *machine,
                                                 const latch_wire *wire) {
  return wire->smoothers[machine - machine->controls->machines];
}

/* Why the grips are looking at their sources. */
typedef enum {
  LATCH_MOVED,   /* the player did it; only then is there a press or a release */
  LATCH_FOUND,   /* a device tells where it is, as it is plugged in or focus returns */
  LATCH_FREED,   /* the filter lets an axis through again */
  LATCH_CHANGED, /* the script has changed the Controls */
} latch_reason;

/* The handling of one signal or one change, by one machine. */
typedef struct {
  latch_machine *machine;
  const latch_moment *moment;
  latch_reason reason;
  uint64_t number;
  latch_held *held;          /* the source whose wires are looking */
  const latch_action *noted; /* the action whose fates it last wrote, and which of its lanes */
  int noted_lanes;
  double growth; /* how much it has raised the levels that count, for last_used.h */
} latch_pass;

static inline latch_pass latch_start_pass(latch_machine *machine, const latch_moment *moment,
                                          latch_reason reason) {
  return (latch_pass){machine, moment, reason, ++machine->controls->passes, NULL, NULL, 0, 0};
}

#endif
