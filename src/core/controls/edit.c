#include "core/controls/edit.h"

#include <assert.h>

#include "core/action/action.h"
#include "core/action/look.h"
#include "core/base/ways.h"
#include "core/controls/pointing.h"
#include "core/controls/review.h"
#include "core/controls/spare.h"

/* An action that a `keeps` names is always affected: its place can change when no other does. */
static void start_edit(latch_edit *edit, const latch_controls *controls, bool drops) {
  memcpy(edit->affected, controls->kept, sizeof edit->affected);
  edit->before = controls->layers;
  edit->drops = drops;
}

static bool is_covering(const latch_layers *layers, int context) {
  return layers->contexts[context].blocks_bound && layers->places[context].depth;
}

static void cover_anew(latch_edit *edit, latch_controls *controls) {
  latch_layers *layers = &controls->layers;
  latch_cover_stack(layers, controls, 0);
  for (int row = 0; row < LATCH_COVER_ROWS; row++) {
    if (layers->cover[row] == edit->before.cover[row]) continue;
    latch_walk walk = latch_walk_from(controls, latch_source_in_row(row));
    for (const latch_wire *wire; (wire = latch_walk_on(&walk));)
      latch_add_action(edit->affected, wire->action);
  }
  LATCH_EACH_ACTION(index, controls->rebound) latch_add_action(edit->affected, index);
}

/* Follows a change of the stack or devices. Depths matter only to what "bound" contexts hide. */
static void place_anew(latch_edit *edit, latch_controls *controls) {
  const latch_layers *before = &edit->before;
  latch_layers *layers = &controls->layers;
  bool moves_cover = false;
  latch_layers_place(layers);
  for (int context = 0; context <= LATCH_MAX_CONTEXTS; context++) {
    latch_place former = before->places[context];
    latch_place place = layers->places[context];
    bool has_moved = former.depth != place.depth;
    moves_cover |= has_moved && layers->contexts[context].blocks_bound;
    if (former.devices == place.devices && !former.depth == !place.depth &&
        before->devices == layers->devices && !(has_moved && before->has_cover))
      continue;
    LATCH_EACH_ACTION_IN(index, controls, context) latch_add_action(edit->affected, index);
  }
  if (moves_cover) cover_anew(edit, controls);
}

static void end_change(latch_controls *controls, const latch_moment *moment) {
  LATCH_EACH_MACHINE(machine, controls) latch_follow_actions(machine, moment);
  latch_end_edit(controls);
}

static void review(latch_controls *controls, const latch_moment *moment, const latch_edit *edit) {
  LATCH_EACH_MACHINE(machine, controls) latch_review(machine, moment, edit);
  end_change(controls, moment);
}

void latch_controls_restack(latch_controls *controls, const latch_moment *moment,
                            const uint8_t *contexts, int count) {
  latch_edit edit;
  start_edit(&edit, controls, true);
  memcpy(controls->layers.stack + 1, contexts, (size_t)count);
  controls->layers.count = count + 1;
  place_anew(&edit, controls);
  review(controls, moment, &edit);
}

void latch_controls_assign(latch_controls *controls, const latch_moment *moment,
                           latch_device_set devices) {
  latch_edit edit;
  start_edit(&edit, controls, false);
  controls->layers.devices =
      devices & ~(LATCH_DEVICE_BIT(LATCH_WINDOW) | LATCH_DEVICE_BIT(LATCH_SCRIPT));
  place_anew(&edit, controls);
  review(controls, moment, &edit);
  latch_last_used_keep(&controls->used, devices);
}

void latch_controls_follow_menus(latch_controls *controls, const latch_moment *moment,
                                 latch_device_set devices, bool drops) {
  latch_edit edit;
  start_edit(&edit, controls, drops);
  controls->layers.devices = devices;
  latch_layers *layers = &controls->layers;
  if (layers->lifted) latch_add_action(edit.affected, layers->lifted - 1);
  layers->under_menus = 0;
  layers->lifted = 0;
  for (const latch_controls *menu = controls->group.above; menu; menu = menu->group.above) {
    bool decides = menu->group.pointer || menu->group.hides.blocks == LATCH_ALL_DEVICES;
    layers->under_menus |= menu->group.hides.blocks;
    if (decides && !controls->group.menu) layers->lifted = menu->group.pointer;
  }
  if (layers->lifted) latch_add_action(edit.affected, layers->lifted - 1);
  place_anew(&edit, controls);
  cover_anew(&edit, controls);
  review(controls, moment, &edit);
}

/* For each source, the link in its list of wires at which the last search stopped; or NULL. */
typedef latch_wire **list_places[LATCH_SOURCE_COUNT];

