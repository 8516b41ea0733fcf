#include "backend/sdl/pads/model.h"

#define LABELS_FIELD "hint:" SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS

/* SDL calls a virtual pad, and one that it does not know, by no maker's name. */
static int kind_by_vendor(Uint16 vendor) {
  switch (vendor) {
  case LATCH_VENDOR_MICROSOFT: return LATCH_PAD_XBOX;
  case LATCH_VENDOR_SONY: return LATCH_PAD_PLAYSTATION;
  case LATCH_VENDOR_NINTENDO: return LATCH_PAD_NINTENDO;
  default: return LATCH_PAD_GENERIC;
  }
}

static int kind_of(SDL_GameController *controller) {
  switch (SDL_GameControllerGetType(controller)) {
  case SDL_CONTROLLER_TYPE_XBOX360:
  case SDL_CONTROLLER_TYPE_XBOXONE: return LATCH_PAD_XBOX;
  case SDL_CONTROLLER_TYPE_PS3:
  case SDL_CONTROLLER_TYPE_PS4:
  case SDL_CONTROLLER_TYPE_PS5: return LATCH_PAD_PLAYSTATION;
  case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO: return LATCH_PAD_NINTENDO;
  default: return kind_by_vendor(SDL_GameControllerGetVendor(controller));
  }
}

/* A Joy-Con held sideways has no labels that SDL could go by. */
static bool is_single_joy_con(SDL_GameController *controller) {
#if SDL_VERSION_ATLEAST(2, 24, 0)
  SDL_GameControllerType type = SDL_GameControllerGetType(controller);
  return type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_LEFT ||
         type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT;
#else
  (void)controller;
  return false;
#endif
}

/* Under sdl2-compat all do. Of SDL2's only HIDAPI does, for which a virtual pad stands in.
 * The GUID's 15th byte names the driver. */
static bool driver_heeds_labels_hint(SDL_GameController *controller) {
  Uint8 driver = SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(controller)).data[14];
  return latch_sdl_is_compat() || driver == 'h' || driver == 'v';
}

/* With the labels hint on, SDL picks mappings that say so, and drivers swap the buttons. */
static bool reports_by_label(SDL_GameController *controller, int kind) {
  char *mapping = SDL_GameControllerMapping(controller);
  bool mapped_by_label = mapping && SDL_strstr(mapping, LABELS_FIELD);
  SDL_free(mapping);
  if (mapped_by_label) return true;
  return kind == LATCH_PAD_NINTENDO && driver_heeds_labels_hint(controller) &&
         !is_single_joy_con(controller) &&
         SDL_GetHintBoolean(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, SDL_TRUE);
}

latch_sdl_model latch_sdl_model_of(SDL_GameController *controller) {
  int kind = kind_of(controller);
  return (latch_sdl_model){kind, reports_by_label(controller, kind)};
}

latch_pad_identity latch_sdl_identity_of(SDL_GameController *controller) {
  char model[2 * sizeof(SDL_JoystickGUID) + 1];
  SDL_Joystick *joystick = SDL_GameControllerGetJoystick(controller);
  SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(joystick), model, sizeof model);
  return latch_identify_pad(SDL_GameControllerGetSerial(controller), model);
}
