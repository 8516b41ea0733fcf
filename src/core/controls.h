/* One player's action map.
 *
 * routing.c decides which wires a device's event belongs to, with modifiers.c for chords. action.c
 * turns the wires' state into an action's edges and value, contexts.c decides which wires are
 * visible, and controls.c has the life cycle and the ticks. */
#ifndef LATCH_CORE_CONTROLS_H
#define LATCH_CORE_CONTROLS_H

#include "core/history.h"
#include "core/input.h"
#include "core/packed.h"
#include "core/snapback.h"
#include "core/unspent.h"
#include "core/wiring.h"

typedef struct {
  latch_wiring *wiring;
  latch_type type;
  int cell;
  latch_device_set heard; /* the devices that no layer hides from it */
  uint8_t held, down;     /* a bit for each lane: before and after gestures */
  uint8_t gained;         /* lanes of which a wire has just got a press */
  uint8_t cut_lanes;      /* lanes of which a wire has just lost one */
  bool retriggered;       /* by a wire of `any` */
  bool engaged;           /* a vector is past its press point */
  bool analog, timed;
  uint32_t beginnings; /* how often a wire has begun to flow; it may wrap */
  latch_vector value;  /* as last posted */
  double square;       /* of its length before the curve */
  double levels[LATCH_LANES], injected[LATCH_LANES];
  latch_moment cause; /* of the gesture that is under way */
  latch_gesture gesture;
  latch_snapback snapback;
} latch_action;

typedef struct {
  latch_device_set blocks;
  bool blocks_bound, text;
  int depth;              /* on the stack, the base at 1; 0 if it is not there */
  latch_device_set heard; /* the devices that no layer above hides */
} latch_context;

struct latch_controls {
  latch_board board;
  latch_input *input;
  latch_controls *next;
  const latch_schema *schema;
  latch_action *actions;
  latch_unspent *unspent[LATCH_CLOCKS];
  latch_tally *tallies;
  latch_history *histories;
  latch_cell_list timed_actions;
  latch_device_set devices;
  int last_device;           /* plus 1, or 0 */
  latch_vector mouse_travel; /* since another device was used */
  bool wants_text;
  int stack_size;
  uint8_t stack[LATCH_MAX_CONTEXTS + 1];
  latch_context contexts[LATCH_MAX_CONTEXTS + 1];
  latch_wire *wires[LATCH_SOURCE_COUNT]; /* lists, by base */
  uint32_t chord_counts[LATCH_SOURCE_COUNT];
  uint8_t floors[LATCH_SOURCE_COUNT]; /* the depth below which a "bound" context hides a source */
  latch_wiring no_wiring;
};

/* After the actions' cells, the board has one that holds `last_device`. */
static inline int latch_last_device_cell(const latch_controls *controls) {
  return controls->schema->cell_count;
}

size_t latch_controls_bytes(const latch_schema *schema);

/* Makes a Controls with no bindings in a zeroed block of latch_controls_bytes. It hears nothing
 * until it has joined the input. The schema must outlive it. */
latch_controls *latch_controls_create(void *block, latch_input *input, const latch_schema *schema);

void latch_controls_join(latch_controls *controls);
void latch_controls_leave(latch_controls *controls);

void latch_controls_tick(latch_controls *controls, latch_clock clock, int64_t last_change_ns);
void latch_controls_run_timers(latch_controls *controls, int64_t now_ns);

/* What the script does. Each is called between latch_input_begin_script and its end. */

/* Replaces an action's wiring, which has to live until it is replaced in turn. After the last one
 * of a batch, call latch_controls_restack if any of them said so. */
bool latch_controls_install(latch_controls *controls, const latch_moment *moment,
                            latch_wiring *wiring);

/* Applies a change to the stack. */
void latch_controls_restack(latch_controls *controls, const latch_moment *moment);

void latch_controls_assign(latch_controls *controls, const latch_moment *moment,
                           latch_device_set devices);

void latch_controls_inject(latch_controls *controls, const latch_moment *moment, int cell,
                           latch_vector value);

/* What the devices report. */
void latch_controls_hear_button(latch_controls *controls, const latch_moment *moment,
                                latch_effect edge);
void latch_controls_hear_axis(latch_controls *controls, const latch_moment *moment, bool quiet);
void latch_controls_hear_delta(latch_controls *controls, const latch_moment *moment,
                               latch_vector delta);
void latch_controls_note_use(latch_controls *controls, const latch_moment *moment);
void latch_controls_lose_devices(latch_controls *controls, const latch_moment *moment,
                                 latch_device_set devices);
void latch_controls_change_layout(latch_controls *controls, const latch_moment *moment);

#endif
