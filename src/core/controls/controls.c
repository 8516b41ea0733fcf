#include "core/controls/controls.h"

#include "core/controls/hearing.h"
#include "core/controls/linger.h"
#include "core/controls/spare.h"

enum { WAITING_ACTION_CHANGES = 1024 * LATCH_WAITING_FACTOR, LISTED_EDGES = 256 };

static void make_action(latch_machine *machine, latch_arena *arena, int index) {
  const latch_declaration *declared = &machine->controls->schema->actions[index];
  size_t room = 2 * (size_t)latch_cells_for(declared->type);
  latch_grip *grips = latch_arena_take(arena, room, sizeof *grips);
  if (!arena->block) return;
  machine->actions[index] = (latch_action){.wiring = &machine->controls->no_wiring,
                                           .type = declared->type,
                                           .cell = declared->cell,
                                           .grips = {grips, 0, {room, false}},
                                           .state.accepted_ns = -LATCH_MAX_TIME_NS};
  machine->timers.heap[index] = (latch_timer){.due_ns = LATCH_NEVER, .action = index};
  machine->timers.places[index] = index;
}

static void make_machine(latch_controls *controls, latch_arena *arena, latch_machine *machine) {
  const latch_schema *schema = controls->schema;
  size_t actions = (size_t)schema->action_count;
  machine->controls = controls;
  machine->actions = latch_arena_take(arena, actions, sizeof(latch_action));
  machine->timers.heap = latch_arena_take(arena, actions + 1, sizeof(latch_timer));
  machine->timers.places = latch_arena_take(arena, actions, sizeof(int));
  machine->timers.count = schema->action_count;
  for (int index = 0; index < schema->action_count; index++) make_action(machine, arena, index);
  if (!arena->block) return;
  machine->timers.heap[actions].due_ns = LATCH_NEVER; /* the root, if there are no actions */
  machine->senses.held.items = machine->senses.first_room;
  machine->senses.held.room.capacity = LATCH_FIRST_HELD;
}

static void make_clock(latch_controls *controls, latch_arena *arena, latch_clock clock) {
  controls->pasts[clock] = latch_past_lay_out(arena, controls->schema, clock);
  if (!arena->block) return;
  /* One push can give each cell an edge and a level. */
  int64_t waiting = latch_later(WAITING_ACTION_CHANGES, 2 * (int64_t)controls->schema->cell_count);
  latch_board_open(&controls->boards[clock], clock, controls->allocator,
                   (size_t)latch_earlier(waiting, LATCH_MOST_WAITING), LISTED_EDGES);
}

static void list_actions(latch_controls *controls, latch_arena *arena) {
  memset(controls->first_in_context, -1, sizeof controls->first_in_context);
  for (int index = controls->schema->action_count; index-- > 0;) {
    const latch_declaration *declared = &controls->schema->actions[index];
    latch_motion *motion =
        declared->type == LATCH_BUTTON ? NULL : latch_arena_take(arena, 1, sizeof *motion);
    if (!arena->block) continue;
    controls->cells[declared->cell].motion = motion;
    controls->wirings[index] = &controls->no_wiring;
    controls->next_in_context[index] = controls->first_in_context[declared->context];
    controls->first_in_context[declared->context] = index;
  }
}

latch_controls *latch_controls_make(latch_arena *arena, const latch_schema *schema,
                                    latch_surroundings surroundings) {
  size_t cells = (size_t)schema->cell_count;
  latch_controls measured;
  latch_controls *made = latch_arena_take(arena, 1, sizeof *made);
  latch_controls *controls = made ? made : &measured;
  *controls = (latch_controls){.devices = surroundings.devices,
                               .filter = surroundings.filter,
                               .signals = surroundings.signals,
                               .allocator = surroundings.allocator,
                               .schema = schema,
                               .rumble_strength = 1,
                               .layers.count = 1};
  controls->cells = latch_arena_take(arena, cells, sizeof(latch_cell));
  controls->tallies = latch_arena_take(arena, cells, sizeof(latch_tally));
  controls->fates = latch_arena_take(arena, cells, sizeof(latch_fate));
  controls->wirings = latch_arena_take(arena, (size_t)schema->action_count, sizeof(latch_wiring *));
  controls->next_in_context = latch_arena_take(arena, (size_t)schema->action_count, sizeof(int));
  controls->touched = latch_arena_take(arena, (size_t)schema->action_count, sizeof(int));
  controls->is_touched = latch_arena_take(arena, (size_t)schema->action_count, sizeof(bool));
  list_actions(controls, arena);
  make_machine(controls, arena, &controls->machines[LATCH_MAIN]);
  make_machine(controls, arena, &controls->machines[LATCH_SPARE]);
  make_clock(controls, arena, LATCH_FRAME);
  make_clock(controls, arena, LATCH_STEP);
  if (!made) return NULL;
  made->machines[LATCH_MAIN].clocks = LATCH_BOTH_CLOCKS;
  made->machines[LATCH_SPARE].clocks = 1 << LATCH_STEP;
  /* An empty range of wires that is not NULL, so that pointer arithmetic on it is defined. */
  made->no_wiring.wires = made->no_wiring.end = (latch_wire *)made->cells;
  latch_options_reset(&made->no_wiring.options);
  return made;
}

