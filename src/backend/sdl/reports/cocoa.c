#include "backend/sdl/reports/cocoa.h"

enum { KEY_DOWN_TYPE = 10, FLAGS_CHANGED_TYPE = 12 };

/* objc_msgSend is called as whatever the method is. */
typedef union {
  void *address;
  void *(*by_name)(const char *);
  void *(*for_object)(void *, void *);
  unsigned long (*for_number)(void *, void *);
  unsigned short (*for_short)(void *, void *);
  signed char (*for_truth)(void *, void *);
} runtime_function;

typedef struct {
  unsigned long type, flags; /* Both are 0 if there is no event. */
  unsigned long present_flags;
  unsigned key_code;
  bool repeats;
} appkit_event;

/* AppKit raises if an event is asked for what its type does not have. */
static appkit_event read_event(void *runtime) {
  runtime_function class_named = {SDL_LoadFunction(runtime, "objc_getClass")};
  runtime_function selector = {SDL_LoadFunction(runtime, "sel_registerName")};
  runtime_function send = {SDL_LoadFunction(runtime, "objc_msgSend")};
  appkit_event read = {0};
  if (!class_named.address || !selector.address || !send.address) return read;
  void *flags = selector.by_name("modifierFlags");
  read.present_flags = send.for_number(class_named.by_name("NSEvent"), flags);
  void *application =
      send.for_object(class_named.by_name("NSApplication"), selector.by_name("sharedApplication"));
  void *event = send.for_object(application, selector.by_name("currentEvent"));
  if (!event) return read;
  read.type = send.for_number(event, selector.by_name("type"));
  read.flags = send.for_number(event, flags);
  if (read.type == KEY_DOWN_TYPE)
    read.repeats = send.for_truth(event, selector.by_name("isARepeat"));
  if (read.type == FLAGS_CHANGED_TYPE)
    read.key_code = send.for_short(event, selector.by_name("keyCode"));
  return read;
}

static appkit_event current_event(void) {
  void *runtime = SDL_LoadObject("/usr/lib/libobjc.A.dylib");
  if (!runtime) return (appkit_event){0};
  appkit_event event = read_event(runtime);
  SDL_UnloadObject(runtime);
  return event;
}

/* The flags do not tell the sides apart, so these are the left keys. */
static uint8_t modifiers_of(unsigned long flags) {
  enum { SHIFT = 1 << 17, CTRL = 1 << 18, ALT = 1 << 19, COMMAND = 1 << 20 };
  return (uint8_t)((flags & CTRL ? 1 : 0) | (flags & SHIFT ? 2 : 0) | (flags & ALT ? 4 : 0) |
                   (flags & COMMAND ? 8 : 0));
}

/* When one modifier changes, some versions of SDL press every other that they find held. */
static void explain_key(latch_report *report, appkit_event event) {
  static const uint8_t modifier_key_codes[] = {59, 56, 58, 55, 62, 60, 61, 54};
  const SDL_KeyboardEvent *key = &report->event.key;
  int scancode = (int)key->keysym.scancode;
  if (key->repeat) return;
  if (!latch_is_modifier(scancode)) {
    if (event.repeats && latch_is_from_keyboard(key)) report->origin = LATCH_KEY_HELD;
  } else if (event.type == FLAGS_CHANGED_TYPE) {
    bool is_its_own = event.key_code == modifier_key_codes[scancode - SDL_SCANCODE_LCTRL];
    report->origin = is_its_own ? LATCH_KEY_CONFIRMED : LATCH_KEY_INFERRED;
  }
}

void latch_cocoa_explain(latch_report *report, uint8_t *found_modifiers,
                         latch_missing_events *missing) {
  Uint32 type = report->event.type;
  if (type == SDL_WINDOWEVENT && report->event.window.event == SDL_WINDOWEVENT_FOCUS_LOST)
    *found_modifiers = 0;
  bool may_start_chord =
      type == SDL_KEYDOWN || type == SDL_MOUSEBUTTONDOWN || type == SDL_MOUSEWHEEL;
  if (!may_start_chord || !latch_sdl_video_is("cocoa")) return;
  appkit_event event = current_event();
  if (type == SDL_KEYDOWN) explain_key(report, event);
  uint8_t known = latch_known_modifiers();
  known |= known >> LATCH_MODIFIER_KINDS;
  latch_find_modifiers(found_modifiers, modifiers_of(event.flags), known, missing);
}

void latch_cocoa_find_releases(uint8_t *found_modifiers, latch_missing_events *missing) {
  if (!*found_modifiers) return;
  latch_find_modifiers(found_modifiers, modifiers_of(current_event().present_flags), UINT8_MAX,
                       missing);
}
