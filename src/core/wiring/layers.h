/* The stack of contexts, and what it hides from each action. */
#ifndef LATCH_CORE_WIRING_LAYERS_H
#define LATCH_CORE_WIRING_LAYERS_H

#include "core/device/device.h"
#include "core/wiring/wiring.h"

/* Menus lie above all contexts, and below the actions with `always`. */
enum { LATCH_MENU_DEPTH = UINT8_MAX - 1 };
enum { LATCH_ALL_DIRECTIONS = (1 << LATCH_DIRECTIONS) - 1 };

/* The cover, in latch_layers, has a row for each source. A binding may name a joystick's model or a
 * pad button's role, so each joystick has its own rows, as do each pad's south and east. */
enum {
  LATCH_JOY_ROWS = LATCH_JOY_ANY + 1 - LATCH_JOY_BUTTON1,
  LATCH_FIRST_PAD_ROW = LATCH_SOURCE_COUNT + LATCH_JOY_SLOTS * LATCH_JOY_ROWS,
  LATCH_COVER_ROWS = LATCH_FIRST_PAD_ROW + 2 * LATCH_PAD_SLOTS
};

typedef struct {
  latch_device_set blocks;
  bool blocks_bound, text;
} latch_context;

/* Where a context or an action is among the layers. */
typedef struct {
  latch_device_set devices; /* the player's devices that no layer above blocks */
  int depth;                /* 1 for the base, and 0 if it is not on the stack */
  uint64_t keepers;         /* the contexts whose `keeps` names the action */
} latch_place;

static inline bool latch_has_context(uint64_t set, int context) {
  return context && (set >> (context - 1) & 1);
}

/* Contexts count from 1, and 0 is the base. An edit copies this to remember what was visible. */
typedef struct {
  latch_device_set devices;     /* the player's */
  latch_device_set under_menus; /* those that an open menu hides as a whole */
  int lifted; /* 1 + the pointer action that works an open menu, and so is never hidden; or 0 */
  int count;
  uint8_t stack[1 + LATCH_MAX_CONTEXTS]; /* bottom first */
  latch_context contexts[1 + LATCH_MAX_CONTEXTS];
  latch_place places[1 + LATCH_MAX_CONTEXTS];
  bool wants_text, has_cover;
  /* For each source, the depth of the highest "bound" context that binds it with no modifiers. */
  uint8_t cover[LATCH_COVER_ROWS];
} latch_layers;

/* Works out the places and `wants_text` from the stack and the devices. */
void latch_layers_place(latch_layers *layers);

/* Adds the sources of an action of a "bound" context to the cover. */
void latch_layers_cover(latch_layers *layers, const latch_devices *devices,
                        const latch_wiring *wiring, int depth);

static inline int latch_cover_row(int device, int source) {
  if (latch_is_pad(device) && latch_within(source, LATCH_PAD_SOUTH, LATCH_PAD_EAST))
    return LATCH_FIRST_PAD_ROW + 2 * (device - LATCH_PAD) + source - LATCH_PAD_SOUTH;
  if (!latch_is_joystick(device)) return source;
  return LATCH_SOURCE_COUNT + (device - LATCH_JOY) * LATCH_JOY_ROWS + source - LATCH_JOY_BUTTON1;
}

static inline int latch_source_in_row(int row) {
  if (row < LATCH_SOURCE_COUNT) return row;
  if (row >= LATCH_FIRST_PAD_ROW) return LATCH_PAD_SOUTH + (row - LATCH_FIRST_PAD_ROW) % 2;
  return LATCH_JOY_BUTTON1 + (row - LATCH_SOURCE_COUNT) % LATCH_JOY_ROWS;
}

/* The place of an action that the `keeps` of some context names. */
latch_place latch_kept_place(const latch_layers *layers, const latch_wiring *wiring);

/* An action with `always` is above all contexts, as long as its own is on the stack. */
static inline latch_place latch_place_of(const latch_layers *layers, const latch_wiring *wiring) {
  latch_place place = layers->places[wiring->context];
  if ((wiring->options.always || wiring->action + 1 == layers->lifted) && place.depth)
    return (latch_place){layers->devices | LATCH_DEVICE_BIT(LATCH_SCRIPT), UINT8_MAX, 0};
  return wiring->keepers && place.depth ? latch_kept_place(layers, wiring) : place;
}

/* `bars` has, for each direction of a source, the depth or modifier count needed to get it. */
void latch_raise_bars(uint8_t *bars, int directions, int height);

/* The directions of a source whose bars `height` reaches. A delta keeps each direction by itself,
 * and any other source keeps all or none. */
int latch_directions_over(int source, const uint8_t *bars, int height);

/* The directions of a source on a device that no layer hides from a place. */
static inline int latch_visible(const latch_layers *layers, latch_place place, int device,
                                int source) {
  if (!(place.devices & LATCH_DEVICE_BIT(device))) return 0;
  if (!layers->has_cover) return LATCH_ALL_DIRECTIONS;
  const uint8_t *bars = &layers->cover[latch_cover_row(device, latch_base_of(source))];
  return latch_directions_over(source, bars, place.depth);
}

#endif
