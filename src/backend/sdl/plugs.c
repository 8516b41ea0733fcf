#include "backend/sdl/plugs.h"

#include "core/base/hash.h"

/* It passes over the empty ones. */
#define FOR_EACH_SLOT(plugs)                              \
  for (latch_sdl_slot *slot = next_slot(plugs, -1); slot; \
       slot = next_slot(plugs, slot->plug.device))

static latch_sdl_slot *next_slot(latch_sdl_plugs *plugs, int after) {
  latch_device_set later = plugs->owners.taken >> (after + 1) << (after + 1);
  return later ? &plugs->slots[latch_take_device(&later)] : NULL;
}

static latch_sdl_slot *slot_of(latch_sdl_plugs *plugs, SDL_JoystickID instance) {
  FOR_EACH_SLOT(plugs) {
    if (slot->plug.instance == instance) return slot;
  }
  return NULL;
}

static bool holds_pad(const latch_sdl_slot *slot) {
  return latch_is_pad(slot->plug.device);
}

static int count_of(latch_sdl_plugs *plugs, bool are_pads) {
  int count = 0;
  FOR_EACH_SLOT(plugs) count += holds_pad(slot) == are_pads;
  return count;
}

static void await_pad(latch_sdl_plugs *plugs, latch_sdl_plug *pad, bool is_awaited) {
  if (is_awaited == pad->is_awaited) return;
  pad->is_awaited = is_awaited;
  latch_sdl_await_pad(plugs->watch, pad->device - LATCH_PAD, is_awaited ? pad->handle : NULL);
}

/* A maker of joysticks may give all of its models one serial, such as "0000". */
static latch_pad_identity identity_of(SDL_Joystick *handle, bool is_pad) {
  char guid[LATCH_GUID_DIGITS + 1];
  SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(handle), guid, sizeof guid);
  latch_pad_identity identity = latch_identify_pad(SDL_JoystickGetSerial(handle), guid);
  if (is_pad) return identity;
  if (identity.serial) identity.serial = (identity.serial ^ identity.model) | 1;
#if SDL_VERSION_ATLEAST(2, 24, 0)
  const char *path = LATCH_SDL_HAS(SDL_JoystickPath) ? SDL_JoystickPath(handle) : NULL;
  if (path) identity.path = latch_hash(LATCH_HASH_SEED, path, strlen(path)) | 1;
#endif
  return identity;
}

/* Gives an open device a slot, of which one is free, and fills in what `arrival` says of that. */
static latch_sdl_slot *take_slot(latch_sdl_plugs *plugs, SDL_Joystick *handle, int first_device,
                                 latch_event *arrival) {
  bool is_returning;
  latch_pad_identity identity = identity_of(handle, latch_is_pad(first_device));
  int device =
      latch_slots_take(&plugs->owners, latch_kind_of(first_device), identity, &is_returning);
  arrival->values[1] = is_returning;
  arrival->values[2] = latch_pad_fingerprint(identity);
  plugs->slots[device] = (latch_sdl_slot){.motors = latch_sdl_still_motors()};
  plugs->slots[device].plug = (latch_sdl_plug){.input = plugs->input,
                                               .device = (uint8_t)device,
                                               .handle = handle,
                                               .instance = SDL_JoystickInstanceID(handle),
                                               .connected_ns = arrival->time_ns};
  return &plugs->slots[device];
}

/* A device's first state comes with the first update after it is opened, looking like presses. */
static void announce_plug(latch_sdl_plugs *plugs, latch_sdl_plug *plug, latch_event arrival,
                          const char *name, uint32_t features) {
  SDL_Joystick *handle = plug->handle;
  uint32_t model =
      latch_joystick_model(SDL_JoystickGetVendor(handle), SDL_JoystickGetProduct(handle), name);
  uint32_t serial = latch_identify_pad(SDL_JoystickGetSerial(handle), "").serial;
  latch_event piece = {
      .time_ns = arrival.time_ns, .kind = LATCH_EVENT_PIECE, .device = plug->device};
  latch_input_submit_text(plugs->input, piece, name, strlen(name));
  latch_sdl_tell(plug, (latch_event){.time_ns = arrival.time_ns,
                                     .kind = LATCH_EVENT_FEATURES,
                                     .values = {features, model, serial}});
  latch_sdl_tell(plug, arrival);
  SDL_GameControllerUpdate();
  plug->first_pump = latch_sdl_end_pump(plugs->watch);
}

