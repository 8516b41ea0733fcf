/* What SDL's account of a device means. It calls no SDL, so that it also serves a LÖVE by which
 * latch is fed. */
#ifndef LATCH_BACKEND_QUIRKS_H
#define LATCH_BACKEND_QUIRKS_H

#include "core/event/event.h"

#define LATCH_LABELS_HINT "SDL_GAMECONTROLLER_USE_BUTTON_LABELS"

/* These are USB vendor ids. */
enum {
  LATCH_VENDOR_MICROSOFT = 0x045E,
  LATCH_VENDOR_SONY = 0x054C,
  LATCH_VENDOR_NINTENDO = 0x057E
};

enum {
  LATCH_DRIVER_HIDAPI = 'h',
  LATCH_DRIVER_RAW_INPUT = 'r',
  LATCH_DRIVER_VIRTUAL = 'v',
  LATCH_DRIVER_GAMING_INPUT = 'w',
  LATCH_DRIVER_XINPUT = 'x'
};

enum { LATCH_GUID_DIGITS = 32 };

/* What a GUID holds. The ids are 0 if it has none, and `subtype` is the driver's own. */
typedef struct {
  int vendor, product, driver, subtype;
} latch_guid;

/* `digits` starts with a GUID in hex. */
latch_guid latch_read_guid(const char *digits);

/* A virtual pad stands in for HIDAPI. */
static inline bool latch_is_hidapi(latch_guid guid) {
  return guid.driver == LATCH_DRIVER_HIDAPI || guid.driver == LATCH_DRIVER_VIRTUAL;
}

typedef enum { LATCH_SDL2, LATCH_SDL2_COMPAT, LATCH_SDL3 } latch_sdl_library;

/* What SDL says of a pad. No text is NULL. */
typedef struct {
  latch_guid guid;
  const char *type; /* such as "ps4" */
  const char *name; /* of its joystick */
  const char *mapping;
  latch_sdl_library library;
  bool wants_labels; /* LATCH_LABELS_HINT is on */
} latch_pad_account;

enum { LATCH_FACE_BUTTONS = 4 };

typedef struct {
  int maker;
  latch_labels labels;
  const uint8_t *places; /* Where SDL's A, B, X and Y are: 0 to 3 is south, east, west, north. */
} latch_pad_model;

latch_pad_model latch_pad_model_of(latch_pad_account pad);

/* SDL lists those of phones, laptops and pads as joysticks. Only the name tells one from pedals. */
bool latch_is_motion_sensor(const char *name);

#endif
