/* Which slot a pad or joystick gets. Backends ask as a pad arrives, before they report it. */
#ifndef LATCH_BACKEND_SLOTS_H
#define LATCH_BACKEND_SLOTS_H

#include "backend/backend.h"

/* Hashes of what tells pads apart. A serial or a path of 0 means that the pad has none. */
typedef struct {
  uint32_t serial, model, path;
} latch_pad_identity;

typedef struct {
  latch_pad_identity last[LATCH_DEVICE_COUNT]; /* by device */
  latch_device_set used, taken;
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

/* A device of the kind, or -1 when all are taken. `returning` says whether the pad had it before.
 */
int latch_slots_take(latch_slots *slots, const latch_kind *kind, latch_pad_identity pad,
                     bool *returning);

#endif
