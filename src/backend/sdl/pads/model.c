#include "backend/sdl/pads/model.h"

#define LABELS_HINT SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS

enum { VENDOR_DRAGONRISE = 0x0079, VENDOR_VALVE = 0x28DE };

/* HIDAPI ends the GUID of a Switch pad with the type that the pad says it is. */
enum { JOY_CON_LEFT = 1, JOY_CON_RIGHT = 2, FAMICOM_LEFT = 7, NES_RIGHT = 10 };

/* What SDL says of a pad. */
typedef struct {
  SDL_JoystickGUID guid;
  Uint16 vendor, product;
  SDL_GameControllerType type;
  const char *mapping;
} description;

static const struct {
  Uint16 vendor, product;
  latch_sdl_labels labels;
} special_models[] = {{LATCH_VENDOR_NINTENDO, 0x0337, LATCH_LABELS_GAMECUBE}, /* the adapter */
                      {LATCH_VENDOR_NINTENDO, 0x2073, LATCH_LABELS_GAMECUBE}, /* for the Switch 2 */
                      {VENDOR_DRAGONRISE, 0x1843, LATCH_LABELS_GAMECUBE}, /* adapters in PC mode */
                      {VENDOR_DRAGONRISE, 0x1844, LATCH_LABELS_GAMECUBE},
                      {VENDOR_DRAGONRISE, 0x1846, LATCH_LABELS_GAMECUBE},
                      {0x0E6F, 0x0185, LATCH_LABELS_GAMECUBE}, /* Switch pads of that shape */
                      {0x20D6, 0xA711, LATCH_LABELS_GAMECUBE},
                      {LATCH_VENDOR_NINTENDO, 0x2017, LATCH_LABELS_SNES},
                      {LATCH_VENDOR_NINTENDO, 0x2019, LATCH_LABELS_N64},
                      {LATCH_VENDOR_NINTENDO, 0x201E, LATCH_LABELS_GENESIS},
                      {VENDOR_VALVE, 0x1205, LATCH_LABELS_STEAM_DECK}};

/* SDL calls a virtual pad, and one that it does not know, by no maker's name. */
static int kind_by_vendor(Uint16 vendor) {
  switch (vendor) {
  case LATCH_VENDOR_MICROSOFT: return LATCH_PAD_XBOX;
  case LATCH_VENDOR_SONY: return LATCH_PAD_PLAYSTATION;
  case LATCH_VENDOR_NINTENDO: return LATCH_PAD_NINTENDO;
  default: return LATCH_PAD_GENERIC;
  }
}

static int kind_of(const description *pad) {
  switch (pad->type) {
  case SDL_CONTROLLER_TYPE_XBOX360:
  case SDL_CONTROLLER_TYPE_XBOXONE: return LATCH_PAD_XBOX;
  case SDL_CONTROLLER_TYPE_PS3:
  case SDL_CONTROLLER_TYPE_PS4:
  case SDL_CONTROLLER_TYPE_PS5: return LATCH_PAD_PLAYSTATION;
  case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO: return LATCH_PAD_NINTENDO;
  default: return kind_by_vendor(pad->vendor);
  }
}

static bool is_switch_type(const description *pad, int first, int last) {
  return pad->vendor == LATCH_VENDOR_NINTENDO && pad->guid.data[14] == LATCH_DRIVER_HIDAPI &&
         latch_within(pad->guid.data[15], first, last);
}

/* NES pads give the product id of a Joy-Con. */
static latch_sdl_labels labels_of(const description *pad) {
  if (is_switch_type(pad, FAMICOM_LEFT, NES_RIGHT)) return LATCH_LABELS_NES;
  for (size_t index = 0; index < SDL_arraysize(special_models); index++) {
    if (special_models[index].vendor != pad->vendor) continue;
    if (special_models[index].product != pad->product) continue;
    latch_sdl_labels labels = special_models[index].labels;
    bool has_c_down_as_trigger = labels == LATCH_LABELS_N64 && latch_sdl_is_hidapi(pad->guid) &&
                                 SDL_strstr(pad->mapping, "righttrigger:a");
    return has_c_down_as_trigger ? LATCH_LABELS_N64_SDL2 : labels;
  }
  return LATCH_LABELS_OF_KIND;
}

