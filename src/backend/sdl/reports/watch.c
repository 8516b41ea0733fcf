#include "backend/sdl/reports/watch.h"

#include "backend/sdl/reports/cocoa.h"
#include "backend/sdl/reports/logical.h"

/* Touches come as mouse events too, and the mouse or a pen can come as a finger. */
static bool is_wanted(latch_sdl_watch *watch, const SDL_Event *event) {
  enum { SDL3_PEN_TOUCH_ID = -2 };
  switch (event->type) {
  case SDL_MOUSEMOTION: return event->motion.which != SDL_TOUCH_MOUSEID;
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP: return event->button.which != SDL_TOUCH_MOUSEID;
  case SDL_MOUSEWHEEL: return event->wheel.which != SDL_TOUCH_MOUSEID;
  case SDL_FINGERDOWN:
  case SDL_FINGERMOTION:
  case SDL_FINGERUP:
    return event->tfinger.touchId != SDL_MOUSE_TOUCHID &&
           event->tfinger.touchId != SDL3_PEN_TOUCH_ID;
  case SDL_JOYAXISMOTION:
  case SDL_JOYHATMOTION:
  case SDL_JOYBUTTONDOWN:
  case SDL_JOYBUTTONUP:
  case SDL_JOYDEVICEADDED:
  case SDL_JOYDEVICEREMOVED: return SDL_AtomicGet(&watch->hears_joysticks);
  case SDL_KEYDOWN:
  case SDL_KEYUP:
  case SDL_KEYMAPCHANGED:
  case SDL_TEXTINPUT:
  case SDL_TEXTEDITING:
#if SDL_VERSION_ATLEAST(2, 0, 22)
  case SDL_TEXTEDITING_EXT:
#endif
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP:
  case SDL_CONTROLLERAXISMOTION:
  case SDL_CONTROLLERDEVICEADDED:
  case SDL_CONTROLLERDEVICEREMOVED:
  case SDL_CONTROLLERTOUCHPADDOWN:
  case SDL_CONTROLLERTOUCHPADMOTION:
  case SDL_CONTROLLERTOUCHPADUP:
  case SDL_CONTROLLERSENSORUPDATE:
  case LATCH_SDL_BATTERY:
  case SDL_WINDOWEVENT:
  case SDL_QUIT:
  case SDL_SYSWMEVENT:
  case SDL_POLLSENTINEL: return true;
  default: return false;
  }
}

static void end_pump(latch_sdl_watch *watch) {
  watch->pump++;
  watch->follows_focus = false;
  watch->x11.type = 0;
  watch->win32.key_type = 0;
}

static void store(latch_sdl_watch *watch, latch_report *report) {
  report->pump = watch->pump;
  report->follows_focus = watch->follows_focus;
  latch_inbox_put(&watch->inbox, report);
}

static void put(latch_sdl_watch *watch, latch_report *report) {
  latch_x11_explain(&watch->x11, report);
  if (latch_win32_explain(&watch->win32, report)) store(watch, report);
}

static void put_inferred(latch_sdl_watch *watch, SDL_Event event, int64_t time_ns) {
  store(watch, &(latch_report){.event = event, .time_ns = time_ns, .origin = LATCH_KEY_INFERRED});
}

static void put_missing(latch_sdl_watch *watch, const latch_missing_events *missing,
                        int64_t time_ns) {
  for (int index = 0; index < missing->count; index++)
    put_inferred(watch, missing->events[index], time_ns);
}

/* SDL has these down from before the watch started or the window had focus, and will not say so
 * again. */
static void put_held_modifiers(latch_sdl_watch *watch, int64_t time_ns) {
  if (SDL_ThreadID() != watch->thread) return;
  for (SDL_Scancode key = SDL_SCANCODE_LCTRL; key <= SDL_SCANCODE_RGUI; key++) {
    if (SDL_GetKeyboardState(NULL)[key])
      put_inferred(watch, latch_modifier_event(key, true), time_ns);
  }
}

static void note_window_event(latch_sdl_watch *watch, latch_report *report) {
  put(watch, report);
  if (report->event.window.event != SDL_WINDOWEVENT_FOCUS_GAINED) return;
  watch->follows_focus = true;
  put_held_modifiers(watch, report->time_ns);
}

