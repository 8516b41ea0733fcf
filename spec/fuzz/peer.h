/* A track that gets whatever the network brings, and is checked after each step. */
#ifndef LATCH_FUZZ_PEER_H
#define LATCH_FUZZ_PEER_H

#include "core/step/track.h"
#include "declarations.h"

typedef struct {
  latch_schema *schema;
  latch_track *track;
  uint8_t *packed; /* the last string */
} fuzz_peer;

fuzz_peer peer_open(fuzz_dice *dice);
void peer_close(fuzz_peer *peer);

/* Asks everything that a script can ask of the present step. */
void peer_read(const fuzz_peer *peer);

/* Runs one step on a changed string, the same string or none, and perhaps spends a press. */
void peer_step(fuzz_peer *peer, fuzz_dice *dice);

/* The caller frees it. */
char *peer_snapshot(const fuzz_peer *peer);

bool peer_has_state(const fuzz_peer *peer, const char *snapshot);

#endif
