#include "core/action/controls.h"

#include "core/action/action.h"
#include "core/action/layers.h"
#include "core/action/linger.h"
#include "core/action/noting.h"
#include "core/action/ownership.h"
#include "core/action/parking.h"
#include "core/action/sticks.h"
#include "core/action/ways.h"

enum { WAITING_CHANGES = 1024, LISTED_EDGES = 256 };

static void carve_action(latch_controls *controls, latch_arena *arena, int index) {
  const latch_declaration *declared = &controls->schema->actions[index];
  latch_flow *flows =
      latch_is_delta(declared->type) ? latch_carve(arena, LATCH_CLOCKS, sizeof *flows) : NULL;
  if (!arena->block) return;
  controls->actions[index] = (latch_action){.wiring = &controls->no_wiring,
                                            .type = declared->type,
                                            .cell = declared->cell,
                                            .accepted_ns = -LATCH_MAX_TIME_NS};
  controls->cells[declared->cell].flows = flows;
  controls->timers.heap[index] = (latch_timer){.due_ns = LATCH_NEVER, .action = index};
  controls->timers.places[index] = index;
}

latch_controls *latch_controls_carve(latch_arena *arena, const latch_schema *schema,
                                     const latch_devices *hardware, const latch_filter *filter,
                                     latch_allocator *allocator) {
  size_t actions = (size_t)schema->action_count;
  latch_controls measured;
  latch_controls *made = latch_carve(arena, 1, sizeof *made);
  latch_controls *controls = made ? made : &measured;
  *controls = (latch_controls){.hardware = hardware,
                               .filter = filter,
                               .schema = schema,
                               .rumble_strength = 1,
                               .stack_size = 1};
  controls->cells = latch_carve(arena, (size_t)schema->cell_count + 1, sizeof(latch_cell));
  controls->actions = latch_carve(arena, actions, sizeof(latch_action));
  controls->tallies = latch_carve(arena, (size_t)schema->cell_count, sizeof(latch_tally));
  controls->fates = latch_carve(arena, (size_t)schema->cell_count, sizeof(latch_fate));
  controls->timers.heap = latch_carve(arena, actions + 1, sizeof(latch_timer));
  controls->timers.places = latch_carve(arena, actions, sizeof(int));
  for (latch_clock clock = LATCH_FRAME; clock < LATCH_CLOCKS; clock++)
    controls->pasts[clock] = latch_past_carve(arena, schema, clock);
  for (int index = 0; index < schema->action_count; index++) carve_action(controls, arena, index);
  if (!made) return NULL;
  made->timers.count = schema->action_count;
  made->timers.heap[actions].due_ns = LATCH_NEVER; /* the root, if there are no actions */
  /* An empty range of wires that is not NULL, so that pointer arithmetic on it is defined. */
  made->no_wiring =
      (latch_wiring){.wires = (latch_wire *)made->cells,
                     .options = {.gesture.taps = 1, .repeats = LATCH_DEFAULT_REPEATS}};
  /* One push can give each cell an edge and a level. */
  int waiting = 2 * schema->cell_count > WAITING_CHANGES ? 2 * schema->cell_count : WAITING_CHANGES;
  latch_board_open(&made->board, allocator, (size_t)waiting, LISTED_EDGES);
  return made;
}

static void post_last_used(latch_controls *controls, const latch_moment *moment) {
  latch_board_post(&controls->board, moment, &controls->cells[controls->schema->cell_count],
                   LATCH_LEVEL, LATCH_AS_NONE,
                   (latch_vector){controls->used.last, controls->used.prompted});
}

static void lose_devices(latch_pass *pass, latch_action *action, latch_device_set lost) {
  int cut_lanes = 0;
  for (latch_wire *wire = action->wiring->wires;
       wire < action->wiring->wires + action->wiring->wire_count; wire++) {
    cut_lanes |= latch_cut(pass->controls, wire, lost);
    wire->state.stirred &= ~lost;
    wire->state.past_press_point &= ~lost;
    wire->state.whole_past_press_point &= ~lost;
  }
  latch_forget_snapbacks(action->wiring, lost);
  latch_forget_ways(action->wiring, lost);
  latch_forget_parked(action, lost);
  if (lost & LATCH_DEVICE_BIT(LATCH_SCRIPT)) memset(action->injected, 0, sizeof action->injected);
  latch_action_settle_cut(pass, action, cut_lanes);
}

