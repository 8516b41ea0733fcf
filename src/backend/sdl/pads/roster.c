#include "backend/sdl/pads/roster.h"

static latch_sdl_slot *slot_of(latch_sdl_roster *roster, SDL_JoystickID instance) {
  for (latch_sdl_slot *slot = roster->slots; slot < roster->slots + LATCH_PAD_SLOTS; slot++) {
    if (slot->is_connected && slot->pad.instance == instance) return slot;
  }
  return NULL;
}

static SDL_Joystick *joystick_of(const latch_sdl_slot *slot) {
  return SDL_GameControllerGetJoystick(slot->pad.controller);
}

static void set_awaited(latch_sdl_roster *roster, latch_sdl_slot *slot, bool is_awaited) {
  if (is_awaited == slot->is_awaited) return;
  slot->is_awaited = is_awaited;
  latch_sdl_await_pad(roster->watch, (int)(slot - roster->slots),
                      is_awaited ? joystick_of(slot) : NULL);
}

static void announce(const latch_sdl_pad *pad, bool returning, uint32_t fingerprint) {
  const char *name = SDL_GameControllerName(pad->controller);
  if (!name) name = "";
  latch_event event = {
      .time_ns = pad->connected_ns, .kind = LATCH_EVENT_PIECE, .device = pad->device};
  latch_input_submit_text(pad->input, event, name, SDL_strlen(name));
  latch_sdl_submit(pad->input, (latch_event){.time_ns = pad->connected_ns,
                                             .kind = LATCH_EVENT_CONNECT,
                                             .device = pad->device,
                                             .values = {pad->model.kind, returning, fingerprint,
                                                        pad->model.labels}});
}

