/* What model a pad is, and how SDL names its buttons. */
#ifndef LATCH_SDL_PADS_MODEL_H
#define LATCH_SDL_PADS_MODEL_H

#include "backend/sdl/base.h"
#include "backend/slots.h"

/* These are USB vendor ids. */
enum {
  LATCH_VENDOR_MICROSOFT = 0x045E,
  LATCH_VENDOR_SONY = 0x054C,
  LATCH_VENDOR_NINTENDO = 0x057E
};

typedef struct {
  int kind;
  bool is_by_label; /* SDL's A is its east button. */
} latch_sdl_model;

latch_sdl_model latch_sdl_model_of(SDL_GameController *controller);

latch_pad_identity latch_sdl_identity_of(SDL_GameController *controller);

#endif
