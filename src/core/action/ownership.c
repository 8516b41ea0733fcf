#include "core/action/ownership.h"

#include "core/action/action.h"
#include "core/action/chords.h"
#include "core/action/noting.h"
#include "core/action/shaping.h"

static LATCH_INLINE bool is_visible(const latch_pass *pass, const latch_action *action,
                                    int source) {
  return latch_visible(&pass->controls->cover, action->standing, pass->device, source);
}

/* Whether a visible wire meets its source as it is, rather than as it changes. */
static bool is_first_look(const latch_pass *pass, const latch_action *action,
                          const latch_wire *wire, int source) {
  if (!pass->old_cover) return pass->unprompted;
  return wire->is_new || action->review.looks_again ||
         !latch_visible(pass->old_cover, action->review.old_standing, pass->device, source);
}

static void set_owned(const latch_pass *pass, latch_action *action, latch_wire *wire, int source,
                      bool is_owned) {
  if (is_owned == latch_wire_has(wire, LATCH_OWNED, pass->device, source)) return;
  latch_wire_set(wire, LATCH_OWNED, pass->device, source, is_owned);
  action->causes[0] = action->causes[wire->lane] = (uint16_t)source;
  action->gained |= (uint8_t)(is_owned << wire->lane);
  action->retriggered |= is_owned && wire->members;
}

static bool may_own(const latch_pass *pass, const latch_action *action) {
  return pass->unprompted ? action->wiring->options.carry : !latch_action_is_cooling(pass, action);
}

/* A press that the wire owns counts as one too many, until its action makes something of it. */
static void note_offer(latch_pass *pass, const latch_action *action, const latch_wire *wire,
                       int source, bool is_won, bool is_owned) {
  latch_fate fate = {.outcome = LATCH_FATE_ALREADY_DOWN};
  if (pass->unprompted) {
    if (is_won) latch_note_found(pass, wire, source);
    return;
  }
  if (!is_won) {
    fate = latch_why_lost(pass, wire);
  } else if (!is_owned) {
    fate = (latch_fate){LATCH_FATE_COOLING,
                        .got = latch_to_seconds(pass->moment->time_ns - action->accepted_ns),
                        .needed = latch_to_seconds(action->wiring->options.cooldown_ns)};
  }
  latch_note_press(pass, wire, source, fate);
}

static LATCH_COLD void note_hidden(latch_pass *pass, const latch_action *action,
                                   const latch_wire *wire, int source) {
  if (pass->found) latch_note_found(pass, wire, source);
  if (!pass->unprompted)
    latch_note_press(pass, wire, source,
                     latch_hider_of(pass->controls, action, pass->device, source));
}

/* What was down before the wire could see it only gives axes and vectors their value. */
static void set_button(latch_pass *pass, latch_action *action, latch_wire *wire, bool is_down) {
  int source = pass->source;
  if (pass->old_cover && !is_first_look(pass, action, wire, source)) return;
  if (is_down && latch_wire_has(wire, LATCH_OWNED, pass->device, source)) return;
  bool is_won = is_down && latch_won_directions(pass, wire);
  bool is_owned = is_won && may_own(pass, action);
  if (is_down) note_offer(pass, action, wire, source, is_won, is_owned);
  if (is_down && !is_won) return;
  action->causes[0] = (uint16_t)source;
  if (!wire->state.began && !pass->old_cover)
    wire->state.began = pass->controls->junctions[source].pressed_at;
  set_owned(pass, action, wire, source, is_owned);
  latch_wire_set(wire, LATCH_FLOWING, pass->device, source,
                 is_owned || (is_down && action->type != LATCH_BUTTON));
}

/* The wires of one action are neighbours in a walk, so it settles once for each event. */
void latch_follow_button(latch_pass *pass, bool is_down) {
  latch_controls *controls = pass->controls;
  latch_action *unsettled = NULL;
  latch_walk walk = latch_walk_from(controls, pass->source);
  if (is_down && !pass->old_cover)
    controls->junctions[pass->source].pressed_at = ++controls->beginnings & INT64_MAX;
  for (latch_wire *wire; (wire = latch_walk_on(&walk));) {
    latch_action *action = &controls->actions[wire->action];
    bool is_its_own =
        wire->members || (wire->source == pass->source && wire->kind == LATCH_DIGITAL);
    if (!is_its_own || !latch_is_for_device(pass, wire)) continue;
    if (!is_visible(pass, action, pass->source)) {
      if (is_down) note_hidden(pass, action, wire, pass->source);
      continue;
    }
    if (unsettled && unsettled != action) latch_action_settle(pass, unsettled);
    set_button(pass, action, wire, is_down);
    if (!pass->old_cover) unsettled = action;
  }
  if (unsettled) latch_action_settle(pass, unsettled);
}