static void plug_pad(latch_sdl_plugs *plugs, int index, latch_event arrival) {
  SDL_GameController *controller = SDL_GameControllerOpen(index);
  if (!controller) return;
  latch_sdl_slot *slot =
      take_slot(plugs, SDL_GameControllerGetJoystick(controller), LATCH_PAD, &arrival);
  slot->pad.controller = controller;
  slot->pad.model = latch_sdl_model_of(controller);
  arrival.values[0] = slot->pad.model.maker;
  arrival.values[3] = slot->pad.model.labels;
  announce_plug(plugs, &slot->plug, arrival, latch_sdl_or_empty(SDL_GameControllerName(controller)),
                latch_sdl_features_of(controller));
  latch_sdl_survey_pad(&slot->unmoved, &slot->pad);
  await_pad(plugs, &slot->plug, !latch_sdl_has_reported(plugs->watch, slot->plug.handle));
}

/* SDL must follow the joystick without focus too: a pedal that moved meanwhile would be left
 * wherever SDL stopped listening, until its next move. */
static void plug_joystick(latch_sdl_plugs *plugs, int index, latch_event arrival) {
  if (latch_is_motion_sensor(latch_sdl_or_empty(SDL_JoystickNameForIndex(index)))) return;
  latch_sdl_hold_switch(&plugs->shares, LATCH_SWITCH_BACKGROUND, true);
  SDL_Joystick *handle = SDL_JoystickOpen(index);
  if (!handle) return;
  latch_sdl_slot *slot = take_slot(plugs, handle, LATCH_JOY, &arrival);
  slot->forces = latch_sdl_open_forces(handle);
  latch_sdl_watch_joystick(plugs->watch, slot->plug.device - LATCH_JOY, slot->plug.instance);
  announce_plug(plugs, &slot->plug, arrival, latch_sdl_or_empty(SDL_JoystickName(handle)),
                slot->forces.haptic ? LATCH_HAS_FORCES : 0);
  latch_sdl_survey_joystick(&slot->joystick);
}

static void forget_plug(latch_sdl_plugs *plugs, latch_sdl_slot *slot) {
  if (holds_pad(slot)) {
    await_pad(plugs, &slot->plug, false);
    slot->pad.controller = NULL;
  }
  slot->plug.handle = NULL;
}

static void close_slot(latch_sdl_plugs *plugs, latch_sdl_slot *slot) {
  if (slot->plug.handle && holds_pad(slot)) {
    await_pad(plugs, &slot->plug, false);
    latch_sdl_switch_sensors(&slot->sensors, slot->pad.controller, false);
    latch_sdl_stop_motors(&slot->motors, slot->pad.controller);
    SDL_GameControllerClose(slot->pad.controller);
  } else if (slot->plug.handle) {
    latch_sdl_close_forces(&slot->forces);
    SDL_JoystickClose(slot->plug.handle);
  }
  forget_plug(plugs, slot);
}

static void unplug_slot(latch_sdl_plugs *plugs, latch_sdl_slot *slot, int64_t time_ns) {
  if (!holds_pad(slot)) latch_sdl_watch_joystick(plugs->watch, slot->plug.device - LATCH_JOY, -1);
  close_slot(plugs, slot);
  plugs->owners.taken &= ~LATCH_DEVICE_BIT(slot->plug.device);
  latch_sdl_tell(&slot->plug, (latch_event){.time_ns = time_ns, .kind = LATCH_EVENT_DISCONNECT});
}

/* The index of the device that was plugged in next after `instance`, or -1. It sets `instance` to
 * that one's. */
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

/* A pad's mapping has room for few of the controls of a wheel or a flight stick. XInput has no
 * more to give. */
