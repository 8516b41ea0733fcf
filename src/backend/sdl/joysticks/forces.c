#include "backend/sdl/joysticks/forces.h"

#include <math.h>

static const Uint16 effect_types[LATCH_FORCE_KINDS] = {SDL_HAPTIC_CONSTANT, SDL_HAPTIC_SPRING,
                                                       SDL_HAPTIC_DAMPER};

/* To SDL, a joystick that only rumbles is haptic too. */
latch_sdl_forces latch_sdl_open_forces(SDL_Joystick *joystick) {
  latch_sdl_forces forces = {0};
  if (SDL_JoystickIsHaptic(joystick) != SDL_TRUE) return forces;
  if (SDL_InitSubSystem(SDL_INIT_HAPTIC) != 0) return forces;
  forces.haptic = SDL_HapticOpenFromJoystick(joystick);
  if (!forces.haptic) {
    SDL_QuitSubSystem(SDL_INIT_HAPTIC);
    return forces;
  }
  forces.supported = SDL_HapticQuery(forces.haptic);
  if (!(forces.supported & (SDL_HAPTIC_CONSTANT | SDL_HAPTIC_SPRING | SDL_HAPTIC_DAMPER)))
    latch_sdl_close_forces(&forces);
  return forces;
}

/* SDL's direction is where a force comes from, so a positive level pushes to the left. */
static SDL_HapticEffect effect_of(Uint16 type, Sint16 level) {
  SDL_HapticDirection steering = {.type = SDL_HAPTIC_STEERING_AXIS};
  SDL_HapticEffect effect;
  SDL_zero(effect);
  effect.type = type;
  if (type == SDL_HAPTIC_CONSTANT) {
    effect.constant.direction = steering;
    effect.constant.length = SDL_HAPTIC_INFINITY;
    effect.constant.level = (Sint16)-level;
  } else {
    effect.condition.direction = steering;
    effect.condition.length = SDL_HAPTIC_INFINITY;
    effect.condition.left_sat[0] = effect.condition.right_sat[0] = SDL_MAX_UINT16;
    effect.condition.left_coeff[0] = effect.condition.right_coeff[0] = level;
  }
  return effect;
}

/* A wheel's own centring would add to the game's forces. A game that sends none leaves it on. */
static void take_over(latch_sdl_forces *forces) {
  enum { FULL_GAIN = 100 };
  if (forces->is_taken_over) return;
  forces->is_taken_over = true;
  if (forces->supported & SDL_HAPTIC_AUTOCENTER) SDL_HapticSetAutocenter(forces->haptic, 0);
  if (forces->supported & SDL_HAPTIC_GAIN) SDL_HapticSetGain(forces->haptic, FULL_GAIN);
}

/* A running effect is changed in place: to start it again would jolt the wheel. */
static void drive(latch_sdl_forces *forces, int kind, Sint16 level) {
  latch_sdl_effect *kept = &forces->effects[kind];
  if (level == kept->level || !(forces->supported & effect_types[kind])) return;
  bool was_running = kept->exists && kept->level != 0;
  kept->level = level;
  if (level == 0) {
    if (was_running) SDL_HapticStopEffect(forces->haptic, kept->id);
    return;
  }
  take_over(forces);
  SDL_HapticEffect effect = effect_of(effect_types[kind], level);
  if (kept->exists) {
    SDL_HapticUpdateEffect(forces->haptic, kept->id, &effect);
  } else {
    kept->id = SDL_HapticNewEffect(forces->haptic, &effect);
    kept->exists = kept->id >= 0;
  }
  if (kept->exists && !was_running) SDL_HapticRunEffect(forces->haptic, kept->id, 1);
}

void latch_sdl_drive_forces(latch_sdl_forces *forces, latch_force force) {
  const double levels[LATCH_FORCE_KINDS] = {force.constant, force.spring, force.damper};
  for (int kind = 0; forces->haptic && kind < LATCH_FORCE_KINDS; kind++) {
    drive(forces, kind, (Sint16)lround(levels[kind] * SDL_MAX_SINT16));
  }
}

/* A host may have the device open too, and then SDL would keep the effects. */
void latch_sdl_close_forces(latch_sdl_forces *forces) {
  if (!forces->haptic) return;
  latch_sdl_drive_forces(forces, (latch_force){0});
  for (int kind = 0; kind < LATCH_FORCE_KINDS; kind++) {
    if (forces->effects[kind].exists)
      SDL_HapticDestroyEffect(forces->haptic, forces->effects[kind].id);
  }
  SDL_HapticClose(forces->haptic);
  SDL_QuitSubSystem(SDL_INIT_HAPTIC);
  forces->haptic = NULL;
}
