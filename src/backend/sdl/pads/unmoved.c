#include "backend/sdl/pads/unmoved.h"

enum { BUTTONS = SDL_CONTROLLER_BUTTON_MAX, AXES = SDL_CONTROLLER_AXIS_MAX };

static bool has(uint32_t set, int member) {
  return member < 32 && (set >> member & 1);
}

static bool is_at_end(Sint16 value) {
  return abs(value) >= SDL_JOYSTICK_AXIS_MAX;
}

/* A report full of zeros, which some pads send first, reads as up and left. A stick in a round gate
 * cannot even get there, so it counts as centred until one of its axes has moved. */
static bool is_in_corner(const latch_sdl_unmoved *unmoved, int axis) {
  return !latch_sdl_is_trigger(axis) && has(unmoved->axes, axis) && has(unmoved->axes, axis ^ 1) &&
         is_at_end(unmoved->values[axis]) && is_at_end(unmoved->values[axis ^ 1]);
}

/* `unknown` has the axes whose kept value latch has not seen. SDL3 keeps none from a first report,
 * and sends events for it, which are taken as if it had. */
static void note_move(latch_sdl_unmoved *unmoved, uint32_t *unknown, latch_report *report) {
  SDL_ControllerAxisEvent *move = &report->event.caxis;
  if (!has(unmoved->axes, move->axis)) return;
  uint32_t bit = UINT32_C(1) << move->axis;
  if (!report->is_in_first_report) unmoved->axes &= ~bit;
  if (report->is_in_first_report || *unknown & bit) unmoved->values[move->axis] = move->value;
  if (move->value == unmoved->values[move->axis]) move->type = LATCH_SDL_DROPPED;
  *unknown &= ~bit;
}

static void note_button(latch_sdl_unmoved *unmoved, latch_report *report, bool found) {
  if (!has(unmoved->buttons, report->event.cbutton.button)) return;
  unmoved->buttons &= ~(UINT32_C(1) << report->event.cbutton.button);
  if (found) report->is_in_first_report = true;
}

static void note_events(latch_sdl_unmoved *unmoved, const latch_sdl_pad *pad, latch_batch batch,
                        bool found) {
  uint32_t unknown = found ? unmoved->axes : 0;
  for (latch_report *report = batch.reports; report < batch.reports + batch.count; report++) {
    Uint32 type = report->event.type;
    if (type == SDL_CONTROLLERAXISMOTION) {
      if (latch_sdl_is_news_of(&pad->plug, report)) note_move(unmoved, &unknown, report);
    } else if (type == SDL_CONTROLLERBUTTONDOWN || type == SDL_CONTROLLERBUTTONUP) {
      if (latch_sdl_is_news_of(&pad->plug, report)) note_button(unmoved, report, found);
    }
  }
}

static void read_axes(latch_sdl_unmoved *unmoved, const latch_sdl_pad *pad) {
  for (int axis = 0; axis < AXES; axis++) {
    if (!has(unmoved->axes, axis)) continue;
    unmoved->values[axis] =
        SDL_GameControllerGetAxis(pad->controller, (SDL_GameControllerAxis)axis);
  }
}

/* `before` is the state of the last look. A stick is reported at its y, with both axes set. */
static void report_axes(const latch_sdl_unmoved *unmoved, const latch_sdl_unmoved *before,
                        latch_sdl_pad *pad, int64_t time_ns, bool found) {
  bool has_changed = false;
  for (int axis = 0; axis < AXES; axis++) {
    if (has(before->axes, axis)) {
      Sint16 value = (Sint16)(is_in_corner(unmoved, axis) ? 0 : unmoved->values[axis]);
      has_changed = has_changed || value != pad->axes[axis];
      pad->axes[axis] = value;
    }
    if (!has_changed || !(latch_sdl_is_trigger(axis) || axis & 1)) continue;
    latch_sdl_submit_pad_axis(pad, axis, time_ns, found || is_in_corner(before, axis));
    has_changed = false;
  }
}

static void report_buttons(uint32_t buttons, latch_sdl_pad *pad, int64_t time_ns, bool found) {
  for (int button = 0; buttons >> button; button++) {
    if (!has(buttons, button)) continue;
    bool down = SDL_GameControllerGetButton(pad->controller, (SDL_GameControllerButton)button);
    latch_sdl_set_pad_button(pad, button, down, time_ns, found ? LATCH_HELD_FIRST : LATCH_NEWS);
  }
}

void latch_sdl_follow_unmoved(latch_sdl_unmoved *unmoved, latch_sdl_pad *pad, latch_batch batch,
                              int64_t time_ns, bool found) {
  if (!unmoved->axes && !unmoved->buttons) return;
  latch_sdl_unmoved before = *unmoved;
  note_events(unmoved, pad, batch, found);
  read_axes(unmoved, pad);
  report_axes(unmoved, &before, pad, time_ns, found);
  report_buttons(unmoved->buttons, pad, time_ns, found);
}

void latch_sdl_survey_pad(latch_sdl_unmoved *unmoved, latch_sdl_pad *pad) {
  *unmoved = (latch_sdl_unmoved){.axes = (1 << AXES) - 1};
  for (int button = 0; button < BUTTONS; button++) {
    SDL_GameControllerButtonBind bind =
        SDL_GameControllerGetBindForButton(pad->controller, (SDL_GameControllerButton)button);
    if (bind.bindType == SDL_CONTROLLER_BINDTYPE_AXIS) unmoved->buttons |= UINT32_C(1) << button;
  }
  read_axes(unmoved, pad);
  report_axes(unmoved, unmoved, pad, pad->plug.connected_ns, true);
  report_buttons((1 << BUTTONS) - 1, pad, pad->plug.connected_ns, true);
}
