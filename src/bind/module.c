/* latch.core: the functions of the binding, and the numbers that the Lua side has to agree on. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _DARWIN_C_SOURCE 1

#include "bind/functions.h"
#include "core/action/pointer.h"
#include "core/device/zones.h"
#include "core/menu/items.h"

#ifdef __APPLE__
#include <dlfcn.h>
#endif

#ifdef _WIN32
#include <windows.h>
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

typedef struct {
  const char *name;
  int value;
} constant;

#define EVENT_KIND(kind, ...) {#kind, LATCH_EVENT_##kind},
static const constant event_kinds[] = {LATCH_EVENT_KINDS(EVENT_KIND){NULL, 0}};

#define CLASS(id, name, ...) {#name, LATCH_ON_##id},
static const constant class_bits[] = {LATCH_CLASSES(CLASS){NULL, 0}};

static const constant numbers[] = {
    {"last_key", LATCH_LAST_KEY},
    {"first_key", LATCH_FIRST_KEY},
    {"sources", LATCH_SOURCE_COUNT},
    {"bindings", LATCH_MAX_BINDINGS},
    {"no_source", LATCH_NO_SOURCE},
    {"pads", LATCH_PAD_SLOTS},
    {"actions", LATCH_MAX_ACTIONS},
    {"contexts", LATCH_MAX_CONTEXTS},
    {"modifiers", LATCH_CHORD_MODIFIERS},
    {"joy_buttons", LATCH_JOY_BUTTONS},
    {"joy_hats", LATCH_JOY_HATS},
    {"joy_axes", LATCH_JOY_AXES},
    {"button_zones", LATCH_BUTTON_ZONES},
    {"vector_zones", LATCH_VECTOR_ZONES},
    {"first_zone", LATCH_ZONE_BUTTON},
    {"items", LATCH_MAX_ITEMS},
    {"click_units", LATCH_CLICK_UNITS},
    {"finger_click_units", LATCH_FINGER_CLICK_UNITS},
    {NULL, 0},
};

/* clang-format off */
#define FUNCTION_LISTS(X) \
  X(latch_handle_functions) X(latch_input_functions) X(latch_table_functions) \
  X(latch_tick_functions) X(latch_query_functions) X(latch_window_functions) \
  X(latch_device_functions) X(latch_pluggable_functions) X(latch_haptic_functions) \
  X(latch_touch_functions) X(latch_listing_functions) X(latch_controls_functions) \
  X(latch_wiring_functions) X(latch_filter_functions) X(latch_past_functions) \
  X(latch_action_table_functions) X(latch_track_functions) X(latch_fake_functions) \
  X(latch_feed_functions) X(latch_recording_functions) X(latch_file_functions) \
  X(latch_menu_functions)
#define DECLARE_LIST(list) extern const latch_function list[];
#define NAME_LIST(list) list,

FUNCTION_LISTS(DECLARE_LIST)
static const latch_function *const function_lists[] = {FUNCTION_LISTS(NAME_LIST) NULL};
/* clang-format on */

static void set_constants(lua_State *L, const char *field, const constant *constants) {
  lua_newtable(L);
  for (; constants->name; constants++) latch_set_number(L, constants->name, constants->value);
  lua_setfield(L, -2, field);
}

/* Pushes a table of the methods of one class, or of the private functions. */
static void push_functions(lua_State *L, int class_bit) {
  lua_newtable(L);
  for (const latch_function *const *list = function_lists; *list; list++) {
    for (const latch_function *function = *list; function->name; function++) {
      if (function->classes != class_bit && !(function->classes & class_bit)) continue;
      lua_pushcfunction(L, function->call);
      lua_setfield(L, -2, function->name);
    }
  }
}

/* LuaJIT unloads a module as its state closes, and only then runs the finalizers of what earlier
 * finalizers have made. So the module asks the system to keep it loaded. On ELF systems the
 * linker's
 * `-z nodelete` does it. */
static void pin_module(void) {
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

EXPORTED int luaopen_latch_core(lua_State *L);

int luaopen_latch_core(lua_State *L) {
  pin_module();
  push_functions(L, LATCH_PRIVATE);
  lua_newtable(L);
  for (const constant *each = class_bits; each->name; each++) {
    push_functions(L, each->value);
    lua_setfield(L, -2, each->name);
  }
  lua_setfield(L, -2, "methods");
  set_constants(L, "classes", class_bits);
  set_constants(L, "event_kinds", event_kinds);
  set_constants(L, "numbers", numbers);
  latch_set_string(L, "us_shift_pairs", LATCH_US_SHIFT_PAIRS);
  return 1;
}