static void note_raw_event(latch_sdl_watch *watch, latch_report *raw) {
  latch_missing_events missing;
  missing.count = 0;
  latch_x11_note(&watch->x11, raw, raw->time_ns - watch->taken_ns, &missing);
  latch_win32_note(&watch->win32, raw, &missing);
  put_missing(watch, &missing, raw->time_ns);
}

#if SDL_VERSION_ATLEAST(2, 0, 22)
/* The text belongs to whoever drains the queue, so it is copied now, in pieces. */
static void put_long_composition(latch_sdl_watch *watch, latch_report *report) {
  SDL_TextEditingExtEvent edit = report->event.editExt;
  SDL_TextInputEvent *piece = &report->event.text;
  piece->type = LATCH_SDL_PIECE;
  for (size_t done = 0; edit.text && edit.text[done] && done < LATCH_LINE_BYTES;) {
    size_t length = SDL_utf8strlcpy(piece->text, edit.text + done, sizeof piece->text);
    if (length == 0) break;
    put(watch, report);
    done += length;
  }
  if (edit.start < 0 && edit.text) edit.start = (Sint32)SDL_utf8strlen(edit.text);
  report->event.edit = (SDL_TextEditingEvent){.type = SDL_TEXTEDITING, .start = edit.start};
  put(watch, report);
}
#endif

/* All that a pad does comes as a joystick's event too. */
static void note_joystick_event(latch_sdl_watch *watch, latch_report *report) {
  for (int slot = 0; slot < LATCH_JOY_SLOTS; slot++) {
    if (watch->joysticks[slot] == report->event.jdevice.which) put(watch, report);
  }
}

static void note_event(latch_sdl_watch *watch, latch_report *report) {
  switch (report->event.type) {
  case SDL_POLLSENTINEL: end_pump(watch); break;
  case SDL_SYSWMEVENT: note_raw_event(watch, report); break;
#if SDL_VERSION_ATLEAST(2, 0, 22)
  case SDL_TEXTEDITING_EXT: put_long_composition(watch, report); break;
#endif
  case LATCH_SDL_BATTERY:
    latch_note_battery(&watch->first_reports, report->event.jdevice.which);
    put(watch, report);
    break;
  case SDL_JOYAXISMOTION:
  case SDL_JOYHATMOTION:
  case SDL_JOYBUTTONDOWN:
  case SDL_JOYBUTTONUP:
  case SDL_JOYDEVICEREMOVED: note_joystick_event(watch, report); break;
  case SDL_CONTROLLERAXISMOTION:
  case SDL_CONTROLLERBUTTONDOWN:
    report->is_in_first_report =
        latch_is_in_first_report(&watch->first_reports, report->event.cdevice.which);
    put(watch, report);
    break;
  case SDL_WINDOWEVENT: note_window_event(watch, report); break;
  default: put(watch, report);
  }
}

/* As its X11 video starts, SDL presses the modifiers that it finds held, with no window. */
static bool is_found_at_start(const SDL_Event *event) {
  return event->type == SDL_KEYDOWN && !event->key.windowID && latch_sdl_video_is("x11") &&
         latch_is_from_keyboard(&event->key);
}

static int SDLCALL watch_event(void *userdata, SDL_Event *event) {
  latch_sdl_watch *watch = userdata;
  if (!is_wanted(watch, event)) return 0;
  latch_report report = {.event = *event, .time_ns = latch_sdl_now_ns(watch)};
  if (event->type == SDL_MOUSEMOTION) {
    report.motion_x = event->motion.xrel;
    report.motion_y = event->motion.yrel;
  } else if (event->type == SDL_MOUSEWHEEL) {
    report.motion_x = event->wheel.preciseX;
    report.motion_y = event->wheel.preciseY;
  }
  latch_missing_events missing;
  missing.count = 0;
  if (SDL_ThreadID() == watch->thread) {
    if (is_found_at_start(event)) return 0;
    report.is_locked = SDL_GetRelativeMouseMode();
    latch_cocoa_explain(&report, &watch->cocoa_modifiers, &missing);
    latch_undo_logical_size(&report, &watch->rewritten);
  }
  SDL_LockMutex(watch->lock);
  put_missing(watch, &missing, report.time_ns);
  note_event(watch, &report);
  SDL_UnlockMutex(watch->lock);
  return 0;
}

