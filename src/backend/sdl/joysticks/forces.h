/* A wheel's force feedback. */
#ifndef LATCH_SDL_JOYSTICKS_FORCES_H
#define LATCH_SDL_JOYSTICKS_FORCES_H

#include "backend/sdl/base.h"

enum { LATCH_FORCE_KINDS = 3 };

typedef struct {
  bool exists;
  int id;
  Sint16 level; /* It runs unless this is 0. */
} latch_sdl_effect;

typedef struct {
  SDL_Haptic *haptic; /* It is NULL if the joystick has no forces. */
  unsigned supported;
  bool is_taken_over;
  latch_sdl_effect effects[LATCH_FORCE_KINDS];
} latch_sdl_forces;

/* While it has a `haptic`, it keeps SDL's haptic subsystem running. */
latch_sdl_forces latch_sdl_open_forces(SDL_Joystick *joystick);

/* Sends what differs from the last time. */
void latch_sdl_drive_forces(latch_sdl_forces *forces, latch_force force);

/* Stops them. It must come before the joystick is closed. */
void latch_sdl_close_forces(latch_sdl_forces *forces);

#endif
