#include "backend/sdl/joysticks/joystick.h"

/* An axis of eight bits has no value nearer to the middle. */
enum { CENTRE_COUNTS = 129 };

static bool is_from(const latch_sdl_joystick *joystick, const latch_report *report) {
  return latch_is_joystick_control(&report->event) && latch_sdl_is_news_of(&joystick->plug, report);
}

static void set_button(const latch_sdl_joystick *joystick, latch_event event, int source,
                       bool down) {
  event.kind = down ? LATCH_EVENT_PRESS : LATCH_EVENT_RELEASE;
  event.source = (uint16_t)source;
  latch_sdl_tell(&joystick->plug, event);
}

static void set_hat(latch_sdl_joystick *joystick, latch_event event, int hat, Uint8 value) {
  static const Uint8 bits[LATCH_DIRECTIONS] = {[LATCH_LEFT] = SDL_HAT_LEFT,
                                               [LATCH_RIGHT] = SDL_HAT_RIGHT,
                                               [LATCH_UP] = SDL_HAT_UP,
                                               [LATCH_DOWN] = SDL_HAT_DOWN};
  int first = LATCH_JOY_HAT1 + hat * LATCH_VECTOR_ROWS;
  int released = joystick->hats[hat] & ~value;
  int pressed = value & ~joystick->hats[hat];
  joystick->hats[hat] = value;
  for (int way = 0; way < LATCH_DIRECTIONS; way++) {
    if (released & bits[way]) set_button(joystick, event, first + way, false);
  }
  for (int way = 0; way < LATCH_DIRECTIONS; way++) {
    if (pressed & bits[way]) set_button(joystick, event, first + way, true);
  }
}

static void set_axis(latch_sdl_joystick *joystick, latch_event event, int axis, Sint16 value) {
  if (joystick->known >> axis & 1 && value == joystick->axes[axis]) return;
  joystick->known |= UINT32_C(1) << axis;
  joystick->axes[axis] = value;
  event.kind = LATCH_EVENT_AXIS;
  event.source = (uint16_t)(LATCH_JOY_AXIS1_WHOLE + axis * LATCH_JOY_AXIS_SPAN);
  event.values[0] = latch_sdl_level_of(value);
  latch_sdl_tell(&joystick->plug, event);
}

/* SDL's centre of an axis is the first value that it read, or 0 if the joystick has two axes. */
static Sint16 centre_of(const latch_sdl_joystick *joystick, int axis) {
  Sint16 centre = 0;
  if (joystick->plug.handle) SDL_JoystickGetAxisInitialState(joystick->plug.handle, axis, &centre);
  return centre;
}

/* Until a device first reports, Linux has each axis at 0, which is mostly its lower end. */
static bool is_all_at_lower_end(SDL_Joystick *handle) {
  int axes = SDL_JoystickNumAxes(handle);
  for (int axis = 0; axis < axes; axis++) {
    if (SDL_JoystickGetAxis(handle, axis) != SDL_JOYSTICK_AXIS_MIN) return false;
  }
  return axes > 0;
}

/* SDL keeps an axis's first values to itself. Windows has an untouched pedal in the middle, so
 * there an axis stays unreported, which the core takes for both released and centred. */
static void read_unmoved_axes(latch_sdl_joystick *joystick, int64_t time_ns) {
  if (joystick->is_unread) return;
  for (int axis = 0; joystick->unmoved >> axis; axis++) {
    if (!(joystick->unmoved >> axis & 1)) continue;
    Sint16 value = SDL_JoystickGetAxis(joystick->plug.handle, axis);
    if (abs(value) <= CENTRE_COUNTS && !(joystick->known >> axis & 1)) continue;
    set_axis(joystick, (latch_event){.time_ns = time_ns, .found = true}, axis, value);
  }
}

void latch_sdl_survey_joystick(latch_sdl_joystick *joystick) {
  SDL_Joystick *handle = joystick->plug.handle;
  latch_event found = (latch_event){.time_ns = joystick->plug.connected_ns, .found = true};
  joystick->unmoved =
      (UINT32_C(1) << SDL_clamp(SDL_JoystickNumAxes(handle), 0, LATCH_JOY_AXES)) - 1;
  joystick->is_unread = is_all_at_lower_end(handle);
  read_unmoved_axes(joystick, found.time_ns);
  bool is_blank = !joystick->known;
  for (int button = 0; button < SDL_min(SDL_JoystickNumButtons(handle), LATCH_JOY_BUTTONS);
       button++) {
    if (!SDL_JoystickGetButton(handle, button)) continue;
    set_button(joystick, found, LATCH_JOY_BUTTON1 + button, true);
    is_blank = false;
  }
  for (int hat = 0; hat < SDL_min(SDL_JoystickNumHats(handle), LATCH_JOY_HATS); hat++) {
    set_hat(joystick, found, hat, SDL_JoystickGetHat(handle, hat));
  }
  joystick->plug.is_awaited = is_blank && latch_sdl_driver_of(handle) != LATCH_DRIVER_VIRTUAL;
}

