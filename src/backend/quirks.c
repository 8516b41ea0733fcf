#include "backend/quirks.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { VENDOR_DRAGONRISE = 0x0079, VENDOR_VALVE = 0x28DE, QUIRK_TEXT_BYTES = 128 };
enum { STEAM_DECK = 0x1205, STEAM_VIRTUAL_PAD = 0x11FF };

/* HIDAPI's subtype of a Switch pad is what the pad says it is. */
enum { JOY_CON_LEFT = 1, JOY_CON_RIGHT = 2, FAMICOM_LEFT = 7, NES_RIGHT = 10 };

static const uint8_t by_place[] = {0, 1, 2, 3};
static const uint8_t all_swapped[] = {1, 0, 3, 2};
static const uint8_t b_x_swapped[] = {0, 2, 1, 3};

static const struct {
  int vendor, product;
  latch_labels labels;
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
                      {VENDOR_VALVE, STEAM_DECK, LATCH_LABELS_STEAM_DECK}};

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

/* A GUID is eight words, each with its low byte first. */
static int word_at(const char *digits, size_t word) {
  const char *at = digits + 4 * word;
  return (int)strtol((char[]){at[2], at[3], at[0], at[1], '\0'}, NULL, 16);
}

latch_guid latch_read_guid(const char *digits) {
  int last = word_at(digits, 7);
  if (word_at(digits, 3) || word_at(digits, 5)) return (latch_guid){0, 0, last & 0xFF, last >> 8};
  return (latch_guid){word_at(digits, 2), word_at(digits, 4), last & 0xFF, last >> 8};
}

/* SDL has no maker's type for a virtual pad, or for one that it does not know. */
static int maker_of(const char *type, int vendor) {
  if (starts_with(type, "xbox")) return LATCH_PAD_XBOX;
  if (starts_with(type, "ps")) return LATCH_PAD_PLAYSTATION;
  if (starts_with(type, "switch") || starts_with(type, "joycon")) return LATCH_PAD_NINTENDO;
  if (vendor == LATCH_VENDOR_MICROSOFT) return LATCH_PAD_XBOX;
  if (vendor == LATCH_VENDOR_SONY) return LATCH_PAD_PLAYSTATION;
  return vendor == LATCH_VENDOR_NINTENDO ? LATCH_PAD_NINTENDO : LATCH_PAD_GENERIC;
}

static latch_labels labels_by_product(latch_guid guid) {
  for (size_t index = 0; index < COUNT_OF(special_models); index++) {
    if (special_models[index].vendor == guid.vendor &&
        special_models[index].product == guid.product)
      return special_models[index].labels;
  }
  return LATCH_LABELS_OF_KIND;
}

/* NES pads give the product id of a Joy-Con. A Joy-Con has two shoulders only if held sideways. */
static latch_labels labels_of(const latch_pad_account *pad) {
  latch_guid guid = pad->guid;
  bool is_switch = guid.vendor == LATCH_VENDOR_NINTENDO && guid.driver == LATCH_DRIVER_HIDAPI;
  if (is_switch && latch_within(guid.subtype, FAMICOM_LEFT, NES_RIGHT)) return LATCH_LABELS_NES;
  if (is_switch && strstr(pad->mapping, "leftshoulder:") &&
      strstr(pad->mapping, "rightshoulder:")) {
    if (guid.subtype == JOY_CON_LEFT) return LATCH_LABELS_LEFT_JOY_CON;
    if (guid.subtype == JOY_CON_RIGHT) return LATCH_LABELS_RIGHT_JOY_CON;
  }
  latch_labels labels = labels_by_product(guid);
  bool has_c_down_as_trigger =
      labels == LATCH_LABELS_N64 && latch_is_hidapi(guid) && strstr(pad->mapping, "righttrigger:a");
  return has_c_down_as_trigger ? LATCH_LABELS_N64_SDL2 : labels;
}

/* With the labels hint on, sdl2-compat swaps the buttons of every pad that SDL3 says has B on the
 * south. It does not pass on the type of a virtual pad. */
static bool is_swapped_by_compat(const latch_pad_account *pad) {
  return strstr(pad->mapping, LATCH_LABELS_HINT) || strstr(pad->mapping, "face:bayx") ||
         maker_of(pad->type, 0) == LATCH_PAD_NINTENDO ||
         (starts_with(pad->type, "virtual") && pad->guid.vendor == LATCH_VENDOR_NINTENDO);
}

/* SDL3 goes by place. With the labels hint on, SDL2 picks mappings that say so, and HIDAPI swaps
 * the buttons of each Nintendo pad that has a diamond of them. A GameCube adapter in PC mode has X
 * as its first button: some mappings for it go by label and some by place, and few say which. */
