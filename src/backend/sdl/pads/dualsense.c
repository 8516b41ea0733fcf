#include "backend/sdl/pads/dualsense.h"

#include <math.h>

enum { MODE_OFF = 0x05, MODE_FEEDBACK = 0x21, MODE_WEAPON = 0x25, MODE_VIBRATION = 0x26 };

/* A trigger's travel has ten zones, and an effect eight strengths, which take three bits. */
enum { ZONES = 10, STRENGTHS = 8, STRENGTH_BITS = 3 };

static int nearest_step(double share, int steps, int least, int most) {
  int step = (int)lround(share * steps);
  return SDL_clamp(step, least, most);
}

static void put_little_endian(Uint8 *bytes, uint32_t value, int count) {
  for (int index = 0; index < count; index++) bytes[index] = (Uint8)(value >> 8 * index);
}

/* After the mode come a bit for each zone that takes part, and then the strengths. */
latch_trigger_block latch_dualsense_block_of(latch_trigger_effect effect) {
  enum { ZONES_AT = 1, STRENGTHS_AT = 3, HZ_AT = 9 };
  enum { FIRST_WEAPON_START = 2, LAST_WEAPON_START = 7, LAST_WEAPON_END = 8 };
  latch_trigger_block block = {{0}};
  if (effect.type == LATCH_EFFECT_OFF) return block;
  uint32_t strength = (uint32_t)nearest_step(effect.strength, STRENGTHS, 1, STRENGTHS) - 1;
  uint32_t zones = 0;
  uint32_t strengths = 0;
  if (effect.type == LATCH_EFFECT_WEAPON) {
    int start = nearest_step(effect.from, ZONES, FIRST_WEAPON_START, LAST_WEAPON_START);
    zones = 1U << start | 1U << nearest_step(effect.to, ZONES, start + 1, LAST_WEAPON_END);
    strengths = strength;
    block.bytes[0] = MODE_WEAPON;
  } else {
    for (int zone = nearest_step(effect.from, ZONES, 0, ZONES - 1); zone < ZONES; zone++) {
      zones |= 1U << zone;
      strengths |= strength << STRENGTH_BITS * zone;
    }
    block.bytes[0] = effect.type == LATCH_EFFECT_FEEDBACK ? MODE_FEEDBACK : MODE_VIBRATION;
  }
  put_little_endian(block.bytes + ZONES_AT, zones, 2);
  put_little_endian(block.bytes + STRENGTHS_AT, strengths, 4);
  if (effect.type == LATCH_EFFECT_VIBRATION) block.bytes[HZ_AT] = (Uint8)lround(effect.hz);
  return block;
}

/* SDL adds the header and the checksum. The first byte says which blocks count. */
void latch_dualsense_send(SDL_GameController *controller, const latch_trigger_block *blocks,
                          const latch_trigger_block *sent) {
  enum { PACKET_BYTES = 47 };
  static const struct { Uint8 flag, offset; } places[LATCH_TRIGGERS] = {{0x08, 21}, {0x04, 10}};
  Uint8 packet[PACKET_BYTES] = {0};
  for (int side = 0; side < LATCH_TRIGGERS; side++) {
    if (SDL_memcmp(&blocks[side], &sent[side], sizeof *blocks) == 0) continue;
    Uint8 *place = packet + places[side].offset;
    packet[0] |= places[side].flag;
    SDL_memcpy(place, blocks[side].bytes, sizeof *blocks);
    if (!*place) *place = MODE_OFF;
  }
  SDL_GameControllerSendEffect(controller, packet, sizeof packet);
}
