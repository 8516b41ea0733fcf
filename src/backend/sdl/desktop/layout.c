#include "backend/sdl/desktop/layout.h"

enum { EVDEV_RO = 89, EVDEV_YEN = 124 };

/* Linux's number for a key that layouts print characters on, or 0 for any other. */
static inline unsigned evdev_code_of(int scancode) {
  static const uint8_t codes[LATCH_KEY_CODES] = {
      /* clang-format off */
      [SDL_SCANCODE_A] = 30, 48, 46, 32, 18, 33, 34, 35, 23, 36, 37, 38, 50,
      [SDL_SCANCODE_N] = 49, 24, 25, 16, 19, 31, 20, 22, 47, 17, 45, 21, 44,
      [SDL_SCANCODE_1] = 2, 3, 4, 5, 6, 7, 8, 9, 10, 11,
      [SDL_SCANCODE_MINUS] = 12, 13, 26, 27, 43,
      [SDL_SCANCODE_SEMICOLON] = 39, 40, 41, 51, 52, 53,
      [SDL_SCANCODE_NONUSBACKSLASH] = 86,
      [SDL_SCANCODE_INTERNATIONAL1] = EVDEV_RO, [SDL_SCANCODE_INTERNATIONAL3] = EVDEV_YEN
      /* clang-format on */
  };
  return codes[scancode];
}

static uint32_t printable(int code) {
  enum { LAST_CODE_POINT = 0x10FFFF };
  return latch_within(code, ' ', LAST_CODE_POINT) && code != SDLK_DELETE ? (uint32_t)code : 0;
}

#ifdef LATCH_HAS_X11
#include <SDL_syswm.h>
#include <X11/XKBlib.h>
#include <X11/keysym.h>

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
  memcpy(function_pointer, &address, sizeof address);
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
    for (int level = 0; evdev_code_of(key) && level < levels; level++) {
      KeySym symbol = symbol_of(x11, evdev_code_of(key) + EVDEV_TO_KEYCODE, group, level);
      uint32_t character = character_of(x11, symbol);
      if (character >= ' ' && character != SDLK_DELETE) layout->characters[key][level] = character;
    }
  }
  return has_altgr;
}

/* Fills in one of the keymap's layouts, and says whether the right Alt key is AltGr in it. */
static bool read_x11_layout(SDL_Window *window, int group, latch_layout *layout) {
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

static bool read_x11_layout(SDL_Window *window, int group, latch_layout *layout) {
  (void)window, (void)group, (void)layout;
  return false;
}

void latch_xkb_read_held_keys(SDL_Window *window, latch_x11_keys *keys) {
  (void)window, (void)keys;
}

#endif

#ifdef SDL_VIDEO_DRIVER_WINDOWS
#include <SDL_syswm.h>

/* Windows numbers all but two of the keys as Linux does. It holds AltGr as Ctrl and Alt. */
static uint32_t typed_on_windows(unsigned evdev_code, int level) {
  enum { DOWN = 0x80, KEEP_STATE = 4, RO = 0x73, YEN = 0x7D, MOST_UNITS = 4 };
  UINT scan = evdev_code == EVDEV_RO ? RO : evdev_code == EVDEV_YEN ? YEN : evdev_code;
  UINT key = MapVirtualKeyW(scan, MAPVK_VSC_TO_VK);
  BYTE state[256] = {0};
  state[VK_SHIFT] = level == LATCH_WITH_SHIFT ? DOWN : 0;
  state[VK_CONTROL] = state[VK_MENU] = level == LATCH_WITH_ALTGR ? DOWN : 0;
  WCHAR typed[MOST_UNITS], again[MOST_UNITS];
  int count = ToUnicode(key, scan, state, typed, MOST_UNITS, KEEP_STATE);
  /* Before Windows 10, a dead key now waits for its letter. A second stroke ends that. */
  if (count < 0) ToUnicode(key, scan, state, again, MOST_UNITS, KEEP_STATE);
  return count == 1 || count < 0 ? printable(typed[0]) : 0;
}

/* SDL knows what a key types alone, but gives the number row its digits in any layout. */
static void read_windows_layout(latch_layout *layout) {
  if (!latch_sdl_video_is("windows")) return;
  for (int key = 0; key < LATCH_KEY_CODES; key++) {
    bool is_number = latch_within(key, SDL_SCANCODE_1, SDL_SCANCODE_0);
    int level = is_number ? LATCH_PLAIN : LATCH_WITH_SHIFT;
    for (; evdev_code_of(key) && level < LATCH_LEVELS; level++)
      layout->characters[key][level] = typed_on_windows(evdev_code_of(key), level);
  }
}
#endif

void latch_sdl_read_layout(latch_sdl_layout *layout, latch_input *input, SDL_Window *window,
                           int group, int64_t time_ns, bool found) {
  if (!SDL_WasInit(SDL_INIT_VIDEO)) return;
  latch_layout present = {.has_levels = true};
  for (int key = 0; key < LATCH_KEY_CODES; key++)
    present.characters[key][LATCH_PLAIN] = printable(SDL_GetKeyFromScancode((SDL_Scancode)key));
  layout->has_altgr = read_x11_layout(window, group, &present);
#ifdef SDL_VIDEO_DRIVER_WINDOWS
  read_windows_layout(&present);
#endif
  bool changed = false;
  for (int key = 0; key < LATCH_KEY_CODES; key++) {
    const uint32_t *reported = layout->reported.characters[key];
    if (memcmp(reported, present.characters[key], sizeof present.characters[key]) == 0) continue;
    changed = true;
    latch_event event = latch_layout_event(&present, key);
    event.time_ns = time_ns;
    event.found = found;
    latch_sdl_submit(input, event);
  }
  layout->reported = present;
  if (!changed || found) return;
  latch_sdl_submit(
      input,
      (latch_event){.time_ns = time_ns, .kind = LATCH_EVENT_LAYOUT, .device = LATCH_KEYBOARD});
}
