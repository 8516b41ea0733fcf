/* SDL2 as the platform's backend.
 *
 *   SDL -> reports/ -> this file -> desktop/, pads/, joysticks/ -> the core
 *          any thread | the thread that runs Lua
 *
 * lifetime.c holds the parts, and joins and leaves SDL. This file has the backend's calls.
 */
#include "backend/platform.h"

#include "backend/sdl/desktop/keys.h"
#include "backend/sdl/lifetime.h"

static int64_t platform_now_ns(latch_backend *backend) {
  return latch_sdl_now_ns(&((const latch_sdl *)backend)->watch);
}

enum { ONE_SECOND_NS = 1000 * LATCH_NS_PER_MS };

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
    const SDL_Event *event = &report->event;
    now_ns = report->time_ns = latch_earlier(report->time_ns, now_ns);
    if (latch_is_removal(event)) {
      latch_sdl_drop_plug_resets(&sdl->plugs, batch, index);
    } else if (event->type == SDL_WINDOWEVENT &&
               event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
      latch_sdl_drop_key_resets(batch, index);
    } else if (event->type == SDL_KEYDOWN) {
      latch_sdl_drop_early_modifier(batch, index);
    } else if (event->type == SDL_TEXTEDITING) {
      latch_sdl_join_composition(batch, index);
    }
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
  bool joined = latch_sdl_is_joined(sdl);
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
    latch_sdl_recover(sdl, now_ns);
    return now_ns;
  }
  latch_sdl_check_desktop(&sdl->desktop, now_ns);
  bool has_new_wish = backend->input->wants_joysticks != sdl->plugs.has_joysticks;
  if (now_ns >= sdl->next_scan_ns || has_new_wish) latch_sdl_scan(sdl, now_ns);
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
    bool joined = latch_sdl_is_joined(sdl);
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
  if (!latch_sdl_is_joined(sdl)) return;
  latch_sdl_switch_text(&sdl->desktop.text, &sdl->shares, latch_input_wants_text(backend->input));
  latch_sdl_sync_plugs(&sdl->plugs);
}

static latch_answer unless(const char *problem) {
  return (latch_answer){.granted = !problem, .text = problem};
}

static bool has_clipboard(latch_sdl *sdl) {
  return latch_sdl_is_joined(sdl) && SDL_WasInit(SDL_INIT_VIDEO);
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
  return latch_sdl_is_joined(sdl) ? latch_sdl_current_window(&sdl->desktop) : NULL;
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
  if (latch_sdl_is_joined(sdl)) return unless(latch_sdl_set_mouse_mode(mouse, window, mode));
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
  if (latch_sdl_is_joined(sdl)) latch_sdl_place_text(&sdl->desktop.text, field);
  return unless(NULL);
}

static latch_answer set_lights(latch_sdl *sdl, const latch_request *request) {
  SDL_GameController *controller =
      latch_sdl_is_joined(sdl) ? sdl->plugs.slots[request->device].pad.controller : NULL;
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
    platform_now_ns, platform_collect, platform_wait, platform_sync, platform_ask, latch_sdl_close};

size_t latch_platform_bytes(void) {
  return sizeof(latch_sdl);
}

const char *latch_platform_open(latch_backend *block, latch_input *input,
                                const latch_platform_options *options) {
  *block = (latch_backend){.calls = &platform_calls, .input = input};
  return latch_sdl_open((latch_sdl *)block, options);
}