static LATCH_COLD void hear_news(latch_controls *controls, const latch_signal *signal) {
  latch_pass pass = {.controls = controls, .moment = signal->moment, .unprompted = true};
  for (int index = 0; signal->kind == LATCH_SIGNAL_LOST && index < controls->schema->action_count;
       index++) {
    lose_devices(&pass, &controls->actions[index], signal->lost);
  }
  bool moves_cover = signal->kind == LATCH_SIGNAL_PLUG && controls->cover.is_used &&
                     latch_is_joystick(signal->moment->device);
  if (signal->kind != LATCH_SIGNAL_LAYOUT && !moves_cover) return;
  latch_follow_layout(controls);
  latch_review(controls, signal->moment, false);
}

static void refuse(latch_controls *controls, const latch_signal *signal, latch_outcome outcome) {
  const latch_moment *moment = signal->moment;
  if (signal->edge != LATCH_PRESS || signal->kind > LATCH_SIGNAL_CROSSING) return;
  latch_pass pass = {controls, moment, .device = moment->device, .source = moment->source};
  latch_note_refusal(&pass, outcome);
}

void latch_controls_hear(latch_controls *controls, const latch_signal *signal,
                         latch_verdict verdict) {
  const latch_moment *moment = signal->moment;
  latch_device_set bit = LATCH_DEVICE_BIT(moment->device);
  if (signal->kind >= LATCH_SIGNAL_LOST) {
    hear_news(controls, signal);
  } else if (!(controls->devices & bit)) {
    if (signal->kind == LATCH_SIGNAL_AXIS)
      controls->junctions[latch_base_of(moment->source)].unfollowed |= bit;
    refuse(controls, signal, LATCH_FATE_OTHER_DEVICE);
  } else {
    bool is_found = signal->edge == LATCH_CARRY;
    bool is_unprompted = is_found || signal->edge == LATCH_CANCEL;
    latch_pass pass = {controls,
                       moment,
                       is_unprompted,
                       is_found,
                       .device = moment->device,
                       .source = moment->source};
    if (latch_last_used_hear(&controls->used, controls->hardware, signal))
      post_last_used(controls, moment);
    if (verdict != LATCH_IS_ADMITTED) {
      refuse(controls, signal, latch_outcome_of(verdict));
    } else if (signal->kind == LATCH_SIGNAL_DELTA) {
      latch_follow_delta(&pass, signal);
    } else if (signal->kind == LATCH_SIGNAL_AXIS) {
      latch_follow_axis(&pass);
    } else if (signal->kind == LATCH_SIGNAL_EDGE) {
      latch_follow_button(&pass, latch_goes_down(signal->edge));
    }
  }
}

void latch_controls_readmit(latch_controls *controls, const latch_moment *moment) {
  for (int base = 0; base < LATCH_SOURCE_COUNT; base++) {
    latch_device_set freed =
        controls->junctions[base].blocked & ~latch_filter_blocked(controls->filter);
    controls->junctions[base].blocked &= ~freed;
    for (freed &= controls->devices; freed;) {
      latch_moment axis = *moment;
      axis.device = (uint8_t)latch_take_device(&freed);
      axis.source = (uint16_t)latch_whole_of(base);
      latch_follow_axis(&(latch_pass){.controls = controls,
                                      .moment = &axis,
                                      .unprompted = true,
                                      .device = axis.device,
                                      .source = axis.source});
    }
  }
}

void latch_controls_run_timers(latch_controls *controls, int64_t now_ns, int64_t until_ns) {
  while (latch_controls_deadline_ns(controls) <= now_ns) {
    latch_action *action = &controls->actions[controls->timers.heap->action];
    latch_snapback *snapback = latch_snapback_next(action->wiring->snapbacks);
    latch_action_expire(controls, action, now_ns, until_ns);
    if (snapback && snapback->deadline_ns <= now_ns) {
      latch_moment moment = latch_moment_of(controls->hardware, snapback->device, snapback->stick);
      latch_snapback_end(action->wiring->snapbacks, snapback);
      latch_action_follow_stick(&(latch_pass){.controls = controls,
                                              .moment = &moment,
                                              .device = moment.device,
                                              .source = moment.source},
                                action);
    }
    latch_action_schedule(controls, action);
  }
}

