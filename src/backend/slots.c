#include "backend/slots.h"

#include <string.h>

#include "core/base/hash.h"

enum { STRANGER, SAME_MODEL, SAME_PATH, SAME_SERIAL };

latch_pad_identity latch_identify_pad(const char *serial, const char *model) {
  latch_pad_identity pad = {.model = latch_hash(LATCH_HASH_SEED, model, strlen(model))};
  if (serial && *serial) pad.serial = latch_hash(LATCH_HASH_SEED, serial, strlen(serial)) | 1;
  return pad;
}

static int likeness(const latch_slots *slots, int slot, latch_pad_identity pad) {
  latch_pad_identity last = slots->last[slot];
  if (!(slots->used & LATCH_DEVICE_BIT(slot))) return STRANGER;
  if (last.serial && pad.serial) return last.serial == pad.serial ? SAME_SERIAL : STRANGER;
  if (last.model != pad.model) return STRANGER;
  return pad.path && last.path == pad.path ? SAME_PATH : SAME_MODEL;
}

uint32_t latch_joystick_model(int vendor, int product, const char *name) {
  if (vendor || product) return (uint32_t)vendor << 16 | (uint32_t)product;
  return latch_hash(LATCH_HASH_SEED, name, strlen(name)) | 1;
}

int latch_slots_take(latch_slots *slots, const latch_kind *kind, latch_pad_identity pad,
                     bool *returning) {
  int best = -1;
  for (latch_device_set vacant = latch_devices_of(kind) & ~slots->taken; vacant;) {
    int slot = latch_take_device(&vacant);
    if (best < 0 || likeness(slots, slot, pad) > likeness(slots, best, pad)) best = slot;
  }
  if (best < 0) return -1;
  *returning = likeness(slots, best, pad) != STRANGER;
  slots->last[best] = pad;
  slots->taken |= LATCH_DEVICE_BIT(best);
  slots->used |= slots->taken;
  return best;
}
