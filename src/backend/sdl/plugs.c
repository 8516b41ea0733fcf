/* Pads as they come and go. */
#include "backend/sdl/state.h"

#define LABELS_FIELD "hint:" SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS

latch_sdl_pad *latch_sdl_pad_of(latch_sdl *sdl, SDL_JoystickID instance) {
  for (int slot = 0; slot < LATCH_PAD_SLOTS; slot++) {
    if (sdl->pads[slot].connected && sdl->pads[slot].instance == instance) return &sdl->pads[slot];
  }
  return NULL;
}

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

static latch_pad_identity identity_of(SDL_GameController *controller) {
  char model[2 * sizeof(SDL_JoystickGUID) + 1];
  SDL_Joystick *joystick = SDL_GameControllerGetJoystick(controller);
  SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(joystick), model, sizeof model);
  return latch_identify_pad(SDL_GameControllerGetSerial(controller), model);
}

static void announce(latch_sdl *sdl, latch_sdl_pad *pad, bool returning, uint32_t fingerprint) {
  const char *name = SDL_GameControllerName(pad->controller);
  int kind = kind_of(pad->controller);
  pad->by_label = reports_by_label(pad->controller, kind);
  if (!name) name = "";
  latch_event piece = {.time_ns = pad->connected_ns,
                       .kind = LATCH_EVENT_PIECE,
                       .device = latch_sdl_device_of(sdl, pad)};
  latch_input_submit_text(sdl->input, piece, name, SDL_strlen(name));
  latch_sdl_submit(sdl, (latch_event){.time_ns = pad->connected_ns,
                                      .kind = LATCH_EVENT_CONNECT,
                                      .device = latch_sdl_device_of(sdl, pad),
                                      .values = {kind, returning, fingerprint}});
}

static void plug(latch_sdl *sdl, int device_index, int64_t time_ns) {
  SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(device_index);
  SDL_GameController *controller = SDL_GameControllerOpen(device_index);
  if (!controller) return;
  bool returning = false;
  latch_pad_identity identity = identity_of(controller);
  int slot = latch_slots_claim(&sdl->slots, identity, &returning);
  if (slot < 0) {
    SDL_GameControllerClose(controller);
    return;
  }
  latch_sdl_pad *pad = &sdl->pads[slot];
  *pad = (latch_sdl_pad){.connected = true,
                         .controller = controller,
                         .instance = instance,
                         .connected_ns = time_ns,
                         .motors = {.end_ns = LATCH_NEVER}};
  announce(sdl, pad, returning, latch_pad_fingerprint(identity));
  latch_sdl_survey_pad(sdl, pad);
}

/* The index of the joystick that was plugged in next after `instance`, or -1. */
static int next_plugged(SDL_JoystickID *instance) {
  SDL_JoystickID after = *instance;
  int next = -1;
  for (int index = SDL_NumJoysticks() - 1; index >= 0; index--) {
    SDL_JoystickID candidate = SDL_JoystickGetDeviceInstanceID(index);
    if (candidate <= after || (next >= 0 && candidate > *instance)) continue;
    *instance = candidate;
    next = index;
  }
  return next;
}

static bool has_free_slot(const latch_sdl *sdl) {
  for (int slot = 0; slot < LATCH_PAD_SLOTS; slot++) {
    if (!sdl->pads[slot].connected) return true;
  }
  return false;
}

/* No event says that a new mapping has made a joystick a pad, so the scan comes round again. */
void latch_sdl_scan_pads(latch_sdl *sdl, int64_t time_ns) {
  sdl->next_scan_ns = time_ns + INT64_C(1000) * LATCH_MS_NS;
  SDL_LockJoysticks();
  SDL_JoystickID instance = -1;
  for (int index = next_plugged(&instance); index >= 0; index = next_plugged(&instance)) {
    if (!latch_sdl_pad_of(sdl, instance) && has_free_slot(sdl) && SDL_IsGameController(index)) {
      plug(sdl, index, time_ns);
    }
  }
  SDL_UnlockJoysticks();
}

void latch_sdl_disconnect(latch_sdl *sdl, latch_sdl_pad *pad, int64_t time_ns) {
  latch_sdl_release_pad(pad);
  pad->connected = false;
  latch_slots_free(&sdl->slots, (int)(pad - sdl->pads));
  latch_sdl_submit(sdl, (latch_event){.time_ns = time_ns,
                                      .kind = LATCH_EVENT_DISCONNECT,
                                      .device = latch_sdl_device_of(sdl, pad)});
}
