#include "backend/sdl/reports/first_report.h"

/* SDL3 gives HIDAPI's axes values before any report. But Sony's pads since the PS4, and Nintendo's
 * for the Switch, have their battery in each report. The GUID's last two bytes are the driver and
 * the type of a Switch pad. */
static bool tells_battery(SDL_Joystick *joystick) {
  enum { DUALSHOCK_3 = 0x0268, FIRST_WII_TYPE = 128 };
  SDL_JoystickGUID guid = SDL_JoystickGetGUID(joystick);
  Uint16 vendor = SDL_JoystickGetVendor(joystick);
  if (guid.data[14] != LATCH_DRIVER_HIDAPI) return false;
  if (vendor == LATCH_VENDOR_SONY) return SDL_JoystickGetProduct(joystick) != DUALSHOCK_3;
  return vendor == LATCH_VENDOR_NINTENDO && latch_within(guid.data[15], 1, FIRST_WII_TYPE - 1);
}

/* SDL3 passes on a DualSense's battery before its buttons. Nothing then marks the end of the first
 * report, so it is taken to last until the next collection. */
static bool tells_battery_first(SDL_Joystick *joystick) {
  enum { DUALSENSE = 0x0CE6, DUALSENSE_EDGE = 0x0DF2 };
  Uint16 product = SDL_JoystickGetProduct(joystick);
  return latch_sdl_is_compat() && tells_battery(joystick) &&
         (product == DUALSENSE || product == DUALSENSE_EDGE);
}

/* Drivers pass on the buttons of a report first, and then its sticks. */
static bool has_read_sticks(SDL_Joystick *joystick) {
  enum { STICK_AXES = 4 };
  int axes = SDL_min(SDL_JoystickNumAxes(joystick), STICK_AXES);
  for (int axis = 0; axis < axes; axis++) {
    if (SDL_JoystickGetAxisInitialState(joystick, axis, NULL)) return true;
  }
  return axes <= 0;
}

static bool has_told_battery(const latch_first_reports *reports, SDL_JoystickID instance) {
  for (unsigned index = 0; index < SDL_min(reports->battery_count, LATCH_PAD_SLOTS); index++) {
    if (reports->with_battery[index] == instance) return true;
  }
  return false;
}

void latch_note_battery(latch_first_reports *reports, SDL_JoystickID instance) {
  if (has_told_battery(reports, instance)) return;
  reports->with_battery[reports->battery_count++ % LATCH_PAD_SLOTS] = instance;
}

void latch_start_first_reports(latch_first_reports *reports) {
  *reports = (latch_first_reports){0};
  for (int index = SDL_NumJoysticks() - 1; index >= 0; index--) {
    SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(index);
    if (SDL_JoystickFromInstanceID(instance)) latch_note_battery(reports, instance);
  }
}

/* Drivers other than HIDAPI and RawInput can ask a pad for its state. */
bool latch_has_first_report(const latch_first_reports *reports, SDL_Joystick *joystick) {
  int driver = latch_sdl_driver_of(joystick);
  if (driver != LATCH_DRIVER_HIDAPI && driver != LATCH_DRIVER_RAW_INPUT) return true;
  if (!latch_sdl_is_compat() || !tells_battery(joystick)) return has_read_sticks(joystick);
  return has_told_battery(reports, SDL_JoystickInstanceID(joystick));
}

/* Only an awaited pad is asked. Asking takes the joysticks' lock, which a driver holds already but
 * a host's thread that pushes a made-up event does not. */
bool latch_is_in_first_report(const latch_first_reports *reports, SDL_JoystickID instance) {
  for (int slot = 0; slot < LATCH_PAD_SLOTS; slot++) {
    const latch_awaited_pad *pad = &reports->awaited[slot];
    if (!pad->joystick || pad->instance != instance) continue;
    return tells_battery_first(pad->joystick) || !latch_has_first_report(reports, pad->joystick);
  }
  return false;
}