static void sense_device(latch_machine *machine, const latch_device *device) {
  const latch_controls *controls = machine->controls;
  for (int source = device->first_source; source < device->end_source; source++) {
    if (!latch_has_form(source, LATCH_FORM_BUTTON) && !latch_is_axis(source)) continue;
    latch_position position;
    latch_held at_rest;
    latch_position_read(&position, controls->devices, controls->filter, device->number, source);
    if (!latch_is_at_rest(&position))
      latch_senses_put(&machine->senses, controls->allocator, &position, &at_rest);
  }
}

void latch_controls_start(latch_controls *controls) {
  latch_machine *machine = &controls->machines[LATCH_MAIN];
  controls->group.limit = LATCH_NO_LIMIT;
  machine->heard = latch_signals_end(controls->signals);
  machine->now_ns = controls->devices->now.time_ns;
  machine->senses.latest.blocks = latch_blocks_of(controls->filter);
  for (int number = 0; number < LATCH_DEVICE_COUNT; number++) {
    if (controls->devices->list[number]) sense_device(machine, controls->devices->list[number]);
  }
  latch_end_edit(controls);
}

void latch_controls_close(latch_controls *controls) {
  latch_board_close(&controls->boards[LATCH_FRAME]);
  latch_board_close(&controls->boards[LATCH_STEP]);
  for (latch_machine *machine = controls->machines; machine < controls->machines + LATCH_MACHINES;
       machine++) {
    LATCH_FREE_LIST(controls->allocator, machine->senses.held);
    for (int index = 0; index < controls->schema->action_count; index++) {
      LATCH_FREE_LIST(controls->allocator, machine->actions[index].grips);
      LATCH_FREE_LIST(controls->allocator, machine->actions[index].sticks);
    }
  }
}

static bool needs_key(const latch_wire *wire, int key) {
  bool needs = wire->kind == LATCH_DIGITAL && wire->source == key;
  for (int index = 0; index < latch_modifier_count(wire); index++) {
    int source = latch_modifier_at(wire, index).source;
    needs |= source != LATCH_KEY_ANY && latch_sources_meet(source, key);
  }
  return needs;
}

bool latch_key_works_an_action(const latch_controls *controls, int key) {
  for (int index = 0; index < controls->schema->action_count; index++) {
    LATCH_EACH_GRIP(grip, controls->machines[LATCH_MAIN].actions[index].grips) {
      if (grip->counts && needs_key(grip->wire, key)) return true;
    }
  }
  return false;
}

static void remember_cell(latch_controls *controls, latch_clock clock, const latch_tick *tick,
                          int cell) {
  const latch_reading *reading = &controls->cells[cell].latches[clock].current;
  latch_unspent *unspent = &controls->pasts[clock].unspent[cell];
  latch_unspent_sweep(unspent);
  if (reading->presses)
    latch_unspent_add(unspent, clock == LATCH_STEP ? tick->number : tick->end_ns, reading->presses);
  if (clock != LATCH_STEP) return;
  latch_tally_step(&controls->tallies[cell], reading);
  const latch_declaration *action = latch_schema_action(controls->schema, cell);
  if (action->type != LATCH_VECTOR) return;
  latch_reading readings[LATCH_LANES];
  for (int lane = 0; lane < LATCH_LANES; lane++)
    readings[lane] = controls->cells[action->cell + lane].latches[clock].current;
  latch_history_record(&controls->pasts[clock].histories[action->history], tick->number, readings);
}

/* The listing tells where the tick's presses came from. */
static void remember_tick(latch_controls *controls, latch_clock clock, const latch_tick *tick) {
  const latch_board *board = &controls->boards[clock];
  const latch_changes *listed = &board->listing.changes;
  for (const latch_cell *cell = board->changed; cell; cell = cell->latches[clock].next)
    remember_cell(controls, clock, tick, (int)(cell - controls->cells));
  for (const latch_change *change = listed->items; change < listed->items + listed->count;
       change++) {
    if (change->listed_as != LATCH_AS_PRESS) continue;
    controls->tallies[change->cell - controls->cells].origins[clock] =
        (latch_spot){(float)change->value.x, (float)change->value.y, !isnan(change->value.x)};
    latch_unspent_attribute(&controls->pasts[clock].unspent[change->cell - controls->cells],
                            change->moment.device, change->moment.cause, change->serial);
  }
}

void latch_controls_run_tick(latch_controls *controls, latch_clock clock, const latch_tick *tick,
                             int64_t reach_ns) {
  if (clock == LATCH_FRAME) {
    if (!latch_is_behind(controls))
      latch_run_timers(&controls->machines[LATCH_MAIN], reach_ns, reach_ns);
  } else if (controls->is_split) {
    latch_play_until(&controls->machines[LATCH_SPARE], reach_ns);
  }
  latch_board_tick(&controls->boards[clock], tick->end_ns, reach_ns);
  latch_linger(controls, clock);
  remember_tick(controls, clock, tick);
}

/* A button whose press is dropped may still be down, so its origin is kept. */
void latch_controls_skip(latch_controls *controls, int64_t time_ns) {
  latch_board_skip(&controls->boards[LATCH_STEP], time_ns);
  for (int cell = 0; cell < controls->schema->cell_count; cell++)
    controls->tallies[cell].origins[LATCH_STEP] = controls->tallies[cell].origins[LATCH_FRAME];
}
