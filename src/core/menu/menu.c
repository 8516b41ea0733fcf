#include "core/menu/menu.h"

#include "core/action/chords.h"
#include "core/action/pointer.h"
#include "core/controls/edit.h"
#include "core/controls/hearing.h"
#include "core/controls/spare.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `member` */
#define EACH_MEMBER(member, first) \
  for (latch_controls *member = (first); member; member = member->group.above)
/* NOLINTEND(bugprone-macro-parentheses) */

latch_menu *latch_menu_of(latch_controls *controls) {
  if (controls->group.menu) return controls->group.menu;
  latch_menu *menu = latch_resize(controls->allocator, NULL, 0, sizeof *menu);
  if (menu) *menu = (latch_menu){0};
  controls->machines[LATCH_MAIN].clocks = 1 << LATCH_FRAME;
  return controls->group.menu = menu;
}

static bool sees(const latch_controls *menu, int device) {
  return menu->layers.places[0].devices & LATCH_DEVICE_BIT(device);
}

static bool is_stopped(const latch_controls *menu) {
  const latch_controls *player = menu->group.menu->player;
  return latch_is_behind(menu) || (player && player->group.stopper);
}

/* Where the menu's pointer is. A stopped group uses what it has heard, as the mouse is ahead. */
static latch_vector pointer_of(const latch_controls *menu) {
  const latch_menu *self = menu->group.menu;
  const latch_devices *devices = menu->devices;
  const latch_device *touch = devices->list[LATCH_TOUCH];
  if (self->finger)
    return touch->cells[self->finger - touch->first_source].latches[LATCH_FRAME].pending.value;
  if (menu->group.pointer && self->player) {
    const latch_machine *machine = self->player->machines;
    return latch_pointer_place(self->player, &machine->actions[menu->group.pointer - 1],
                               machine->now_ns);
  }
  if (is_stopped(menu)) {
    const latch_senses *senses = &menu->machines->senses;
    return (latch_vector){senses->latest.pointer_x, senses->latest.pointer_y};
  }
  return (latch_vector){devices->now.pointer_x, devices->now.pointer_y};
}

/* While a group is stopped, all that it has heard came before the change, so none is dropped. */
static void lay_under_menus(latch_controls *controls, const latch_controls *player,
                            latch_device_set devices, latch_moment moment) {
  if (latch_is_behind(controls)) moment.time_ns = controls->machines->now_ns;
  if (controls->group.menu &&
      !sees(controls, LATCH_MOUSE)) { /* it may not have followed the pointer */
    controls->group.menu->told = pointer_of(controls);
    controls->group.menu->has_jumped = true;
  }
  latch_begin_edit(controls, LATCH_NEVER);
  latch_controls_follow_menus(controls, &moment, devices, !player->group.stopper);
}

void latch_group_restack(latch_controls *player, const latch_moment *moment) {
  EACH_MEMBER(member, player) lay_under_menus(member, player, player->layers.devices, *moment);
}

void latch_group_pass(latch_controls *old, latch_controls *fresh) {
  fresh->group = old->group;
  fresh->layers.under_menus = old->layers.under_menus;
  if (fresh->group.stopper == old) fresh->group.stopper = fresh;
  old->group = (latch_group){.limit = old->group.limit};
  EACH_MEMBER(member, fresh->group.above) {
    member->group.menu->player = fresh;
    member->group.pointer = 0; /* until the menu's next update finds its new number */
  }
}

static void read_listing_anew(latch_controls *menu) {
  int64_t now_ns = menu->machines->now_ns;
  latch_board_tick(&menu->boards[LATCH_FRAME], now_ns, LATCH_NEVER);
  menu->group.menu->edges_read = 0;
}

