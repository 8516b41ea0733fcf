/* SDL2 as the platform's backend.
 *
 *   SDL -> reports/ -> this file -> desktop/, pads/, joysticks/ -> the core
 *          any thread | the thread that runs Lua
 *
 * A host may quit SDL and start it again at any time, so the backend joins and leaves it.
 */
#include "backend/platform.h"

#include "backend/sdl/desktop/desktop.h"
#include "backend/sdl/pads/mappings.h"
#include "backend/sdl/plugs.h"

enum { MESSAGE_BYTES = 512, ONE_SECOND_NS = 1000 * LATCH_NS_PER_MS };

typedef struct {
  latch_backend backend;
  bool is_attached;
  Uint32 subsystems;             /* It holds these, and none while it has not joined SDL. */
  char epoch[LATCH_COUNT_BYTES]; /* This tells the present life of SDL from the next. */
  latch_sdl_shares shares;
  latch_sdl_watch watch;
  latch_sdl_desktop desktop;
  latch_sdl_plugs plugs;
  int64_t next_scan_ns;
  char *mappings;  /* This is the text of the controller database, or NULL. */
  char *clipboard; /* This is the text that was last read, or NULL. */
  char message[MESSAGE_BYTES];
} latch_sdl;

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

/* Whether SDL may be called. It notices a host's SDL_Quit, and forgets what that freed. */
static bool is_joined(latch_sdl *sdl) {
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

/* Connects the pads and joysticks that SDL has. No event says that a new mapping has made one of
 * the latter a pad, so this is due again in a second. */
static void scan_plugs(latch_sdl *sdl, int64_t time_ns) {
  sdl->next_scan_ns = time_ns + ONE_SECOND_NS;
  latch_sdl_scan_plugs(&sdl->plugs, time_ns);
}

static void find_pads(latch_sdl *sdl, int64_t time_ns) {
  if (sdl->mappings) latch_sdl_add_mappings(sdl->mappings);
  scan_plugs(sdl, time_ns);
}

static void survey(latch_sdl *sdl, int64_t time_ns, bool found) {
  latch_sdl_survey_desktop(&sdl->desktop, time_ns, found);
  if (!sdl->is_attached) return;
  /* X11 told of the keys that were held as the window got focus before latch was listening. */
  latch_x11_keys keys = {{0}};
  latch_xkb_read_held_keys(latch_sdl_current_window(&sdl->desktop), &keys);
  latch_sdl_note_held_keys(&sdl->watch, keys);
}

/* After a host's SDL_Quit, this ends what was held, and joins again if SDL is back. */
static void recover(latch_sdl *sdl, int64_t now_ns) {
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

static void platform_close(latch_backend *backend) {
  latch_sdl *sdl = (latch_sdl *)backend;
  if (is_joined(sdl)) leave(sdl);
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

static int64_t platform_now_ns(latch_backend *backend) {
  return latch_sdl_now_ns(&((const latch_sdl *)backend)->watch);
}

/* Whoever takes an event from the queue frees its text. */
static void discard(SDL_Event *event) {
  if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) SDL_free(event->drop.file);
#if SDL_VERSION_ATLEAST(2, 0, 22)
  if (event->type == SDL_TEXTEDITING_EXT) SDL_free(event->editExt.text);
#endif
}

/* The watch has seen these already. Another thread cannot keep the loop going for ever. */
static void pump_and_drain(void) {
  enum { CHUNK_EVENTS = 64, QUEUE_EVENTS = 65536 };
  SDL_Event events[CHUNK_EVENTS];
  SDL_PumpEvents();
  int count = CHUNK_EVENTS;
  for (int total = 0; count == CHUNK_EVENTS && total < QUEUE_EVENTS; total += count) {
    count = SDL_PeepEvents(events, CHUNK_EVENTS, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
    for (int index = 0; index < count; index++) discard(&events[index]);
  }
}

/* Going backwards, it dates no report after a later one, drops what SDL made up, and joins what
 * SDL cut up. */
static void look_ahead(latch_sdl *sdl, latch_batch batch, int64_t now_ns) {
  Uint32 window_id = sdl->desktop.windows.read_id;
  if (batch.count && window_id && !latch_sdl_window_of(window_id)) {
    latch_sdl_infer_focus_loss(batch, window_id);
  }
  for (int index = batch.count - 1; index >= 0; index--) {
    latch_report *report = &batch.reports[index];
    now_ns = report->time_ns = latch_earlier(report->time_ns, now_ns);
    if (latch_is_removal(&report->event)) latch_sdl_drop_plug_resets(&sdl->plugs, batch, index);
    latch_sdl_mend_keyboard(batch, index);
  }
}

static void deliver(latch_sdl *sdl, latch_batch batch, int index) {
  const latch_report *report = &batch.reports[index];
  latch_sdl_deliver_to_desktop(&sdl->desktop, report);
  latch_sdl_deliver_to_plugs(&sdl->plugs, batch, index, !sdl->desktop.is_unfocused);
  Uint32 type = report->event.type;
  if (type == SDL_CONTROLLERDEVICEADDED || type == SDL_JOYDEVICEADDED ||
      latch_is_removal(&report->event))
    sdl->next_scan_ns = 0;
}

/* Plays the presses that a flood folded into a report. The last stays down, unless the report is
 * one more. */
static void unfold(latch_sdl *sdl, latch_report report) {
  latch_batch alone = {&report, 1, 1};
  bool ends_in_press = latch_report_is_press(&report);
  report.origin = LATCH_KEY_CONFIRMED;
  report.follows_focus = report.is_in_first_report = false;
  for (uint64_t press = 0; press < report.folded_presses; press++) {
    latch_report_set_down(&report, false);
    deliver(sdl, alone, 0);
    latch_report_set_down(&report, true);
    deliver(sdl, alone, 0);
  }
  latch_report_set_down(&report, false);
  if (ends_in_press) deliver(sdl, alone, 0);
}

/* The joysticks' lock keeps a pad's removal on another thread within one batch, and SDL's state of
 * each pad in step with the batch. New pads come last, when the slots of those that left are
 * free. */
static int64_t platform_collect(latch_backend *backend) {
  latch_sdl *sdl = (latch_sdl *)backend;
  bool joined = is_joined(sdl);
  if (joined && !sdl->is_attached) pump_and_drain();
  if (joined) SDL_LockJoysticks();
  latch_batch batch = latch_sdl_take_reports(&sdl->watch);
  int64_t now_ns = latch_sdl_now_ns(&sdl->watch);
  look_ahead(sdl, batch, now_ns);
  latch_sdl_follow_plugs(&sdl->plugs, batch, now_ns);
  if (joined) SDL_UnlockJoysticks();
  for (int index = 0; index < batch.count; index++) {
    if (batch.reports[index].folded_presses) unfold(sdl, batch.reports[index]);
    deliver(sdl, batch, index);
  }
  if (!joined) {
    recover(sdl, now_ns);
    return now_ns;
  }
  latch_sdl_check_desktop(&sdl->desktop, now_ns);
  bool has_new_wish = backend->input->wants_joysticks != sdl->plugs.has_joysticks;
  if (now_ns >= sdl->next_scan_ns || has_new_wish) scan_plugs(sdl, now_ns);
  return now_ns;
}

/* SDL waits in whole milliseconds and may overrun by one, so the end is slept in short naps. */
static void await_event(int64_t time_ns) {
  enum { NAP_NS = LATCH_NS_PER_MS / 2 };
  int milliseconds = (int)(latch_earlier(time_ns, ONE_SECOND_NS) / LATCH_NS_PER_MS) - 1;
  SDL_Event event;
  if (milliseconds < 1) {
    latch_real_sleep(latch_earlier(time_ns, NAP_NS));
  } else if (SDL_WaitEventTimeout(&event, milliseconds)) {
    discard(&event);
  }
}

/* Unless attached, it collects events as they come. */
static void platform_wait(latch_backend *backend, double seconds) {
  latch_sdl *sdl = (latch_sdl *)backend;
  int64_t until_ns = platform_now_ns(backend) + latch_to_ns(seconds);
  while (platform_now_ns(backend) < until_ns) {
    if (!sdl->is_attached) platform_collect(backend);
    bool joined = is_joined(sdl);
    int64_t wake_ns = latch_earlier(until_ns, latch_sdl_sync_plugs(&sdl->plugs));
    int64_t left_ns = latch_later(wake_ns - platform_now_ns(backend), 0);
    if (sdl->is_attached || !joined) {
      latch_real_sleep(left_ns);
    } else {
      await_event(left_ns);
    }
  }
}

static void platform_sync(latch_backend *backend) {
  latch_sdl *sdl = (latch_sdl *)backend;
  if (!is_joined(sdl)) return;
  latch_sdl_switch_text(&sdl->desktop.text, &sdl->shares, latch_input_wants_text(backend->input));
  latch_sdl_sync_plugs(&sdl->plugs);
}

static latch_answer unless(const char *problem) {
  return (latch_answer){.granted = !problem, .text = problem};
}

static bool has_clipboard(latch_sdl *sdl) {
  return is_joined(sdl) && SDL_WasInit(SDL_INIT_VIDEO);
}

static latch_answer read_clipboard(latch_sdl *sdl) {
  SDL_free(sdl->clipboard);
  sdl->clipboard = has_clipboard(sdl) ? SDL_GetClipboardText() : NULL;
  return (latch_answer){.granted = true, .text = sdl->clipboard ? sdl->clipboard : ""};
}

static latch_answer set_system_clipboard(latch_sdl *sdl, const char *text) {
  if (!has_clipboard(sdl)) return unless("there is no clipboard without a window");
  return unless(SDL_SetClipboardText(text) == 0 ? NULL : SDL_GetError());
}

static SDL_Window *window_of(latch_sdl *sdl) {
  return is_joined(sdl) ? latch_sdl_current_window(&sdl->desktop) : NULL;
}

static latch_answer find_window(latch_sdl *sdl) {
  SDL_Point size = {0, 0};
  SDL_Window *window = window_of(sdl);
  if (window) SDL_GetWindowSize(window, &size.x, &size.y);
  return (latch_answer){.granted = window != NULL, .values = {size.x, size.y}, .window = window};
}

static latch_answer set_mouse_mode(latch_sdl *sdl, latch_mouse_mode mode) {
  latch_sdl_mouse *mouse = &sdl->desktop.mouse;
  SDL_Window *window = window_of(sdl);
  if (!window && mode != LATCH_MOUSE_FREE)
    return unless("there is no window to keep the pointer in");
  if (is_joined(sdl)) return unless(latch_sdl_set_mouse_mode(mouse, window, mode));
  mouse->mode = mode;
  return unless(NULL);
}

static latch_answer warp_mouse(latch_sdl *sdl, latch_vector target) {
  SDL_Window *window = window_of(sdl);
  if (!window) return unless("there is no window to put the pointer in");
  latch_pointer_await_warp(&sdl->desktop.mouse.pointer, target);
  SDL_WarpMouseInWindow(window, (int)target.x, (int)target.y);
  return unless(NULL);
}

static latch_answer place_text(latch_sdl *sdl, const double *values) {
  SDL_Rect field = {(int)values[0], (int)values[1], (int)values[2], (int)values[3]};
  if (is_joined(sdl)) latch_sdl_place_text(&sdl->desktop.text, field);
  return unless(NULL);
}

static latch_answer set_lights(latch_sdl *sdl, const latch_request *request) {
  SDL_GameController *controller =
      is_joined(sdl) ? sdl->plugs.slots[request->device].pad.controller : NULL;
  if (!controller) return (latch_answer){.granted = false};
  if (request->kind == LATCH_SET_LED) {
    return (latch_answer){.granted = latch_sdl_set_led(controller, request->values)};
  }
  latch_sdl_set_player(controller, (int)request->values[0]);
  return (latch_answer){.granted = true};
}

static latch_answer platform_ask(latch_backend *backend, const latch_request *request) {
  latch_sdl *sdl = (latch_sdl *)backend;
  switch (request->kind) {
  case LATCH_READ_CLIPBOARD: return read_clipboard(sdl);
  case LATCH_WRITE_CLIPBOARD: return set_system_clipboard(sdl, request->text);
  case LATCH_SET_MOUSE_MODE: return set_mouse_mode(sdl, (latch_mouse_mode)request->values[0]);
  case LATCH_WARP_MOUSE:
    return warp_mouse(sdl, (latch_vector){request->values[0], request->values[1]});
  case LATCH_SET_LED:
  case LATCH_SET_PLAYER: return set_lights(sdl, request);
  case LATCH_PLACE_TEXT: return place_text(sdl, request->values);
  case LATCH_FIND_WINDOW: return find_window(sdl);
  }
  return (latch_answer){.granted = false};
}

static const latch_backend_calls platform_calls = {
    platform_now_ns, platform_collect, platform_wait, platform_sync, platform_ask, platform_close};

size_t latch_platform_bytes(void) {
  return sizeof(latch_sdl);
}

const char *latch_platform_open(latch_backend *block, latch_input *input,
                                const latch_platform_options *options) {
  *block = (latch_backend){.calls = &platform_calls, .input = input};
  latch_sdl *sdl = (latch_sdl *)block;
  sdl->is_attached = sdl->desktop.is_attached = options->attached;
  sdl->plugs.input = sdl->desktop.input = sdl->desktop.mouse.input = input;
  sdl->plugs.watch = &sdl->watch;
  const char *problem = start(sdl, options);
  if (problem) {
    platform_close(block);
    return problem;
  }
  survey(sdl, 0, true);
  latch_input_route(input);
  find_pads(sdl, 0);
  return NULL;
}
