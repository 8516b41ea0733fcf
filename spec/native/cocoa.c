/* Stands in for macOS. Once loaded globally, before latch, it calls SDL's video Cocoa, has every
 * key but the modifiers down in SDL's state, and plays Objective-C's runtime. It aborts at any
 * message that Cocoa would not answer. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "module.h"

enum { KEY_DOWN_TYPE = 10, FLAGS_CHANGED_TYPE = 12 };

static char runtime, application_class, application, event_class, event;
static uintptr_t event_type, flags, key_code;
static bool is_repeat;

static void *class_named(const char *name) {
  if (strcmp(name, "NSEvent") == 0) return &event_class;
  return strcmp(name, "NSApplication") == 0 ? &application_class : NULL;
}

static const char *selector_named(const char *name) {
  return name;
}

static uintptr_t send(const void *receiver, const char *selector) {
  if (receiver == &application_class && strcmp(selector, "sharedApplication") == 0) {
    return (uintptr_t)&application;
  }
  if (receiver == &application && strcmp(selector, "currentEvent") == 0) return (uintptr_t)&event;
  if (receiver == &event && strcmp(selector, "type") == 0) return event_type;
  if (receiver == &event && event_type == KEY_DOWN_TYPE && strcmp(selector, "isARepeat") == 0) {
    return is_repeat;
  }
  if (receiver == &event && event_type == FLAGS_CHANGED_TYPE && strcmp(selector, "keyCode") == 0) {
    return key_code;
  }
  if ((receiver == &event || receiver == &event_class) && strcmp(selector, "modifierFlags") == 0) {
    return flags;
  }
  abort();
}

const char *SDL_GetCurrentVideoDriver(void) {
  return "cocoa";
}

const Uint8 *SDL_GetKeyboardState(int *numkeys) {
  static Uint8 state[SDL_NUM_SCANCODES];
  if (numkeys) *numkeys = SDL_NUM_SCANCODES;
  return memset(state, SDL_PRESSED, SDL_SCANCODE_LCTRL);
}

void *SDL_LoadObject(const char *sofile) {
  return strcmp(sofile, "/usr/lib/libobjc.A.dylib") == 0 ? &runtime : NULL;
}

void SDL_UnloadObject(void *handle) {
  (void)handle;
}

void *SDL_LoadFunction(void *handle, const char *name) {
  union {
    void (*function)(void);
    void *address;
  } found = {NULL};
  if (strcmp(name, "objc_getClass") == 0) found.function = (void (*)(void))class_named;
  if (strcmp(name, "sel_registerName") == 0) found.function = (void (*)(void))selector_named;
  if (strcmp(name, "objc_msgSend") == 0) found.function = (void (*)(void))send;
  return handle == &runtime ? found.address : NULL;
}

/* handle("press" | "repeat" | "flags", flags, key_code) sets the event that the application is
 * handling. */
static int handle(lua_State *L) {
  enum { PRESS, REPEAT, FLAGS };
  static const char *const kinds[] = {"press", "repeat", "flags", NULL};
  int kind = luaL_checkoption(L, 1, NULL, kinds);
  event_type = kind == FLAGS ? FLAGS_CHANGED_TYPE : KEY_DOWN_TYPE;
  is_repeat = kind == REPEAT;
  flags = (uintptr_t)luaL_optinteger(L, 2, 0);
  key_code = (uintptr_t)luaL_optinteger(L, 3, 0);
  return 0;
}

SPEC_EXPORT int luaopen_spec_cocoa(lua_State *L) {
  static const luaL_Reg functions[] = {{"handle", handle}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
