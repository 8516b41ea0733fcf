#include "game.h"

#include "rules.h"

void game_rewire(fuzz_player *player, fuzz_dice *dice, int action) {
  latch_controls *controls = player->controls;
  latch_wiring *wiring = roll_wiring(dice, player->schema, action);
  latch_moment moment = latch_input_begin_script(controls->input);
  if (latch_controls_install(controls, &moment, wiring)) latch_controls_restack(controls, &moment);
  latch_input_end_script(controls->input);
  free(player->wirings[action]);
  player->wirings[action] = wiring;
}

static void advance_track(const fuzz_player *player) {
  uint8_t *packed = zeroed(player->schema->packed_bytes);
  latch_pack(player->schema, &player->controls->board, player->controls->tallies, packed);
  latch_track_advance(player->track, packed);
  free(packed);
}

static void open_player(fuzz_player *player, fuzz_dice *dice, latch_input *input) {
  latch_schema *schema = player->schema = roll_schema(dice, input->grid);
  player->controls = latch_controls_create(zeroed(latch_controls_bytes(schema)), input, schema);
  player->track = latch_track_create(zeroed(latch_track_bytes(schema)), schema);
  for (int number = 1; number <= FUZZ_CONTEXTS; number++) {
    latch_context *context = &player->controls->contexts[number];
    context->blocks_bound = one_in(dice, 3);
    context->blocks = context->blocks_bound ? 0 : roll_devices(dice);
    if (context->blocks & LATCH_DEVICE_BIT(LATCH_WINDOW - 1)) context->blocks = LATCH_ALL_DEVICES;
    context->text = one_in(dice, 4);
  }
  latch_controls_join(player->controls);
  for (int action = 0; action < schema->action_count; action++) game_rewire(player, dice, action);
  latch_moment moment = latch_input_begin_script(input);
  latch_controls_assign(player->controls, &moment, LATCH_DEVICE_BIT(LATCH_WINDOW) - 1);
  latch_input_end_script(input);
  advance_track(player);
}

fuzz_game *game_open(fuzz_dice *dice, latch_input_options options) {
  fuzz_game *game = zeroed(sizeof *game);
  game->input = latch_input_create(zeroed(latch_input_bytes()), options);
  for (int index = 0; index < FUZZ_PLAYERS; index++) {
    open_player(&game->players[index], dice, game->input);
  }
  return game;
}

/* What a clock saw go down, it sees end exactly once. */
static void check_edges(bool was_down, const latch_reading *reading, const latch_tick *tick) {
  int64_t ends = unreleased_ends(was_down, reading);
  EXPECT(reading->cancelled ? ends > 0 : ends == 0);
  expect_sound_times(reading, tick);
}

static void check_notes(const latch_latch *latch) {
  const latch_ring *notes = &latch->shown_notes;
  for (uint64_t position = notes->first + 1; position < notes->end; position++) {
    EXPECT(latch_ring_at(notes, position - 1)->time_ns <= latch_ring_at(notes, position)->time_ns);
  }
}

static void check_devices(fuzz_game *game, latch_clock clock) {
  const latch_latch *latch = &game->input->board.latches[clock];
  for (uint32_t index = 0; index < latch->shown_cells.count; index++) {
    int cell = latch->shown_cells.items[index];
    const latch_reading *reading = &latch->cells[cell].shown;
    check_edges(game->was_down[clock][cell], reading, &game->input->ticks[clock]);
    EXPECT(isfinite(reading->x) && isfinite(reading->y));
    game->was_down[clock][cell] = reading->down;
  }
  check_notes(latch);
}

static void check_track(const fuzz_player *player) {
  advance_track(player);
  for (int cell = 0; cell < player->schema->cell_count; cell++) {
    const latch_reading *local = &player->seen[LATCH_STEP][cell];
    latch_reading remote = latch_track_read(player->track, cell);
    EXPECT(remote.down == local->down);
    if (local->presses >= LATCH_PACKED_COUNTER_MASK) continue;
    EXPECT(remote.presses == local->presses && remote.releases == local->releases);
    EXPECT(remote.cancelled == local->cancelled);
  }
}

