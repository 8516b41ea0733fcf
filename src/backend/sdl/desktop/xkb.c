#include "backend/sdl/desktop/xkb.h"

#ifdef LATCH_HAS_X11
#include <SDL_syswm.h>
#include <X11/XKBlib.h>
#include <X11/keysym.h>

enum { RETURN_KEYCODE = 36, SPACE_KEYCODE = 65, RIGHT_ALT_KEYCODE = 108 };

/* The X keycodes of the keys that layouts print on. */
static const KeyCode keycodes[] = {
    /* clang-format off */
    [SDL_SCANCODE_A] = 38, 56, 54, 40, 26, 41, 42, 43, 31, 44, 45, 46, 58,
    [SDL_SCANCODE_N] = 57, 32, 33, 24, 27, 39, 28, 30, 55, 25, 53, 29, 52,
    [SDL_SCANCODE_1] = 10, 11, 12, 13, 14, 15, 16, 17, 18, 19,
    [SDL_SCANCODE_MINUS] = 20, [SDL_SCANCODE_EQUALS] = 21, [SDL_SCANCODE_LEFTBRACKET] = 34,
    [SDL_SCANCODE_RIGHTBRACKET] = 35, [SDL_SCANCODE_BACKSLASH] = 51, [SDL_SCANCODE_SEMICOLON] = 47,
    [SDL_SCANCODE_APOSTROPHE] = 48, [SDL_SCANCODE_GRAVE] = 49, [SDL_SCANCODE_COMMA] = 59,
    [SDL_SCANCODE_PERIOD] = 60, [SDL_SCANCODE_SLASH] = 61, [SDL_SCANCODE_NONUSBACKSLASH] = 94
    /* clang-format on */
};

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
  SDL_VERSION(&info.version);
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

static void release(const server *x11) {
  if (x11->xlib) SDL_UnloadObject(x11->xlib);
  if (x11->xkbcommon) SDL_UnloadObject(x11->xkbcommon);
}

/* A key that is the same in every layout has only the first. */
static KeySym symbol_of(const server *x11, unsigned keycode, int group) {
  KeySym symbol = x11->look_up(x11->display, keycode, group, 0);
  return symbol != NoSymbol ? symbol : x11->look_up(x11->display, keycode, 0, 0);
}

/* A dead key, from grave to ogonek, has the spacing form of its accent. */
static uint32_t character_of(const server *x11, KeySym symbol) {
  static const uint16_t accents[] = {'`',  0xB4,  '^',   '~',   0xAF, 0x2D8, 0x2D9,
                                     0xA8, 0x2DA, 0x2DD, 0x2C7, 0xB8, 0x2DB};
  if (symbol >= XK_dead_grave && symbol <= XK_dead_ogonek) return accents[symbol - XK_dead_grave];
  return x11->to_code_point ? x11->to_code_point((uint32_t)symbol) : 0;
}

/* Some servers, such as XQuartz, number their keys in another way. */
static bool has_usual_keycodes(const server *x11) {
  return symbol_of(x11, RETURN_KEYCODE, 0) == XK_Return &&
         symbol_of(x11, SPACE_KEYCODE, 0) == XK_space;
}

/* Where the whole number row takes Shift for its digits, as in French, SDL goes by the digits. */
static void keep_digits(uint32_t *characters) {
  for (int key = SDL_SCANCODE_1; key <= SDL_SCANCODE_0; key++) {
    if (latch_within((int)characters[key], '0', '9')) return;
  }
  for (int key = SDL_SCANCODE_1; key <= SDL_SCANCODE_0; key++) {
    characters[key] = (uint32_t) "1234567890"[key - SDL_SCANCODE_1];
  }
}

static bool read_layout(const server *x11, int group, uint32_t *characters) {
  XkbStateRec state = {0};
  if (!has_usual_keycodes(x11)) return false;
  if (group == LATCH_PRESENT_GROUP) {
    x11->get_state(x11->display, XkbUseCoreKbd, &state);
    group = state.group;
  }
  for (size_t key = 0; key < SDL_arraysize(keycodes); key++) {
    uint32_t character =
        keycodes[key] ? character_of(x11, symbol_of(x11, keycodes[key], group)) : 0;
    if (character >= ' ' && character != SDLK_DELETE) characters[key] = character;
  }
  keep_digits(characters);
  KeySym right_alt = symbol_of(x11, RIGHT_ALT_KEYCODE, group);
  return right_alt == XK_ISO_Level3_Shift || right_alt == XK_Mode_switch;
}

bool latch_xkb_read_layout(SDL_Window *window, int group, uint32_t *characters) {
  server x11;
  bool has_altgr = borrow(&x11, window) && read_layout(&x11, group, characters);
  release(&x11);
  return has_altgr;
}

void latch_xkb_read_held_keys(SDL_Window *window, latch_x11_keys *keys) {
  server x11;
  if (borrow(&x11, window)) x11.query_keymap(x11.display, (char *)keys->bytes);
  release(&x11);
}

#else

bool latch_xkb_read_layout(SDL_Window *window, int group, uint32_t *characters) {
  (void)window, (void)group, (void)characters;
  return false;
}

void latch_xkb_read_held_keys(SDL_Window *window, latch_x11_keys *keys) {
  (void)window, (void)keys;
}

#endif
