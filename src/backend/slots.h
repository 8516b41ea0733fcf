/* Which slot a pad or joystick gets. Backends ask as a pad arrives, before they report it. */
#ifndef LATCH_BACKEND_SLOTS_H
#define LATCH_BACKEND_SLOTS_H

#include "backend/backend.h"

/* Hashes of what tells pads apart. A serial or a path of 0 means that the pad has none. */
typedef struct {
  uint32_t serial, model, path;
} latch_pad_identity;

typedef struct {
  latch_pad_identity last[LATCH_PAD_SLOTS];
  bool used[LATCH_PAD_SLOTS], taken[LATCH_PAD_SLOTS];
} latch_slots;

/* `serial` may be NULL or empty. */
latch_pad_identity latch_identify_pad(const char *serial, const char *model);

/* One number for what is known of a pad. Pads that nothing tells apart share it. */
static inline uint32_t latch_pad_fingerprint(latch_pad_identity pad) {
  return pad.serial ? pad.serial : pad.model;
}

/* What bindings know a joystick by, from its USB ids or, if it has none, its name. Settings store
 * it. */
uint32_t latch_joystick_model(int vendor, int product, const char *name);

/* The slot, from 0, or -1 when all are taken. `returning` says whether the pad had it before. */
int latch_slots_take(latch_slots *slots, int count, latch_pad_identity pad, bool *returning);

static inline void latch_slots_free(latch_slots *slots, int slot) {
  slots->taken[slot] = false;
}

#endif
