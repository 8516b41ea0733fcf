#include "backend/sdl/joysticks/rack.h"

#include "core/base/hash.h"

#define FOR_EACH_BERTH(rack) \
  for (latch_sdl_berth *berth = (rack)->berths; berth < (rack)->berths + LATCH_JOY_SLOTS; berth++)

static latch_sdl_berth *berth_of(latch_sdl_rack *rack, SDL_JoystickID instance) {
  FOR_EACH_BERTH(rack) {
    if (berth->is_connected && berth->joystick.instance == instance) return berth;
  }
  return NULL;
}

static int count_joysticks(latch_sdl_rack *rack) {
  int count = 0;
  FOR_EACH_BERTH(rack) count += berth->is_connected;
  return count;
}

/* SDL lists those of phones, laptops and pads as joysticks. Only the name tells one from pedals. */
static bool is_motion_sensor(const char *name) {
  static const char *const marks[] = {"accelerometer", "motion sensor", " imu ", " (imu) "};
  char lower[LATCH_NAME_BYTES];
  SDL_strlcpy(lower, name ? name : "", sizeof lower);
  SDL_strlcat(lower, " ", sizeof lower);
  SDL_strlwr(lower);
  for (size_t index = 0; index < SDL_arraysize(marks); index++) {
    if (SDL_strstr(lower, marks[index])) return true;
  }
  return false;
}

/* A maker may give all of its models one serial, such as "0000". */
static latch_pad_identity identity_of(SDL_Joystick *handle) {
  latch_pad_identity identity = latch_sdl_identity_of(handle);
  if (identity.serial) identity.serial = (identity.serial ^ identity.model) | 1;
#if SDL_VERSION_ATLEAST(2, 24, 0)
  const char *path = LATCH_SDL_HAS(SDL_JoystickPath) ? SDL_JoystickPath(handle) : NULL;
  if (path) identity.path = latch_hash(LATCH_HASH_SEED, path, SDL_strlen(path)) | 1;
#endif
  return identity;
}

/* `forces` is what it has, and the rest is read here. */
static latch_sdl_arrival arrival_of(SDL_Joystick *handle, const latch_sdl_forces *forces) {
  const char *name = SDL_JoystickName(handle);
  return (latch_sdl_arrival){
      .name = name,
      .identity = identity_of(handle),
      .features = forces->haptic ? LATCH_HAS_FORCES : 0,
      .model = latch_joystick_model(SDL_JoystickGetVendor(handle), SDL_JoystickGetProduct(handle),
                                    name ? name : "")};
}

/* A slot is free. SDL must follow the joystick without focus too: a pedal that moved meanwhile
 * would be left wherever SDL stopped listening, until its next move. */
static void plug(latch_sdl_rack *rack, int device_index, int64_t time_ns) {
  latch_sdl_hold_switch(&rack->shares, LATCH_SWITCH_BACKGROUND, true);
  SDL_Joystick *handle = SDL_JoystickOpen(device_index);
  if (!handle) return;
  latch_sdl_forces forces = latch_sdl_open_forces(handle);
  latch_sdl_arrival arrival = arrival_of(handle, &forces);
  int slot = latch_slots_claim_among(&rack->claims, LATCH_JOY_SLOTS, arrival.identity,
                                     &arrival.is_returning);
  arrival.time_ns = time_ns;
  arrival.device = (uint8_t)(LATCH_JOY + slot);
  latch_sdl_announce(rack->input, &arrival);
  latch_sdl_berth *berth = &rack->berths[slot];
  *berth = (latch_sdl_berth){.is_connected = true,
                             .joystick = {.input = rack->input,
                                          .device = arrival.device,
                                          .handle = handle,
                                          .instance = SDL_JoystickInstanceID(handle),
                                          .connected_ns = time_ns},
                             .forces = forces};
  latch_sdl_watch_joystick(rack->watch, slot, berth->joystick.instance);
  SDL_GameControllerUpdate();
  berth->joystick.first_pump = latch_sdl_end_pump(rack->watch);
  latch_sdl_survey_joystick(&berth->joystick);
}