static bool wants_labels(void) {
  return SDL_GetHintBoolean(LABELS_HINT, SDL_TRUE);
}

/* SDL3 goes by place. With the labels hint on, sdl2-compat swaps the buttons of every pad that SDL3
 * says has B on the south. It does not pass on the type of a virtual pad. */
static latch_sdl_face face_under_compat(const description *pad, latch_sdl_labels labels) {
  enum { SWITCH_JOY_CON_LEFT = 11, SWITCH_JOY_CON_PAIR = 13 }; /* These types came with SDL 2.24. */
  bool has_b_on_south =
      SDL_strstr(pad->mapping, LABELS_HINT) || SDL_strstr(pad->mapping, "face:bayx") ||
      (pad->type == SDL_CONTROLLER_TYPE_VIRTUAL && pad->vendor == LATCH_VENDOR_NINTENDO) ||
      pad->type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO ||
      latch_within((int)pad->type, SWITCH_JOY_CON_LEFT, SWITCH_JOY_CON_PAIR);
  bool is_swapped = wants_labels() && has_b_on_south && labels != LATCH_LABELS_GAMECUBE;
  return is_swapped ? LATCH_FACE_ALL_SWAPPED : LATCH_FACE_BY_PLACE;
}

/* A GameCube adapter in PC mode has X as its first button. Some mappings for it go by label and
 * some by place, and few say which. */
static latch_sdl_face face_in_pc_mode(const description *pad) {
  return SDL_strstr(pad->mapping, ",x:b0,") ? LATCH_FACE_B_X_SWAPPED : LATCH_FACE_BY_PLACE;
}

/* With the labels hint on, SDL picks mappings that say so, and HIDAPI swaps buttons by itself. It
 * leaves alone the pads that have no diamond of buttons, and a Joy-Con held sideways. */
static latch_sdl_face face_of(const description *pad, int kind, latch_sdl_labels labels) {
  bool is_pc_mode = labels == LATCH_LABELS_GAMECUBE && pad->vendor == VENDOR_DRAGONRISE;
  if (is_pc_mode && !latch_sdl_is_hidapi(pad->guid)) return face_in_pc_mode(pad);
  if (latch_sdl_is_compat()) return face_under_compat(pad, labels);
  if (SDL_strstr(pad->mapping, "hint:" LABELS_HINT)) return LATCH_FACE_ALL_SWAPPED;
  if (!latch_sdl_is_hidapi(pad->guid)) return LATCH_FACE_BY_PLACE;
  if (labels == LATCH_LABELS_GAMECUBE) {
    return wants_labels() ? LATCH_FACE_B_X_SWAPPED : LATCH_FACE_BY_PLACE;
  }
  bool has_diamond = (labels == LATCH_LABELS_OF_KIND || labels == LATCH_LABELS_SNES) &&
                     !is_switch_type(pad, JOY_CON_LEFT, JOY_CON_RIGHT);
  bool is_swapped = kind == LATCH_PAD_NINTENDO && has_diamond && wants_labels();
  return is_swapped ? LATCH_FACE_ALL_SWAPPED : LATCH_FACE_BY_PLACE;
}

latch_sdl_model latch_sdl_model_of(SDL_GameController *controller) {
  char *mapping = SDL_GameControllerMapping(controller);
  description pad = {.guid = SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(controller)),
                     .vendor = SDL_GameControllerGetVendor(controller),
                     .product = SDL_GameControllerGetProduct(controller),
                     .type = SDL_GameControllerGetType(controller),
                     .mapping = mapping ? mapping : ""};
  latch_sdl_model model = {.kind = kind_of(&pad), .labels = labels_of(&pad)};
  model.face = face_of(&pad, model.kind, model.labels);
  SDL_free(mapping);
  return model;
}

int latch_sdl_place_of(const latch_sdl_model *model, int button) {
  if (model->face == LATCH_FACE_ALL_SWAPPED && button <= SDL_CONTROLLER_BUTTON_Y) return button ^ 1;
  if (model->face != LATCH_FACE_B_X_SWAPPED) return button;
  if (button == SDL_CONTROLLER_BUTTON_B) return SDL_CONTROLLER_BUTTON_X;
  return button == SDL_CONTROLLER_BUTTON_X ? SDL_CONTROLLER_BUTTON_B : button;
}
