/* Finding the SDL of the process. Two of them would each see half of the events, so one is loaded
 * only where there is none. */
#include "backend/platform.h"

#ifndef LATCH_SDL_AT_RUN_TIME

const char *latch_platform_find(bool may_load) {
  (void)may_load;
  return NULL;
}

#else

#include <SDL.h>
#include <SDL_syswm.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>

/* A library that the process has, or with `may_load` can get; or else NULL. It stays loaded. With
 * no name it is the program itself, and on POSIX the libraries that this links. */
static void *open_library(const char *name, bool may_load) {
  HMODULE library;
  if (GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN, name, &library)) return library;
  return may_load && name ? LoadLibraryA(name) : NULL;
}

/* NULL if there is no such function, or no library. */
static void *address_in(void *library, const char *name) {
  union {
    FARPROC function;
    void *address;
  } found = {library ? GetProcAddress(library, name) : NULL};
  return found.address;
}
#else
#include <dlfcn.h>

static void *open_library(const char *name, bool may_load) {
  return dlopen(name, may_load ? RTLD_LAZY : RTLD_LAZY | RTLD_NOLOAD);
}

static void *address_in(void *library, const char *name) {
  return library ? dlsym(library, name) : NULL;
}
#endif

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

#define DEFINE_POINTER(name) __typeof__(latch_##name) latch_##name;
LATCH_SDL_FUNCTIONS(DEFINE_POINTER, DEFINE_POINTER)

#define NEEDED(name) {#name, &latch_##name, "the SDL in this process has no " #name},
#define NEWER(name) {#name, &latch_##name, NULL},
static const struct {
  const char *name;
  void *pointer;
  const char *if_missing;
} functions[] = {LATCH_SDL_FUNCTIONS(NEEDED, NEWER)};

/* sdl2-compat loads SDL3 too, and so SDL2 is looked for first. */
static void *find_library(bool may_load) {
  void *library = open_library(NULL, true);
  if (!address_in(library, "SDL_GetVersion")) library = open_library(SDL2_FILE, false);
  if (!library) library = open_library(SDL3_FILE, false);
  return library || !may_load ? library : open_library(SDL2_FILE, true);
}

static const char *check_version(void *library) {
  if (address_in(library, "SDL_GetGamepads")) {
    return "this process runs SDL3, and latch reads SDL2: use latch.feed";
  }
  union {
    void *address;
    void(SDLCALL *call)(SDL_version *);
  } get_version = {address_in(library, "SDL_GetVersion")};
  SDL_version version = {0};
  if (get_version.address) get_version.call(&version);
  if (SDL_VERSIONNUM(version.major, version.minor, version.patch) >= SDL_VERSIONNUM(2, 0, 18)) {
    return NULL;
  }
  return "the SDL in this process is older than 2.0.18: use latch.feed";
}

static const char *bind_functions(void *library) {
  for (size_t index = 0; index < SDL_arraysize(functions); index++) {
    void *address = address_in(library, functions[index].name);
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
