#include "core/action/clearing.h"

#include "core/action/action.h"
#include "core/action/hiding.h"
#include "core/action/ownership.h"

/* A stick or trigger that is short of its press point is not held, and goes on giving its level. */
static void let_go(const latch_controls *controls, latch_wire *wire) {
  latch_wire_state *state = &wire->state;
  latch_device_set flowing = state->claims[LATCH_FLOWING];
  latch_cut(controls, wire, LATCH_ALL_DEVICES);
  if (!latch_wire_is_analog(wire)) return;
  state->claims[LATCH_FLOWING] = flowing & ~state->past_press_point;
  state->too_late = state->past_press_point;
}

void latch_clear(latch_controls *controls, const latch_moment *moment, int cell) {
  latch_pass pass = {.controls = controls, .moment = moment, .unprompted = true};
  latch_action *action = &controls->actions[controls->schema->cell_actions[cell]];
  int lane_count = latch_cells_for(action->type);
  int lanes = cell == action->cell ? (1 << lane_count) - 1 : 1 << (cell - action->cell);
  for (latch_wire *wire = action->wiring->wires; wire < latch_wires_end(action->wiring); wire++) {
    if (!(lanes >> wire->lane & 1)) continue;
    let_go(controls, wire);
    if (wire->kind != LATCH_INJECTED) continue;
    wire->state = (latch_wire_state){0};
    action->injected[wire->lane] = 0;
  }
  action->parked &= (uint8_t)~lanes;
  latch_action_settle_cut(&pass, action, lanes);
  for (int lane = 0; lane < lane_count; lane++) {
    if (lanes >> lane & 1) latch_drop_all(&pass, &controls->cells[action->cell + lane]);
  }
}
