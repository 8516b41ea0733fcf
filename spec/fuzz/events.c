/* The event entry point: any events, between any ticks and anything that a script can do. */
#include "core/controls/edit.h"
#include "core/device/devices.h"
#include "core/device/pad.h"
#include "game.h"

/* One flood overflows the queue, the log and the listings. More would only slow the fuzzer down. */
enum { FLOOD_EVENTS = 4200, STREAM_EVENTS = 12 };

typedef struct {
  fuzz_dice dice;
  fuzz_game *game;
  int64_t now_ns;
  bool has_flooded;
} script;

static int64_t pass_time(script *run) {
  run->now_ns += roll_span_ns(&run->dice);
  return run->now_ns;
}

static fuzz_player *roll_player(script *run) {
  return &run->game->players[roll(&run->dice, FUZZ_PLAYERS)];
}

static void submit(script *run) {
  latch_event event = roll_event(&run->dice);
  event.time_ns = pass_time(run);
  if (one_in(&run->dice, 256)) roll_bytes(&run->dice, &event.time_ns, sizeof event.time_ns);
  latch_input_submit(run->game->input, &event);
}

static void flood(script *run) {
  if (run->has_flooded || !one_in(&run->dice, 64)) return;
  latch_event events[2];
  for (int index = 0; index < 2; index++) events[index] = roll_event(&run->dice);
  for (int count = 0; count < FLOOD_EVENTS; count++) {
    latch_event *event = &events[count % 2];
    event->time_ns = ++run->now_ns;
    if (event->kind != LATCH_EVENT_WHEEL) latch_input_submit(run->game->input, event);
  }
  run->has_flooded = true;
}

static void run_frame(script *run) {
  game_poll(run->game, pass_time(run));
}

static void run_steps(script *run) {
  game_run_steps(run->game, 1 + roll(&run->dice, 16));
}

static void run_own_step(script *run) {
  latch_input_step_to(run->game->input, latch_later(run->now_ns - roll_span_ns(&run->dice), 0));
  game_check_tick(run->game);
  latch_input_leave_step(run->game->input);
}

static void skip(script *run) {
  latch_input_skip(run->game->input);
}

static void rewire(script *run) {
  fuzz_player *player = roll_player(run);
  game_rewire(player, &run->dice, roll(&run->dice, player->schema->action_count));
}

static void restack(script *run) {
  uint8_t stack[FUZZ_CONTEXTS];
  latch_controls *controls = roll_player(run)->controls;
  int first = roll(&run->dice, FUZZ_CONTEXTS);
  for (int depth = 0; depth < FUZZ_CONTEXTS; depth++)
    stack[depth] = (uint8_t)(1 + (first + depth) % FUZZ_CONTEXTS);
  latch_moment moment = latch_input_begin_rerouting(run->game->input, controls);
  latch_controls_restack(controls, &moment, stack, roll(&run->dice, FUZZ_CONTEXTS + 1));
  latch_input_take_stock(run->game->input);
}

static void assign(script *run) {
  latch_controls *controls = roll_player(run)->controls;
  latch_moment moment = latch_input_begin_rerouting(run->game->input, controls);
  latch_controls_assign(controls, &moment, roll_devices(&run->dice));
  latch_input_take_stock(run->game->input);
}

static void inject(script *run) {
  static const double levels[] = {0, 1, 0.4, -1};
  latch_controls *controls = roll_player(run)->controls;
  int cell = roll(&run->dice, controls->schema->cell_count);
  int dimensions = latch_dimensions(latch_schema_type(controls->schema, cell));
  latch_vector value = {PICK(&run->dice, levels), 0};
  if (dimensions == 0) value.x = fabs(value.x);
  if (dimensions == 2) value.y = PICK(&run->dice, levels);
  latch_moment moment = latch_input_begin_change(run->game->input, controls);
  latch_controls_inject(controls, &moment, cell, value);
  latch_input_take_stock(run->game->input);
}

static void claim(script *run) {
  latch_input *input = run->game->input;
  latch_device_set devices = roll_devices(&run->dice);
  if (one_in(&run->dice, 2)) {
    latch_input_withhold(input, one_in(&run->dice, 2) ? devices : 0, false);
    return;
  }
  latch_capture_wish wish = {devices, .chords = LATCH_KEY_CHORDS,
                             .timeout_ns = roll_span_ns(&run->dice),
                             .cancels[LATCH_PAD_EAST] = devices};
  latch_input_cancel_capture(input, NULL);
  if (devices && latch_filter_prepare(&input->filter, &input->allocator))
    latch_input_capture(input, NULL, &wish);
}

static void set_up_window(script *run) {
  static const double sizes[] = {320, 1, LATCH_MAX_COORDINATE, 1 / LATCH_MAX_COORDINATE};
  latch_input *input = run->game->input;
  latch_fit fit = (latch_fit)roll(&run->dice, LATCH_FIT_STRETCH + 1);
  double width = PICK(&run->dice, sizes);
  latch_devices_set_viewport(&input->devices, fit, (latch_vector){width, PICK(&run->dice, sizes)});
  latch_input_ask_for_text(input, one_in(&run->dice, 2));
}

static void show_zones(script *run) {
  game_show_zones(run->game, &run->dice);
}

static void rumble(script *run, latch_pluggable *plug) {
  latch_rumble_request request = {.peak = {0.6, 1, run->now_ns + roll_span_ns(&run->dice)}};
  request.start_ns = run->now_ns;
  request.attack_ns = roll_span_ns(&run->dice);
  request.fade_ns = roll_span_ns(&run->dice);
  latch_mixer_add(&plug->haptics.motors, request);
}

static void use_pad(script *run) {
  if (!latch_input_is_connected(run->game->input, LATCH_FIRST_PAD)) return;
  const latch_device *pad = run->game->input->devices.list[LATCH_FIRST_PAD];
  if (one_in(&run->dice, 2)) {
    rumble(run, pad->state);
  } else {
    latch_bias_measure(latch_pad_bias(pad), roll(&run->dice, 3) / 4.0);
  }
}

/* A gyro learns only from many samples in a row. */
static void stream(script *run) {
  latch_event event = roll_event(&run->dice);
  int64_t span_ns = roll_span_ns(&run->dice);
  for (int count = 0; count < STREAM_EVENTS && event.kind != LATCH_EVENT_WHEEL; count++) {
    event.time_ns = run->now_ns += span_ns;
    latch_input_submit(run->game->input, &event);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static void (*const moves[])(script *) = {
      submit, submit, submit,  submit,       submit,     submit,    submit,    submit,
      submit, submit, flood,   run_frame,    run_frame,  run_frame, run_steps, run_steps,
      skip,   rewire, restack, run_own_step, assign,     inject,    claim,     set_up_window,
      submit, submit, submit,  stream,       show_zones, use_pad};
  script run = {.dice = {data, size}};
  run.game = game_open(&run.dice, roll_input_options(&run.dice));
  plug_in_devices(run.game->input);
  while (run.dice.left) {
    PICK(&run.dice, moves)(&run);
    game_check_frozen(run.game);
  }
  game_close(run.game);
  return 0;
}
