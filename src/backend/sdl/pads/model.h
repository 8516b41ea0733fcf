/* What model a pad is, and how SDL names its buttons. */
#ifndef LATCH_SDL_PADS_MODEL_H
#define LATCH_SDL_PADS_MODEL_H

#include "backend/sdl/plugs.h"

/* Pads whose buttons have labels of their own. Recordings store these numbers, and
 * lua/latch/source/pictures.lua has the labels. */
typedef enum {
  LATCH_LABELS_OF_KIND = 0,
  LATCH_LABELS_GAMECUBE = 1,
  LATCH_LABELS_NES = 2,
  LATCH_LABELS_SNES = 3,
  LATCH_LABELS_GENESIS = 4,
  LATCH_LABELS_N64 = 5,      /* The C buttons are as SDL3 maps them, or are the right stick. */
  LATCH_LABELS_N64_SDL2 = 6, /* They are as SDL2's own driver maps them. */
  LATCH_LABELS_STEAM_DECK = 7,
} latch_sdl_labels;

/* How SDL's A, B, X and Y differ from south, east, west and north. */
typedef enum { LATCH_FACE_BY_PLACE, LATCH_FACE_ALL_SWAPPED, LATCH_FACE_B_X_SWAPPED } latch_sdl_face;

typedef struct {
  int kind;
  latch_sdl_labels labels;
  latch_sdl_face face;
} latch_sdl_model;

latch_sdl_model latch_sdl_model_of(SDL_GameController *controller);

/* The button that SDL has in this one's place on an Xbox pad. */
int latch_sdl_place_of(const latch_sdl_model *model, int button);

/* A virtual pad stands in for HIDAPI. */
static inline bool latch_sdl_is_hidapi(SDL_JoystickGUID guid) {
  return guid.data[14] == LATCH_DRIVER_HIDAPI || guid.data[14] == LATCH_DRIVER_VIRTUAL;
}

#endif
