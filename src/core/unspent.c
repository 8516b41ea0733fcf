#include "core/unspent.h"

/* Drops the spent entries, or the oldest one if none is spent. */
static void make_room(latch_unspent *unspent) {
  uint32_t first = 1;
  for (uint32_t index = 0; index < unspent->count; index++) {
    if (unspent->presses[index] == 0) first = 0;
  }
  uint32_t kept = 0;
  for (uint32_t index = first; index < unspent->count; index++) {
    if (unspent->presses[index] == 0) continue;
    unspent->stamps[kept] = unspent->stamps[index];
    unspent->presses[kept++] = unspent->presses[index];
  }
  unspent->count = kept;
}

void latch_unspent_add(latch_unspent *unspent, int64_t stamp, uint32_t presses) {
  if (unspent->count == LATCH_UNSPENT_TICKS) make_room(unspent);
  unspent->stamps[unspent->count] = stamp;
  unspent->presses[unspent->count++] = presses;
}

int latch_unspent_find(const latch_unspent *unspent, int first, int64_t oldest_stamp) {
  for (int index = first; index < (int)unspent->count; index++) {
    if (unspent->presses[index] && unspent->stamps[index] >= oldest_stamp) return index;
  }
  return -1;
}

bool latch_unspent_take(latch_unspent *unspent, int first, int64_t oldest_stamp) {
  int index = latch_unspent_find(unspent, first, oldest_stamp);
  if (index >= 0) unspent->presses[index]--;
  return index >= 0;
}