static void remember_cell(latch_controls *controls, latch_clock clock, const latch_tick *tick,
                          int cell) {
  const latch_reading *reading = &controls->cells[cell].latches[clock].current;
  const latch_declaration *action = latch_schema_action(controls->schema, cell);
  latch_past *past = &controls->pasts[clock];
  latch_unspent_sweep(&past->unspent[cell]);
  if (reading->presses)
    latch_unspent_add(&past->unspent[cell], clock == LATCH_STEP ? tick->number : tick->end_ns,
                      reading->presses);
  if (clock != LATCH_STEP) return;
  latch_tally_step(&controls->tallies[cell], reading);
  if (action->type != LATCH_VECTOR) return;
  latch_reading readings[LATCH_LANES];
  for (int lane = 0; lane < LATCH_LANES; lane++)
    readings[lane] = controls->cells[action->cell + lane].latches[clock].current;
  latch_history_record(&past->histories[action->history], tick->number, readings);
}

/* The listing tells where the tick's presses came from. */
void latch_controls_tick(latch_controls *controls, latch_clock clock, const latch_tick *tick,
                         int64_t last_change_ns) {
  latch_board_tick(&controls->board, clock, tick->end_ns, last_change_ns);
  if (controls->lingers) latch_linger(controls, clock);
  for (const latch_cell *cell = controls->board.changed[clock]; cell;
       cell = cell->latches[clock].next) {
    if (cell != &controls->cells[controls->schema->cell_count])
      remember_cell(controls, clock, tick, (int)(cell - controls->cells));
  }
  const latch_changes *listed = &controls->board.listings[clock].changes;
  for (const latch_change *change = listed->items; change < listed->items + listed->count;
       change++) {
    if (change->listed_as != LATCH_AS_PRESS) continue;
    latch_unspent *unspent = &controls->pasts[clock].unspent[change->cell - controls->cells];
    latch_unspent_attribute(unspent, change->moment.device, change->moment.cause, change->serial);
  }
}

void latch_controls_restack(latch_controls *controls, const latch_moment *moment,
                            const uint8_t *contexts, int count) {
  memcpy(controls->stack + 1, contexts, (size_t)count);
  controls->stack_size = count + 1;
  latch_review(controls, moment, true);
}

void latch_controls_assign(latch_controls *controls, const latch_moment *moment,
                           latch_device_set devices) {
  controls->devices = devices & ~(LATCH_DEVICE_BIT(LATCH_WINDOW) | LATCH_DEVICE_BIT(LATCH_SCRIPT));
  latch_review(controls, moment, false);
  if (latch_last_used_keep(&controls->used, devices)) post_last_used(controls, moment);
}

/* It snaps to the action's ways as a stick does. */
static void inject_vector(latch_action *action, latch_vector value) {
  double *levels = &action->injected[1];
  int ways = action->wiring->shaping.ways;
  if (ways) {
    latch_vector former = {levels[LATCH_RIGHT] - levels[LATCH_LEFT],
                           levels[LATCH_DOWN] - levels[LATCH_UP]};
    value = latch_snapped(latch_at_most_unit(value), ways, latch_way_of(former, ways, 0));
  }
  for (int direction = 0; direction < LATCH_DIRECTIONS; direction++)
    levels[direction] = latch_toward(value, direction);
}

void latch_controls_inject(latch_controls *controls, const latch_moment *moment, int cell,
                           latch_vector value) {
  latch_pass pass = {.controls = controls, .moment = moment};
  latch_action *action = &controls->actions[controls->schema->cell_actions[cell]];
  if (cell != action->cell || action->type == LATCH_BUTTON) {
    action->injected[cell - action->cell] = value.x;
  } else if (!latch_is_delta(action->type)) {
    inject_vector(action, value);
  } else if (!latch_is_zero(value) && (action->standing.devices & LATCH_DEVICE_BIT(LATCH_SCRIPT))) {
    latch_action_add(&pass, action, &action->wiring->shaping, LATCH_NO_SOURCE, value);
  }
  latch_action_follow_injected(&pass, action);
  latch_action_settle(&pass, action);
}
