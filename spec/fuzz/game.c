#include "game.h"

#include "core/controls/edit.h"
#include "core/device/touch.h"
#include "rules.h"

static void *resize(void *context, void *block, size_t old_bytes, size_t new_bytes) {
  unsigned *turn = context;
  (void)old_bytes;
  if (new_bytes) return *turn && ++*turn % 3 == 0 ? NULL : realloc(block, new_bytes);
  free(block);
  return NULL;
}

latch_input *open_input(latch_input_options options, bool may_starve) {
  unsigned *turn = zeroed(sizeof *turn);
  *turn = may_starve;
  return latch_input_create(zeroed(latch_input_bytes()), options,
                            (latch_allocator){resize, turn, 0});
}

void close_input(latch_input *input) {
  latch_input_close(input);
  EXPECT(input->allocator.held_bytes == 0);
  free(input->allocator.context);
  free(input);
}

void plug_in_devices(latch_input *input) {
  static const uint8_t devices[] = {LATCH_FIRST_PAD, LATCH_JOY};
  for (int index = 0; index < COUNT_OF(devices); index++) {
    latch_event features = {.kind = LATCH_EVENT_FEATURES,
                            .device = devices[index],
                            .values = {2 * LATCH_HAS_FORCES - 1, 1}};
    latch_input_submit(input, &features);
    latch_input_submit(input,
                       &(latch_event){.kind = LATCH_EVENT_CONNECT, .device = devices[index]});
  }
}

void game_show_zones(fuzz_game *game, fuzz_dice *dice) {
  latch_zone_shape shapes[LATCH_ZONES] = {0};
  roll_zones(dice, shapes);
  if (!latch_input_prepare_device(game->input, LATCH_TOUCH)) return;
  latch_set_zones(game->input->devices.list[LATCH_TOUCH], shapes);
}

void game_rewire(fuzz_player *player, fuzz_dice *dice, int action) {
  latch_wiring *wiring = roll_wiring(dice, player->schema, action);
  latch_moment moment = latch_input_begin_rerouting(player->input, player->controls);
  latch_controls_rewire(player->controls, &moment, &wiring, 1);
  latch_input_take_stock(player->input);
  free(player->wirings[action]);
  player->wirings[action] = wiring;
}

static void advance_track(const fuzz_player *player) {
  uint8_t *packed = zeroed(player->schema->packed_bytes);
  latch_pack(player->schema, player->controls->cells, player->controls->tallies, packed);
  latch_track_advance(player->track, packed);
  free(packed);
}

static void open_player(fuzz_player *player, fuzz_dice *dice, latch_input *input) {
  latch_schema *schema = player->schema = roll_schema(dice, input->grid);
  latch_arena measure = {0};
  latch_input_make_controls(input, &measure, schema);
  player->input = input;
  player->controls =
      latch_input_make_controls(input, &(latch_arena){.block = zeroed(measure.used_bytes)}, schema);
  player->track = latch_track_create(zeroed(latch_track_bytes(schema)), schema);
  for (int number = 1; number <= FUZZ_CONTEXTS; number++) {
    latch_context context = {.blocks_bound = one_in(dice, 3)};
    context.blocks = context.blocks_bound ? 0 : roll_devices(dice);
    if (context.blocks & LATCH_DEVICE_BIT(LATCH_WINDOW - 1)) context.blocks = LATCH_ALL_DEVICES;
    context.text = one_in(dice, 4);
    latch_controls_declare_context(player->controls, number, context);
  }
  latch_input_add(input, player->controls);
  for (int action = 0; action < schema->action_count; action++) game_rewire(player, dice, action);
  latch_moment moment = latch_input_begin_rerouting(input, player->controls);
  latch_controls_assign(player->controls, &moment, LATCH_DEVICE_BIT(LATCH_WINDOW) - 1);
  latch_input_take_stock(input);
  advance_track(player);
}

fuzz_game *game_open(fuzz_dice *dice, latch_input_options options) {
  fuzz_game *game = zeroed(sizeof *game);
  game->input = open_input(options, one_in(dice, 8));
  while (!latch_input_prepare_text(game->input)) continue;
  for (int index = 0; index < FUZZ_PLAYERS; index++) {
    open_player(&game->players[index], dice, game->input);
  }
  game_show_zones(game, dice);
  return game;
}

/* What a clock saw go down, it sees end. It may also see the release of a carry within one tick. */
static void check_edges(bool was_down, const latch_reading *reading, const latch_tick *tick) {
  int64_t ends = unreleased_ends(was_down, reading);
  EXPECT(reading->cancelled ? ends + reading->releases > 0
                            : ends <= 0 && ends + reading->releases >= 0);
  expect_sound_times(reading, tick);
}