static void add_watch(latch_sdl_watch *watch) {
  watch->added_count = SDL_GetPerformanceCounter();
  SDL_AddEventWatch(watch_event, watch);
}

/* When sdl2-compat removes a watch, it loses every watch that was added after that one. So an input
 * that leaves puts the time of its own in this hint, and the later ones add theirs again. */
#define REMOVAL_HINT "LATCH_REMOVED_WATCH"

static void SDLCALL outlive_removal(void *userdata, const char *name, const char *old_value,
                                    const char *value) {
  (void)name, (void)old_value;
  latch_sdl_watch *watch = userdata;
  if (!value || watch->added_count <= strtoull(value, NULL, 16)) return;
  SDL_DelEventWatch(watch_event, watch);
  add_watch(watch);
}

bool latch_sdl_create_watch(latch_sdl_watch *watch) {
  watch->start_ns = latch_real_time_ns();
  for (int slot = 0; slot < LATCH_JOY_SLOTS; slot++) watch->joysticks[slot] = -1;
  watch->lock = SDL_CreateMutex();
  return watch->lock && latch_inbox_create(&watch->inbox);
}

void latch_sdl_destroy_watch(latch_sdl_watch *watch) {
  latch_inbox_destroy(&watch->inbox);
  SDL_DestroyMutex(watch->lock);
}

void latch_sdl_start_watching(latch_sdl_watch *watch) {
  watch->thread = SDL_ThreadID();
  latch_start_first_reports(&watch->first_reports);
  watch->added_count = 0; /* A new callback is called at once, with the last removal. */
  SDL_AddHintCallback(REMOVAL_HINT, outlive_removal, watch);
  add_watch(watch);
}

void latch_sdl_stop_watching(latch_sdl_watch *watch) {
  SDL_DelHintCallback(REMOVAL_HINT, outlive_removal, watch);
  SDL_DelEventWatch(watch_event, watch);
}

void latch_sdl_announce_stop(const latch_sdl_watch *watch) {
  char digits[LATCH_COUNT_BYTES];
  if (!latch_sdl_is_compat()) return;
  SDL_SetHint(REMOVAL_HINT, SDL_ulltoa(watch->added_count, digits, 16));
}

void latch_sdl_note_held_keys(latch_sdl_watch *watch, latch_x11_keys keys) {
  SDL_LockMutex(watch->lock);
  watch->x11.found_keys = keys;
  put_held_modifiers(watch, latch_sdl_now_ns(watch));
  SDL_UnlockMutex(watch->lock);
}

bool latch_sdl_has_reported(latch_sdl_watch *watch, SDL_Joystick *joystick) {
  SDL_LockMutex(watch->lock);
  bool has_reported = latch_has_first_report(&watch->first_reports, joystick);
  SDL_UnlockMutex(watch->lock);
  return has_reported;
}

void latch_sdl_await_pad(latch_sdl_watch *watch, int slot, SDL_Joystick *joystick) {
  SDL_JoystickID instance = joystick ? SDL_JoystickInstanceID(joystick) : -1;
  SDL_LockMutex(watch->lock);
  watch->first_reports.awaited[slot] = (latch_awaited_pad){instance, joystick};
  SDL_UnlockMutex(watch->lock);
}

void latch_sdl_watch_joystick(latch_sdl_watch *watch, int slot, SDL_JoystickID instance) {
  SDL_LockMutex(watch->lock);
  watch->joysticks[slot] = instance;
  SDL_UnlockMutex(watch->lock);
}

uint64_t latch_sdl_end_pump(latch_sdl_watch *watch) {
  SDL_LockMutex(watch->lock);
  end_pump(watch);
  uint64_t pump = watch->pump;
  SDL_UnlockMutex(watch->lock);
  return pump;
}

latch_batch latch_sdl_take_reports(latch_sdl_watch *watch) {
  latch_missing_events missing;
  missing.count = 0;
  latch_cocoa_find_releases(&watch->cocoa_modifiers, &missing);
  SDL_LockMutex(watch->lock);
  watch->taken_ns = latch_sdl_now_ns(watch);
  put_missing(watch, &missing, watch->taken_ns);
  end_pump(watch);
  latch_batch batch = latch_inbox_take(&watch->inbox);
  SDL_UnlockMutex(watch->lock);
  return batch;
}
