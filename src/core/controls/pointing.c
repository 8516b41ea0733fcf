#include "core/controls/pointing.h"

#include "core/action/action.h"
#include "core/action/chords.h"
#include "core/action/pointer.h"
#include "core/action/why.h"

static bool goes_by_distance(const latch_options *options) {
  return options->click != 0 || options->drag != 0;
}

void latch_note_pointing(latch_controls *controls, const latch_wiring *wiring) {
  bool is_clicker = goes_by_distance(&wiring->options);
  if (is_clicker) latch_add_action(controls->clickers, wiring->action);
  controls->has_pointers |=
      is_clicker || controls->schema->actions[wiring->action].type == LATCH_POINTER;
}

static bool may_yet_stray(const latch_machine *machine, const latch_action *button) {
  const latch_gesture *gesture = &button->state.gesture;
  return gesture->timer == LATCH_TIMER_RUNNING && gesture->strays_ns > machine->now_ns &&
         goes_by_distance(&button->wiring->options);
}

/* A drag that is due starts at once, since no timer runs between two changes by the script. */
static void set_stray_time(latch_machine *machine, int index, int64_t strays_ns) {
  if (machine->actions[index].state.gesture.strays_ns == strays_ns) return;
  latch_action *button = latch_touch_action(machine, index);
  button->state.gesture.strays_ns = strays_ns;
  if (strays_ns <= machine->now_ns) latch_action_expire(machine, button, machine->now_ns);
  latch_action_schedule(machine, button);
}

void latch_watch_clicks(latch_machine *machine) {
  LATCH_EACH_ACTION(index, machine->controls->clickers) {
    const latch_action *button = &machine->actions[index];
    if (button->wiring->options.at && may_yet_stray(machine, button))
      set_stray_time(machine, index, latch_stray_ns(machine, button));
  }
}

/* Without `at`, a finger's press goes by that finger, and any other by the mouse. */
static void watch_own_places(latch_machine *machine, const latch_moment *moment) {
  LATCH_EACH_ACTION(index, machine->controls->clickers) {
    const latch_action *button = &machine->actions[index];
    const latch_moment *start = &button->state.gesture_start;
    bool is_its_own = start->device == LATCH_TOUCH
                          ? moment->device == LATCH_TOUCH && moment->finger == start->finger
                          : moment->device == LATCH_MOUSE;
    if (is_its_own && !button->wiring->options.at && may_yet_stray(machine, button) &&
        latch_is_astray(button, (latch_vector){moment->pointer_x, moment->pointer_y}))
      set_stray_time(machine, index, moment->time_ns);
  }
}

/* Of several fingers, a pointer follows the last that landed, until that one lifts. */
static bool follows(latch_machine *machine, const latch_action *pointer, const latch_entry *entry) {
  int finger = pointer->state.pointer.finger;
  return entry->moment.device != LATCH_TOUCH || entry->edge == LATCH_PRESS ||
         finger == entry->moment.cause || !latch_senses_find(&machine->senses, LATCH_TOUCH, finger);
}

static latch_fate fate_of_move(const latch_pass *pass, const latch_wire *wire,
                               latch_verdict verdict) {
  const latch_machine *machine = pass->machine;
  const latch_action *pointer = &machine->actions[wire->action];
  int device = pass->moment->device;
  if (verdict) return latch_why_kept(verdict);
  if (!latch_wire_sees(machine, pointer, wire, device, wire->source))
    return latch_why_unseen(machine->controls, pointer, wire, device, wire->source);
  if (!latch_won_directions(pass, wire)) return latch_why_lost(pass, wire);
  return (latch_fate){.outcome = LATCH_FATE_PRESSED};
}

void latch_hear_place(latch_machine *machine, const latch_entry *entry) {
  const latch_moment *moment = &entry->moment;
  if (!(machine->controls->layers.devices & LATCH_DEVICE_BIT(moment->device))) return;
  latch_held source = {.position = {.source = moment->source, .device = moment->device}};
  latch_pass pass = latch_start_pass(machine, moment, LATCH_MOVED);
  pass.held = &source;
  for (const latch_wire *wire = machine->controls->wires_from[moment->source]; wire;
       wire = wire->next) {
    if (!follows(machine, &machine->actions[wire->action], entry)) continue;
    latch_fate fate = fate_of_move(&pass, wire, latch_verdict_for(entry->verdict, wire->options));
    latch_note_press(&pass, wire, wire->source, fate);
    if (fate.outcome != LATCH_FATE_PRESSED) continue;
    latch_action *pointer = latch_touch_action(machine, wire->action);
    if (moment->device == LATCH_TOUCH) pointer->state.pointer.finger = moment->cause;
    latch_action_place(&pass, pointer, wire->source,
                       (latch_vector){moment->pointer_x, moment->pointer_y});
  }
  watch_own_places(machine, moment);
}

void latch_anchor_pointers(latch_machine *machine, const latch_moment *moment) {
  latch_pass pass = latch_start_pass(machine, moment, LATCH_CHANGED);
  for (int index = 0;
       machine->controls->has_pointers && index < machine->controls->schema->action_count;
       index++) {
    if (machine->actions[index].type == LATCH_POINTER)
      latch_action_anchor(&pass, latch_touch_action(machine, index));
  }
}
