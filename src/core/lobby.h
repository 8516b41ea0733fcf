/* What seats need of the core: it keeps the presses that join from every Controls, and holds
 * presses and plugs until the script's next `update`, however many frames away that is. */
#ifndef LATCH_CORE_LOBBY_H
#define LATCH_CORE_LOBBY_H

#include <stddef.h>

#include "core/sources.h"

enum { LATCH_LOBBY_KNOCKS = 256 };

typedef enum { LATCH_KNOCK_PRESS, LATCH_KNOCK_PLUG, LATCH_KNOCK_UNPLUG } latch_knock_kind;

typedef struct {
  uint32_t subject; /* the source that went down, or the fingerprint of the pad */
  uint8_t device, kind;
} latch_knock;

typedef struct {
  latch_device_set reserved[LATCH_SOURCE_COUNT]; /* the devices on which each source joins */
  latch_knock knocks[LATCH_LOBBY_KNOCKS];
  uint64_t first, end; /* positions count up for ever */
} latch_lobby;

/* When there is no room, the oldest goes. */
static inline void latch_lobby_knock(latch_lobby *lobby, latch_knock_kind kind, int device,
                                     uint32_t subject) {
  if (lobby->end - lobby->first == LATCH_LOBBY_KNOCKS) lobby->first++;
  lobby->knocks[lobby->end++ % LATCH_LOBBY_KNOCKS] =
      (latch_knock){subject, (uint8_t)device, (uint8_t)kind};
}

/* Takes the oldest knock, or gives NULL. It lasts until the next knock. */
static inline const latch_knock *latch_lobby_answer(latch_lobby *lobby) {
  return lobby->first < lobby->end ? &lobby->knocks[lobby->first++ % LATCH_LOBBY_KNOCKS] : NULL;
}

#endif