/* A closed menu has heard the whole log, so it is wound back to where the player is. */
static void join_group(latch_controls *menu, latch_controls *player) {
  latch_machine *machine = menu->machines;
  const latch_machine *original = player->machines;
  latch_controls *top = player;
  while (top->group.above) top = top->group.above;
  top->group.above = menu;
  menu->group.menu->player = player;
  menu->group.menu->finger = 0;
  LATCH_COPY_LIST(menu->allocator, machine->senses.held, original->senses.held);
  for (int index = 0; index < menu->schema->action_count; index++)
    machine->actions[index].grips.count = 0; /* they may be on sources that go down later */
  machine->senses.latest = original->senses.latest;
  machine->now_ns = original->now_ns;
  menu->group.menu->opener_text = latch_is_behind(player) ? original->heard : LATCH_NO_LIMIT;
  machine->heard = menu->group.limit = player->group.limit = original->heard;
  read_listing_anew(menu);
  read_listing_anew(menu);
}

void latch_menu_open(latch_controls *menu, latch_controls *player, latch_context context,
                     const latch_moment *moment) {
  menu->group.hides = context;
  if (!menu->group.menu->player) join_group(menu, player);
  latch_group_restack(player, moment);
}

void latch_menu_close(latch_controls *menu, const latch_moment *moment) {
  latch_controls *player = menu->group.menu->player;
  if (!player) return;
  latch_controls *below = player;
  while (below->group.above != menu) below = below->group.above;
  below->group.above = menu->group.above;
  menu->group.above = menu->group.menu->player = NULL;
  if (player->group.stopper == menu) player->group.stopper = player;
  lay_under_menus(menu, player, 0, *moment);
  menu->group.limit = LATCH_NO_LIMIT;
  latch_hear_signals(menu->machines, LATCH_NEVER);
  latch_group_restack(player, moment);
}

void latch_leave_group(latch_controls *controls, const latch_moment *moment) {
  if (controls->group.menu) latch_menu_close(controls, moment);
  while (controls->group.above) latch_menu_close(controls->group.above, moment);
  latch_menu_free(controls);
}

void latch_menu_free(latch_controls *controls) {
  latch_menu *menu = controls->group.menu;
  if (!menu) return;
  LATCH_FREE_LIST(controls->allocator, menu->items.list);
  controls->group.menu = latch_resize(controls->allocator, menu, sizeof *menu, 0);
}

static bool is_wheel(const latch_entry *entry) {
  return latch_base_of(entry->moment.source) == LATCH_WHEEL;
}

/* Whether the entry is a press or a turn of the wheel that the filter has let through. */
static bool is_press_or_wheel(const latch_entry *entry) {
  bool is_press = entry->kind == LATCH_SIGNAL_EDGE && entry->edge == LATCH_PRESS;
  return !entry->verdict && (is_press || (entry->kind == LATCH_SIGNAL_DELTA && is_wheel(entry)));
}

static bool is_at_a_point(const latch_entry *entry) {
  return (entry->moment.device == LATCH_MOUSE || entry->moment.device == LATCH_TOUCH) &&
         !latch_is_zone(entry->moment.source) && is_press_or_wheel(entry);
}

static bool takes_by_chord(latch_controls *member, const latch_entry *entry) {
  return member->chord_count && (is_press_or_wheel(entry) || entry->kind == LATCH_SIGNAL_AXIS) &&
         latch_chord_takes(member->machines, entry);
}

/* The highest "bound" menu with a chord that takes the entry. The cover has its other bindings. */
static const latch_controls *find_chord(const latch_controls *player, const latch_entry *entry) {
  const latch_controls *found = NULL;
  EACH_MEMBER(member, player->group.above) {
    if (member->group.hides.blocks_bound && takes_by_chord(member, entry)) found = member;
  }
  return found;
}

static bool lets_through(const latch_controls *member, const latch_entry *entry) {
  return member->group.menu &&
         !(member->group.hides.blocks & LATCH_DEVICE_BIT(entry->moment.device));
}

/* Whether the entry's source is among a menu's bindings, which work wherever the pointer is. */
static bool binds(const latch_controls *menu, const latch_entry *entry) {
  latch_walk walk = latch_walk_from(menu, entry->moment.source);
  for (const latch_wire *wire; (wire = latch_walk_on(&walk));) {
    if (menu->wirings[wire->action]->context) return true;
  }
  return false;
}