static bool is_move_of(const latch_report *report, const SDL_JoyAxisEvent *move) {
  const SDL_JoyAxisEvent *other = &report->event.jaxis;
  return other->type == SDL_JOYAXISMOTION && other->which == move->which &&
         other->axis == move->axis;
}

/* Just ahead of an axis's first move, SDL sends its centre, true or not. */
static void note_first_move(latch_sdl_joystick *joystick, latch_batch batch, int index) {
  SDL_JoyAxisEvent *move = &batch.reports[index].event.jaxis;
  if (move->axis >= LATCH_JOY_AXES || !(joystick->unmoved >> move->axis & 1)) return;
  joystick->unmoved &= ~(UINT32_C(1) << move->axis);
  bool is_followed = index + 1 < batch.count && is_move_of(&batch.reports[index + 1], move);
  if (is_followed && move->value == centre_of(joystick, move->axis)) move->type = LATCH_SDL_DROPPED;
}

/* Nothing marks the end of a report, so the first is taken to last for its pump. A control that
 * changes again in that time has been worked by the player. */
static void mark_first_report(latch_sdl_joystick *joystick, latch_batch batch, bool has_axes) {
  enum { CONTROLS = UINT8_MAX + 1 };
  struct {
    bool axes[CONTROLS], hats[CONTROLS], buttons[CONTROLS];
  } seen = {0};
  const latch_report *first = NULL;
  for (latch_report *report = batch.reports; report < batch.reports + batch.count; report++) {
    if (!is_from(joystick, report)) continue;
    if (!first) first = report;
    if (report->pump != first->pump) break;
    const SDL_Event *event = &report->event;
    bool *was_seen = event->type == SDL_JOYAXISMOTION  ? &seen.axes[event->jaxis.axis]
                     : event->type == SDL_JOYHATMOTION ? &seen.hats[event->jhat.hat]
                                                       : &seen.buttons[event->jbutton.button];
    report->is_in_first_report = !*was_seen && (has_axes || event->type != SDL_JOYAXISMOTION);
    *was_seen = true;
    joystick->plug.is_awaited = false;
  }
}

/* A joystick that was unread sends all that it holds at its first touch, however late that is. */
void latch_sdl_follow_joystick(latch_sdl_joystick *joystick, latch_batch batch, int64_t time_ns) {
  if (!joystick->unmoved && !joystick->plug.is_awaited) return;
  for (int index = 0; index < batch.count; index++) {
    if (batch.reports[index].event.type != SDL_JOYAXISMOTION) continue;
    if (is_from(joystick, &batch.reports[index])) note_first_move(joystick, batch, index);
  }
  if (!SDL_JoystickGetAttached(joystick->plug.handle)) return;
  bool has_woken = joystick->is_unread && !is_all_at_lower_end(joystick->plug.handle);
  if (has_woken) joystick->is_unread = false;
  if (has_woken || joystick->plug.is_awaited)
    mark_first_report(joystick, batch, joystick->plug.is_awaited);
  read_unmoved_axes(joystick, time_ns);
}

bool latch_sdl_is_joystick_reset(const latch_sdl_joystick *joystick, const SDL_Event *event) {
  if (event->type == SDL_JOYAXISMOTION)
    return event->jaxis.value == centre_of(joystick, event->jaxis.axis);
  if (event->type == SDL_JOYHATMOTION) return event->jhat.value == SDL_HAT_CENTERED;
  return event->type == SDL_JOYBUTTONUP;
}

/* Without focus, SDL then only brings controls to their centres, and catches up on its return. */
static bool needs_focus(const latch_sdl_joystick *joystick) {
  return !latch_sdl_hears_background() ||
         (joystick->plug.handle &&
          latch_sdl_driver_of(joystick->plug.handle) == LATCH_DRIVER_GAMING_INPUT);
}

/* A centre in the middle may be a pedal's half way. */
static bool is_drawn_to_middle(const latch_sdl_joystick *joystick, int axis) {
  return needs_focus(joystick) && abs(centre_of(joystick, axis)) <= CENTRE_COUNTS;
}

void latch_sdl_deliver_joystick(latch_sdl_joystick *joystick, const latch_report *report,
                                bool has_focus) {
  if (!is_from(joystick, report)) return;
  const SDL_Event *from = &report->event;
  bool found = report->is_in_first_report || (report->follows_focus && needs_focus(joystick));
  latch_event event = (latch_event){.time_ns = report->time_ns, .found = found};
  if (from->type == SDL_JOYAXISMOTION) {
    int axis = from->jaxis.axis;
    if (axis >= LATCH_JOY_AXES || (!has_focus && is_drawn_to_middle(joystick, axis))) return;
    set_axis(joystick, event, axis, from->jaxis.value);
  } else if (from->type == SDL_JOYHATMOTION) {
    if (from->jhat.hat < LATCH_JOY_HATS) set_hat(joystick, event, from->jhat.hat, from->jhat.value);
  } else if (from->jbutton.button < LATCH_JOY_BUTTONS) {
    set_button(joystick, event, LATCH_JOY_BUTTON1 + from->jbutton.button,
               from->type == SDL_JOYBUTTONDOWN);
  }
}
