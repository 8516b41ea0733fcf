/* spec_pads: SDL's virtual joysticks. A pad holds state, which SDL reads at its next update. */
#include <stdbool.h>

#include "module.h"

#define PAD_TYPE "spec_pads.pad"

typedef struct {
  SDL_JoystickID instance;
  SDL_Joystick *joystick; /* open from the first change on */
  int low, high, player;
  int colour[3];
  bool refuses;
} virtual_pad;

/* sdl2-compat hands a callback's result on to SDL3, for which 0 is a failure. */
static int success(void) {
  return runs_on_compat();
}

static int SDLCALL note_rumble(void *userdata, Uint16 low, Uint16 high) {
  virtual_pad *pad = userdata;
  if (pad->refuses) return success() ? 0 : -1;
  pad->low = low;
  pad->high = high;
  return success();
}

static int SDLCALL note_led(void *userdata, Uint8 red, Uint8 green, Uint8 blue) {
  virtual_pad *pad = userdata;
  pad->colour[0] = red;
  pad->colour[1] = green;
  pad->colour[2] = blue;
  return success();
}

static void SDLCALL note_player(void *userdata, int index) {
  ((virtual_pad *)userdata)->player = index + 1;
}

/* plug(name, vendor, product, is_plain_joystick, axes, buttons, hats). SDL may call back until it
 * quits, so the pad is anchored for good. */
static int plug(lua_State *L) {
  SDL_VirtualJoystickDesc description = {
      .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
      .type =
          lua_toboolean(L, 4) ? SDL_JOYSTICK_TYPE_ARCADE_STICK : SDL_JOYSTICK_TYPE_GAMECONTROLLER,
      .naxes = (Uint16)luaL_optinteger(L, 5, SDL_CONTROLLER_AXIS_MAX),
      .nbuttons = (Uint16)luaL_optinteger(L, 6, SDL_CONTROLLER_BUTTON_MAX),
      .nhats = (Uint16)luaL_optinteger(L, 7, 0),
      .name = luaL_checkstring(L, 1),
      .vendor_id = (Uint16)luaL_optinteger(L, 2, 0),
      .product_id = (Uint16)luaL_optinteger(L, 3, 0),
      .Rumble = note_rumble,
      .SetLED = note_led,
      .SetPlayerIndex = note_player};
  virtual_pad *pad = description.userdata = lua_newuserdata(L, sizeof *pad);
  SDL_zerop(pad);
  luaL_setmetatable(L, PAD_TYPE);
  lua_pushvalue(L, -1);
  luaL_ref(L, LUA_REGISTRYINDEX);
  int index = SDL_JoystickAttachVirtualEx(&description);
  check(L, index >= 0);
  pad->instance = SDL_JoystickGetDeviceInstanceID(index);
  return 1;
}

static virtual_pad *self(lua_State *L) {
  return luaL_checkudata(L, 1, PAD_TYPE);
}

static int index_of(lua_State *L) {
  for (int index = 0; index < SDL_NumJoysticks(); index++) {
    if (SDL_JoystickGetDeviceInstanceID(index) == self(L)->instance) return index;
  }
  return luaL_error(L, "the pad is unplugged");
}

static SDL_Joystick *joystick_of(lua_State *L) {
  virtual_pad *pad = self(L);
  if (!pad->joystick) pad->joystick = SDL_JoystickOpen(index_of(L));
  return pad->joystick;
}

/* pad:button(name, down), by SDL's names, or by numbers from 1. */
static int button(lua_State *L) {
  int number = lua_isinteger(L, 2) ? int_at(L, 2) - 1
                                   : SDL_GameControllerGetButtonFromString(luaL_checkstring(L, 2));
  Uint8 down = (Uint8)lua_toboolean(L, 3);
  return check(L, SDL_JoystickSetVirtualButton(joystick_of(L), number, down) == 0);
}

/* pad:axis(name, raw) */
static int axis(lua_State *L) {
  int number = lua_isinteger(L, 2) ? int_at(L, 2) - 1
                                   : SDL_GameControllerGetAxisFromString(luaL_checkstring(L, 2));
  return check(L, SDL_JoystickSetVirtualAxis(joystick_of(L), number, (Sint16)int_at(L, 3)) == 0);
}

/* pad:hat(number, bits) */
static int hat(lua_State *L) {
  Uint8 bits = (Uint8)int_at(L, 3);
  return check(L, SDL_JoystickSetVirtualHat(joystick_of(L), int_at(L, 2) - 1, bits) == 0);
}

/* sensors(on) switches the gyro of SDL's first pad, as a host would. With or without `on`, it says
 * whether that is on, and whether the accelerometer is. */
static int sensors(lua_State *L) {
  SDL_GameController *pad = SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(0));
  check(L, pad != NULL);
  if (lua_isboolean(L, 1))
    SDL_GameControllerSetSensorEnabled(pad, SDL_SENSOR_GYRO, (SDL_bool)lua_toboolean(L, 1));
  lua_pushboolean(L, SDL_GameControllerIsSensorEnabled(pad, SDL_SENSOR_GYRO) == SDL_TRUE);
  lua_pushboolean(L, SDL_GameControllerIsSensorEnabled(pad, SDL_SENSOR_ACCEL) == SDL_TRUE);
  return 2;
}

static int unplug(lua_State *L) {
  check(L, SDL_JoystickDetachVirtual(index_of(L)) == 0);
  if (self(L)->joystick) SDL_JoystickClose(self(L)->joystick);
  self(L)->joystick = NULL;
  return 0;
}

static int guid(lua_State *L) {
  char text[2 * sizeof(SDL_JoystickGUID) + 1];
  SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(index_of(L)), text, sizeof text);
  lua_pushstring(L, text);
  return 1;
}

/* pad:refuse(on) makes its driver refuse rumble. */
static int refuse(lua_State *L) {
  self(L)->refuses = lua_toboolean(L, 2);
  return 0;
}

static int motors(lua_State *L) {
  lua_pushinteger(L, self(L)->low);
  lua_pushinteger(L, self(L)->high);
  return 2;
}

/* Red, green, blue and the player's number. */
static int lights(lua_State *L) {
  for (int index = 0; index < 3; index++) lua_pushinteger(L, self(L)->colour[index]);
  lua_pushinteger(L, self(L)->player);
  return 4;
}

static int crc32(lua_State *L) {
  size_t length;
  const char *bytes = luaL_checklstring(L, 1, &length);
  lua_pushinteger(L, SDL_crc32(0, bytes, length));
  return 1;
}

static int update(lua_State *L) {
  (void)L;
  SDL_JoystickUpdate();
  return 0;
}

SPEC_EXPORT int luaopen_spec_pads(lua_State *L) {
  static const luaL_Reg methods[] = {{"button", button}, {"axis", axis},     {"hat", hat},
                                     {"unplug", unplug}, {"guid", guid},     {"motors", motors},
                                     {"lights", lights}, {"refuse", refuse}, {NULL, NULL}};
  static const luaL_Reg functions[] = {
      {"plug", plug}, {"update", update}, {"sensors", sensors}, {"crc32", crc32}, {NULL, NULL}};
  luaL_newmetatable(L, PAD_TYPE);
  luaL_newlib(L, methods);
  lua_setfield(L, -2, "__index");
  luaL_newlib(L, functions);
  return 1;
}