/* The highest menu that does not block the device as a whole, but has something at that point. */
static const latch_controls *find_taker(const latch_controls *player, const latch_entry *entry) {
  const latch_controls *taker = NULL;
  latch_vector point = {entry->moment.pointer_x, entry->moment.pointer_y};
  EACH_MEMBER(member, player->group.above) {
    const latch_items *items = &member->group.menu->items;
    if (!lets_through(member, entry) || !sees(member, entry->moment.device)) continue;
    int item = latch_item_at(items, point);
    if (latch_is_in_view(items, point) ||
        (item != LATCH_NO_ITEM && (!is_wheel(entry) || items->list.items[item].fields.adjusts[1])))
      taker = member;
  }
  return taker;
}

/* The log has the entry as admitted, so the spare machine must never play it again. */
static void hear_as_withheld(latch_controls *member, latch_entry entry) {
  entry.verdict = LATCH_IS_WITHHELD;
  if (entry.kind == LATCH_SIGNAL_AXIS) entry.position.is_swallowed = true;
  if (entry.kind == LATCH_SIGNAL_EDGE) {
    entry.position.verdict = LATCH_IS_WITHHELD;
    entry.position.kept = 1;
  }
  latch_rejoin(member);
  latch_hear_entry(member->machines, &entry);
  member->group.limit++;
  latch_commit_signals(member);
}

static void list_text(latch_controls *field, const latch_entry *entry) {
  if (entry->kind != LATCH_SIGNAL_TEXT || entry->verdict || !field->layers.wants_text) return;
  if (field->machines->heard - 1 == field->group.menu->opener_text) return;
  latch_change change = {entry->moment, entry->delta, field->cells, .listed_as = LATCH_AS_TEXT};
  latch_board_post(&field->boards[LATCH_FRAME], LATCH_FRAME, &change);
}

/* Whether an entry stops the group, which can delay later signals by a frame. A new edge does,
 * unless it is a direction that the game hears too, which seldom opens or closes anything. */
static bool is_stop(const latch_controls *menu, const latch_entry *entry, uint32_t serial_before) {
  const latch_changes *listed = &menu->boards[LATCH_FRAME].listing.changes;
  const latch_change *last = listed->count ? &listed->items[listed->count - 1] : NULL;
  if (!last || serial_before - last->serial < INT32_MAX) return false;
  return !lets_through(menu, entry) ||
         latch_schema_action(menu->schema, (int)(last->cell - menu->cells))->type == LATCH_BUTTON;
}

static void hear_together(latch_controls *player, const latch_entry *entry) {
  bool has_point = is_at_a_point(entry);
  const latch_controls *taker = has_point ? find_taker(player, entry) : NULL;
  const latch_controls *chord_above = find_chord(player, entry);
  bool is_players_chord = !has_point && takes_by_chord(player, entry);
  EACH_MEMBER(member, player) {
    uint32_t serial = member->boards[LATCH_FRAME].serial;
    bool misses = has_point && member != taker &&
                  (taker || (lets_through(member, entry) && !binds(member, entry)));
    misses |= is_players_chord && !takes_by_chord(member, entry);
    if (member == chord_above) {
      chord_above = NULL;
      misses = false;
    }
    if (misses || chord_above) {
      hear_as_withheld(member, *entry);
    } else {
      member->group.limit++;
      latch_hear_entry(member->machines, entry);
      if (entry->moment.is_urgent) latch_commit_signals(member);
    }
    if (member == player) continue;
    list_text(member, entry);
    if (is_stop(member, entry, serial)) player->group.stopper = member;
  }
}

void latch_group_hear(latch_controls *player, bool to_end) {
  while (latch_is_behind(player) && (to_end || !player->group.stopper)) {
    player->group.has_waited = false;
    hear_together(player, latch_signals_at(player->signals, player->group.limit));
  }
  if (!player->group.above && !player->group.stopper) player->group.limit = LATCH_NO_LIMIT;
}