static void check_listing(const latch_listing *listing) {
  const latch_change *listed = listing->changes.items;
  for (size_t index = 1; index < listing->current_count; index++) {
    EXPECT(listed[index - 1].moment.time_ns <= listed[index].moment.time_ns);
  }
}

static void check_devices(fuzz_game *game, latch_clock clock) {
  for (int number = 0; number < LATCH_DEVICE_COUNT; number++) {
    const latch_device *device = game->input->devices.list[number];
    for (int source = device ? device->first_source : 0; device && source < device->end_source;
         source++) {
      const latch_reading *reading =
          &device->cells[source - device->first_source].latches[clock].current;
      check_edges(game->was_down[clock][number][source], reading, &game->input->ticks[clock]);
      EXPECT(isfinite(reading->value.x) && isfinite(reading->value.y));
      game->was_down[clock][number][source] = reading->down;
    }
  }
  check_listing(&game->input->devices.boards[clock].listing);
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
    const latch_reading *reading = &controls->cells[cell].latches[clock].current;
    check_edges(player->seen[clock][cell].down, reading, &player->input->ticks[clock]);
    expect_sound_value(latch_schema_type(player->schema, cell), reading);
    player->seen[clock][cell] = *reading;
  }
  check_listing(&controls->boards[clock].listing);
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
      const latch_reading *now = &player->controls->cells[cell].latches[clock].current;
      const latch_reading *then = &player->seen[clock][cell];
      EXPECT(now->down == then->down && now->cancelled == then->cancelled);
      EXPECT(now->presses == then->presses && now->releases == then->releases);
      EXPECT(now->value.x == then->value.x && now->value.y == then->value.y);
    }
  }
}

static void check_motors(const latch_input *input, int device, int64_t now_ns) {
  latch_rumble motors = latch_mixer_level(&latch_input_haptics(input, device)->motors, now_ns);
  EXPECT(motors.low >= 0 && motors.low <= 1 && motors.high >= 0 && motors.high <= 1);
  EXPECT(motors.end_ns > now_ns);
  bool may_run = latch_input_is_connected(input, device) &&
                 (input->options.background || !input->devices.unfocused);
  EXPECT(may_run || (motors.low == 0 && motors.high == 0));
}

void game_poll(fuzz_game *game, int64_t now_ns) {
  latch_input_poll(game->input, now_ns);
  double alpha = latch_input_alpha(game->input);
  EXPECT(alpha >= 0 && alpha < 1);
  check_motors(game->input, LATCH_FIRST_PAD, game->input->submitted_ns);
  game_check_tick(game);
}

void game_run_steps(fuzz_game *game, int most) {
  for (; most > 0 && latch_input_next_step(game->input); most--) game_check_tick(game);
}

static void take_devices_away(fuzz_game *game) {
  latch_event event = {.kind = LATCH_EVENT_DISCONNECT};
  for (event.device = LATCH_FIRST_PAD; event.device <= LATCH_LAST_JOY; event.device++) {
    if (game->input->devices.list[event.device]) latch_input_submit(game->input, &event);
  }
  /* Focus comes first, because only a change of it cancels what a script injected. */
  event = (latch_event){.kind = LATCH_EVENT_FOCUS, .device = LATCH_WINDOW, .values = {1}};
  latch_input_submit(game->input, &event);
  event.values[0] = 0;
  latch_input_submit(game->input, &event);
  /* A value may linger for the first tick of each clock. */
  for (int tick = 0; tick < 2; tick++) {
    game_poll(game, 0);
    latch_input_step_to(game->input, LATCH_NEVER);
    game_check_tick(game);
  }
}

static void close_player(fuzz_player *player) {
  for (int cell = 0; cell < player->schema->cell_count; cell++) {
    bool has_level = !latch_has_rate(latch_schema_type(player->schema, cell));
    for (int clock = 0; clock < LATCH_CLOCKS; clock++) {
      const latch_reading *reading = &player->seen[clock][cell];
      EXPECT(!reading->down);
      EXPECT(!has_level || (reading->value.x == 0 && reading->value.y == 0));
    }
  }
  latch_input_remove(player->input, player->controls, false);
  for (int action = 0; action < FUZZ_ACTIONS; action++) free(player->wirings[action]);
  free(player->track);
  free(player->controls);
  free(player->schema);
}

void game_close(fuzz_game *game) {
  take_devices_away(game);
  EXPECT(!memchr(game->was_down, true, sizeof game->was_down));
  for (int index = 0; index < FUZZ_PLAYERS; index++) close_player(&game->players[index]);
  close_input(game->input);
  free(game);
}