static bool is_better_as_joystick(int index) {
  SDL_JoystickType type = SDL_JoystickGetDeviceType(index);
  return (type == SDL_JOYSTICK_TYPE_WHEEL || type == SDL_JOYSTICK_TYPE_FLIGHT_STICK ||
          type == SDL_JOYSTICK_TYPE_THROTTLE) &&
         SDL_JoystickGetDeviceGUID(index).data[14] != LATCH_DRIVER_XINPUT;
}

static void find_slot(latch_sdl_plugs *plugs, int index, SDL_JoystickID instance, int64_t time_ns) {
  latch_event arrival = {.time_ns = time_ns, .kind = LATCH_EVENT_CONNECT};
  latch_sdl_slot *slot = slot_of(plugs, instance);
  bool is_pad =
      SDL_IsGameController(index) && !(plugs->has_joysticks && is_better_as_joystick(index));
  if (slot && holds_pad(slot) == is_pad) return;
  if (slot) unplug_slot(plugs, slot, time_ns);
  if (is_pad && count_of(plugs, true) < LATCH_PAD_SLOTS) plug_pad(plugs, index, arrival);
  if (!is_pad && plugs->has_joysticks && count_of(plugs, false) < LATCH_JOY_SLOTS)
    plug_joystick(plugs, index, arrival);
}

/* Before SDL 2.24, no event tells of a battery. */
void latch_sdl_scan_plugs(latch_sdl_plugs *plugs, int64_t time_ns) {
  plugs->has_joysticks = plugs->input->wants_joysticks;
  if (plugs->has_joysticks) SDL_AtomicSet(&plugs->watch->hears_joysticks, true);
  SDL_LockJoysticks();
  SDL_JoystickID instance = -1;
  for (int index; (index = next_plugged(&instance)) >= 0;)
    find_slot(plugs, index, instance, time_ns);
  FOR_EACH_SLOT(plugs) {
    if (holds_pad(slot)) latch_sdl_read_battery(&slot->pad, &slot->battery, time_ns);
  }
  SDL_UnlockJoysticks();
  latch_sdl_hold_switch(&plugs->shares, LATCH_SWITCH_BACKGROUND, count_of(plugs, false) > 0);
}

void latch_sdl_drop_plug_resets(latch_sdl_plugs *plugs, latch_batch batch, int index) {
  const latch_report *removal = &batch.reports[index];
  const latch_sdl_slot *slot = slot_of(plugs, removal->event.jdevice.which);
  while (slot && --index >= 0 && batch.reports[index].pump == removal->pump) {
    latch_report *report = &batch.reports[index];
    if (latch_is_removal(&report->event)) continue;
    bool is_reset = holds_pad(slot) ? latch_sdl_is_pad_reset(&slot->pad, &report->event)
                                    : latch_sdl_is_joystick_reset(&slot->joystick, &report->event);
    if (!is_reset || !latch_sdl_is_news_of(&slot->plug, report)) return;
    if (!report->folded_presses) report->event.type = LATCH_SDL_DROPPED;
  }
}

void latch_sdl_follow_plugs(latch_sdl_plugs *plugs, latch_batch batch, int64_t now_ns) {
  int64_t start_ns = batch.count ? batch.reports[0].time_ns : now_ns;
  FOR_EACH_SLOT(plugs) {
    latch_sdl_plug *plug = &slot->plug;
    bool was_awaited = plug->is_awaited;
    bool is_late = now_ns - plug->connected_ns > LATCH_FIRST_REPORT_WAIT_NS;
    if (plug->handle && holds_pad(slot)) {
      if (was_awaited && (is_late || latch_sdl_has_reported(plugs->watch, plug->handle)))
        await_pad(plugs, plug, false);
      latch_sdl_follow_unmoved(&slot->unmoved, &slot->pad, batch, start_ns, was_awaited);
    } else if (plug->handle) {
      if (is_late) plug->is_awaited = false;
      latch_sdl_follow_joystick(&slot->joystick, batch, start_ns);
    }
  }
}