static const uint8_t *places_of(const latch_pad_account *pad, latch_pad_model model) {
  bool is_gamecube = model.labels == LATCH_LABELS_GAMECUBE;
  if (is_gamecube && pad->guid.vendor == VENDOR_DRAGONRISE && !latch_is_hidapi(pad->guid))
    return strstr(pad->mapping, ",x:b0,") ? b_x_swapped : by_place;
  if (pad->library == LATCH_SDL2 && strstr(pad->mapping, "hint:" LATCH_LABELS_HINT))
    return all_swapped;
  if (pad->library == LATCH_SDL3 || !pad->wants_labels) return by_place;
  if (pad->library == LATCH_SDL2_COMPAT)
    return !is_gamecube && is_swapped_by_compat(pad) ? all_swapped : by_place;
  if (!latch_is_hidapi(pad->guid)) return by_place;
  if (is_gamecube) return b_x_swapped;
  bool has_diamond = model.labels == LATCH_LABELS_OF_KIND || model.labels == LATCH_LABELS_SNES ||
                     model.labels >= LATCH_LABELS_LEFT_JOY_CON;
  return model.maker == LATCH_PAD_NINTENDO && has_diamond ? all_swapped : by_place;
}

/* The slot of one of Steam Input's virtual pads. Only on Windows does its name not tell. */
enum { NOT_STEAMS = -2, UNTOLD_SLOT = -1 };

static long steam_slot_of(const latch_pad_account *pad) {
  if (starts_with(pad->name, "GamePad-")) return strtol(strchr(pad->name, '-') + 1, NULL, 10) - 1;
  if (pad->guid.vendor != VENDOR_VALVE || pad->guid.product != STEAM_VIRTUAL_PAD) return NOT_STEAMS;
  const char *word = strstr(pad->name, "pad ");
  return word ? strtol(word + strlen("pad "), NULL, 10) : UNTOLD_SLOT;
}

/* Steam lists the real pads in a file, and of that SDL passes on nothing before 2.30, and never the
 * GUID. Says whether the file has exactly one pad that can be in the slot. */
static bool find_real_pad(long slot, latch_pad_model *model) {
  const char *path = getenv("SteamVirtualGamepadInfo");
  FILE *file = path ? fopen(path, "r") : NULL;
  if (!file) return false;
  char line[QUIRK_TEXT_BYTES];
  latch_guid guid = {0};
  int found = 0;
  int maker = LATCH_PAD_GENERIC;
  for (bool is_in_slot = false; fgets(line, sizeof line, file);) {
    if (starts_with(line, "[slot ")) {
      is_in_slot = slot == UNTOLD_SLOT || strtol(line + strlen("[slot "), NULL, 10) == slot;
      found += is_in_slot;
    }
    const char *value = is_in_slot ? strchr(line, '=') : NULL;
    if (value && starts_with(line, "VID=")) guid.vendor = (uint16_t)strtol(value + 1, NULL, 0);
    if (value && starts_with(line, "PID=")) guid.product = (uint16_t)strtol(value + 1, NULL, 0);
    if (value && starts_with(line, "type=")) maker = maker_of(value + 1, 0);
  }
  (void)fclose(file);
  if (found != 1) return false;
  model->maker = maker == LATCH_PAD_GENERIC ? maker_of("", guid.vendor) : maker;
  model->labels = labels_by_product(guid);
  return true;
}

latch_pad_model latch_pad_model_of(latch_pad_account pad) {
  latch_pad_model model = {maker_of(pad.type, pad.guid.vendor), labels_of(&pad), NULL};
  model.places = places_of(&pad, model);
  long slot = steam_slot_of(&pad);
  if (slot == NOT_STEAMS || find_real_pad(slot, &model) || slot > 0) return model;
  const char *on_deck = getenv("SteamDeck");
  if (!on_deck || strcmp(on_deck, "1") != 0) return model;
  return (latch_pad_model){LATCH_PAD_GENERIC, LATCH_LABELS_STEAM_DECK, model.places};
}

bool latch_is_motion_sensor(const char *name) {
  static const char *const marks[] = {"accelerometer", "motion sensor", " imu ", " (imu) "};
  char lower[QUIRK_TEXT_BYTES];
  (void)snprintf(lower, sizeof lower, "%s ", name);
  for (char *letter = lower; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
  for (size_t index = 0; index < COUNT_OF(marks); index++) {
    if (strstr(lower, marks[index])) return true;
  }
  return false;
}
