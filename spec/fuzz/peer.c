#include "peer.h"

#include <string.h>

#include "rules.h"

fuzz_peer peer_open(fuzz_dice *dice) {
  latch_schema *schema = roll_schema(dice, latch_grid_at(roll_input_options(dice).hz));
  return (fuzz_peer){schema, latch_track_create(zeroed(latch_track_bytes(schema)), schema),
                     zeroed(schema->packed_bytes)};
}

void peer_close(fuzz_peer *peer) {
  free(peer->packed);
  free(peer->track);
  free(peer->schema);
}

static void read_history(const latch_history *history, int64_t now) {
  int digit;
  int64_t step;
  for (int back = 0; latch_history_turn(history, now, back, &digit, &step); back++) {
    EXPECT(back < LATCH_HISTORY_TURNS);
  }
}

void peer_read(const fuzz_peer *peer) {
  latch_tick tick = latch_track_tick(peer->track);
  for (int cell = 0; cell < peer->schema->cell_count; cell++) {
    latch_reading reading = latch_track_read(peer->track, cell);
    expect_sound_times(&reading, &tick);
    expect_sound_value(latch_schema_type(peer->schema, cell), &reading);
  }
  for (int index = 0; index < peer->schema->history_count; index++) {
    read_history(&peer->track->past.histories[index], tick.number);
  }
}

/* A track does not tell of carries, so what is down at the end may have come without a press. */
static void check_edges(bool was_down, const latch_reading *reading) {
  int64_t ends = unreleased_ends(was_down, reading);
  EXPECT(reading->cancelled ? was_down || reading->presses : ends <= 0);
}

static void expect_still(latch_type type, const latch_reading *reading) {
  EXPECT(!reading->presses && !reading->releases);
  EXPECT(!latch_is_delta(type) || (reading->value.x == 0 && reading->value.y == 0));
}

void peer_step(fuzz_peer *peer, fuzz_dice *dice) {
  const latch_schema *schema = peer->schema;
  bool was_down[FUZZ_ACTIONS * LATCH_LANES] = {0};
  for (int cell = 0; cell < schema->cell_count; cell++) {
    was_down[cell] = latch_track_read(peer->track, cell).down;
  }
  for (int count = roll(dice, 4); count > 0; count--) {
    int position = roll(dice, (int)schema->packed_bytes);
    peer->packed[position] = (uint8_t)roll(dice, 256);
  }
  bool is_gone = one_in(dice, 32);
  bool is_news = peer->track->state->has_baseline &&
                 memcmp(peer->packed, peer->track->latest, schema->packed_bytes) != 0;
  latch_track_advance(peer->track, is_gone ? NULL : peer->packed);
  for (int cell = 0; cell < schema->cell_count; cell++) {
    latch_reading reading = latch_track_read(peer->track, cell);
    check_edges(was_down[cell], &reading);
    if (is_gone || !is_news) expect_still(latch_schema_type(schema, cell), &reading);
    EXPECT(!is_gone || !reading.down);
  }
  peer_read(peer);
  latch_unspent *unspent = &peer->track->past.unspent[roll(dice, schema->cell_count)];
  latch_unspent_take(unspent, 0, peer->track->state->step - roll(dice, 8));
}

char *peer_snapshot(const fuzz_peer *peer) {
  return memcpy(zeroed(peer->track->state_bytes), peer->track->state, peer->track->state_bytes);
}

bool peer_has_state(const fuzz_peer *peer, const char *snapshot) {
  return memcmp(peer->track->state, snapshot, peer->track->state_bytes) == 0;
}
