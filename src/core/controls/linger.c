#include "core/controls/linger.h"

#include "core/action/value.h"
#include "core/base/ways.h"

/* What one tick has of an action's directions. */
typedef struct {
  int tapped_lanes;
  double levels[LATCH_LANES];   /* 1 for a tap */
  size_t places[LATCH_LANES];   /* of each one's latest press in the listing, from 1; or 0 */
  const latch_options *options; /* of the latest tap */
} taps;

static bool is_tapped(const latch_cell *cell, latch_clock clock) {
  return cell->latches[clock].current.presses && !cell->latches[clock].current.down;
}

static taps find_taps(const latch_controls *controls, const latch_action *action,
                      latch_clock clock) {
  const latch_cell *cells = &controls->cells[action->cell];
  const latch_changes *listed = &controls->boards[clock].listing.changes;
  taps found = {.options = &action->wiring->options};
  for (int lane = 1; lane < latch_cells_for(action->type); lane++) {
    found.tapped_lanes |= is_tapped(&cells[lane], clock) << lane;
    found.levels[lane] =
        found.tapped_lanes >> lane ? 1 : cells[lane].latches[clock].current.value.x;
  }
  for (size_t index = 0; index < listed->count; index++) {
    const latch_change *change = &listed->items[index];
    ptrdiff_t lane = change->cell - cells;
    if (change->listed_as != LATCH_AS_PRESS || lane < 1 || lane >= latch_cells_for(action->type))
      continue;
    found.places[lane] = index + 1;
    if (!(found.tapped_lanes >> lane & 1)) continue;
    const latch_wire *wire = latch_wire_from(action->wiring, (int)lane, change->moment.cause);
    found.options = wire ? wire->options : &action->wiring->options;
  }
  return found;
}

/* One axis before its factor. Without a tap it is what the tick ended with. */
static double along_axis(const taps *found, int axis, double ended_with, double factor) {
  int negative = 1 + 2 * axis;
  if (!(found->tapped_lanes >> negative & 3)) return factor == 0 ? 0 : ended_with / factor;
  bool positive_is_newer = found->places[negative + 1] > found->places[negative];
  int opposite = found->options->opposite;
  return latch_oppose(opposite, axis, &found->levels[negative],
                      positive_is_newer == (opposite == LATCH_LAST));
}

static int latest_lane(const taps *found) {
  int latest = 0;
  for (int lane = 1; lane < LATCH_LANES; lane++) {
    if (found->places[lane] > found->places[latest]) latest = lane;
  }
  return latest;
}

static void linger(latch_controls *controls, const latch_action *action, latch_clock clock) {
  latch_cell *cell = &controls->cells[action->cell];
  taps found = find_taps(controls, action, clock);
  latch_vector factors = found.options->level_factors;
  latch_vector ended_with = cell->latches[clock].pending.value;
  latch_vector value =
      latch_at_most_unit((latch_vector){along_axis(&found, 0, ended_with.x, factors.x),
                                        along_axis(&found, 1, ended_with.y, factors.y)});
  if (found.options->ways == 4) {
    int latest = latest_lane(&found);
    if (!(found.tapped_lanes >> latest & 1)) return;
    value = latch_along_way(1 << (latest - 1), 1);
  } else if (found.options->ways) {
    value = latch_snapped(value, found.options->ways, 0);
  }
  latch_board_show(&controls->boards[clock], cell,
                   (latch_vector){value.x * factors.x, value.y * factors.y});
}

void latch_linger(latch_controls *controls, latch_clock clock) {
  for (const latch_cell *cell = controls->boards[clock].changed; cell;
       cell = cell->latches[clock].next) {
    if (!is_tapped(cell, clock)) continue;
    const latch_action *action =
        &controls->machines->actions[controls->schema->cell_actions[cell - controls->cells]];
    if (action->wiring->options.linger && cell != &controls->cells[action->cell])
      linger(controls, action, clock);
  }
}