/* Says whether the filter blocks the axis, and notes that it has to be looked at again afterwards.
 */
static bool note_if_blocked(const latch_pass *pass) {
  latch_device_set blocked =
      latch_filter_blocked(pass->controls->filter) & LATCH_DEVICE_BIT(pass->device);
  pass->controls->junctions[latch_base_of(pass->source)].blocked |= blocked;
  return blocked;
}

static bool admits(latch_pass *pass, const latch_wire *wire) {
  if (wire->kind == LATCH_INJECTED) return true;
  bool is_swallowed =
      pass->controls->filter->swallowed[pass->source] & LATCH_DEVICE_BIT(pass->device);
  return !note_if_blocked(pass) && !is_swallowed && latch_won_directions(pass, wire);
}

static LATCH_INLINE bool is_past(const latch_pass *pass, const latch_shaping *shaping,
                                 latch_device_set was_past, double level) {
  return latch_reaches(level, pass->found || (was_past & LATCH_DEVICE_BIT(pass->device))
                                  ? shaping->release
                                  : shaping->press);
}

/* In a chord an analog source counts at the default press point, as the device has it. */
static bool is_wire_past(const latch_pass *pass, const latch_wire *wire, double level) {
  if (!wire->binding.modifier_count)
    return is_past(pass, wire->shaping, wire->state.past_press_point, level);
  return pass->controls->hardware->past_press_point[wire->source] & LATCH_DEVICE_BIT(pass->device);
}

/* The crossing of an axis that was swallowed has been noted with the filter's verdict. */
static void note_crossing(latch_pass *pass, const latch_action *action, const latch_wire *wire,
                          bool is_admitted, bool is_owned) {
  const latch_filter *filter = pass->controls->filter;
  latch_device_set bit = LATCH_DEVICE_BIT(pass->device);
  latch_verdict verdict = latch_filter_verdict_on(filter, bit);
  if (is_admitted || !(verdict || (filter->swallowed[pass->source] & bit))) {
    note_offer(pass, action, wire, wire->source, is_admitted, is_owned);
  } else if (verdict && !pass->unprompted) {
    latch_note_press(pass, wire, wire->source, (latch_fate){.outcome = latch_outcome_of(verdict)});
  }
}

static void set_level(latch_pass *pass, latch_action *action, latch_wire *wire, double level,
                      bool first_look) {
  latch_wire_state *state = &wire->state;
  latch_device_set bit = LATCH_DEVICE_BIT(pass->device);
  bool past = is_wire_past(pass, wire, level);
  bool is_owned = past && (state->claims[LATCH_OWNED] & bit);
  bool is_admitted = is_owned || admits(pass, wire);
  if (!past || (!is_owned && (first_look || !(state->past_press_point & bit)))) {
    latch_put_devices(&state->too_late, bit, past && !is_admitted);
    is_owned = past && is_admitted && may_own(pass, action);
    if (past) note_crossing(pass, action, wire, is_admitted, is_owned);
    set_owned(pass, action, wire, wire->source, is_owned);
  }
  if (!past && level > 0 && !pass->unprompted)
    latch_note_weak(pass, wire, level, !(state->stirred & bit));
  latch_put_devices(&state->stirred, bit, level > 0);
  latch_put_devices(&state->past_press_point, bit, past);
  bool counts = wire->kind == LATCH_THRESHOLD || wire->binding.modifier_count ? past : level > 0;
  bool follows =
      counts && is_admitted && !(state->too_late & bit) && !(past && action->type == LATCH_BUTTON);
  latch_put_devices(&state->claims[LATCH_FLOWING], bit, is_owned || follows);
}

/* Whether a new level leaves a wire as it is: at rest, or held past its release point. */
static LATCH_INLINE bool stays_put(const latch_wire *wire, latch_device_set bit, double level) {
  const latch_wire_state *state = &wire->state;
  if (wire->binding.modifier_count) return false;
  if (state->claims[LATCH_OWNED] & bit) return latch_reaches(level, wire->shaping->release);
  return level == 0 &&
         !((state->claims[LATCH_FLOWING] | state->past_press_point | state->stirred) & bit);
}

