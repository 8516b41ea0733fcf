#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library reads it, for nanosleep */
#include "backend/sdl/collect.h"

#include <time.h>

#include "backend/sdl/desktop/keys.h"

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
    if (event->type == SDL_CONTROLLERDEVICEREMOVED || event->type == SDL_JOYDEVICEREMOVED) {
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

static bool is_arrival_or_removal(Uint32 type) {
  return type == SDL_CONTROLLERDEVICEADDED || type == SDL_CONTROLLERDEVICEREMOVED ||
         type == SDL_JOYDEVICEADDED || type == SDL_JOYDEVICEREMOVED;
}

static void deliver(latch_sdl *sdl, latch_batch batch, int index) {
  const latch_report *report = &batch.reports[index];
  latch_sdl_deliver_to_desktop(&sdl->desktop, report);
  latch_sdl_deliver_to_plugs(&sdl->plugs, batch, index, !sdl->desktop.is_unfocused);
  if (is_arrival_or_removal(report->event.type)) sdl->next_scan_ns = 0;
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

static void deliver_all(latch_sdl *sdl, latch_batch batch) {
  for (int index = 0; index < batch.count; index++) {
    latch_report *report = &batch.reports[index];
    if (report->folded_presses) unfold(sdl, *report);
    deliver(sdl, batch, index);
  }
}

/* The joysticks' lock keeps a pad's removal on another thread within one batch, and SDL's state of
 * each pad in step with the batch. New pads come last, when the slots of those that left are
 * free. */
int64_t latch_sdl_collect(latch_sdl *sdl) {
  bool joined = latch_sdl_is_joined(sdl);
  if (joined && !sdl->is_attached) pump_and_drain();
  if (joined) SDL_LockJoysticks();
  latch_batch batch = latch_sdl_take_reports(&sdl->watch);
  int64_t now_ns = latch_stopwatch_read_ns(&sdl->stopwatch);
  look_ahead(sdl, batch, now_ns);
  latch_sdl_follow_plugs(&sdl->plugs, batch, now_ns);
  if (joined) SDL_UnlockJoysticks();
  deliver_all(sdl, batch);
  if (!joined) {
    latch_sdl_recover(sdl, now_ns);
    return now_ns;
  }
  latch_sdl_check_desktop(&sdl->desktop, now_ns);
  bool has_new_wish = sdl->backend.input->wants_joysticks != sdl->plugs.has_joysticks;
  if (now_ns >= sdl->next_scan_ns || has_new_wish) latch_sdl_scan(sdl, now_ns);
  return now_ns;
}

static void sleep_for(int64_t time_ns) {
  time_ns = latch_earlier(time_ns, ONE_SECOND_NS - 1);
#ifdef _WIN32
  SDL_Delay((Uint32)(time_ns / LATCH_NS_PER_MS));
#else
  nanosleep(&(struct timespec){.tv_nsec = (long)time_ns}, NULL);
#endif
}

/* SDL waits in whole milliseconds and may overrun by one, so the end is slept in short naps. */
static void await_event(int64_t time_ns) {
  enum { NAP_NS = LATCH_NS_PER_MS / 2 };
  int milliseconds = (int)(latch_earlier(time_ns, ONE_SECOND_NS) / LATCH_NS_PER_MS) - 1;
  SDL_Event event;
  if (milliseconds < 1) {
    sleep_for(latch_earlier(time_ns, NAP_NS));
  } else if (SDL_WaitEventTimeout(&event, milliseconds)) {
    discard(&event);
  }
}

void latch_sdl_wait(latch_sdl *sdl, int64_t until_ns) {
  while (latch_stopwatch_read_ns(&sdl->stopwatch) < until_ns) {
    if (!sdl->is_attached) latch_sdl_collect(sdl);
    bool joined = latch_sdl_is_joined(sdl);
    int64_t wake_ns = latch_earlier(until_ns, latch_sdl_sync_plugs(&sdl->plugs, &sdl->stopwatch));
    int64_t left_ns = latch_later(wake_ns - latch_stopwatch_read_ns(&sdl->stopwatch), 0);
    if (sdl->is_attached || !joined) {
      sleep_for(left_ns);
    } else {
      await_event(left_ns);
    }
  }
}
