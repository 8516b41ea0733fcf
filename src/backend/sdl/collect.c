/* The clock, and the collection of events: at once, or while sleeping. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library reads it, for nanosleep */
#include <time.h>

#include "backend/sdl/state.h"

enum { SECOND_NS = 1000 * LATCH_MS_NS };

int64_t latch_sdl_now_ns(const latch_sdl *sdl) {
  Uint64 count = SDL_GetPerformanceCounter() - sdl->start_count;
  Uint64 rate = sdl->counts_per_second;
  return (int64_t)(count / rate * SECOND_NS + count % rate * SECOND_NS / rate);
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

/* Going backwards, it dates no report after a later one, and drops what SDL made up. */
static void look_ahead(latch_sdl *sdl, latch_batch batch, int64_t now_ns) {
  for (int index = batch.count - 1; index >= 0; index--) {
    latch_report *report = &batch.reports[index];
    const SDL_Event *event = &report->event;
    now_ns = report->time_ns = latch_earlier(report->time_ns, now_ns);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
      latch_sdl_drop_pad_resets(sdl, batch, index);
    } else if (event->type == SDL_WINDOWEVENT &&
               event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
      latch_sdl_drop_key_resets(batch, index);
    }
  }
}

static void unplug(latch_sdl *sdl, const latch_report *report) {
  latch_sdl_pad *pad = latch_sdl_pad_of(sdl, report->event.cdevice.which);
  if (pad) latch_sdl_disconnect(sdl, pad, report->time_ns);
  sdl->next_scan_ns = 0;
}

static void deliver(latch_sdl *sdl, latch_batch batch, int index) {
  const latch_report *report = &batch.reports[index];
  switch (report->event.type) {
  case SDL_KEYDOWN:
  case SDL_KEYUP: latch_sdl_deliver_key(sdl, report); break;
  case SDL_KEYMAPCHANGED: latch_sdl_read_layout(sdl, report->time_ns, false); break;
  case SDL_TEXTINPUT:
  case SDL_TEXTEDITING:
  case LATCH_SDL_PIECE: latch_sdl_deliver_text(sdl, report); break;
  case SDL_MOUSEMOTION:
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
  case SDL_MOUSEWHEEL:
  case LATCH_SDL_RAW_CLICK: latch_sdl_deliver_mouse(sdl, report); break;
  case SDL_FINGERDOWN:
  case SDL_FINGERMOTION:
  case SDL_FINGERUP: latch_sdl_deliver_finger(sdl, report); break;
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP: latch_sdl_deliver_pad_button(sdl, report); break;
  case SDL_CONTROLLERAXISMOTION: latch_sdl_deliver_pad_axis(sdl, batch, index); break;
  case SDL_CONTROLLERDEVICEADDED: sdl->next_scan_ns = 0; break;
  case SDL_CONTROLLERDEVICEREMOVED: unplug(sdl, report); break;
  case SDL_WINDOWEVENT:
  case SDL_QUIT: latch_sdl_deliver_window(sdl, report); break;
  default: break;
  }
}

/* Plays the presses that a flood folded into a report. The last stays down, unless the report is
 * one more. */
static void unfold(latch_sdl *sdl, latch_report report) {
  latch_batch alone = {&report, 1, 1};
  bool ends_in_press = latch_report_is_press(&report);
  report.origin = LATCH_KEY_STRUCK;
  report.with_focus = false;
  for (uint64_t press = 0; press < report.folded_presses; press++) {
    latch_report_set_down(&report, false);
    deliver(sdl, alone, 0);
    latch_report_set_down(&report, true);
    deliver(sdl, alone, 0);
  }
  latch_report_set_down(&report, false);
  if (ends_in_press) deliver(sdl, alone, 0);
}

static void deliver_all(latch_sdl *sdl, latch_batch batch) {
  sdl->windows.quit_reported = false;
  for (int index = 0; index < batch.count; index++) {
    latch_report *report = &batch.reports[index];
    if (report->folded_presses) unfold(sdl, *report);
    deliver(sdl, batch, index);
  }
}

/* The joysticks' lock keeps a pad's removal on another thread within one batch. New pads come last,
 * when the slots of those that left are free. */
int64_t latch_sdl_collect(latch_sdl *sdl) {
  bool joined = latch_sdl_is_joined(sdl);
  if (joined && !sdl->attached) pump_and_drain();
  if (joined) SDL_LockJoysticks();
  latch_batch batch = latch_sdl_take_reports(sdl);
  if (joined) SDL_UnlockJoysticks();
  int64_t now_ns = latch_sdl_now_ns(sdl);
  look_ahead(sdl, batch, now_ns);
  deliver_all(sdl, batch);
  if (!joined) {
    latch_sdl_recover(sdl, now_ns);
    return now_ns;
  }
  latch_sdl_follow_window(sdl, now_ns);
  if (sdl->pointer.stuck) latch_sdl_check_stuck_buttons(sdl, now_ns);
  if (now_ns >= sdl->next_scan_ns) latch_sdl_scan_pads(sdl, now_ns);
  return now_ns;
}

void latch_sdl_sync(latch_sdl *sdl) {
  latch_sdl_sync_text(sdl);
  latch_sdl_sync_motors(sdl);
}

static void doze(int64_t time_ns) {
  time_ns = latch_earlier(time_ns, SECOND_NS - 1);
#ifdef _WIN32
  SDL_Delay((Uint32)(time_ns / LATCH_MS_NS));
#else
  nanosleep(&(struct timespec){.tv_nsec = (long)time_ns}, NULL);
#endif
}

/* SDL waits in whole milliseconds and may overrun by one, so the end is slept in short naps. */
static void await_event(int64_t time_ns) {
  enum { NAP_NS = LATCH_MS_NS / 2 };
  int milliseconds = (int)(latch_earlier(time_ns, SECOND_NS) / LATCH_MS_NS) - 1;
  SDL_Event event;
  if (milliseconds < 1) {
    doze(latch_earlier(time_ns, NAP_NS));
  } else if (SDL_WaitEventTimeout(&event, milliseconds)) {
    discard(&event);
  }
}

void latch_sdl_wait(latch_sdl *sdl, int64_t until_ns) {
  while (latch_sdl_now_ns(sdl) < until_ns) {
    if (!sdl->attached) latch_sdl_collect(sdl);
    int64_t wake_ns = latch_earlier(until_ns, latch_sdl_sync_motors(sdl));
    int64_t left_ns = latch_later(wake_ns - latch_sdl_now_ns(sdl), 0);
    if (sdl->attached || !sdl->subsystems) {
      doze(left_ns);
    } else {
      await_event(left_ns);
    }
  }
}
