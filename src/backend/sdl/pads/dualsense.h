/* The DualSense's trigger effects. Sony does not publish their format: it is as JoyShockMapper's
 * TriggerEffectGenerator has worked it out. */
#ifndef LATCH_SDL_PADS_DUALSENSE_H
#define LATCH_SDL_PADS_DUALSENSE_H

#include "backend/sdl/base.h"

enum { LATCH_TRIGGER_BLOCK_BYTES = 11 };

/* What one trigger is told. All zeros stand for no effect. */
typedef struct {
  Uint8 bytes[LATCH_TRIGGER_BLOCK_BYTES];
} latch_trigger_block;

latch_trigger_block latch_dualsense_block_of(latch_trigger_effect effect);

/* Sends the blocks, left and right, that differ from `sent`. This stops the pad's rumble. */
void latch_dualsense_send(SDL_GameController *controller, const latch_trigger_block *blocks,
                          const latch_trigger_block *sent);

#endif
