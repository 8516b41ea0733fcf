#include "backend/sdl/desktop/text.h"

enum { TEXT_BYTES = SDL_TEXTINPUTEVENT_TEXT_SIZE, MOST_CHARACTER_BYTES = 4 };

/* An event that a host pushed need not end its text, and sdl2-compat cuts one wherever it is full.
 * This leaves out a last character that is not whole. */
static size_t length_of(const char *text) {
  const char *end = memchr(text, '\0', TEXT_BYTES);
  size_t length = end ? (size_t)(end - text) : TEXT_BYTES;
  if (length == 0) return 0;
  size_t last = length - 1;
  while (last > 0 && latch_continues_character(text[last])) last--;
  unsigned char lead = (unsigned char)text[last];
  size_t whole_bytes = lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  return length - last < whole_bytes ? last : length;
}

static int count_characters(const char *text) {
  int count = 0;
  for (size_t index = length_of(text); index > 0; index--) {
    count += !latch_continues_character(text[index - 1]);
  }
  return count;
}

/* Without the hint for extended text, which a host may not want, IBus, Fcitx and Wayland cut a
 * composition into pieces. Each has its offset for `start`, and the cursor is not told. */
static bool is_piece(const SDL_Event *event) {
  return event->type == SDL_TEXTEDITING && event->edit.length > 0 &&
         event->edit.length == count_characters(event->edit.text) &&
         latch_within(event->edit.start, 0, SDL_MAX_SINT16);
}

static bool is_continued_by(const latch_report *report, const latch_report *next) {
  const SDL_TextEditingEvent *edit = &report->event.edit;
  return is_piece(&report->event) && report->pump == next->pump &&
         length_of(edit->text) >= TEXT_BYTES - MOST_CHARACTER_BYTES &&
         edit->start + edit->length == next->event.edit.start;
}

/* A cursor that is not told, or is in a part that SDL cut off, is put at the end. */
void latch_sdl_join_composition(latch_batch batch, int index) {
  latch_report *last = &batch.reports[index];
  SDL_TextEditingEvent *edit = &last->event.edit;
  if (edit->start < 0) {
    edit->start = count_characters(edit->text);
  } else if (is_piece(&last->event) && !SDL_GetHintBoolean(LATCH_EXTENDED_TEXT_HINT, SDL_FALSE)) {
    for (latch_report *piece = last; piece > batch.reports && is_continued_by(piece - 1, piece);
         piece--) {
      piece[-1].event.type = LATCH_SDL_PIECE;
    }
    edit->start += edit->length;
  } else if (*edit->text) {
    edit->start = SDL_min(edit->start, count_characters(edit->text));
  }
}

static void submit_sdl_text(latch_input *input, int kind, int64_t time_ns, const char *text) {
  latch_event event = {.time_ns = time_ns, .kind = (uint8_t)kind, .device = LATCH_KEYBOARD};
  latch_input_submit_text(input, event, text, length_of(text));
}

void latch_sdl_deliver_text(latch_input *input, const latch_report *report) {
  const SDL_Event *event = &report->event;
  if (event->type != SDL_TEXTEDITING) {
    int kind = event->type == SDL_TEXTINPUT ? LATCH_EVENT_TEXT : LATCH_EVENT_PIECE;
    submit_sdl_text(input, kind, report->time_ns, event->text.text);
    return;
  }
  submit_sdl_text(input, LATCH_EVENT_PIECE, report->time_ns, event->edit.text);
  latch_sdl_submit(input,
                   (latch_event){.time_ns = report->time_ns,
                                 .kind = LATCH_EVENT_COMPOSE,
                                 .device = LATCH_KEYBOARD,
                                 .values = {SDL_clamp(event->edit.start, 0, LATCH_LINE_BYTES)}});
}

void latch_sdl_place_text_again(const latch_sdl_text *text) {
  SDL_Rect field = text->field; /* SDL 2.0.18 takes no constant. */
  if (text->has_field) SDL_SetTextInputRect(&field);
}

void latch_sdl_place_text(latch_sdl_text *text, SDL_Rect field) {
  text->has_field = true;
  text->field = field;
  latch_sdl_place_text_again(text);
}

void latch_sdl_switch_text(latch_sdl_text *text, latch_sdl_shares *shares, bool on) {
  if (on == text->is_on) return;
  text->is_on = on;
  latch_sdl_hold_switch(shares, LATCH_SWITCH_TEXT, on);
  if (on) latch_sdl_place_text_again(text);
}
