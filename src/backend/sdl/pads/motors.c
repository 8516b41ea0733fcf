#include "backend/sdl/pads/motors.h"

#include <math.h>

#include "backend/sdl/plug.h"

/* SDL cuts a rumble off after 65.5 seconds, so a longer one is sent again before that. */
#define LONGEST_SDL_RUMBLE_NS (INT64_C(60000) * LATCH_NS_PER_MS)

/* SDL writes to all HID pads from one thread, which rests so long after each write. What it cannot
 * keep up with queues without end, and a Switch pad is not read meanwhile. */
#define WRITE_NS (INT64_C(10) * LATCH_NS_PER_MS)

/* An attack or a fade changes the level by less than this at each poll of a fast game. */
#define SMALL_CHANGE 0.05

typedef int(SDLCALL *rumble_call)(SDL_GameController *, Uint16, Uint16, Uint32);

/* On Bluetooth a PlayStation pad starts with plain reports. Its other mode confuses other programs
 * until it is switched off, so that waits for the first need, unless the user has forbidden it. The
 * hint for the PS4 is the default of that for the PS5, and sdl2-compat has one for both. */
static const char *hint_for_reports(SDL_GameController *controller) {
  SDL_GameControllerType type = SDL_GameControllerGetType(controller);
  if (type != SDL_CONTROLLER_TYPE_PS4 && type != SDL_CONTROLLER_TYPE_PS5) return NULL;
  if (SDL_GameControllerHasRumble(controller)) return NULL;
  const char *hint = type == SDL_CONTROLLER_TYPE_PS4 ? SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE
                                                     : SDL_HINT_JOYSTICK_HIDAPI_PS5_RUMBLE;
  bool is_allowed = SDL_GetHintBoolean(SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, SDL_TRUE);
  return is_allowed && !SDL_GetHint(hint) ? hint : NULL;
}

bool latch_sdl_is_holding_back(SDL_GameController *controller) {
  return hint_for_reports(controller) != NULL;
}

void latch_sdl_enable_reports(SDL_GameController *controller) {
  const char *hint = hint_for_reports(controller);
  if (hint) SDL_SetHint(hint, "1");
}

static bool is_running(latch_rumble level) {
  return level.low > 0 || level.high > 0;
}

static Uint16 strength_of(double level) {
  return (Uint16)(level * SDL_MAX_UINT16 + 0.5);
}

/* When the motors are to be sent `wanted`. A start and a stop never wait. */
static int64_t due_ns(const latch_sdl_motor_pair *pair, latch_rumble wanted) {
  latch_rumble sent = pair->sent;
  double change = fmax(fabs(wanted.low - sent.low), fabs(wanted.high - sent.high));
  if (change == 0) return sent.end_ns;
  bool may_wait = change < SMALL_CHANGE && is_running(sent) && is_running(wanted);
  return may_wait ? latch_earlier(pair->calm_ns, sent.end_ns) : 0;
}

/* With a duration, SDL ends the rumble even if the game stops polling. It would take 0 for ever. */
static int64_t drive_pair(latch_sdl_motor_pair *pair, SDL_GameController *controller,
                          rumble_call rumble, const latch_mixer *mixer, int64_t now_ns) {
  latch_rumble level = latch_mixer_level(mixer, now_ns);
  int64_t next_ns = due_ns(pair, level);
  if (now_ns < next_ns) return latch_earlier(next_ns, level.end_ns);
  Uint32 duration_ms = 0;
  if (level.end_ns != LATCH_NEVER) {
    level.end_ns = latch_earlier(level.end_ns, now_ns + LONGEST_SDL_RUMBLE_NS);
    duration_ms = (Uint32)((level.end_ns - now_ns) / LATCH_NS_PER_MS) + 2;
  }
  if (!is_running(level)) pair->nudge = 0;
  pair->sent = level;
  pair->calm_ns = now_ns + 3 * WRITE_NS;
  latch_sdl_enable_reports(controller);
  /* On Windows, RawInput refuses until it has matched the pad to XInput. */
  if (rumble(controller, strength_of(level.low) ^ pair->nudge, strength_of(level.high),
             duration_ms) != 0)
    pair->sent.end_ns = latch_earlier(level.end_ns, pair->calm_ns);
  return pair->sent.end_ns;
}

