#include "core/step/unspent.h"

#include <string.h>

/* Removes the entries that are spent, and counts the ticks that are left. */
static void compact(latch_unspent *unspent) {
  int count = unspent->count;
  bool has_tick = false;
  unspent->count = unspent->ticks = 0;
  for (int index = 0; index < count; index++) {
    latch_presses entry = unspent->entries[index];
    has_tick = has_tick && (entry.flags & LATCH_SAME_TICK);
    if (!entry.count) continue;
    if (!has_tick) entry.flags &= (uint8_t)~LATCH_SAME_TICK;
    unspent->ticks += !has_tick;
    unspent->entries[unspent->count++] = entry;
    has_tick = true;
  }
}

static bool has_spent_entry(const latch_unspent *unspent) {
  for (int index = 0; index < unspent->count; index++) {
    if (!unspent->entries[index].count) return true;
  }
  return false;
}

static void forget_oldest_tick(latch_unspent *unspent) {
  uint8_t gone = 1;
  while (gone < unspent->count && (unspent->entries[gone].flags & LATCH_SAME_TICK)) gone++;
  unspent->count -= gone;
  unspent->ticks--;
  memmove(unspent->entries, unspent->entries + gone, unspent->count * sizeof(latch_presses));
}

void latch_unspent_add(latch_unspent *unspent, int64_t stamp, uint32_t presses) {
  latch_presses *entries = unspent->entries;
  if (!unspent->count || has_spent_entry(unspent)) compact(unspent);
  if (unspent->ticks >= LATCH_UNSPENT_TICKS || unspent->count == LATCH_UNSPENT_ENTRIES)
    forget_oldest_tick(unspent);
  unspent->ticks++;
  unspent->tick_entry = unspent->newest_entry = unspent->count;
  entries[unspent->count++] = (latch_presses){stamp, presses, 0, LATCH_UNKNOWN_DEVICE, 0};
}

/* The presses from no known source stay last, so that the entries are in the order of the presses.
 */
void latch_unspent_attribute(latch_unspent *unspent, int device, int source, uint32_t serial) {
  latch_presses *unknown = &unspent->entries[unspent->count - 1];
  latch_presses *entry = &unspent->entries[unspent->tick_entry];
  unspent->newest_serial = serial;
  unspent->newest_entry = (uint8_t)(unspent->count - 1);
  while (entry < unknown && (entry->device != device || entry->source != source)) entry++;
  if (entry == unknown && unknown->count > 1) {
    if (unspent->count - unspent->ticks == LATCH_UNSPENT_ENTRIES - LATCH_UNSPENT_TICKS) return;
    *++unknown =
        (latch_presses){entry->stamp, entry->count, 0, LATCH_UNKNOWN_DEVICE, LATCH_SAME_TICK};
    entry->count = 0;
    unspent->count++;
  }
  unknown->count--;
  entry->count++;
  entry->device = (uint8_t)device;
  entry->source = (uint16_t)source;
  unspent->newest_entry = (uint8_t)(entry - unspent->entries);
}

bool latch_unspent_drop(latch_unspent *unspent, uint32_t entries, bool keeps_newest) {
  bool drops = false;
  for (int index = 0; entries >> index; index++) {
    latch_presses *presses = &unspent->entries[index];
    bool keeps_one = keeps_newest && index == unspent->newest_entry;
    if (!(entries >> index & 1) || presses->count <= keeps_one) continue;
    presses->flags &= LATCH_SAME_TICK;
    presses->flags |= LATCH_DROP_ALL | (keeps_one ? LATCH_KEEP_ONE : 0);
    unspent->has_drops = drops = true;
  }
  return drops;
}

void latch_unspent_sweep(latch_unspent *unspent) {
  if (!unspent->has_drops) return;
  unspent->has_drops = false;
  for (latch_presses *entry = unspent->entries; entry < unspent->entries + unspent->count;
       entry++) {
    if (entry->flags & LATCH_DROP_ALL)
      entry->count = entry->count && (entry->flags & LATCH_KEEP_ONE);
    entry->flags &= LATCH_SAME_TICK;
  }
}

int latch_unspent_find(const latch_unspent *unspent, int first, int64_t oldest_stamp) {
  for (int index = first; index < unspent->count; index++) {
    if (unspent->entries[index].count && unspent->entries[index].stamp >= oldest_stamp)
      return index;
  }
  return -1;
}

bool latch_unspent_take(latch_unspent *unspent, int first, int64_t oldest_stamp) {
  int index = latch_unspent_find(unspent, first, oldest_stamp);
  if (index >= 0) unspent->entries[index].count--;
  return index >= 0;
}
