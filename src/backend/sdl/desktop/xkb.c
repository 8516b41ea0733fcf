#include "backend/sdl/desktop/xkb.h"

#ifdef LATCH_HAS_X11
#include <SDL_syswm.h>
#include <X11/XKBlib.h>
#include <X11/keysym.h>

#include "backend/sdl/desktop/printed_keys.h"

enum { RETURN_KEYCODE = 36, SPACE_KEYCODE = 65, RIGHT_ALT_KEYCODE = 108, EVDEV_TO_KEYCODE = 8 };

/* The libraries are borrowed from SDL: linking them would make every player need them. */
typedef struct {
  Display *display;
  void *xlib, *xkbcommon;
  Status (*get_state)(Display *, unsigned, XkbStatePtr);
  KeySym (*look_up)(Display *, unsigned, int, int);
  int (*query_keymap)(Display *, char *);
  uint32_t (*to_code_point)(uint32_t); /* It is NULL without xkbcommon. */
} server;

/* ISO C has no cast from an address to a function. */
static bool load(void *library, const char *name, void *function_pointer) {
  void *address = library ? SDL_LoadFunction(library, name) : NULL;
  SDL_memcpy(function_pointer, &address, sizeof address);
  return address != NULL;
}

/* Says whether it worked. Either way it is to be released. */
static bool borrow(server *x11, SDL_Window *window) {
  SDL_SysWMinfo info;
  SDL_GetVersion(&info.version); /* Up to 2.0.22, SDL refuses the version of newer headers. */
  *x11 = (server){0};
  if (!window || !latch_sdl_video_is("x11") || !SDL_GetWindowWMInfo(window, &info)) return false;
  x11->display = info.info.x11.display;
  x11->xlib = SDL_LoadObject("libX11.so.6");
  x11->xkbcommon = SDL_LoadObject("libxkbcommon.so.0");
  load(x11->xkbcommon, "xkb_keysym_to_utf32", &x11->to_code_point);
  return load(x11->xlib, "XkbGetState", &x11->get_state) &&
         load(x11->xlib, "XkbKeycodeToKeysym", &x11->look_up) &&
         load(x11->xlib, "XQueryKeymap", &x11->query_keymap);
}

static void free_xkb(const server *x11) {
  if (x11->xlib) SDL_UnloadObject(x11->xlib);
  if (x11->xkbcommon) SDL_UnloadObject(x11->xkbcommon);
}

/* A key that is the same in every layout has only the first. */
static KeySym symbol_of(const server *x11, unsigned keycode, int group, int level) {
  bool is_in_group = x11->look_up(x11->display, keycode, group, 0) != NoSymbol;
  return x11->look_up(x11->display, keycode, is_in_group ? group : 0, level);
}

/* A dead key, from grave to ogonek, has the spacing form of its accent. */
static uint32_t character_of(const server *x11, KeySym symbol) {
  static const uint16_t accents[] = {'`',  0xB4,  '^',   '~',   0xAF, 0x2D8, 0x2D9,
                                     0xA8, 0x2DA, 0x2DD, 0x2C7, 0xB8, 0x2DB};
  if (symbol >= XK_dead_grave && symbol <= XK_dead_ogonek) return accents[symbol - XK_dead_grave];
  if (symbol <= XK_ydiaeresis) return (uint32_t)symbol; /* These are Latin-1. */
  return x11->to_code_point ? x11->to_code_point((uint32_t)symbol) : 0;
}

/* Some servers, such as XQuartz, number their keys in another way. */
static bool has_usual_keycodes(const server *x11) {
  return symbol_of(x11, RETURN_KEYCODE, 0, 0) == XK_Return &&
         symbol_of(x11, SPACE_KEYCODE, 0, 0) == XK_space;
}

static bool read_layout(const server *x11, int group, latch_layout *layout) {
  XkbStateRec state = {0};
  if (!has_usual_keycodes(x11)) return false;
  if (group == LATCH_PRESENT_GROUP) {
    x11->get_state(x11->display, XkbUseCoreKbd, &state);
    group = state.group;
  }
  KeySym right_alt = symbol_of(x11, RIGHT_ALT_KEYCODE, group, 0);
  bool has_altgr = right_alt == XK_ISO_Level3_Shift || right_alt == XK_Mode_switch;
  int levels = has_altgr ? LATCH_LEVELS : LATCH_WITH_ALTGR;
  for (int key = 0; key < LATCH_KEY_CODES; key++) {
    for (int level = 0; latch_evdev_code(key) && level < levels; level++) {
      KeySym symbol = symbol_of(x11, latch_evdev_code(key) + EVDEV_TO_KEYCODE, group, level);
      uint32_t character = character_of(x11, symbol);
      if (character >= ' ' && character != SDLK_DELETE) layout->characters[key][level] = character;
    }
  }
  return has_altgr;
}

bool latch_xkb_read_layout(SDL_Window *window, int group, latch_layout *layout) {
  server x11;
  bool has_altgr = borrow(&x11, window) && read_layout(&x11, group, layout);
  free_xkb(&x11);
  return has_altgr;
}

void latch_xkb_read_held_keys(SDL_Window *window, latch_x11_keys *keys) {
  server x11;
  if (borrow(&x11, window)) x11.query_keymap(x11.display, (char *)keys->bytes);
  free_xkb(&x11);
}

#else

bool latch_xkb_read_layout(SDL_Window *window, int group, latch_layout *layout) {
  (void)window, (void)group, (void)layout;
  return false;
}

void latch_xkb_read_held_keys(SDL_Window *window, latch_x11_keys *keys) {
  (void)window, (void)keys;
}

#endif