/* Sony does not publish the format of the DualSense's trigger effects: it is as JoyShockMapper's
 * TriggerEffectGenerator has worked it out. */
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
static latch_trigger_block block_of(latch_trigger_effect effect) {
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

/* Sends those that differ from `sent`, which stops the pad's rumble. SDL adds the header and the
 * checksum. The first byte says which blocks count. */
static void send_blocks(SDL_GameController *controller, const latch_trigger_block *blocks,
                        const latch_trigger_block *sent) {
  enum { PACKET_BYTES = 47 };
  static const struct { Uint8 flag, offset; } places[LATCH_TRIGGERS] = {{0x08, 21}, {0x04, 10}};
  Uint8 packet[PACKET_BYTES] = {0};
  for (int side = 0; side < LATCH_TRIGGERS; side++) {
    if (memcmp(&blocks[side], &sent[side], sizeof *blocks) == 0) continue;
    Uint8 *place = packet + places[side].offset;
    packet[0] |= places[side].flag;
    memcpy(place, blocks[side].bytes, sizeof *blocks);
    if (!*place) *place = MODE_OFF;
  }
  SDL_GameControllerSendEffect(controller, packet, sizeof packet);
}

/* An effect's packet stops the rumble, which is then due again. So a change takes two writes, and
 * the next one leaves room for them. The end of both effects never waits. */
static int64_t drive_effects(latch_sdl_motors *motors, SDL_GameController *controller,
                             const latch_trigger_effect *effects, int64_t now_ns, int pad_count) {
  bool are_off = !effects[0].type && !effects[1].type;
  if (are_off && !motors->blocks[0].bytes[0] && !motors->blocks[1].bytes[0]) return LATCH_NEVER;
  latch_trigger_block blocks[LATCH_TRIGGERS] = {block_of(effects[0]), block_of(effects[1])};
  if (memcmp(blocks, motors->blocks, sizeof blocks) == 0) return LATCH_NEVER;
  if (!are_off && now_ns < motors->calm_ns) return motors->calm_ns;
  latch_sdl_enable_reports(controller);
  send_blocks(controller, blocks, motors->blocks);
  memcpy(motors->blocks, blocks, sizeof blocks);
  motors->calm_ns = latch_later(motors->calm_ns, now_ns) + 3 * WRITE_NS * pad_count;
  if (is_running(motors->grips.sent)) {
    motors->grips.sent.end_ns = now_ns;
    motors->grips.nudge ^= 1;
  }
  return LATCH_NEVER;
}

int64_t latch_sdl_drive_motors(latch_sdl_motors *motors, SDL_GameController *controller,
                               const latch_haptics *haptics, int64_t now_ns, int pad_count) {
  int64_t effects_ns = drive_effects(motors, controller, haptics->effects, now_ns, pad_count);
  int64_t grips_ns =
      drive_pair(&motors->grips, controller, SDL_GameControllerRumble, &haptics->motors, now_ns);
  int64_t triggers_ns = drive_pair(&motors->triggers, controller, SDL_GameControllerRumbleTriggers,
                                   &haptics->trigger_motors, now_ns);
  return latch_earlier(effects_ns, latch_earlier(grips_ns, triggers_ns));
}

bool latch_sdl_stop_motors(latch_sdl_motors *motors, SDL_GameController *controller) {
  static const latch_haptics nothing;
  bool was_written_to = motors->calm_ns || motors->grips.calm_ns || motors->triggers.calm_ns;
  drive_effects(motors, controller, nothing.effects, 0, 1);
  if (is_running(motors->grips.sent)) SDL_GameControllerRumble(controller, 0, 0, 0);
  if (is_running(motors->triggers.sent)) SDL_GameControllerRumbleTriggers(controller, 0, 0, 0);
  *motors = latch_sdl_still_motors();
  return was_written_to && SDL_GameControllerGetAttached(controller) &&
         latch_sdl_driver_of(SDL_GameControllerGetJoystick(controller)) == LATCH_DRIVER_HIDAPI;
}

/* The Xbox driver keeps a write for an update up to 50 ms after the last one. Closing a pad drops
 * it, and so does SDL's end with what its thread has queued. The pad would then rumble on, or its
 * trigger stay stiff until it is switched off. */
void latch_sdl_await_writes(int pad_count) {
  enum { LEAST_ROUNDS = 12, ROUNDS_PER_PAD = 3 };
  for (int round = 0; round < LEAST_ROUNDS + ROUNDS_PER_PAD * pad_count; round++) {
    SDL_Delay((Uint32)(WRITE_NS / LATCH_NS_PER_MS));
    SDL_GameControllerUpdate();
  }
}

bool latch_sdl_set_led(SDL_GameController *controller, const double red_green_blue[3]) {
  Uint8 bytes[3];
  for (int part = 0; part < 3; part++) bytes[part] = (Uint8)lround(red_green_blue[part] * 255);
  latch_sdl_enable_reports(controller);
  return SDL_GameControllerSetLED(controller, bytes[0], bytes[1], bytes[2]) == 0;
}

void latch_sdl_set_player(SDL_GameController *controller, int player) {
  latch_sdl_enable_reports(controller);
  SDL_GameControllerSetPlayerIndex(controller, player - 1);
}
