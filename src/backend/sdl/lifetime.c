#include "backend/sdl/lifetime.h"

#include "backend/sdl/pads/mappings.h"

/* SDL_Quit clears every hint, and this one is never set to the same value twice. */
#define EPOCH_HINT "LATCH_SDL_EPOCH"

static const char *fail(latch_sdl *sdl, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(2);

static const char *fail(latch_sdl *sdl, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(sdl->message, sizeof sdl->message, format, arguments);
  va_end(arguments);
  return sdl->message;
}

/* SDL reads these as it starts. */
static void set_hints(void) {
  SDL_SetHint(LATCH_EXTENDED_TEXT_HINT, "1");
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

static bool join_sdl(latch_sdl *sdl) {
  if (!sdl->is_attached) set_hints();
  /* Or else Windows hides an IME's candidates. SDL reads it as its first window gets focus. */
  latch_sdl_suggest_hint("SDL_IME_SHOW_UI", "1");
  if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) return false;
  sdl->subsystems = SDL_INIT_GAMECONTROLLER;
  note_epoch(sdl);
  /* The core does its own filtering by focus, and must see what is let go meanwhile. */
  latch_sdl_hold_switch(&sdl->shares, LATCH_SWITCH_BACKGROUND,
                        !sdl->is_attached || sdl->backend.input->options.background);
  latch_sdl_hold_switch(&sdl->shares, LATCH_SWITCH_RAW_EVENTS, true);
  latch_sdl_start_watching(&sdl->watch);
  return true;
}

bool latch_sdl_is_joined(latch_sdl *sdl) {
  if (!sdl->subsystems) return false;
  const char *epoch = SDL_GetHint(EPOCH_HINT);
  if (epoch && strncmp(epoch, sdl->epoch, sizeof sdl->epoch - 1) == 0) return true;
  /* SDL_ClearHints alone looks the same, but leaves the watch in place. */
  latch_sdl_stop_watching(&sdl->watch);
  sdl->subsystems = 0;
  SDL_zero(sdl->shares);
  latch_sdl_forget_desktop(&sdl->desktop);
  latch_sdl_forget_plugs(&sdl->plugs);
  return false;
}

void latch_sdl_scan(latch_sdl *sdl, int64_t time_ns) {
  sdl->next_scan_ns = time_ns + INT64_C(1000) * LATCH_NS_PER_MS;
  latch_sdl_scan_plugs(&sdl->plugs, time_ns);
}

static void find_pads(latch_sdl *sdl, int64_t time_ns) {
  if (sdl->mappings) latch_sdl_add_mappings(sdl->mappings);
  latch_sdl_scan(sdl, time_ns);
}

static void survey(latch_sdl *sdl, int64_t time_ns, bool found) {
  latch_sdl_survey_desktop(&sdl->desktop, time_ns, found);
  if (!sdl->is_attached) return;
  /* X11 told of the keys that were held as the window got focus before latch was listening. */
  latch_x11_keys keys = {{0}};
  latch_xkb_read_held_keys(latch_sdl_current_window(&sdl->desktop), &keys);
  latch_sdl_note_held_keys(&sdl->watch, keys);
}

void latch_sdl_recover(latch_sdl *sdl, int64_t now_ns) {
  latch_sdl_lose_desktop(&sdl->desktop, now_ns);
  latch_sdl_lose_plugs(&sdl->plugs, now_ns);
  if (!SDL_WasInit(SDL_INIT_EVENTS) || !join_sdl(sdl)) return;
  survey(sdl, now_ns, false);
  find_pads(sdl, now_ns);
}

static void leave(latch_sdl *sdl) {
  latch_sdl_stop_watching(&sdl->watch);
  latch_sdl_announce_stop(&sdl->watch);
  latch_sdl_close_plugs(&sdl->plugs);
  for (int which = 0; which < LATCH_SWITCHES; which++) {
    latch_sdl_hold_switch(&sdl->shares, (latch_sdl_switch)which, false);
  }
  latch_sdl_close_desktop(&sdl->desktop);
  /* One at a time: each counts as a use of the event subsystem, and a joint call gives back one. */
  if (sdl->subsystems & SDL_INIT_VIDEO) SDL_QuitSubSystem(SDL_INIT_VIDEO);
  SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
  if (!sdl->is_attached && !SDL_WasInit(0)) SDL_Quit();
}

void latch_sdl_close(latch_backend *backend) {
  latch_sdl *sdl = (latch_sdl *)backend;
  if (latch_sdl_is_joined(sdl)) leave(sdl);
  latch_sdl_destroy_watch(&sdl->watch);
  SDL_free(sdl->clipboard);
  SDL_free(sdl->mappings);
}

static const char *open_window(latch_sdl *sdl, const latch_platform_options *options) {
  const char *named_driver = SDL_GetHint("SDL_VIDEODRIVER");
  bool is_chosen = SDL_WasInit(SDL_INIT_VIDEO) || (named_driver && *named_driver);
  /* Otherwise Windows stretches the window on a dense screen, and hides its pixels from SDL. */
  if (!SDL_WasInit(SDL_INIT_VIDEO)) latch_sdl_suggest_hint("SDL_WINDOWS_DPI_SCALING", "1");
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
    return fail(sdl, "cannot open a window: no display (%s)", SDL_GetError());
  }
  sdl->subsystems |= SDL_INIT_VIDEO;
  if (latch_sdl_is_headless() && !is_chosen) {
    return fail(sdl,
                "cannot open a window: no display (to run without one, set SDL_VIDEODRIVER=dummy)");
  }
  latch_sdl_restore_switches(false);
  if (latch_sdl_open_window(&sdl->desktop.windows, options)) return NULL;
  return fail(sdl, "cannot open a window: %s", SDL_GetError());
}

static const char *start(latch_sdl *sdl, const latch_platform_options *options) {
  if (sdl->is_attached && !SDL_WasInit(SDL_INIT_EVENTS)) {
    return fail(sdl, "no host has started SDL2 in this process: use latch.open");
  }
  if (options->window && !latch_sdl_keep_to_window(&sdl->desktop.windows, options->window)) {
    return fail(sdl, "the window is not one that SDL has open");
  }
  if (!latch_sdl_create_watch(&sdl->watch)) return fail(sdl, "not enough memory");
  const char *problem = options->mappings ? latch_sdl_read_mappings(options, &sdl->mappings) : NULL;
  if (problem) return fail(sdl, "cannot read mappings from %s: %s", options->mappings, problem);
  /* On Windows, RawInput's pads need messages pumped, which without video only this thread does. */
  if (!options->title && !SDL_WasInit(SDL_INIT_VIDEO)) {
    latch_sdl_suggest_hint(SDL_HINT_JOYSTICK_THREAD, "1");
  }
  if (!join_sdl(sdl)) return fail(sdl, "cannot start SDL: %s", SDL_GetError());
  return options->title ? open_window(sdl, options) : NULL;
}

const char *latch_sdl_open(latch_sdl *sdl, const latch_platform_options *options) {
  latch_input *input = sdl->backend.input;
  sdl->is_attached = sdl->desktop.is_attached = options->attached;
  sdl->plugs.input = sdl->desktop.input = sdl->desktop.mouse.input = input;
  sdl->plugs.watch = &sdl->watch;
  const char *problem = start(sdl, options);
  if (problem) {
    latch_sdl_close(&sdl->backend);
    return problem;
  }
  survey(sdl, 0, true);
  latch_input_route(input);
  find_pads(sdl, 0);
  return NULL;
}