static bool has_edges(const latch_controls *menu) {
  const latch_board *board = &menu->boards[LATCH_FRAME];
  return menu->group.menu->edges_read < board->listing.changes.count || board->log.count;
}

static bool can_go_on(const latch_controls *player) {
  const latch_controls *stopper = player->group.stopper;
  return !stopper || stopper == player || !has_edges(stopper);
}

static bool has_mouse_moved(const latch_devices *devices) {
  const latch_device *mouse = devices->list[LATCH_MOUSE];
  return mouse->cells[LATCH_MOTION_WHOLE - mouse->first_source].latches[LATCH_FRAME].current.summed;
}

void latch_group_start_frame(latch_controls *player) {
  player->group.owes_move &= player->group.stopper || !player->group.has_waited;
  player->group.owes_move |= has_mouse_moved(player->devices);
  if (can_go_on(player) || player->group.has_waited) player->group.stopper = NULL;
  player->group.has_waited = true;
  latch_group_hear(player, false);
}

static bool is_elsewhere(latch_vector point, latch_vector told) {
  return !isnan(point.x) && (point.x != told.x || point.y != told.y);
}

bool latch_menu_has_news(const latch_controls *menu) {
  return !menu->group.menu->player || has_edges(menu) || menu->group.menu->has_jumped ||
         is_stopped(menu) || is_elsewhere(pointer_of(menu), menu->group.menu->told);
}

static const latch_change *next_edge(latch_controls *menu) {
  latch_menu *self = menu->group.menu;
  const latch_listing *listing = &menu->boards[LATCH_FRAME].listing;
  if (self->edges_read == listing->current_count && has_edges(menu)) read_listing_anew(menu);
  return self->edges_read < listing->current_count ? &listing->changes.items[self->edges_read]
                                                   : NULL;
}

/* Whether the player moved the pointer. A warp, a new viewport or a blocked mouse is a jump. */
static bool sees_move(const latch_controls *menu) {
  if (menu->group.menu->finger || menu->group.pointer) return menu->layers.places[0].devices;
  latch_blocks blocks = menu->machines->senses.latest.blocks;
  return sees(menu, LATCH_MOUSE) &&
         !((blocks.withheld | blocks.captured) & LATCH_DEVICE_BIT(LATCH_MOUSE)) &&
         (has_mouse_moved(menu->devices) || menu->group.menu->player->group.owes_move);
}

latch_news latch_menu_next(latch_controls *menu) {
  latch_menu *self = menu->group.menu;
  latch_controls *player = self->player;
  const latch_change *edge = next_edge(menu);
  while (!edge && can_go_on(player) && is_stopped(menu)) {
    player->group.stopper = NULL;
    latch_group_hear(player, false);
    edge = next_edge(menu);
  }
  latch_news news = {.point = pointer_of(menu), .is_finger = self->finger};
  news.time_ns = is_stopped(menu) ? menu->machines->now_ns : menu->devices->now.time_ns;
  if (edge) {
    news.edge = *edge;
    news.time_ns = edge->moment.time_ns;
    news.is_finger = edge->moment.device == LATCH_TOUCH && !latch_is_zone(edge->moment.source);
    if (edge->moment.device == LATCH_TOUCH ? news.is_finger : !menu->group.pointer)
      news.point = (latch_vector){edge->moment.pointer_x, edge->moment.pointer_y};
  }
  bool is_known = edge ? !news.is_finger && !self->finger : !is_stopped(menu);
  if (self->has_jumped) {
    self->has_jumped = false;
    news = (latch_news){LATCH_POINTER_JUMPED, .point = self->told};
  } else if (is_known && is_elsewhere(news.point, self->told)) {
    self->told = news.point;
    news.kind = sees_move(menu) ? LATCH_POINTER_MOVED : LATCH_POINTER_JUMPED;
  } else if (edge) {
    news.kind = LATCH_EDGED;
    self->edges_read++;
    if (news.is_finger || edge->listed_as == LATCH_AS_CANCEL)
      self->finger = edge->listed_as == LATCH_AS_PRESS ? edge->moment.source : 0;
  }
  return news;
}
