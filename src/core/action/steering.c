#include "core/action/steering.h"

#include "core/action/noting.h"
#include "core/action/shaping.h"

enum { ALL_DIRECTION_LANES = (1 << LATCH_LANES) - 2 };

/* Makes the value that of some lanes alone, each shaped as its entry of `wires` is. */
static void keep_lanes(latch_summary *sum, const latch_wire *const *wires) {
  latch_share share = {.shapings = {sum->longest.shapings[0], sum->longest.shapings[1]}};
  for (int lane = 1; lane < LATCH_LANES; lane++) {
    if (wires[lane]) {
      share.shapings[(lane - 1) / 2] = wires[lane]->shaping;
    } else {
      sum->levels[lane] = 0;
    }
  }
  share.value = (latch_vector){sum->levels[1 + LATCH_RIGHT] - sum->levels[1 + LATCH_LEFT],
                               sum->levels[1 + LATCH_DOWN] - sum->levels[1 + LATCH_UP]};
  sum->longest = share;
  sum->square = fmin(share.value.x * share.value.x + share.value.y * share.value.y, 1);
  sum->value = latch_finished(&share);
}

/* The wire that last pressed a lane, if it is still bound. */
static const latch_wire *presser_of(const latch_wiring *wiring, int lane) {
  for (const latch_wire *wire = wiring->wires; wire < latch_wires_end(wiring); wire++) {
    if (wire->lane == lane && wire->kind != LATCH_DELTA && wire->state.claims[LATCH_CAUSED])
      return wire;
  }
  return NULL;
}

/* A direction that goes on switches its opposite off, and with four ways all the others. */
static void flip(const latch_pass *pass, latch_action *action, int lane) {
  const latch_wire *presser = presser_of(action->wiring, lane);
  bool is_alone = presser && presser->shaping->ways == 4;
  int rivals = is_alone ? ALL_DIRECTION_LANES : 3 << (lane - 1 + lane % 2);
  bool goes_on = pass->unprompted || !(action->toggled >> lane & 1);
  for (int rival = 1; rival < LATCH_LANES; rival++) {
    if ((action->toggled & rivals) >> rival & 1) action->causes[rival] = action->causes[lane];
  }
  action->toggled = (uint8_t)((action->toggled & ~rivals) | goes_on << lane);
  action->parked = 0;
  if (!goes_on)
    latch_note_progress(pass->controls, action, lane,
                        (latch_fate){.outcome = LATCH_FATE_TOGGLED_OFF});
}

static void toggle_directions(const latch_pass *pass, latch_action *action, latch_summary *sum) {
  const latch_wire *pressers[LATCH_LANES] = {NULL};
  for (int lane = 1; lane < LATCH_LANES; lane++) {
    if ((sum->held & ~action->held) >> lane & 1) flip(pass, action, lane);
  }
  for (int lane = 1; lane < LATCH_LANES; lane++) {
    if (action->toggled >> lane & 1) pressers[lane] = presser_of(action->wiring, lane);
    if (!pressers[lane]) action->toggled &= (uint8_t) ~(1 << lane);
    sum->levels[lane] = 1;
  }
  keep_lanes(sum, pressers);
  sum->held = action->toggled;
  sum->is_moved = sum->was_held = true;
  sum->analog = false;
}

/* A press comes before what only gives a value, and of presses the latest. */
static bool overrides(const latch_summary *sum, const latch_wire *wire, const latch_wire *leader) {
  bool is_owned = wire->state.claims[LATCH_OWNED];
  if (is_owned != (leader->state.claims[LATCH_OWNED] != 0)) return is_owned;
  double lead = is_owned ? 0 : sum->levels[wire->lane] - sum->levels[leader->lane];
  return fabs(lead) > LATCH_LENGTH_MARGIN ? lead > 0 : wire->state.began >= leader->state.began;
}

/* A stick points one way by itself. This chooses among keys, d-pads and several sticks. */
static void choose_direction(const latch_pass *pass, const latch_action *action,
                             latch_summary *sum) {
  const latch_wire *leader = NULL;
  for (latch_wire *wire = action->wiring->wires; wire < latch_wires_end(action->wiring); wire++) {
    if (!wire->state.claims[LATCH_FLOWING]) continue;
    if ((action->gained >> wire->lane & 1) && wire->state.claims[LATCH_OWNED] &&
        wire->shaping->ways == 4)
      wire->state.began = ++pass->controls->beginnings;
    if (!leader || overrides(sum, wire, leader)) leader = wire;
  }
  if (!leader || leader->shaping->ways != 4) return;
  const latch_wire *kept[LATCH_LANES] = {NULL};
  kept[leader->lane] = leader;
  keep_lanes(sum, kept);
  sum->overridden = (uint8_t)(sum->held & ~(1 << leader->lane));
  sum->held ^= sum->overridden;
  sum->analog = latch_wire_is_analog(leader);
}

void latch_steer(const latch_pass *pass, latch_action *action, latch_summary *sum) {
  if (action->wiring->options.gesture.toggle) {
    toggle_directions(pass, action, sum);
    return;
  }
  /* Directions of unequal levels can add up to a value that lies between two ways. */
  int ways = latch_main_shaping(&sum->longest)->ways;
  if (ways) {
    sum->longest.value = latch_snapped(sum->longest.value, ways, 0);
    sum->value = latch_finished(&sum->longest);
  }
  choose_direction(pass, action, sum);
}
