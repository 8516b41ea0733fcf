/* Typed text, the IME and the clipboard. */
#include <string.h>

#include "backend/sdl/state.h"

/* An event that a host pushed need not end its text. */
static void submit_text(latch_sdl *sdl, int kind, int64_t time_ns, const char *text) {
  const char *end = memchr(text, '\0', SDL_TEXTINPUTEVENT_TEXT_SIZE);
  size_t length = end ? (size_t)(end - text) : SDL_TEXTINPUTEVENT_TEXT_SIZE;
  latch_event event = {.time_ns = time_ns, .kind = (uint8_t)kind, .device = LATCH_KEYBOARD};
  latch_input_submit_text(sdl->input, event, text, length);
}

void latch_sdl_deliver_text(latch_sdl *sdl, const latch_report *report) {
  const SDL_Event *event = &report->event;
  if (event->type != SDL_TEXTEDITING) {
    int kind = event->type == SDL_TEXTINPUT ? LATCH_EVENT_TEXT : LATCH_EVENT_PIECE;
    submit_text(sdl, kind, report->time_ns, event->text.text);
    return;
  }
  submit_text(sdl, LATCH_EVENT_PIECE, report->time_ns, event->edit.text);
  latch_sdl_submit(sdl,
                   (latch_event){.time_ns = report->time_ns,
                                 .kind = LATCH_EVENT_COMPOSE,
                                 .device = LATCH_KEYBOARD,
                                 .values = {SDL_clamp(event->edit.start, 0, LATCH_LINE_BYTES)}});
}

void latch_sdl_sync_text(latch_sdl *sdl) {
  bool on = latch_input_wants_text(sdl->input);
  if (on == sdl->text_on || !latch_sdl_is_joined(sdl)) return;
  sdl->text_on = on;
  latch_sdl_hold_switch(sdl, LATCH_SWITCH_TEXT, on);
}

void latch_sdl_place_text(latch_sdl *sdl, latch_rectangle rectangle) {
  if (!latch_sdl_is_joined(sdl)) return;
  SDL_SetTextInputRect(&(SDL_Rect){rectangle.x, rectangle.y, rectangle.width, rectangle.height});
}

static bool has_clipboard(latch_sdl *sdl) {
  return latch_sdl_is_joined(sdl) && SDL_WasInit(SDL_INIT_VIDEO);
}

const char *latch_sdl_clipboard(latch_sdl *sdl) {
  SDL_free(sdl->clipboard);
  sdl->clipboard = has_clipboard(sdl) ? SDL_GetClipboardText() : NULL;
  return sdl->clipboard ? sdl->clipboard : "";
}

const char *latch_sdl_set_clipboard(latch_sdl *sdl, const char *text) {
  if (!has_clipboard(sdl)) return "there is no clipboard without a window";
  return SDL_SetClipboardText(text) == 0 ? NULL : SDL_GetError();
}