/* The link to the first wire from a source of the same action as `wire`, or of a later one. */
static latch_wire **link_for(latch_controls *controls, list_places places, const latch_wire *wire) {
  int base = latch_base_of(wire->source);
  latch_wire **link = places[base] ? places[base] : &controls->wires_from[base];
  while (*link && (*link)->action < wire->action) link = &(*link)->next;
  return places[base] = link;
}

static void unlink_wires(latch_controls *controls, list_places places, const latch_wiring *wiring) {
  for (const latch_wire *wire = wiring->wires; wire < wiring->end; wire++) {
    if (wire->source == LATCH_NO_SOURCE) continue;
    latch_wire **link = link_for(controls, places, wire);
    assert(*link == wire);
    *link = wire->next;
    controls->chord_count -= latch_modifier_count(wire) > 0;
  }
}

/* A joystick sends few signals for an unbound axis, so a new binding reads it from the device. */
static void sense_joystick_axis(latch_controls *controls, int source) {
  for (int device = LATCH_JOY; device <= LATCH_LAST_JOY; device++) {
    if (!controls->devices->list[device]) continue;
    latch_position position;
    latch_held at_rest;
    latch_position_read(&position, controls->devices, controls->filter, device, source);
    LATCH_EACH_MACHINE(machine, controls) {
      latch_senses_put(&machine->senses, controls->allocator, &position, &at_rest);
    }
  }
}

static void link_wires(latch_controls *controls, list_places places, const latch_wiring *wiring) {
  for (latch_wire *wire = wiring->end; wire-- > wiring->wires;) {
    if (wire->source == LATCH_NO_SOURCE) continue;
    latch_wire **link = link_for(controls, places, wire);
    wire->next = *link;
    *link = wire;
    controls->chord_count += latch_modifier_count(wire) > 0;
    controls->binds_joysticks |= latch_within(wire->source, LATCH_JOY_BUTTON1, LATCH_JOY_ANY);
  }
}

/* The key and the Shift or AltGr that a `char:` wire needs in the present layout. */
static latch_keystroke keystroke_of(const latch_controls *controls, const latch_wire *wire) {
  const latch_binding *binding = &wire->binding;
  latch_keystroke stroke =
      latch_layout_find(&controls->devices->layout, binding->character, binding->trigger);
  for (int index = 0; stroke.modifier != LATCH_NO_SOURCE && index < binding->modifier_count;
       index++) {
    if (latch_sources_meet(binding->modifiers[index].source, stroke.modifier))
      stroke.modifier = LATCH_NO_SOURCE;
  }
  return stroke;
}

static void give_keystroke(latch_wire *wire, latch_keystroke stroke) {
  wire->source = (uint16_t)stroke.key;
  wire->level_key = (uint16_t)stroke.modifier;
}

/* Gives `char:` wires their keys, and says whether the wires differ from those of `former`.
 * `earlier` is the Controls that `former` belongs to. */
static bool prepare_wires(latch_controls *controls, latch_wiring *wiring,
                          const latch_controls *earlier, const latch_wiring *former) {
  bool differs = former->end - former->wires != wiring->end - wiring->wires;
  if (wiring->keepers) latch_add_action(controls->kept, wiring->action);
  for (latch_wire *wire = wiring->wires; wire < wiring->end; wire++) {
    if (wire->binding.character) give_keystroke(wire, keystroke_of(controls, wire));
    if (latch_is_joystick_axis(wire->source) && !earlier->wires_from[latch_base_of(wire->source)])
      sense_joystick_axis(controls, latch_whole_of(wire->source));
    differs |= !latch_wiring_find(former, wire);
  }
  for (const latch_wire *wire = former->wires; wire < former->end; wire++) {
    if (latch_wiring_find(wiring, wire)) continue;
    latch_add_action(controls->rebound, wiring->action);
    return true;
  }
  return differs;
}

void latch_controls_rewire(latch_controls *controls, const latch_moment *moment,
                           latch_wiring *const *wirings, int count) {
  latch_edit edit;
  list_places places = {NULL};
  bool moves_cover = false;
  start_edit(&edit, controls, true);
  for (int position = 0; position < count; position++) {
    latch_wiring *wiring = wirings[position];
    assert(!position || wirings[position - 1]->action < wiring->action);
    moves_cover |= prepare_wires(controls, wiring, controls, controls->wirings[wiring->action]) &&
                   is_covering(&controls->layers, wiring->context);
    unlink_wires(controls, places, controls->wirings[wiring->action]);
    link_wires(controls, places, wiring);
    latch_note_unless(controls, wiring);
    latch_note_pointing(controls, wiring);
    controls->wirings[wiring->action] = wiring;
    latch_add_action(edit.affected, wiring->action);
  }
  if (moves_cover) cover_anew(&edit, controls);
  review(controls, moment, &edit);
}

