#include "backend/sdl/desktop/text.h"

#include <string.h>

/* An event that a host pushed need not end its text. */
static void submit_text(latch_input *input, int kind, int64_t time_ns, const char *text) {
  const char *end = memchr(text, '\0', SDL_TEXTINPUTEVENT_TEXT_SIZE);
  size_t length = end ? (size_t)(end - text) : SDL_TEXTINPUTEVENT_TEXT_SIZE;
  latch_event event = {.time_ns = time_ns, .kind = (uint8_t)kind, .device = LATCH_KEYBOARD};
  latch_input_submit_text(input, event, text, length);
}

void latch_sdl_deliver_text(latch_input *input, const latch_report *report) {
  const SDL_Event *event = &report->event;
  if (event->type != SDL_TEXTEDITING) {
    int kind = event->type == SDL_TEXTINPUT ? LATCH_EVENT_TEXT : LATCH_EVENT_PIECE;
    submit_text(input, kind, report->time_ns, event->text.text);
    return;
  }
  submit_text(input, LATCH_EVENT_PIECE, report->time_ns, event->edit.text);
  latch_sdl_submit(input,
                   (latch_event){.time_ns = report->time_ns,
                                 .kind = LATCH_EVENT_COMPOSE,
                                 .device = LATCH_KEYBOARD,
                                 .values = {SDL_clamp(event->edit.start, 0, LATCH_LINE_BYTES)}});
}

void latch_sdl_switch_text(latch_sdl_text *text, latch_sdl_shares *shares, bool on) {
  if (on == text->is_on) return;
  text->is_on = on;
  latch_sdl_hold_switch(shares, LATCH_SWITCH_TEXT, on);
}

void latch_sdl_place_text(SDL_Rect field) {
  SDL_SetTextInputRect(&field);
}
