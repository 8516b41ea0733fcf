/* The presses of one cell that one clock has seen and `take` has not spent. Plain data. */
#ifndef LATCH_CORE_STEP_UNSPENT_H
#define LATCH_CORE_STEP_UNSPENT_H

#include <stdbool.h>
#include <stdint.h>

/* Each of the latest ticks that had a press has an entry, and some have one for each source. */
enum { LATCH_UNSPENT_TICKS = 16, LATCH_UNSPENT_ENTRIES = 24, LATCH_UNKNOWN_DEVICE = UINT8_MAX };

enum {
  LATCH_SAME_TICK = 1, /* as the entry before */
  LATCH_DROP_ALL = 2,  /* at the next tick */
  LATCH_KEEP_ONE = 4   /* all the same */
};

typedef struct {
  int64_t stamp; /* a step's number, or a frame's time */
  uint32_t count;
  uint16_t source;
  uint8_t device, flags;
} latch_presses;

typedef struct {
  latch_presses entries[LATCH_UNSPENT_ENTRIES]; /* oldest first */
  uint8_t count, ticks;
  uint8_t tick_entry, newest_entry; /* the latest tick's first, and that of the latest press */
  uint8_t has_drops;                /* some entry is to go at the next sweep */
  uint32_t newest_serial;           /* of that press's change */
} latch_unspent;

/* Adds a tick's presses, from no known source. When it is full, the oldest tick is forgotten. */
void latch_unspent_add(latch_unspent *unspent, int64_t stamp, uint32_t presses);

/* Says where the next of the presses that were just added came from. */
void latch_unspent_attribute(latch_unspent *unspent, int device, int source, uint32_t serial);

/* Has the next sweep drop some entries, a bit for each; with `keeps_newest`, all but the latest
 * press. Says whether that is any press at all. */
bool latch_unspent_drop(latch_unspent *unspent, uint32_t entries, bool keeps_newest);

void latch_unspent_sweep(latch_unspent *unspent);

/* The oldest entry from `first` on with a press left and at least that stamp, or -1. */
int latch_unspent_find(const latch_unspent *unspent, int first, int64_t oldest_stamp);

/* Spends a press of the entry that latch_unspent_find gives, and says whether there was one. */
bool latch_unspent_take(latch_unspent *unspent, int first, int64_t oldest_stamp);

#endif
