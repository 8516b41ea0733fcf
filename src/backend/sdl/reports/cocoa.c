#include "backend/sdl/reports/cocoa.h"

/* objc_msgSend is called as whatever the method is. */
typedef union {
  void *address;
  void *(*by_name)(const char *);
  void *(*for_object)(void *, void *);
  unsigned long (*for_number)(void *, void *);
  signed char (*for_truth)(void *, void *);
} runtime_function;

/* Only a key event may be asked whether it repeats. */
static bool is_repeating(void *runtime) {
  enum { KEY_DOWN_TYPE = 10 };
  runtime_function class_named = {SDL_LoadFunction(runtime, "objc_getClass")};
  runtime_function selector = {SDL_LoadFunction(runtime, "sel_registerName")};
  runtime_function send = {SDL_LoadFunction(runtime, "objc_msgSend")};
  if (!class_named.address || !selector.address || !send.address) return false;
  void *application =
      send.for_object(class_named.by_name("NSApplication"), selector.by_name("sharedApplication"));
  void *event = send.for_object(application, selector.by_name("currentEvent"));
  return event && send.for_number(event, selector.by_name("type")) == KEY_DOWN_TYPE &&
         send.for_truth(event, selector.by_name("isARepeat"));
}

void latch_cocoa_explain(latch_report *report) {
  const SDL_KeyboardEvent *key = &report->event.key;
  if (key->type != SDL_KEYDOWN || key->repeat || !latch_sdl_video_is("cocoa")) return;
  if (!latch_is_from_keyboard(key) || latch_is_modifier((int)key->keysym.scancode)) return;
  void *runtime = SDL_LoadObject("/usr/lib/libobjc.A.dylib");
  if (!runtime) return;
  if (is_repeating(runtime)) report->origin = LATCH_KEY_HELD;
  SDL_UnloadObject(runtime);
}
