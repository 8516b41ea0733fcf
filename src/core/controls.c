#include "core/pass.h"

enum { JOURNAL_CHANGES = 1024, LISTED_EDGES = 256 };

static latch_controls *carve(latch_arena *arena, latch_controls *measured,
                             const latch_schema *schema) {
  size_t actions = (size_t)schema->action_count;
  size_t cells = (size_t)schema->cell_count;
  latch_controls *controls = latch_carve(arena, 1, sizeof *controls);
  if (!controls) controls = measured;
  latch_board_carve(&controls->board, arena,
                    (latch_board_sizes){cells + 1, JOURNAL_CHANGES, LISTED_EDGES, true});
  controls->actions = latch_carve(arena, actions, sizeof(latch_action));
  controls->timed_actions.items = latch_carve(arena, actions, sizeof(uint16_t));
  controls->unspent[LATCH_FRAME] = latch_carve(arena, cells, sizeof(latch_unspent));
  controls->unspent[LATCH_STEP] = latch_carve(arena, cells, sizeof(latch_unspent));
  controls->tallies = latch_carve(arena, cells, sizeof(latch_tally));
  controls->histories = latch_carve(arena, (size_t)schema->history_count, sizeof(latch_history));
  return controls;
}

size_t latch_controls_bytes(const latch_schema *schema) {
  latch_arena arena = {0};
  latch_controls measured;
  carve(&arena, &measured, schema);
  return arena.used_bytes;
}

latch_controls *latch_controls_create(void *block, latch_input *input, const latch_schema *schema) {
  latch_arena arena = {.block = block};
  latch_controls *controls = carve(&arena, block, schema);
  controls->input = input;
  controls->schema = schema;
  controls->stack_size = 1;
  /* An empty range of wires that is not NULL, so that pointer arithmetic on it is defined. */
  controls->no_wiring.wires = block;
  controls->no_wiring.options.gesture.taps = 1;
  controls->no_wiring.options.repeats = LATCH_DEFAULT_REPEATS;
  for (int index = 0; index < schema->action_count; index++) {
    latch_action *action = &controls->actions[index];
    action->wiring = &controls->no_wiring;
    action->type = schema->actions[index].type;
    action->cell = schema->actions[index].cell;
  }
  return controls;
}

void latch_controls_join(latch_controls *controls) {
  latch_controls **link = &controls->input->first_controls;
  while (*link) link = &(*link)->next;
  *link = controls;
}

void latch_controls_leave(latch_controls *controls) {
  latch_controls **link = &controls->input->first_controls;
  while (*link && *link != controls) link = &(*link)->next;
  if (*link) *link = controls->next;
  latch_keyboard_update_text(controls->input);
}

static void record_history(latch_controls *controls, const latch_declaration *action,
                           int64_t step) {
  const latch_reading *directions[LATCH_DIRECTIONS];
  for (int direction = 0; direction < LATCH_DIRECTIONS; direction++) {
    directions[direction] =
        latch_board_read(&controls->board, LATCH_STEP, action->cell + 1 + direction);
  }
  latch_history_record(&controls->histories[action->history], step,
                       latch_board_read(&controls->board, LATCH_STEP, action->cell), directions);
}

static void keep_cell(latch_controls *controls, latch_clock clock, int cell) {
  const latch_tick *tick = &controls->input->ticks[clock];
  const latch_reading *reading = latch_board_read(&controls->board, clock, cell);
  latch_unspent *unspent = &controls->unspent[clock][cell];
  if (reading->interrupted) unspent->count = 0;
  if (reading->presses) {
    latch_unspent_add(unspent, clock == LATCH_STEP ? tick->number : tick->end_ns, reading->presses);
  }
  if (clock != LATCH_STEP) return;
  const latch_declaration *action = latch_schema_action(controls->schema, cell);
  latch_tally_step(&controls->tallies[cell], reading);
  if (action->type == LATCH_VECTOR) record_history(controls, action, tick->number);
}

void latch_controls_tick(latch_controls *controls, latch_clock clock, int64_t last_change_ns) {
  latch_board_tick(&controls->board, clock, controls->input->ticks[clock].end_ns, last_change_ns);
  const latch_cell_list *changed = &controls->board.latches[clock].shown_cells;
  for (uint32_t index = 0; index < changed->count; index++) {
    int cell = changed->items[index];
    if (cell != latch_last_device_cell(controls)) keep_cell(controls, clock, cell);
  }
}

/* An action that still has a timer schedules itself again, at or before its old place. */
void latch_controls_run_timers(latch_controls *controls, int64_t now_ns) {
  latch_cell_list *list = &controls->timed_actions;
  uint32_t count = list->count;
  list->count = 0;
  for (uint32_t index = 0; index < count; index++) {
    latch_action *action = &controls->actions[list->items[index]];
    action->timed = false;
    latch_action_run_timers(controls, action, now_ns);
    latch_action_schedule(controls, action);
  }
}

void latch_controls_set_last_device(latch_controls *controls, const latch_moment *moment,
                                    int last_device) {
  controls->last_device = last_device;
  latch_board_post(&controls->board, moment, latch_last_device_cell(controls), LATCH_LEVEL,
                   LATCH_NOTE_NONE, (latch_vector){last_device, 0});
}

static void set_injected(latch_action *action, int lane, latch_vector value) {
  if (lane > 0 || action->type == LATCH_BUTTON) {
    action->injected[lane] = value.x;
    return;
  }
  for (int direction = 0; direction < LATCH_DIRECTIONS; direction++) {
    action->injected[1 + direction] = latch_toward(value, direction);
  }
}

void latch_controls_inject(latch_controls *controls, const latch_moment *moment, int cell,
                           latch_vector value) {
  latch_pass pass = {.controls = controls, .moment = moment};
  latch_action *action = &controls->actions[controls->schema->cell_actions[cell]];
  bool adds = latch_is_delta(action->type) && cell == action->cell;
  if (!adds) set_injected(action, cell - action->cell, value);
  if (!(action->heard & LATCH_DEVICE_BIT(LATCH_SCRIPT))) return;
  for (int index = 0; index < action->wiring->wire_count; index++) {
    latch_wire *wire = &action->wiring->wires[index];
    if (wire->kind == LATCH_INJECTED) latch_wire_refresh(&pass, action, wire, LATCH_SCRIPT);
  }
  if (adds) latch_action_add(&pass, action, value);
  latch_action_settle(&pass, action);
}