/* A review leaves alone the wires that it does not concern. */
static LATCH_INLINE void follow_level(latch_pass *pass, latch_action *action, latch_wire *wire,
                                      double level) {
  latch_device_set bit = LATCH_DEVICE_BIT(pass->device);
  if (stays_put(wire, bit, level) || !latch_is_for_device(pass, wire)) return;
  if (!is_visible(pass, action, wire->source)) {
    bool past = is_wire_past(pass, wire, level);
    if (past && !(wire->state.past_press_point & bit))
      note_hidden(pass, action, wire, wire->source);
    latch_put_devices(&wire->state.past_press_point, bit, past);
    latch_put_devices(&wire->state.stirred, bit, level > 0);
    return;
  }
  bool first_look = is_first_look(pass, action, wire, wire->source);
  if (first_look || !pass->old_cover || action->review.is_reshaped)
    set_level(pass, action, wire, level, first_look);
}

/* A stick that is first seen on the far side counts as held there. Were it hidden as an overshoot,
 * the end of the snapback would press it. */
static void watch_snapback(latch_pass *pass, latch_action *action, const latch_wire *wire) {
  const latch_shaping *shaping = wire->shaping;
  latch_snapbacks *snapbacks = action->wiring->snapbacks;
  latch_vector value =
      latch_past_dead_zone(shaping, pass->controls->hardware->list[pass->device], pass->source);
  if (!pass->old_cover) {
    latch_snapback moved = {pass->device, pass->source, value,
                            pass->moment->time_ns + shaping->snapback_ns};
    latch_snapback_feed(snapbacks, moved, latch_reaches(latch_length(value), shaping->release));
    note_if_blocked(pass);
  }
  latch_snapback *snapback = latch_snapback_of(snapbacks, pass->device, pass->source);
  for (int index = wire->action;
       latch_snapback_hides(snapback, value) && wire && wire->action == index; wire = wire->next) {
    if ((pass->old_cover && !is_visible(pass, action, wire->source)) ||
        !is_first_look(pass, action, wire, wire->source))
      continue;
    latch_snapback_end(snapbacks, snapback);
    action->review.is_reshaped = pass->old_cover != NULL;
    snapback = NULL;
  }
  latch_action_schedule(pass->controls, action);
}

/* Each wire of the action on the stick has its own copy, so that any of them can be unbound. */
static void remember_way(const latch_pass *pass, const latch_wire *wire) {
  const uint8_t *former = latch_way_memory(pass->controls, wire, pass->device);
  if (!former) return;
  int way = latch_way_of(latch_unsnapped(pass->controls, wire, pass->device), wire->shaping->ways,
                         *former);
  for (int index = wire->action; wire && wire->action == index; wire = wire->next)
    *latch_way_memory(pass->controls, wire, pass->device) = (uint8_t)way;
}

/* Follows an axis with the wires of one action from `wire` on, and gives the first of the next. */
static LATCH_INLINE latch_wire *follow_with(latch_pass *pass, latch_wire *wire) {
  int index = wire->action;
  latch_action *action = &pass->controls->actions[index];
  latch_device_set bit = LATCH_DEVICE_BIT(pass->device);
  latch_device_set stirred = 0;
  if (!wire->shaping->is_as_devices) {
    if (wire->shaping->snapback_ns && latch_sources[pass->source].is_part)
      watch_snapback(pass, action, wire);
    remember_way(pass, wire);
  }
  latch_vector shaped = latch_shape(pass->controls, wire, pass->device);
  double length = action->type == LATCH_VECTOR ? latch_length(shaped) : 0;
  bool stays_past = is_past(pass, wire->shaping, bit, length);
  bool gets_past = is_past(pass, wire->shaping, 0, length);
  action->causes[0] = (uint16_t)pass->source;
  for (; wire && wire->action == index; wire = wire->next) {
    latch_wire_state *state = &wire->state;
    latch_put_devices(&state->whole_past_press_point, bit,
                      state->whole_past_press_point & bit ? stays_past : gets_past);
    stirred |= state->claims[LATCH_FLOWING];
    follow_level(pass, action, wire, latch_level_of(wire, shaped));
    stirred |= state->claims[LATCH_FLOWING];
  }
  if ((stirred & bit) && !pass->old_cover) latch_action_settle(pass, action);
  return wire;
}

void latch_follow_axis(latch_pass *pass) {
  latch_wire *wire = pass->controls->junctions[latch_base_of(pass->source)].wires;
  while (wire) wire = follow_with(pass, wire);
}

