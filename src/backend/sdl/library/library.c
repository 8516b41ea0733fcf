/* Finding the SDL of the process. Two of them would each see half of the events, so one is loaded
 * only where there is none. */
#include "backend/presence.h"

#ifndef LATCH_SDL_AT_RUN_TIME

const char *latch_platform_find(bool may_load) {
  (void)may_load;
  return NULL;
}

#else

#include <SDL.h>
#include <SDL_syswm.h>
#include <string.h>

#include "backend/sdl/library/shared.h"

#if defined(_WIN32)
#define SDL2_FILE "SDL2.dll"
#define SDL3_FILE "SDL3.dll"
#elif defined(__APPLE__)
#define SDL2_FILE "libSDL2-2.0.0.dylib"
#define SDL3_FILE "libSDL3.0.dylib"
#else
#define SDL2_FILE "libSDL2-2.0.so.0"
#define SDL3_FILE "libSDL3.so.0"
#endif

#define LATCH_NEEDS(name) __typeof__(latch_##name) latch_##name;
#define LATCH_MAY_USE(name) __typeof__(latch_##name) latch_##name;
#include "backend/sdl/library/functions.h"
#undef LATCH_NEEDS
#undef LATCH_MAY_USE

static const struct {
  const char *name;
  void *pointer;
  const char *if_missing;
} functions[] = {
#define LATCH_NEEDS(name) {#name, &latch_##name, "the SDL in this process has no " #name},
#define LATCH_MAY_USE(name) {#name, &latch_##name, NULL},
#include "backend/sdl/library/functions.h"
#undef LATCH_NEEDS
#undef LATCH_MAY_USE
};

static bool is_sdl(void *library) {
  return latch_shared_function(library, "SDL_GetVersion") != NULL;
}

/* sdl2-compat loads SDL3 too, and so SDL2 is looked for first. */
static void *find_library(bool may_load) {
  void *library = latch_shared_program();
  if (!is_sdl(library)) library = latch_shared_find(SDL2_FILE);
  if (!library) library = latch_shared_find(SDL3_FILE);
  return library || !may_load ? library : latch_shared_load(SDL2_FILE);
}

static const char *check_version(void *library) {
  if (latch_shared_function(library, "SDL_GetGamepads")) {
    return "this process runs SDL3, and latch reads SDL2: use latch.feed";
  }
  union {
    void *address;
    void(SDLCALL *call)(SDL_version *);
  } get_version = {latch_shared_function(library, "SDL_GetVersion")};
  SDL_version version = {0};
  if (get_version.address) get_version.call(&version);
  if (SDL_VERSIONNUM(version.major, version.minor, version.patch) >= SDL_VERSIONNUM(2, 0, 18)) {
    return NULL;
  }
  return "the SDL in this process is older than 2.0.18: use latch.feed";
}

static const char *bind_functions(void *library) {
  for (size_t index = 0; index < SDL_arraysize(functions); index++) {
    void *address = latch_shared_function(library, functions[index].name);
    if (!address && functions[index].if_missing) return functions[index].if_missing;
    memcpy(functions[index].pointer, &address, sizeof address);
  }
  return NULL;
}

const char *latch_platform_find(bool may_load) {
  static bool is_bound;
  if (is_bound) return NULL;
  void *library = find_library(may_load);
  if (!library && may_load) return "cannot load " SDL2_FILE ": install SDL 2.0.18 or later";
  if (!library) return "no host has started SDL2 in this process: use latch.open";
  const char *problem = check_version(library);
  if (!problem) problem = bind_functions(library);
  is_bound = !problem;
  return problem;
}

#endif
