/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _DARWIN_C_SOURCE 1
#include "bind/pin.h"

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <dlfcn.h>
#endif

/* On ELF systems the linker's `-z nodelete` does it. */
void latch_pin_module(void) {
#if defined(_WIN32)
  static const wchar_t inside[] = L"";
  HMODULE module;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, inside,
                     &module);
#elif defined(__APPLE__)
  static const char inside[] = "";
  Dl_info module;
  if (dladdr(inside, &module))
    (void)dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
#endif
}
