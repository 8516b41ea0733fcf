#include "core/action/value.h"

#include "core/base/ways.h"

/* The grips that make one value together. */
typedef struct {
  const latch_action *action;
  const latch_grip *first, *end;
} grip_group;

static double level_of(const latch_grip *grip) {
  return grip->wire->kind == LATCH_THRESHOLD ? 1 : grip->level;
}

static inline latch_vector curved(const latch_share *share) {
  latch_vector value = latch_at_most_unit(share->value);
  if (share->options[0]->curve == 1 && share->options[1]->curve == 1) return value;
  double length = latch_length(value);
  double curve = latch_main_options(share)->curve;
  return length == 0 || curve == 1 ? value : latch_scaled(value, pow(length, curve) / length);
}

static latch_vector with_factors(const latch_share *share, latch_vector value) {
  return (latch_vector){value.x * share->options[0]->level_factors.x,
                        value.y * share->options[1]->level_factors.y};
}

static inline latch_vector finished(const latch_share *share) {
  return with_factors(share, curved(share));
}

double latch_oppose(int opposite, int axis, const double *pair, bool positive_leads) {
  if (pair[0] == 0 || pair[1] == 0 || opposite == LATCH_NEUTRAL) return pair[1] - pair[0];
  if (opposite == LATCH_UP_WINS) return axis == 1 ? -pair[0] : pair[1] - pair[0];
  return positive_leads ? pair[1] : -pair[0];
}

/* Whether the newest, or else the oldest, of what counts on an axis is on its positive side. */
static bool positive_leads(const grip_group *grips, int axis, bool newest) {
  const latch_grip *leader = NULL;
  for (const latch_grip *grip = grips->first; grip < grips->end; grip++) {
    if (!grip->counts || (grip->lane - 1) / 2 != axis) continue;
    if (!leader || (grip->began >= leader->began) == newest) leader = grip;
  }
  return leader && leader->lane % 2 == 0;
}

/* The highest level on each lane of a group, and the first wire that has it. */
typedef struct {
  double levels[LATCH_LANES];
  const latch_wire *wires[LATCH_LANES];
} lane_levels;

static bool has_analog_lane(const lane_levels *lanes) {
  for (int lane = 0; lane < LATCH_LANES; lane++) {
    if (lanes->levels[lane] > 0 && latch_wire_is_analog(lanes->wires[lane])) return true;
  }
  return false;
}

/* If the two sides have different options, the action's own `opposite` decides. */
static double resolve_opposites(const grip_group *grips, const lane_levels *lanes, int axis) {
  const latch_options *options = lanes->wires[1 + 2 * axis]->options;
  if (options != lanes->wires[2 + 2 * axis]->options) options = &grips->action->wiring->options;
  return latch_oppose(options->opposite, axis, &lanes->levels[1 + 2 * axis],
                      positive_leads(grips, axis, options->opposite == LATCH_LAST));
}

static inline double resolve(const grip_group *grips, const lane_levels *lanes, int axis) {
  const double *pair = &lanes->levels[1 + 2 * axis];
  return pair[0] > 0 && pair[1] > 0 ? resolve_opposites(grips, lanes, axis) : pair[1] - pair[0];
}

/* The options of the side that an axis points to. An axis that nothing pushes still needs options,
 * and takes those of the first wire. */
static inline const latch_options *options_of(const grip_group *grips, const lane_levels *lanes,
                                              int axis, double along) {
  int lane = lanes->levels[0] > 0 ? 0 : 1 + 2 * axis + (along > 0);
  if (lanes->levels[lane] > 0) return lanes->wires[lane]->options;
  return (grips->first->wire->group ? grips->first->wire : grips->action->wiring->wires)->options;
}

/* Bindings at the action's own rate are added first and multiplied once. The other order rounds
 * differently, and stored replays depend on every bit. */
static void add_rate(const latch_action *action, latch_sum_of_grips *sum,
                     const latch_share *share) {
  const latch_options *own = &action->wiring->options;
  if (share->options[0] == own && share->options[1] == own) {
    sum->longest.value = latch_sum(sum->longest.value, curved(share));
  } else {
    sum->value = latch_sum(sum->value, finished(share));
  }
}

/* Adds one binding, or all the directions, to the sum. Rates add up, and of levels the longest
 * counts. */
static void add_group(const grip_group *grips, const lane_levels *lanes, latch_sum_of_grips *sum) {
  latch_vector value = lanes->levels[0] > 0
                           ? (latch_vector){lanes->levels[0], 0}
                           : (latch_vector){resolve(grips, lanes, 0), resolve(grips, lanes, 1)};
  double square = latch_square(value);
  if (square > 1) square = 1;
  bool is_rate = latch_has_rate(grips->action->type);
  if (!is_rate && square <= sum->square + LATCH_LENGTH_MARGIN * sum->square) return;
  latch_share of_rate;
  latch_share *share = is_rate ? &of_rate : &sum->longest;
  share->value = value;
  share->options[0] = options_of(grips, lanes, 0, value.x);
  share->options[1] = options_of(grips, lanes, 1, value.y);
  sum->analog = (is_rate && sum->analog) || (square > 0 && has_analog_lane(lanes));
  if (is_rate) {
    add_rate(grips->action, sum, share);
  } else {
    sum->square = square;
  }
}

/* A number that orders wires by when they began to count: by pass, and within one by their place.
 * The upper half of a pass's numbers is for begin_again. */
