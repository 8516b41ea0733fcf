/* The presses of one action that one clock has seen and `take` has not spent. Plain data. */
#ifndef LATCH_CORE_UNSPENT_H
#define LATCH_CORE_UNSPENT_H

#include <stdbool.h>
#include <stdint.h>

enum { LATCH_UNSPENT_TICKS = 16 };

/* An entry for each of the latest ticks that had a press, oldest first.
 * A stamp is a step's number or a frame's time. */
typedef struct {
  int64_t stamps[LATCH_UNSPENT_TICKS];
  uint32_t presses[LATCH_UNSPENT_TICKS];
  uint32_t count;
} latch_unspent;

/* When it is full, the oldest entry is forgotten. */
void latch_unspent_add(latch_unspent *unspent, int64_t stamp, uint32_t presses);

/* The oldest entry from `first` on with a press left and at least that stamp, or -1. */
int latch_unspent_find(const latch_unspent *unspent, int first, int64_t oldest_stamp);

/* Spends a press of the entry that latch_unspent_find gives, and says whether there was one. */
bool latch_unspent_take(latch_unspent *unspent, int first, int64_t oldest_stamp);

#endif