static void plug(latch_sdl_roster *roster, int device_index, int64_t time_ns) {
  SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(device_index);
  SDL_GameController *controller = SDL_GameControllerOpen(device_index);
  if (!controller) return;
  bool returning = false;
  latch_pad_identity identity = latch_sdl_identity_of(controller);
  int number = latch_slots_claim(&roster->claims, identity, &returning);
  if (number < 0) {
    SDL_GameControllerClose(controller);
    return;
  }
  latch_sdl_slot *slot = &roster->slots[number];
  *slot = (latch_sdl_slot){.is_connected = true,
                           .pad = {.input = roster->input,
                                   .device = (uint8_t)(LATCH_FIRST_PAD + number),
                                   .controller = controller,
                                   .instance = instance,
                                   .model = latch_sdl_model_of(controller),
                                   .connected_ns = time_ns},
                           .motors = latch_sdl_still_motors()};
  announce(&slot->pad, returning, latch_pad_fingerprint(identity));
  /* A pad's first state comes with the first update after it is opened, looking like presses. */
  SDL_GameControllerUpdate();
  slot->pad.first_pump = latch_sdl_end_pump(roster->watch);
  latch_sdl_survey_pad(&slot->unmoved, &slot->pad);
  set_awaited(roster, slot, !latch_sdl_has_reported(roster->watch, joystick_of(slot)));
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

static bool has_free_slot(const latch_sdl_roster *roster) {
  for (int slot = 0; slot < LATCH_PAD_SLOTS; slot++) {
    if (!roster->slots[slot].is_connected) return true;
  }
  return false;
}

/* No event says that a new mapping has made a joystick a pad, so the scan comes round again. */
void latch_sdl_scan_pads(latch_sdl_roster *roster, int64_t time_ns) {
  roster->next_scan_ns = time_ns + INT64_C(1000) * LATCH_NS_PER_MS;
  SDL_LockJoysticks();
  SDL_JoystickID instance = -1;
  for (int index = next_plugged(&instance); index >= 0; index = next_plugged(&instance)) {
    if (!slot_of(roster, instance) && has_free_slot(roster) && SDL_IsGameController(index)) {
      plug(roster, index, time_ns);
    }
  }
  SDL_UnlockJoysticks();
}

static void close_pad(latch_sdl_roster *roster, latch_sdl_slot *slot) {
  if (!slot->pad.controller) return;
  set_awaited(roster, slot, false);
  latch_sdl_stop_motors(&slot->motors, slot->pad.controller);
  SDL_GameControllerClose(slot->pad.controller);
  slot->pad.controller = NULL;
}

static void unplug(latch_sdl_roster *roster, latch_sdl_slot *slot, int64_t time_ns) {
  close_pad(roster, slot);
  slot->is_connected = false;
  latch_slots_free(&roster->claims, (int)(slot - roster->slots));
  latch_sdl_submit(roster->input, (latch_event){.time_ns = time_ns,
                                                .kind = LATCH_EVENT_DISCONNECT,
                                                .device = slot->pad.device});
}

void latch_sdl_drop_removal_resets(latch_sdl_roster *roster, latch_batch batch, int index) {
  const latch_sdl_slot *slot = slot_of(roster, batch.reports[index].event.cdevice.which);
  if (slot) latch_sdl_drop_pad_resets(&slot->pad, batch, index);
}

/* Some pads report only when they are touched. So a first report that comes late is news. */
void latch_sdl_follow_pads(latch_sdl_roster *roster, latch_batch batch, int64_t now_ns) {
  const int64_t longest_wait_ns = INT64_C(500) * LATCH_NS_PER_MS;
  int64_t start_ns = batch.count ? batch.reports[0].time_ns : now_ns;
  for (latch_sdl_slot *slot = roster->slots; slot < roster->slots + LATCH_PAD_SLOTS; slot++) {
    if (!slot->pad.controller) continue;
    bool was_awaited = slot->is_awaited;
    if (was_awaited && (latch_sdl_has_reported(roster->watch, joystick_of(slot)) ||
                        now_ns - slot->pad.connected_ns > longest_wait_ns)) {
      set_awaited(roster, slot, false);
    }
    latch_sdl_follow_unmoved(&slot->unmoved, &slot->pad, batch, start_ns, was_awaited);
  }
}

/* The pad that a report is news of, or NULL. */
static latch_sdl_pad *sender_of(latch_sdl_roster *roster, const latch_report *report) {
  latch_sdl_slot *slot = slot_of(roster, report->event.cdevice.which);
  return slot && report->pump >= slot->pad.first_pump ? &slot->pad : NULL;
}

void latch_sdl_deliver_to_pads(latch_sdl_roster *roster, latch_batch batch, int index) {
  const latch_report *report = &batch.reports[index];
  Uint32 type = report->event.type;
  if (type == SDL_CONTROLLERBUTTONDOWN || type == SDL_CONTROLLERBUTTONUP) {
    latch_sdl_pad *pad = sender_of(roster, report);
    if (pad) latch_sdl_deliver_pad_button(pad, report);
  } else if (type == SDL_CONTROLLERAXISMOTION) {
    latch_sdl_pad *pad = sender_of(roster, report);
    if (pad) latch_sdl_deliver_pad_axis(pad, batch, index);
  } else if (type == SDL_CONTROLLERDEVICEREMOVED) {
    latch_sdl_slot *slot = slot_of(roster, report->event.cdevice.which);
    if (slot) unplug(roster, slot, report->time_ns);
    roster->next_scan_ns = 0;
  } else if (type == SDL_CONTROLLERDEVICEADDED) {
    roster->next_scan_ns = 0;
  }
}

/* Until the core has routed a pad's arrival, the slot's rumble is that of the pad before. */
int64_t latch_sdl_sync_motors(latch_sdl_roster *roster, const latch_stopwatch *stopwatch) {
  int64_t polled_ns = roster->input->ticks[LATCH_FRAME].end_ns;
  int64_t now_ns = -1;
  int64_t next_ns = LATCH_NEVER;
  for (latch_sdl_slot *slot = roster->slots; slot < roster->slots + LATCH_PAD_SLOTS; slot++) {
    const latch_sdl_pad *pad = &slot->pad;
    if (!pad->controller || pad->connected_ns > polled_ns) continue;
    if (now_ns < 0) now_ns = latch_stopwatch_read_ns(stopwatch);
    latch_rumble level = latch_input_motors(roster->input, pad->device, now_ns);
    latch_sdl_drive_motors(&slot->motors, pad->controller, level, now_ns);
    next_ns = latch_earlier(next_ns, level.end_ns);
  }
  return next_ns;
}

void latch_sdl_forget_pads(latch_sdl_roster *roster) {
  for (int slot = 0; slot < LATCH_PAD_SLOTS; slot++) {
    set_awaited(roster, &roster->slots[slot], false);
    roster->slots[slot].pad.controller = NULL;
  }
}

void latch_sdl_lose_pads(latch_sdl_roster *roster, int64_t time_ns) {
  for (latch_sdl_slot *slot = roster->slots; slot < roster->slots + LATCH_PAD_SLOTS; slot++) {
    if (slot->is_connected) unplug(roster, slot, time_ns);
  }
}

void latch_sdl_close_pads(latch_sdl_roster *roster) {
  for (int slot = 0; slot < LATCH_PAD_SLOTS; slot++) close_pad(roster, &roster->slots[slot]);
}
