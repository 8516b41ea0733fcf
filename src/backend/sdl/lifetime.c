/* Joining and leaving SDL, which a host may quit and start again at any time. */
#include "backend/sdl/state.h"

/* SDL_Quit clears every hint, and this one is never set to the same value twice. */
#define EPOCH_HINT "LATCH_SDL_EPOCH"

const char *latch_sdl_fail(latch_sdl *sdl, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  SDL_vsnprintf(sdl->message, sizeof sdl->message, format, arguments);
  va_end(arguments);
  return sdl->message;
}

/* SDL reads these as it starts. The first has no name in the headers before 2.0.22. */
static void set_hints(void) {
  SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
  SDL_SetHint(SDL_HINT_ACCELEROMETER_AS_JOYSTICK, "0");
}

static void note_epoch(latch_sdl *sdl) {
  const char *epoch = SDL_GetHint(EPOCH_HINT);
  if (epoch) {
    SDL_strlcpy(sdl->epoch, epoch, sizeof sdl->epoch);
  } else {
    SDL_SetHint(EPOCH_HINT, SDL_ulltoa(SDL_GetPerformanceCounter(), sdl->epoch, 16));
  }
}

static bool join(latch_sdl *sdl) {
  if (!sdl->attached) set_hints();
  if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) return false;
  sdl->subsystems = SDL_INIT_GAMECONTROLLER;
  note_epoch(sdl);
  /* The core does its own filtering by focus, and must see what is let go meanwhile. */
  latch_sdl_hold_switch(sdl, LATCH_SWITCH_BACKGROUND,
                        !sdl->attached || sdl->input->options.background);
  latch_sdl_hold_switch(sdl, LATCH_SWITCH_RAW_EVENTS, !sdl->attached);
  latch_sdl_start_watching(sdl);
  return true;
}

bool latch_sdl_is_joined(latch_sdl *sdl) {
  if (!sdl->subsystems) return false;
  const char *epoch = SDL_GetHint(EPOCH_HINT);
  if (epoch && SDL_strncmp(epoch, sdl->epoch, sizeof sdl->epoch - 1) == 0) return true;
  /* SDL_ClearHints alone looks the same, but leaves the watch in place. */
  latch_sdl_stop_watching(sdl);
  sdl->subsystems = 0;
  sdl->text_on = false;
  sdl->windows.own_id = sdl->windows.id = 0;
  SDL_zeroa(sdl->shares);
  for (int slot = 0; slot < LATCH_PAD_SLOTS; slot++) sdl->pads[slot].controller = NULL;
  return false;
}

static void find_pads(latch_sdl *sdl, int64_t time_ns) {
  if (sdl->mappings) latch_sdl_add_mappings(sdl->mappings);
  latch_sdl_scan_pads(sdl, time_ns);
}

void latch_sdl_recover(latch_sdl *sdl, int64_t now_ns) {
  latch_sdl_set_focus(sdl, now_ns, false);
  latch_sdl_leave_pointer(sdl, now_ns);
  for (int slot = 0; slot < LATCH_PAD_SLOTS; slot++) {
    if (sdl->pads[slot].connected) latch_sdl_disconnect(sdl, &sdl->pads[slot], now_ns);
  }
  if (!SDL_WasInit(SDL_INIT_EVENTS) || !join(sdl)) return;
  latch_sdl_survey_window(sdl, now_ns, false);
  find_pads(sdl, now_ns);
}

static void leave(latch_sdl *sdl) {
  latch_sdl_stop_watching(sdl);
  latch_sdl_announce_removal(sdl);
  for (int slot = 0; slot < LATCH_PAD_SLOTS; slot++) latch_sdl_release_pad(&sdl->pads[slot]);
  if (sdl->pointer.mode != LATCH_MOUSE_FREE) latch_sdl_set_mouse_mode(sdl, LATCH_MOUSE_FREE);
  for (int which = 0; which < LATCH_SWITCHES; which++) {
    latch_sdl_hold_switch(sdl, (latch_sdl_switch)which, false);
  }
  SDL_Window *window = sdl->windows.own_id ? SDL_GetWindowFromID(sdl->windows.own_id) : NULL;
  if (window) SDL_DestroyWindow(window);
  /* One at a time: each counts as a use of the event subsystem, and a joint call gives back one. */
  if (sdl->subsystems & SDL_INIT_VIDEO) SDL_QuitSubSystem(SDL_INIT_VIDEO);
  SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
  if (!sdl->attached && !SDL_WasInit(0)) SDL_Quit();
}

void latch_sdl_close(latch_sdl *sdl) {
  if (latch_sdl_is_joined(sdl)) leave(sdl);
  latch_inbox_destroy(&sdl->watch.inbox);
  SDL_DestroyMutex(sdl->watch.lock);
  SDL_free(sdl->clipboard);
  SDL_free(sdl->mappings);
}

static const char *start(latch_sdl *sdl, const latch_platform_options *options) {
  if (sdl->attached && !SDL_WasInit(SDL_INIT_EVENTS)) {
    return latch_sdl_fail(sdl, "no host has started SDL2 in this process: use latch.open");
  }
  sdl->watch.lock = SDL_CreateMutex();
  if (!sdl->watch.lock || !latch_inbox_create(&sdl->watch.inbox)) {
    return latch_sdl_fail(sdl, "not enough memory");
  }
  const char *problem = options->mappings ? latch_sdl_read_mappings(sdl, options) : NULL;
  if (problem) return problem;
  if (!join(sdl)) return latch_sdl_fail(sdl, "cannot start SDL: %s", SDL_GetError());
  return options->title ? latch_sdl_open_window(sdl, options) : NULL;
}

const char *latch_sdl_open(latch_sdl *sdl, latch_input *input,
                           const latch_platform_options *options) {
  sdl->input = input;
  sdl->attached = options->attached;
  sdl->counts_per_second = SDL_GetPerformanceFrequency();
  sdl->start_count = SDL_GetPerformanceCounter();
  const char *problem = start(sdl, options);
  if (problem) {
    latch_sdl_close(sdl);
    return problem;
  }
  latch_sdl_survey_window(sdl, 0, true);
  latch_input_route(input);
  find_pads(sdl, 0);
  return NULL;
}