void latch_controls_follow_earlier(latch_controls *controls, const latch_moment *moment,
                                   const latch_controls *earlier) {
  latch_edit edit;
  start_edit(&edit, earlier, true);
  latch_layers_place(&controls->layers);
  latch_cover_stack(&controls->layers, controls, 0);
  memset(edit.affected, 0, sizeof edit.affected);
  for (int index = 0; index < controls->schema->action_count; index++) {
    prepare_wires(controls, controls->wirings[index], earlier,
                  controls->machines->actions[index].wiring);
    latch_add_action(edit.affected, index);
  }
  review(controls, moment, &edit);
}

static void follow_layout(latch_edit *edit, latch_controls *controls, list_places places,
                          latch_wire *wire) {
  latch_keystroke stroke = keystroke_of(controls, wire);
  if (stroke.key == wire->source && stroke.modifier == wire->level_key) return;
  const latch_wiring *wiring = controls->wirings[wire->action];
  bool was_visible = wire->source != LATCH_NO_SOURCE &&
                     latch_sees(controls, &controls->machines->actions[wire->action],
                                LATCH_KEYBOARD, wire->source);
  unlink_wires(controls, places, wiring);
  give_keystroke(wire, stroke);
  link_wires(controls, places, wiring);
  latch_add_action(edit->affected, wire->action);
  LATCH_EACH_MACHINE(machine, controls) latch_review_moved_wire(machine, wire, was_visible);
}

void latch_controls_follow_devices(latch_controls *controls, const latch_moment *moment) {
  latch_edit edit;
  list_places places = {NULL};
  start_edit(&edit, controls, false);
  for (int index = 0; index < controls->schema->action_count; index++) {
    latch_wiring *wiring = controls->wirings[index];
    for (latch_wire *wire = wiring->wires; wire < wiring->end; wire++) {
      if (wire->binding.character) follow_layout(&edit, controls, places, wire);
    }
  }
  cover_anew(&edit, controls);
  review(controls, moment, &edit);
}

/* An injected vector snaps to the action's `ways`, as a stick does. */
static void inject_vector(latch_action *action, latch_vector value) {
  double *levels = &action->state.injected[1];
  int ways = action->wiring->options.ways;
  if (ways) {
    latch_vector former = {levels[LATCH_RIGHT] - levels[LATCH_LEFT],
                           levels[LATCH_DOWN] - levels[LATCH_UP]};
    value = latch_snapped(latch_at_most_unit(value), ways, latch_way_of(former, ways, 0));
  }
  for (int direction = 0; direction < LATCH_DIRECTIONS; direction++)
    levels[direction] = latch_toward(value, direction);
}

static void inject_motion(latch_pass *pass, latch_action *action, latch_vector value) {
  if (action->type == LATCH_POINTER) {
    latch_action_place(pass, action, LATCH_NO_SOURCE, value);
  } else if (!latch_is_zero(value)) {
    latch_action_add(pass, action, &action->wiring->options, LATCH_NO_SOURCE, value);
  }
}

static void inject(latch_machine *machine, const latch_moment *moment, int cell,
                   latch_vector value) {
  latch_pass pass = latch_start_pass(machine, moment, LATCH_MOVED);
  latch_action *action = latch_touch_action(machine, machine->controls->schema->cell_actions[cell]);
  if (cell != action->cell || action->type == LATCH_BUTTON) {
    action->state.injected[cell - action->cell] = value.x;
  } else if (!latch_has_rate(action->type)) {
    inject_vector(action, value);
  } else if (!latch_is_muted(machine, &action->wiring->options) &&
             latch_sees(machine->controls, action, LATCH_SCRIPT, LATCH_NO_SOURCE)) {
    inject_motion(&pass, action, value);
  }
  latch_look_at_injected(&pass, action);
  latch_action_settle(&pass, action);
}

void latch_controls_inject(latch_controls *controls, const latch_moment *moment, int cell,
                           latch_vector value) {
  LATCH_EACH_MACHINE(machine, controls) inject(machine, moment, cell, value);
  end_change(controls, moment);
}

void latch_controls_clear(latch_controls *controls, const latch_moment *moment, int cell) {
  LATCH_EACH_MACHINE(machine, controls) latch_clear(machine, moment, cell);
  end_change(controls, moment);
}
