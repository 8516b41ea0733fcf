/* Snapshots: a changed one is refused and changes nothing, or gives a valid state. */
#include <string.h>

#include "peer.h"

static void change(char *snapshot, const latch_track *track, fuzz_dice *dice) {
  const int64_t step = track->state->step;
  const int64_t numbers[] = {0, -1, step, step + 1, INT64_MAX, INT64_MIN, track->last_step};
  size_t position = one_in(dice, 8) ? 0 : roll_position(dice, track->state_bytes);
  if (one_in(dice, 2)) {
    snapshot[position] = (char)roll(dice, 256);
  } else {
    memcpy(snapshot + position - position % sizeof step, &PICK(dice, numbers), sizeof step);
  }
}

static void restore_changed(fuzz_peer *peer, fuzz_dice *dice) {
  char *before = peer_snapshot(peer);
  char *changed = peer_snapshot(peer);
  for (int count = 1 + roll(dice, 4); count > 0; count--) change(changed, peer->track, dice);
  bool is_taken = latch_track_restore(peer->track, changed);
  EXPECT(peer_has_state(peer, is_taken ? changed : before));
  peer_read(peer);
  free(before);
  free(changed);
}

static void restore_own(fuzz_peer *peer) {
  char *snapshot = peer_snapshot(peer);
  EXPECT(latch_track_restore(peer->track, snapshot));
  free(snapshot);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  fuzz_dice dice = {data, size};
  fuzz_peer peer = peer_open(&dice);
  while (dice.left) {
    if (one_in(&dice, 2)) restore_changed(&peer, &dice);
    peer_step(&peer, &dice);
    restore_own(&peer);
  }
  peer_close(&peer);
  return 0;
}
