#include "backend/sdl/pads/roster.h"

#include "backend/sdl/pads/features.h"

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

/* A slot is free. */
static void plug(latch_sdl_roster *roster, int device_index, int64_t time_ns) {
  SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(device_index);
  SDL_GameController *controller = SDL_GameControllerOpen(device_index);
  if (!controller) return;
  latch_sdl_model model = latch_sdl_model_of(controller);
  latch_sdl_arrival arrival = {
      .time_ns = time_ns,
      .name = SDL_GameControllerName(controller),
      .identity = latch_sdl_identity_of(SDL_GameControllerGetJoystick(controller)),
      .maker = model.kind,
      .labels = (int)model.labels,
      .features = latch_sdl_features_of(controller)};
  int number = latch_slots_claim(&roster->claims, arrival.identity, &arrival.is_returning);
  arrival.device = (uint8_t)(LATCH_FIRST_PAD + number);
  latch_sdl_slot *slot = &roster->slots[number];
  *slot = (latch_sdl_slot){.is_connected = true,
                           .pad = {.input = roster->input,
                                   .device = arrival.device,
                                   .controller = controller,
                                   .instance = instance,
                                   .model = model,
                                   .connected_ns = time_ns},
                           .motors = latch_sdl_still_motors()};
  roster->count++;
  latch_sdl_announce(roster->input, &arrival);
  /* A pad's first state comes with the first update after it is opened, looking like presses. */
  SDL_GameControllerUpdate();
  slot->pad.first_pump = latch_sdl_end_pump(roster->watch);
  latch_sdl_survey_pad(&slot->unmoved, &slot->pad);
  set_awaited(roster, slot, !latch_sdl_has_reported(roster->watch, joystick_of(slot)));
}

/* Before SDL 2.24, no event tells of a battery. */
void latch_sdl_scan_pads(latch_sdl_roster *roster, int64_t time_ns) {
  SDL_LockJoysticks();
  SDL_JoystickID instance = -1;
  for (int index; (index = latch_sdl_next_plugged(&instance)) >= 0;) {
    if (!slot_of(roster, instance) && roster->count < LATCH_PAD_SLOTS &&
        SDL_IsGameController(index)) {
      plug(roster, index, time_ns);
    }
  }
  for (latch_sdl_slot *slot = roster->slots; slot < roster->slots + LATCH_PAD_SLOTS; slot++) {
    latch_sdl_read_battery(&slot->pad, &slot->battery, time_ns);
  }
  SDL_UnlockJoysticks();
}

static void close_pad(latch_sdl_roster *roster, latch_sdl_slot *slot) {
  if (!slot->pad.controller) return;
  set_awaited(roster, slot, false);
  latch_sdl_switch_sensors(&slot->sensors, slot->pad.controller, false);
  latch_sdl_stop_motors(&slot->motors, slot->pad.controller);
  SDL_GameControllerClose(slot->pad.controller);
  slot->pad.controller = NULL;
}

static void unplug(latch_sdl_roster *roster, latch_sdl_slot *slot, int64_t time_ns) {
  close_pad(roster, slot);
  slot->is_connected = false;
  roster->count--;
  latch_slots_free(&roster->claims, (int)(slot - roster->slots));
  latch_sdl_submit(roster->input, (latch_event){.time_ns = time_ns,
                                                .kind = LATCH_EVENT_DISCONNECT,
                                                .device = slot->pad.device});
}

void latch_sdl_drop_removal_resets(latch_sdl_roster *roster, latch_batch batch, int index) {
  const latch_sdl_slot *slot = slot_of(roster, batch.reports[index].event.cdevice.which);
  if (slot) latch_sdl_drop_pad_resets(&slot->pad, batch, index);
}

void latch_sdl_follow_pads(latch_sdl_roster *roster, latch_batch batch, int64_t now_ns) {
  int64_t start_ns = batch.count ? batch.reports[0].time_ns : now_ns;
  for (latch_sdl_slot *slot = roster->slots; slot < roster->slots + LATCH_PAD_SLOTS; slot++) {
    if (!slot->pad.controller) continue;
    bool was_awaited = slot->is_awaited;
    if (was_awaited && (latch_sdl_has_reported(roster->watch, joystick_of(slot)) ||
                        now_ns - slot->pad.connected_ns > LATCH_FIRST_REPORT_WAIT_NS)) {
      set_awaited(roster, slot, false);
    }
    latch_sdl_follow_unmoved(&slot->unmoved, &slot->pad, batch, start_ns, was_awaited);
  }
}

static void deliver_news(latch_sdl_slot *slot, latch_batch batch, int index) {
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

void latch_sdl_deliver_to_pads(latch_sdl_roster *roster, latch_batch batch, int index) {
  const latch_report *report = &batch.reports[index];
  if (!latch_within((int)report->event.type, LATCH_SDL_BATTERY, SDL_CONTROLLERSENSORUPDATE)) return;
  latch_sdl_slot *slot = slot_of(roster, report->event.cdevice.which);
  if (slot && report->event.type == SDL_CONTROLLERDEVICEREMOVED) {
    unplug(roster, slot, report->time_ns);
  } else if (slot && report->pump >= slot->pad.first_pump) {
    deliver_news(slot, batch, index);
  }
}

static int64_t sync_pad(latch_sdl_slot *slot, int64_t now_ns, int pad_count) {
  const latch_input *input = slot->pad.input;
  SDL_GameController *controller = slot->pad.controller;
  int device = slot->pad.device;
  if (input->wants_touchpads && !slot->was_asked_for_touch) latch_sdl_enable_reports(controller);
  slot->was_asked_for_touch = input->wants_touchpads;
  latch_sdl_switch_sensors(&slot->sensors, controller, latch_input_wants_sensors(input, device));
  return latch_sdl_drive_motors(&slot->motors, controller, latch_input_haptics(input, device),
                                now_ns, pad_count);
}

/* Until the core has routed a pad's arrival, the slot's wishes are those of the pad before. */
int64_t latch_sdl_sync_pads(latch_sdl_roster *roster, const latch_stopwatch *stopwatch) {
  if (roster->count == 0) return LATCH_NEVER;
  int64_t polled_ns = roster->input->ticks[LATCH_FRAME].end_ns;
  int64_t now_ns = latch_stopwatch_read_ns(stopwatch);
  int64_t next_ns = LATCH_NEVER;
  for (latch_sdl_slot *slot = roster->slots; slot < roster->slots + LATCH_PAD_SLOTS; slot++) {
    if (!slot->pad.controller || slot->pad.connected_ns > polled_ns) continue;
    next_ns = latch_earlier(next_ns, sync_pad(slot, now_ns, roster->count));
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
  int awaited = 0;
  for (latch_sdl_slot *slot = roster->slots; slot < roster->slots + LATCH_PAD_SLOTS; slot++) {
    if (slot->pad.controller) awaited += latch_sdl_stop_motors(&slot->motors, slot->pad.controller);
  }
  if (awaited) latch_sdl_await_writes(awaited);
  for (int slot = 0; slot < LATCH_PAD_SLOTS; slot++) close_pad(roster, &roster->slots[slot]);
}