static void deliver_to_pad(latch_sdl_slot *slot, latch_batch batch, int index) {
  const latch_report *report = &batch.reports[index];
  latch_sdl_pad *pad = &slot->pad;
  switch (report->event.type) {
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP: latch_sdl_deliver_pad_button(pad, report); break;
  case SDL_CONTROLLERAXISMOTION: latch_sdl_deliver_pad_axis(pad, batch, index); break;
  case SDL_CONTROLLERSENSORUPDATE:
    latch_sdl_deliver_sample(&slot->sensors, pad, batch, index);
    break;
  case SDL_CONTROLLERTOUCHPADDOWN:
  case SDL_CONTROLLERTOUCHPADMOTION:
  case SDL_CONTROLLERTOUCHPADUP: latch_sdl_deliver_stroke(pad, report); break;
  case LATCH_SDL_BATTERY: latch_sdl_read_battery(pad, &slot->battery, report->time_ns); break;
  default: break;
  }
}

void latch_sdl_deliver_to_plugs(latch_sdl_plugs *plugs, latch_batch batch, int index,
                                bool has_focus) {
  const latch_report *report = &batch.reports[index];
  if (!latch_within((int)report->event.type, SDL_JOYAXISMOTION, SDL_CONTROLLERSENSORUPDATE)) return;
  latch_sdl_slot *slot = slot_of(plugs, report->event.jdevice.which);
  if (slot && latch_is_removal(&report->event)) {
    unplug_slot(plugs, slot, report->time_ns);
  } else if (slot && !holds_pad(slot)) {
    latch_sdl_deliver_joystick(&slot->joystick, report, has_focus);
  } else if (slot && latch_sdl_is_news_of(&slot->plug, report)) {
    deliver_to_pad(slot, batch, index);
  }
}

static int64_t sync_slot(latch_sdl_plugs *plugs, latch_sdl_slot *slot, int64_t now_ns) {
  const latch_input *input = plugs->input;
  const latch_haptics *haptics = latch_input_haptics(input, slot->plug.device);
  if (!holds_pad(slot)) {
    latch_sdl_drive_forces(&slot->forces, haptics->force);
    return LATCH_NEVER;
  }
  SDL_GameController *controller = slot->pad.controller;
  if (input->wants_touchpads && !slot->was_asked_for_touch) latch_sdl_enable_reports(controller);
  slot->was_asked_for_touch = input->wants_touchpads;
  latch_sdl_switch_sensors(&slot->sensors, controller,
                           latch_input_wants_sensors(input, slot->plug.device));
  return latch_sdl_drive_motors(&slot->motors, controller, haptics, now_ns, count_of(plugs, true));
}

/* Until the core has routed a device's arrival, the slot's wishes are those of the one before. */
int64_t latch_sdl_sync_plugs(latch_sdl_plugs *plugs) {
  if (!plugs->owners.taken) return LATCH_NEVER;
  int64_t polled_ns = plugs->input->ticks[LATCH_FRAME].end_ns;
  int64_t now_ns = latch_sdl_now_ns(plugs->watch);
  int64_t next_ns = LATCH_NEVER;
  FOR_EACH_SLOT(plugs) {
    if (slot->plug.handle && slot->plug.connected_ns <= polled_ns)
      next_ns = latch_earlier(next_ns, sync_slot(plugs, slot, now_ns));
  }
  return next_ns;
}

void latch_sdl_forget_plugs(latch_sdl_plugs *plugs) {
  FOR_EACH_SLOT(plugs) forget_plug(plugs, slot);
  SDL_zero(plugs->shares);
}

void latch_sdl_lose_plugs(latch_sdl_plugs *plugs, int64_t time_ns) {
  FOR_EACH_SLOT(plugs) unplug_slot(plugs, slot, time_ns);
}

void latch_sdl_close_plugs(latch_sdl_plugs *plugs) {
  int busy = 0;
  FOR_EACH_SLOT(plugs) {
    if (slot->plug.handle && holds_pad(slot))
      busy += latch_sdl_stop_motors(&slot->motors, slot->pad.controller);
  }
  if (busy) latch_sdl_await_writes(busy);
  FOR_EACH_SLOT(plugs) close_slot(plugs, slot);
  latch_sdl_hold_switch(&plugs->shares, LATCH_SWITCH_BACKGROUND, false);
}
