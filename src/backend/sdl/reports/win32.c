#include "backend/sdl/reports/win32.h"

#ifdef SDL_VIDEO_DRIVER_WINDOWS
#include <SDL_syswm.h>

/* These are bits of a key message's lParam. */
enum { IS_EXTENDED = 1 << 24, WAS_DOWN = 1 << 30 };

/* They are in the order of their scancodes. */
static const int modifier_keys[] = {VK_LCONTROL, VK_LSHIFT, VK_LMENU, VK_LWIN,
                                    VK_RCONTROL, VK_RSHIFT, VK_RMENU, VK_RWIN};

static bool is_of_key(const SDL_SysWMmsg *message, int key) {
  WPARAM named = message->msg.win.wParam;
  if (key == VK_LSHIFT || key == VK_RSHIFT) return named == VK_SHIFT;
  if (key == VK_LCONTROL || key == VK_RCONTROL) return named == VK_CONTROL;
  if (key == VK_LMENU || key == VK_RMENU) return named == VK_MENU;
  return named == (WPARAM)key;
}

/* Windows answers as of the message that is being handled. With both down, there is no telling left
 * Ctrl and right Alt from AltGr, which serves no chord. */
static void find_modifiers(latch_win32 *win32, const SDL_SysWMmsg *message,
                           latch_missing_events *missing) {
  enum { ALTGR = 1 | 1 << (SDL_SCANCODE_RALT - SDL_SCANCODE_LCTRL) };
  uint8_t down = 0, left_alone = latch_known_modifiers();
  for (int index = 0; index < (int)SDL_arraysize(modifier_keys); index++) {
    int key = modifier_keys[index];
    down |= (uint8_t)((GetKeyState(key) < 0) << index);
    left_alone |= (uint8_t)((win32->key_type && is_of_key(message, key)) << index);
  }
  if ((down & ALTGR) == ALTGR) left_alone |= ALTGR;
  latch_find_modifiers(&win32->found_modifiers, down, left_alone, missing);
}

static bool is_right_alt(WPARAM key, LPARAM flags) {
  return key == VK_MENU && flags & IS_EXTENDED;
}

static Uint32 key_type_of(UINT message) {
  if (message == WM_KEYDOWN || message == WM_SYSKEYDOWN) return SDL_KEYDOWN;
  return message == WM_KEYUP || message == WM_SYSKEYUP ? SDL_KEYUP : 0;
}

/* Windows sends AltGr as left Ctrl and then right Alt, with one time. From 2.32 on, SDL drops that
 * Ctrl itself. */
static bool starts_altgr(WPARAM key, LPARAM flags) {
  if (key != VK_CONTROL || flags & IS_EXTENDED) return false;
  DWORD time_ms = (DWORD)GetMessageTime();
  MSG next;
  return PeekMessageW(&next, NULL, WM_KEYFIRST, WM_KEYLAST, PM_NOREMOVE | PM_QS_INPUT) &&
         key_type_of(next.message) == SDL_KEYDOWN && is_right_alt(next.wParam, next.lParam) &&
         next.time == time_ms;
}

/* Windows says whether the virtual key was down, and two keys can share one: the two Shifts, the
 * two Enters, or Up and keypad 8. So it counts only if no other key was the last to press that one.
 */
static void note_key_message(latch_win32 *win32, WPARAM key, LPARAM flags) {
  bool goes_down = win32->key_type == SDL_KEYDOWN;
  uint16_t place = HIWORD(flags) & (KF_EXTENDED | 0xFF), *last = &win32->last_places[key & 0xFF];
  win32->was_down = goes_down && flags & WAS_DOWN && (!*last || *last == place);
  if (goes_down) *last = place;
  win32->is_altgr = win32->is_false_ctrl && is_right_alt(key, flags);
  win32->is_false_ctrl = goes_down && starts_altgr(key, flags);
}

/* SDL makes both a click and a finger of a pen. */
static bool is_of_pen(const SDL_SysWMmsg *message) {
  TOUCHINPUT touch;
  return message->msg.win.msg == WM_TOUCH &&
         GetTouchInputInfo((HTOUCHINPUT)message->msg.win.lParam, 1, &touch, sizeof touch) &&
         touch.dwFlags & TOUCHEVENTF_PEN;
}

void latch_win32_note(latch_win32 *win32, const latch_report *raw, latch_missing_events *missing) {
  const SDL_SysWMmsg *message = raw->event.syswm.msg;
  if (!message || message->subsystem != SDL_SYSWM_WINDOWS) return;
  UINT type = message->msg.win.msg;
  win32->thread = SDL_ThreadID();
  win32->key_type = key_type_of(type);
  win32->is_pen = is_of_pen(message);
  if (win32->key_type) note_key_message(win32, message->msg.win.wParam, message->msg.win.lParam);
  if (!SDL_GetKeyboardFocus()) {
    win32->found_modifiers = 0;
    SDL_zeroa(win32->last_places);
  } else if (win32->key_type || (type > WM_MOUSEMOVE && type <= WM_MOUSELAST)) {
    find_modifiers(win32, message, missing);
  }
}

bool latch_win32_explain(latch_win32 *win32, latch_report *report) {
  const SDL_KeyboardEvent *key = &report->event.key;
  if (win32->thread != SDL_ThreadID()) return true;
  if (key->type == SDL_FINGERDOWN) return !win32->is_pen;
  if (key->type != win32->key_type) return true;
  win32->key_type = 0;
  report->origin = win32->was_down ? LATCH_KEY_HELD : LATCH_KEY_CONFIRMED;
  report->is_altgr = win32->is_altgr;
  return !win32->is_false_ctrl;
}

#else

void latch_win32_note(latch_win32 *win32, const latch_report *raw, latch_missing_events *missing) {
  (void)win32, (void)raw, (void)missing;
}

bool latch_win32_explain(latch_win32 *win32, latch_report *report) {
  (void)win32, (void)report;
  return true;
}

#endif