static void check_player(fuzz_player *player, latch_clock clock) {
  const latch_controls *controls = player->controls;
  for (int cell = 0; cell < player->schema->cell_count; cell++) {
    const latch_reading *reading = latch_board_read(&controls->board, clock, cell);
    check_edges(player->seen[clock][cell].down, reading, &controls->input->ticks[clock]);
    expect_sound_value(latch_schema_type(player->schema, cell), reading);
    player->seen[clock][cell] = *reading;
  }
  check_notes(&controls->board.latches[clock]);
  if (clock == LATCH_STEP) check_track(player);
}

void game_check_tick(fuzz_game *game) {
  const latch_tick *tick = latch_input_tick(game->input);
  EXPECT(tick->start_ns <= tick->end_ns);
  check_devices(game, game->input->clock);
  for (int index = 0; index < FUZZ_PLAYERS; index++) {
    check_player(&game->players[index], game->input->clock);
  }
}

void game_check_frozen(const fuzz_game *game) {
  latch_clock clock = game->input->clock;
  for (int index = 0; index < FUZZ_PLAYERS; index++) {
    const fuzz_player *player = &game->players[index];
    for (int cell = 0; cell < player->schema->cell_count; cell++) {
      const latch_reading *now = latch_board_read(&player->controls->board, clock, cell);
      const latch_reading *then = &player->seen[clock][cell];
      EXPECT(now->down == then->down && now->cancelled == then->cancelled);
      EXPECT(now->presses == then->presses && now->releases == then->releases);
      EXPECT(now->x == then->x && now->y == then->y);
    }
  }
}

void game_poll(fuzz_game *game, int64_t now_ns) {
  latch_input_poll(game->input, now_ns);
  double alpha = latch_input_alpha(game->input);
  EXPECT(alpha >= 0 && alpha < 1);
  game_check_tick(game);
}

void game_run_steps(fuzz_game *game, int most) {
  for (; most > 0 && latch_input_next_step(game->input); most--) game_check_tick(game);
}

static void take_devices_away(fuzz_game *game) {
  latch_event event = {.kind = LATCH_EVENT_DISCONNECT};
  for (event.device = LATCH_FIRST_PAD; latch_is_pad(event.device); event.device++) {
    latch_input_submit(game->input, &event);
  }
  /* Focus comes first, because only a change of it cancels what a script injected. */
  event = (latch_event){.kind = LATCH_EVENT_FOCUS, .device = LATCH_WINDOW, .values = {1}};
  latch_input_submit(game->input, &event);
  event.values[0] = 0;
  latch_input_submit(game->input, &event);
  game_poll(game, 0);
  latch_input_step_to(game->input, LATCH_NEVER);
  game_check_tick(game);
}

static void close_player(fuzz_player *player) {
  for (int cell = 0; cell < player->schema->cell_count; cell++) {
    bool has_level = !latch_is_delta(latch_schema_type(player->schema, cell));
    for (int clock = 0; clock < LATCH_CLOCKS; clock++) {
      const latch_reading *reading = &player->seen[clock][cell];
      EXPECT(!reading->down);
      EXPECT(!has_level || (reading->x == 0 && reading->y == 0));
    }
  }
  latch_controls_leave(player->controls);
  for (int action = 0; action < FUZZ_ACTIONS; action++) free(player->wirings[action]);
  free(player->track);
  free(player->controls);
  free(player->schema);
}

void game_close(fuzz_game *game) {
  take_devices_away(game);
  for (int cell = 0; cell < LATCH_DEVICE_CELLS; cell++) {
    EXPECT(!game->was_down[LATCH_FRAME][cell] && !game->was_down[LATCH_STEP][cell]);
  }
  for (int index = 0; index < FUZZ_PLAYERS; index++) close_player(&game->players[index]);
  free(game->input);
  free(game);
}
