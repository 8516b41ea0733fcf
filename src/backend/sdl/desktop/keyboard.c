#include "backend/sdl/desktop/keyboard.h"

/* Drops the key-ups that SDL made up for the loss of focus at `index`. SDL lets go of the keys in
 * the order of their scancodes, just before it reports the loss. */
static void drop_key_resets(latch_batch batch, int index) {
  uint64_t pump = batch.reports[index].pump;
  SDL_Scancode later = SDL_NUM_SCANCODES;
  while (--index >= 0 && batch.reports[index].pump == pump) {
    latch_report *report = &batch.reports[index];
    SDL_Event *event = &report->event;
    if (event->type == SDL_WINDOWEVENT || event->type == SDL_MOUSEMOTION) continue;
    if (event->type != SDL_KEYUP || report->origin == LATCH_KEY_CONFIRMED) return;
    if (event->key.keysym.scancode >= later) return;
    later = event->key.keysym.scancode;
    /* As a repeat it leaves the key down, and still carries the presses of a flood. */
    if (report->folded_presses) {
      event->type = SDL_KEYDOWN;
      event->key.repeat = 1;
    } else {
      event->type = LATCH_SDL_DROPPED;
    }
  }
}

void latch_sdl_infer_focus_loss(latch_batch batch, Uint32 destroyed_id) {
  for (int index = batch.count - 1; index >= 0; index--) {
    latch_report *report = &batch.reports[index];
    SDL_Event *event = &report->event;
    if (latch_is_focus_loss(event)) return;
    if (event->type != SDL_KEYDOWN && event->type != SDL_KEYUP) continue;
    if (event->key.windowID != destroyed_id) continue;
    if (event->type == SDL_KEYUP && report->origin != LATCH_KEY_CONFIRMED &&
        !report->folded_presses) {
      event->window = (SDL_WindowEvent){
          .type = SDL_WINDOWEVENT, .windowID = destroyed_id, .event = SDL_WINDOWEVENT_FOCUS_LOST};
    }
    return;
  }
}

/* Drops the key-down that SDL sent ahead of time for the one at `index`. When focus or the pointer
 * arrives, SDL presses the modifiers that are down by the time of the pump. If one went down only
 * after the arrival, its real press follows, marked as a repeat. */
static void drop_early_modifier(latch_batch batch, int index) {
  const latch_report *press = &batch.reports[index];
  SDL_Scancode scancode = press->event.key.keysym.scancode;
  if (press->origin != LATCH_KEY_CONFIRMED || !press->event.key.repeat) return;
  if (!latch_is_modifier((int)scancode)) return;
  while (--index >= 0 && batch.reports[index].pump == press->pump) {
    latch_report *report = &batch.reports[index];
    SDL_KeyboardEvent *key = &report->event.key;
    if ((key->type != SDL_KEYDOWN && key->type != SDL_KEYUP) || key->keysym.scancode != scancode) {
      continue;
    }
    if (report->origin == LATCH_KEY_INFERRED && !report->folded_presses) {
      key->type = LATCH_SDL_DROPPED;
    }
    return;
  }
}

/* With Escape and Caps Lock swapped, SDL2 on X11 gives both keys the scancode of Caps Lock and the
 * keycode of Escape. Only X11 can then tell which is in the place of Escape. */
static int meaning_of(const latch_report *report) {
  SDL_Keycode key = report->event.key.keysym.sym;
  if (key == SDLK_ESCAPE) return report->is_on_escape_key ? 0 : SDL_SCANCODE_ESCAPE;
  return key & SDLK_SCANCODE_MASK ? key & ~SDLK_SCANCODE_MASK : 0;
}

void latch_sdl_deliver_key(latch_input *input, const latch_report *report, bool has_altgr) {
  const SDL_KeyboardEvent *key = &report->event.key;
  if (!latch_within((int)key->keysym.scancode, 1, LATCH_LAST_KEY)) return;
  latch_event event = latch_sdl_key_event((latch_sdl_key){.place = (int)key->keysym.scancode,
                                                          .meaning = meaning_of(report),
                                                          .is_down = key->type == SDL_KEYDOWN,
                                                          .repeats = key->repeat,
                                                          .follows_focus = report->follows_focus,
                                                          .is_altgr = has_altgr || report->is_altgr,
                                                          .origin = report->origin});
  event.time_ns = report->time_ns;
  latch_sdl_submit(input, event);
}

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

/* Makes one composition of the pieces that end at `index`, and settles its cursor. A cursor that is
 * not told, or is in a part that SDL cut off, is put at the end. */
static void join_composition(latch_batch batch, int index) {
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

void latch_sdl_mend_keyboard(latch_batch batch, int index) {
  const SDL_Event *event = &batch.reports[index].event;
  if (latch_is_focus_loss(event)) drop_key_resets(batch, index);
  if (event->type == SDL_KEYDOWN) drop_early_modifier(batch, index);
  if (event->type == SDL_TEXTEDITING) join_composition(batch, index);
}