void latch_action_follow_stick(latch_pass *pass, const latch_action *action) {
  latch_wire *wire = action->wiring->wires;
  latch_wire *end = wire + action->wiring->wire_count;
  while (wire < end && latch_whole_of(wire->source) != pass->source) wire++;
  if (wire < end) follow_with(pass, wire);
}

void latch_action_follow_injected(latch_pass *pass, latch_action *action) {
  pass->device = LATCH_SCRIPT;
  action->causes[0] = LATCH_NO_SOURCE;
  for (latch_wire *wire = action->wiring->wires;
       wire < action->wiring->wires + action->wiring->wire_count; wire++) {
    if (wire->kind == LATCH_INJECTED)
      follow_level(pass, action, wire, action->injected[wire->lane]);
  }
}

/* Of the directions that a wire has won, a part goes along its lane, and the whole goes as it is.
 */
static latch_vector share_of(const latch_wire *wire, latch_vector delta, int directions) {
  if (!(directions >> (delta.x < 0 ? LATCH_LEFT : LATCH_RIGHT) & 1)) delta.x = 0;
  if (!(directions >> (delta.y < 0 ? LATCH_UP : LATCH_DOWN) & 1)) delta.y = 0;
  if (wire->part == LATCH_WHOLE) return delta;
  double amount =
      wire->part < LATCH_DIRECTIONS ? latch_toward(delta, wire->part) : delta.x + delta.y;
  int direction = wire->lane - 1;
  if (direction % 2 == 0) amount = -amount;
  return direction < LATCH_UP ? (latch_vector){amount, 0} : (latch_vector){0, amount};
}

/* What was being smoothed goes once the wire no longer hears the gyro. */
static latch_vector aim_of(const latch_pass *pass, const latch_wire *wire, const latch_turn *turn,
                           bool is_heard) {
  latch_smoother *smoother =
      wire->smoothers ? &wire->smoothers[pass->device - LATCH_FIRST_PAD] : NULL;
  if (is_heard) return latch_aim(turn, &wire->shaping->aim, smoother);
  if (smoother) *smoother = (latch_smoother){0};
  return LATCH_ZERO;
}

void latch_follow_delta(latch_pass *pass, const latch_signal *signal) {
  for (latch_wire *wire = pass->controls->junctions[pass->source - LATCH_WHOLE].wires; wire;
       wire = wire->next) {
    int directions = wire->kind == LATCH_DELTA ? latch_won_directions(pass, wire) : 0;
    latch_vector delta =
        signal->turn ? aim_of(pass, wire, signal->turn, directions) : signal->delta;
    latch_vector share = directions ? share_of(wire, delta, directions) : LATCH_ZERO;
    if (latch_is_zero(share)) continue;
    wire->state.claims[LATCH_CAUSED] |= LATCH_DEVICE_BIT(pass->device);
    latch_action_add(pass, &pass->controls->actions[wire->action], wire->shaping, wire->source,
                     share);
  }
}

int latch_cut(const latch_controls *controls, latch_wire *wire, latch_device_set lost) {
  latch_wire_state *state = &wire->state;
  latch_standing standing = controls->actions[wire->action].standing;
  bool had_press = false;
  standing.devices &= ~lost;
  latch_device_set smoothed = wire->smoothers ? latch_devices_of(&latch_kinds[LATCH_KIND_PAD]) : 0;
  for (latch_device_set devices =
           state->claims[LATCH_FLOWING] | state->claims[LATCH_CAUSED] | state->too_late | smoothed;
       devices;) {
    int device = latch_take_device(&devices);
    for (int source = latch_wire_end(wire, 0); source <= latch_wire_end(wire, 1); source++) {
      if (latch_visible(&controls->cover, standing, device, source)) continue;
      for (latch_claim claim = LATCH_FLOWING; claim < LATCH_CLAIMS; claim++) {
        had_press |= claim != LATCH_FLOWING && latch_wire_has(wire, claim, device, source);
        latch_wire_set(wire, claim, device, source, false);
      }
      if (wire->smoothers) wire->smoothers[device - LATCH_FIRST_PAD] = (latch_smoother){0};
      state->too_late &= ~LATCH_DEVICE_BIT(device);
    }
  }
  if (!had_press) return 0;
  return wire->kind == LATCH_DELTA ? LATCH_MOTION_CUT : 1 << wire->lane;
}
