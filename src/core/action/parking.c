#include "core/action/parking.h"

#include "core/action/action.h"

static int toggled_lanes(const latch_action *action) {
  return action->toggled | action->gesture.toggled;
}

static bool is_visible(const latch_controls *controls, const latch_action *action,
                       latch_origin origin) {
  return latch_visible(&controls->cover, action->standing, origin.device, origin.source);
}

void latch_park(const latch_controls *controls, latch_action *action) {
  for (int lane = 0; action->wiring->options.carry && lane < LATCH_LANES; lane++) {
    latch_origin origin;
    if (!(toggled_lanes(action) >> lane & 1) || !latch_find_cause(action->wiring, lane, &origin) ||
        is_visible(controls, action, origin))
      continue;
    action->parked |= (uint8_t)(1 << lane);
    action->parked_origins[lane] = origin;
  }
}

void latch_unpark(latch_pass *pass, latch_action *action) {
  latch_forget_parked(action, ~(pass->controls->devices | LATCH_DEVICE_BIT(LATCH_SCRIPT)));
  action->parked &= (uint8_t)(action->wiring->options.carry ? ~toggled_lanes(action) : 0);
  int resumed = 0;
  for (int lane = 0; lane < LATCH_LANES; lane++) {
    if (!(action->parked >> lane & 1)) continue;
    latch_origin origin = action->parked_origins[lane];
    latch_wire *wire = latch_wire_from(action->wiring, lane, origin.source);
    if (wire && !is_visible(pass->controls, action, origin)) continue;
    action->parked &= (uint8_t) ~(1 << lane);
    if (!wire) continue;
    latch_wire_set(wire, LATCH_CAUSED, origin.device, origin.source, true);
    action->causes[0] = action->causes[lane] = origin.source;
    resumed |= 1 << lane;
  }
  if (resumed) latch_action_resume(pass, action, resumed);
}

void latch_forget_parked(latch_action *action, latch_device_set lost) {
  for (int lane = 0; action->parked >> lane; lane++) {
    if (lost & LATCH_DEVICE_BIT(action->parked_origins[lane].device))
      action->parked &= (uint8_t) ~(1 << lane);
  }
}
