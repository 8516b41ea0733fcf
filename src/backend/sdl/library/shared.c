#include "backend/sdl/library/shared.h"

#include <stddef.h>

#if defined(LATCH_SDL_AT_RUN_TIME) && defined(_WIN32)

#include <windows.h>

void *latch_shared_program(void) {
  return GetModuleHandleA(NULL);
}

void *latch_shared_find(const char *name) {
  HMODULE library;
  return GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN, name, &library) ? library : NULL;
}

void *latch_shared_load(const char *name) {
  return LoadLibraryA(name);
}

void *latch_shared_function(void *library, const char *name) {
  union {
    FARPROC function;
    void *address;
  } found = {library ? GetProcAddress(library, name) : NULL};
  return found.address;
}

#elif defined(LATCH_SDL_AT_RUN_TIME)

#include <dlfcn.h>

void *latch_shared_program(void) {
  return dlopen(NULL, RTLD_LAZY);
}

void *latch_shared_find(const char *name) {
  return dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
}

void *latch_shared_load(const char *name) {
  return dlopen(name, RTLD_LAZY);
}

void *latch_shared_function(void *library, const char *name) {
  return library ? dlsym(library, name) : NULL;
}

#endif
