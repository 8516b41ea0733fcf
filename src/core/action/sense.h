/* Where the sources are, as of the last signal that a machine has heard, and the level that a wire
 * reads from a stick or trigger. */
#ifndef LATCH_CORE_ACTION_SENSE_H
#define LATCH_CORE_ACTION_SENSE_H

#include "core/filter/signals.h"
#include "core/wiring/wiring.h"

/* For each direction of a source, the most modifiers and the greatest depth among the chords that
 * could have it. chords.c works them out once for each signal or change. */
typedef struct {
  uint64_t pass_number;
  uint8_t modifier_counts[LATCH_DIRECTIONS], depths[LATCH_DIRECTIONS];
} latch_rivals;

/* A source that is not at rest. */
typedef struct {
  latch_position position;
  latch_rivals rivals;
  bool was_blocked; /* the filter kept this axis from a wire, which has to look again afterwards */
} latch_held;

enum { LATCH_FIRST_HELD = 8 };
typedef struct {
  LATCH_LIST_OF(latch_held) held; /* by source, and then by device */
  struct {
    latch_blocks blocks;
    float pointer_x, pointer_y; /* these three as in latch_moment */
    uint8_t modifiers;
    uint8_t modifier_keys; /* as in latch_devices */
  } latest;
  latch_held first_room[LATCH_FIRST_HELD];
} latch_senses;

#define LATCH_EACH_HELD(each, senses)                                                            \
  for (latch_held *each = (senses).held.items; each < (senses).held.items + (senses).held.count; \
       each++)

/* Gives NULL for a source that is at rest. */
latch_held *latch_senses_find(const latch_senses *senses, int device, int source);

/* Notes where a source is, and gives its entry. A source at rest has none, and gets `at_rest`. */
latch_held *latch_senses_put(latch_senses *senses, latch_allocator *allocator,
                             const latch_position *position, latch_held *at_rest);

void latch_senses_lose(latch_senses *senses, latch_device_set lost);

/* The filter's verdict, as it applies to an action. Nothing is withheld from one with `always`. */
static inline latch_verdict latch_verdict_for(int verdict, const latch_options *options) {
  return verdict == LATCH_IS_WITHHELD && options->always ? LATCH_IS_ADMITTED
                                                         : (latch_verdict)verdict;
}

/* What becomes of a device's new presses and motion, for an action. */
static inline latch_verdict latch_blocked_for(latch_blocks blocks, int device,
                                              const latch_options *options) {
  if (blocks.captured & LATCH_DEVICE_BIT(device)) return LATCH_IS_CAPTURED;
  if (!(blocks.withheld & LATCH_DEVICE_BIT(device))) return LATCH_IS_ADMITTED;
  return latch_verdict_for(LATCH_IS_WITHHELD, options);
}

/* What an action with `ways` or `snapback` remembers of one stick.
 *
 *   snapback   in    1    0   -0.7   0            1    0   -0.7  (snapback)
 *              out   1    0    0     0            1    0    0    -0.7 */
typedef struct {
  uint16_t source;
  uint8_t device, way;
  latch_vector side; /* where it was last pushed to, or zero */
  int64_t due_ns;    /* when the far side counts again; LATCH_NEVER unless it was let go */
} latch_stick;

typedef LATCH_LIST_OF(latch_stick) latch_sticks;

/* Gives NULL for a stick that is not in the list. */
latch_stick *latch_stick_find(const latch_sticks *sticks, int device, int source);

/* The same, but it adds a missing stick, and gives NULL only if allocation fails. */
latch_stick *latch_stick_of(latch_sticks *sticks, latch_allocator *allocator,
                            const latch_position *position);

/* Updates the snapback after a move. `value` is the stick after its dead zone. */
void latch_stick_move(latch_stick *stick, const latch_options *options, latch_vector value,
                      int64_t time_ns);

/* Whether the stick has been let go, and `value` is its swing past the centre. */
bool latch_stick_overshoots(const latch_stick *stick, latch_vector value);

static inline void latch_end_snapback(latch_stick *stick) {
  stick->side = LATCH_ZERO;
  stick->due_ns = LATCH_NEVER;
}

/* The stick whose snapback ends first, or NULL. */
latch_stick *latch_next_snapback(const latch_sticks *sticks);

latch_vector latch_past_dead_zone(const latch_options *options, const latch_position *position);

/* From 0 to 1: of a trigger, a direction, an axis either way, or a whole stick. */
static inline double latch_level_of(const latch_wire *wire, latch_vector shaped) {
  if (!latch_sources[wire->source].is_part) return shaped.x;
  if (wire->part < LATCH_DIRECTIONS) return latch_toward(shaped, wire->part);
  if (wire->part == LATCH_WHOLE) return latch_length(shaped);
  return fabs(wire->part == LATCH_X ? shaped.x : shaped.y);
}

#endif
