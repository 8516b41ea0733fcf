/* Packed strings: any bytes give a valid state, and the same one again after a rollback. */
#include <string.h>

#include "peer.h"

static void run_steps(fuzz_peer *peer, fuzz_dice *dice) {
  memset(peer->packed, 0, peer->schema->packed_bytes);
  for (int count = 1 + roll(dice, 64); count > 0; count--) peer_step(peer, dice);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  fuzz_dice dice = {data, size};
  fuzz_peer peer = peer_open(&dice);
  while (dice.left) {
    fuzz_dice again = dice;
    char *before = peer_snapshot(&peer);
    run_steps(&peer, &dice);
    char *after = peer_snapshot(&peer);
    EXPECT(latch_track_restore(peer.track, before));
    run_steps(&peer, &again);
    EXPECT(peer_has_state(&peer, after));
    free(before);
    free(after);
  }
  peer_close(&peer);
  return 0;
}