static uint64_t beginning_in(const latch_pass *pass, const latch_action *action,
                             const latch_wire *wire) {
  return pass->number * 2 * LATCH_MAX_WIRES + (uint64_t)(wire - action->wiring->wires);
}

/* A binding on several pads counts from when the first of them began. */
static uint64_t beginning_of(const latch_pass *pass, const latch_action *action,
                             const latch_wire *wire) {
  LATCH_EACH_GRIP(grip, action->grips) {
    if (grip->wire == wire && grip->began && wire->kind != LATCH_ANY_BUTTON) return grip->began;
  }
  return beginning_in(pass, action, wire);
}

static void add_grip(const latch_grip *grip, lane_levels *lanes, latch_sum_of_grips *sum) {
  int lane = grip->lane;
  double level = level_of(grip);
  sum->states |= (uint8_t)(1 << grip->state);
  sum->held |= (uint8_t)((grip->state == LATCH_OWNED) << lane);
  sum->is_stick_past |= grip->is_stick_past;
  if (level <= lanes->levels[lane]) return;
  lanes->levels[lane] = level;
  lanes->wires[lane] = grip->wire;
  if (level > sum->levels[lane]) sum->levels[lane] = level;
}

void latch_add_up(const latch_pass *pass, latch_action *action, latch_sum_of_grips *sum) {
  const latch_options *own = &action->wiring->options;
  latch_grip *grip = action->grips.items;
  const latch_grip *end = grip + action->grips.count;
  /* In parts, since GCC clears the whole with an instruction that is slow to start. */
  memset(sum, 0, offsetof(latch_sum_of_grips, longest));
  sum->longest = (latch_share){LATCH_ZERO, {own, own}};
  sum->square = 0;
  sum->value = LATCH_ZERO;
  while (grip < end) {
    grip_group grips = {action, grip, NULL};
    lane_levels lanes;
    memset(lanes.levels, 0, sizeof lanes.levels);
    do {
      if (grip->counts && !grip->began) grip->began = beginning_of(pass, action, grip->wire);
      if (grip->counts) add_grip(grip, &lanes, sum);
    } while (++grip < end && grip->group == grips.first->group);
    grips.end = grip;
    add_group(&grips, &lanes, sum);
  }
  sum->value = latch_has_rate(action->type)
                   ? latch_sum(sum->value, with_factors(&sum->longest, sum->longest.value))
                   : finished(&sum->longest);
}

void latch_keep_lanes(latch_sum_of_grips *sum, const latch_wire *const *wires) {
  latch_share *share = &sum->longest;
  for (int lane = 1; lane < LATCH_LANES; lane++) {
    if (wires[lane]) {
      share->options[(lane - 1) / 2] = wires[lane]->options;
    } else {
      sum->levels[lane] = 0;
    }
  }
  share->value = (latch_vector){sum->levels[1 + LATCH_RIGHT] - sum->levels[1 + LATCH_LEFT],
                                sum->levels[1 + LATCH_DOWN] - sum->levels[1 + LATCH_UP]};
  sum->square = fmin(latch_square(share->value), 1);
  sum->value = finished(share);
}

/* A press beats a grip that only gives a value, and the latest press beats earlier ones. */
static bool overrides(const latch_sum_of_grips *sum, const latch_grip *grip,
                      const latch_grip *leader) {
  bool is_owned = grip->state == LATCH_OWNED;
  if (is_owned != (leader->state == LATCH_OWNED)) return is_owned;
  double lead = is_owned ? 0 : sum->levels[grip->lane] - sum->levels[leader->lane];
  return fabs(lead) > LATCH_LENGTH_MARGIN ? lead > 0 : grip->began >= leader->began;
}

/* With four ways, a further press on a lane makes the wires that hold it the newest. */
static void begin_again(const latch_pass *pass, latch_action *action, const latch_wire *wire) {
  LATCH_EACH_GRIP(grip, action->grips) {
    if (grip->wire == wire && grip->counts)
      grip->began = beginning_in(pass, action, wire) + LATCH_MAX_WIRES;
  }
}

/* A stick points one way by itself. This chooses among keys, d-pads and several sticks. */
static const latch_wire *leading_wire(const latch_pass *pass, latch_action *action,
                                      const latch_sum_of_grips *sum) {
  const latch_grip *leader = NULL;
  LATCH_EACH_GRIP(grip, action->grips) {
    if ((action->gained >> grip->lane & 1) && grip->state == LATCH_OWNED &&
        grip->wire->options->ways == 4)
      begin_again(pass, action, grip->wire);
    if (grip->counts && (!leader || overrides(sum, grip, leader))) leader = grip;
  }
  return leader ? leader->wire : NULL;
}

void latch_snap_to_ways(const latch_pass *pass, latch_action *action, latch_sum_of_grips *sum) {
  /* Directions of unequal levels can add up to a value that lies between two ways. */
  int ways = latch_main_options(&sum->longest)->ways;
  if (ways) {
    sum->longest.value = latch_snapped(sum->longest.value, ways, 0);
    sum->value = finished(&sum->longest);
  }
  const latch_wire *leader = leading_wire(pass, action, sum);
  if (!leader || leader->options->ways != 4) return;
  const latch_wire *kept[LATCH_LANES] = {NULL};
  kept[leader->lane] = leader;
  latch_keep_lanes(sum, kept);
  sum->overridden = (uint8_t)(sum->held & ~(1 << leader->lane));
  sum->held ^= sum->overridden;
  sum->analog = latch_wire_is_analog(leader);
}
