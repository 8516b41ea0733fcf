/* What a script wants a pad or a wheel to feel like. Backends read it, and drive the device. */
#ifndef LATCH_CORE_DEVICE_HAPTICS_H
#define LATCH_CORE_DEVICE_HAPTICS_H

#include <stdbool.h>

#include "core/base/clock.h"

enum { LATCH_RUMBLE_REQUESTS = 32, LATCH_TRIGGERS = 2 };

/* Two motors: the low and the high one, or else those of the left and the right trigger. */
typedef struct {
  double low, high;
  int64_t end_ns;
} latch_rumble;

/* It rises from nothing during its attack, and falls to nothing during its fade. */
typedef struct {
  latch_rumble peak;
  int64_t start_ns, attack_ns, fade_ns;
} latch_rumble_request;

/* Requests add up for each motor, and each ends by itself. */
typedef struct {
  int64_t end_ns; /* of the last */
  latch_rumble_request requests[LATCH_RUMBLE_REQUESTS];
} latch_mixer;

typedef enum {
  LATCH_EFFECT_OFF,
  LATCH_EFFECT_FEEDBACK, /* resists from `from` on */
  LATCH_EFFECT_WEAPON,   /* resists from `from`, and gives way at `to` */
  LATCH_EFFECT_VIBRATION /* shakes from `from` on */
} latch_effect_type;

/* Places along the trigger's travel, and the strength, are from 0 to 1. */
typedef struct {
  latch_effect_type type;
  double from, to, strength, hz;
} latch_trigger_effect;

/* A positive `constant` turns the wheel to the right. It is from -1 to 1, and the others from 0. */
typedef struct {
  double constant, spring, damper;
} latch_force;

typedef struct {
  latch_mixer motors, trigger_motors;
  latch_trigger_effect effects[LATCH_TRIGGERS]; /* left and right */
  latch_force force;
} latch_haptics;

/* When all requests are running, this replaces the one that would end first. */
void latch_mixer_add(latch_mixer *mixer, latch_rumble_request request);

/* The motors at `now_ns`, and when a request next ends: LATCH_NEVER once none is left. */
latch_rumble latch_mixer_level(const latch_mixer *mixer, int64_t now_ns);

/* Drops what would be stale once the focus is back. What only resists the player is kept for then.
 */
void latch_haptics_pause(latch_haptics *haptics);

static inline bool latch_is_same_effect(latch_trigger_effect first, latch_trigger_effect second) {
  return first.type == second.type && first.from == second.from && first.to == second.to &&
         first.strength == second.strength && first.hz == second.hz;
}

static inline bool latch_is_same_force(latch_force first, latch_force second) {
  return first.constant == second.constant && first.spring == second.spring &&
         first.damper == second.damper;
}

#endif