static void close_joystick(latch_sdl_berth *berth) {
  if (!berth->joystick.handle) return;
  latch_sdl_close_forces(&berth->forces);
  SDL_JoystickClose(berth->joystick.handle);
  berth->joystick.handle = NULL;
}

static void unplug(latch_sdl_rack *rack, latch_sdl_berth *berth, int64_t time_ns) {
  int slot = (int)(berth - rack->berths);
  latch_sdl_watch_joystick(rack->watch, slot, -1);
  close_joystick(berth);
  berth->is_connected = false;
  latch_slots_free(&rack->claims, slot);
  latch_sdl_submit(rack->input, (latch_event){.time_ns = time_ns,
                                              .kind = LATCH_EVENT_DISCONNECT,
                                              .device = berth->joystick.device});
}

void latch_sdl_scan_joysticks(latch_sdl_rack *rack, int64_t time_ns) {
  if (!rack->input->wants_joysticks) return;
  if (!rack->is_in_use) latch_sdl_start_watching_joysticks(rack->watch);
  rack->is_in_use = true;
  SDL_LockJoysticks();
  SDL_JoystickID instance = -1;
  for (int index; (index = latch_sdl_next_plugged(&instance)) >= 0;) {
    latch_sdl_berth *berth = berth_of(rack, instance);
    if (SDL_IsGameController(index)) {
      if (berth) unplug(rack, berth, time_ns);
    } else if (!berth && count_joysticks(rack) < LATCH_JOY_SLOTS &&
               !is_motion_sensor(SDL_JoystickNameForIndex(index))) {
      plug(rack, index, time_ns);
    }
  }
  SDL_UnlockJoysticks();
  if (count_joysticks(rack) == 0)
    latch_sdl_hold_switch(&rack->shares, LATCH_SWITCH_BACKGROUND, false);
}

void latch_sdl_drop_rack_resets(latch_sdl_rack *rack, latch_batch batch, int index) {
  const latch_sdl_berth *berth = berth_of(rack, batch.reports[index].event.jdevice.which);
  if (berth) latch_sdl_drop_joystick_resets(&berth->joystick, batch, index);
}

void latch_sdl_follow_joysticks(latch_sdl_rack *rack, latch_batch batch, int64_t now_ns) {
  if (!rack->is_in_use) return;
  FOR_EACH_BERTH(rack) {
    if (berth->joystick.handle) latch_sdl_follow_joystick(&berth->joystick, batch, now_ns);
  }
}

void latch_sdl_deliver_to_joysticks(latch_sdl_rack *rack, const latch_report *report,
                                    bool has_focus) {
  bool is_removal = report->event.type == SDL_JOYDEVICEREMOVED;
  if (!is_removal && !latch_is_joystick_control(&report->event)) return;
  latch_sdl_berth *berth = berth_of(rack, report->event.jdevice.which);
  if (berth && is_removal) {
    unplug(rack, berth, report->time_ns);
  } else if (berth) {
    latch_sdl_deliver_joystick(&berth->joystick, report, has_focus);
  }
}

/* Until the core has routed a wheel's arrival, the slot's forces are those of the wheel before. */
void latch_sdl_sync_forces(latch_sdl_rack *rack) {
  if (!rack->is_in_use) return;
  FOR_EACH_BERTH(rack) {
    const latch_sdl_joystick *wheel = &berth->joystick;
    if (!wheel->handle || wheel->connected_ns > rack->input->ticks[LATCH_FRAME].end_ns) continue;
    latch_sdl_drive_forces(&berth->forces, latch_input_haptics(rack->input, wheel->device)->force);
  }
}

void latch_sdl_forget_joysticks(latch_sdl_rack *rack) {
  FOR_EACH_BERTH(rack) berth->joystick.handle = NULL;
  SDL_zero(rack->shares);
}

void latch_sdl_lose_joysticks(latch_sdl_rack *rack, int64_t time_ns) {
  FOR_EACH_BERTH(rack) {
    if (berth->is_connected) unplug(rack, berth, time_ns);
  }
}

void latch_sdl_close_joysticks(latch_sdl_rack *rack) {
  FOR_EACH_BERTH(rack) close_joystick(berth);
  latch_sdl_hold_switch(&rack->shares, LATCH_SWITCH_BACKGROUND, false);
}
