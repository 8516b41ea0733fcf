/* An input with Controls, which checks every tick that it runs. */
#ifndef LATCH_FUZZ_GAME_H
#define LATCH_FUZZ_GAME_H

#include "core/step/track.h"
#include "declarations.h"

enum { FUZZ_PLAYERS = 2, FUZZ_CELLS = FUZZ_ACTIONS * LATCH_LANES };

typedef struct {
  latch_input *input;
  latch_schema *schema;
  latch_controls *controls;
  latch_wiring *wirings[FUZZ_ACTIONS];
  latch_track *track; /* gets each step, packed */
  latch_reading seen[LATCH_CLOCKS][FUZZ_CELLS];
} fuzz_player;

typedef struct {
  latch_input *input;
  fuzz_player players[FUZZ_PLAYERS];
  bool was_down[LATCH_CLOCKS][LATCH_DEVICE_COUNT][LATCH_SOURCE_COUNT];
} fuzz_game;

/* An input whose allocator is the C library's. Now and then it has no memory, if `may_starve`. */
latch_input *open_input(latch_input_options options, bool may_starve);
void close_input(latch_input *input);

/* Connects the first pad and the first joystick, with every feature. */
void plug_in_devices(latch_input *input);

fuzz_game *game_open(fuzz_dice *dice, latch_input_options options);

/* Takes every device away, checks that nothing stays down, and frees the game. */
void game_close(fuzz_game *game);

void game_rewire(fuzz_player *player, fuzz_dice *dice, int action);

void game_show_zones(fuzz_game *game, fuzz_dice *dice);

/* Call after each tick. */
void game_check_tick(fuzz_game *game);

/* Checks that no action's answers have changed since its last tick. */
void game_check_frozen(const fuzz_game *game);

void game_poll(fuzz_game *game, int64_t now_ns);
void game_run_steps(fuzz_game *game, int most);

#endif
