/* What lua/latch/menu asks of the core. Each function takes the menu's own Controls first. */
#include "core/menu/menu.h"
#include "bind/functions.h"
#include "core/menu/links.h"

/* The words that items are read by lie on the stack in this order, after the arguments. */
enum { X = 5, Y, WIDTH, HEIGHT, DISABLED, PINNED, ADJUSTS, REEL, ITEM };
static const char *const field_names[] = {"x",        "y",      "width",   "height",
                                          "disabled", "pinned", "adjusts", "reel"};

/* Reading the game's tables can run its code, which may close anything. So call it again then. */
static latch_menu *check_menu(lua_State *L) {
  latch_menu *menu = latch_menu_of(latch_check_self(L, LATCH_ON_CONTROLS)->controls);
  latch_check_memory(L, menu);
  return menu;
}

static int check_item(lua_State *L, int index) {
  return latch_check_integer(L, index, "item", 1, (int)check_menu(L)->items.list.count) - 1;
}

static int push_item(lua_State *L, int item) {
  if (item == LATCH_NO_ITEM) return 0;
  lua_pushinteger(L, item + 1);
  return 1;
}

static void push_field_names(lua_State *L) {
  lua_settop(L, X - 1);
  luaL_checkstack(L, 2 * ITEM, NULL);
  for (int field = X; field < ITEM; field++) lua_pushstring(L, field_names[field - X]);
}

/* Gives its type. Most items have no metatable, and are read sooner. */
static inline int push_field(lua_State *L, int field, bool is_raw) {
  lua_pushvalue(L, field);
  return latch_get_table(L, ITEM, is_raw);
}

static inline bool is_set(lua_State *L, int field, bool is_raw) {
  return push_field(L, field, is_raw) != LUA_TNIL && lua_toboolean(L, -1);
}

/* The field is on top. `number` is the item's, from 1, or 0 for the view. */
static inline double check_field(lua_State *L, int number, int field, int type) {
  double least = field < WIDTH ? -LATCH_MAX_COORDINATE : 0;
  double found = lua_tonumber(L, -1);
  if (type == LUA_TNUMBER && found >= least && found <= LATCH_MAX_COORDINATE) return found;
  int index = lua_gettop(L);
  const char *owner = number ? lua_pushfstring(L, "items[%d]", number) : "view";
  const char *name = lua_pushfstring(L, "%s.%s", owner, field_names[field - X]);
  latch_raise_range(L, index, name, least, LATCH_MAX_COORDINATE);
}

/* Says whether it has one. A size of 0 gets a trace, so that it still has two sides. */
static inline bool read_rectangle(lua_State *L, int number, bool is_raw, latch_box *box) {
  const double least_size = 1e-6;
  int type = push_field(L, WIDTH, is_raw);
  if (type == LUA_TNIL && number) {
    if (push_field(L, HEIGHT, is_raw) == LUA_TNIL) return false;
    lua_pop(L, 1);
  }
  double width = check_field(L, number, WIDTH, type);
  double height = check_field(L, number, HEIGHT, push_field(L, HEIGHT, is_raw));
  double x = check_field(L, number, X, push_field(L, X, is_raw));
  double y = check_field(L, number, Y, push_field(L, Y, is_raw));
  *box = (latch_box){
      {-x, x + (width > 0 ? width : least_size), -y, y + (height > 0 ? height : least_size)}};
  return true;
}

/* The item comes zeroed, but for `is_pinned`, which says whether it can be. */
static inline void read_item(lua_State *L, int number, latch_item_fields *item) {
  if (lua_type(L, ITEM) != LUA_TTABLE)
    latch_raise_argument(L, ITEM, lua_pushfstring(L, "items[%d]", number), "a table");
  bool is_raw = !lua_getmetatable(L, ITEM);
  item->is_placed = read_rectangle(L, number, is_raw, &item->drawn);
  if (!item->is_placed) item->drawn = latch_grid_cell(number - 1, 1);
  item->is_disabled = is_set(L, DISABLED, is_raw);
  item->is_pinned = item->is_pinned && item->is_placed && is_set(L, PINNED, is_raw);
  if (is_set(L, ADJUSTS, is_raw)) item->adjusts[lua_rawequal(L, -1, REEL)] = true;
}

/* core.read_items(controls, items, columns, view) has the same `columns` at each call, or 0. */
static int read_items(lua_State *L) {
  check_menu(L);
  const latch_handle *handle = latch_to_handle(L);
  int count = latch_check_list(L, 2, "items", LATCH_MAX_ITEMS);
  check_menu(L)->items.columns = latch_check_integer(L, 3, "columns", 0, LATCH_MAX_ITEMS);
  bool has_view = lua_istable(L, 4);

  push_field_names(L);
  for (int number = 1; number <= count; number++) {
    latch_item_fields item = {.is_pinned = has_view};
    lua_rawgeti(L, 2, number);
    read_item(L, number, &item);
    lua_settop(L, ITEM - 1);
    if (!latch_is_open(handle, LATCH_ON_CONTROLS)) latch_raise_self(L, LATCH_ON_CONTROLS);
    latch_items *items = &handle->controls->group.menu->items;
    latch_check_memory(
        L, latch_items_put(items, handle->controls->allocator, (size_t)number - 1, &item));
  }
  latch_box view;
  lua_pushvalue(L, 4);
  if (has_view) read_rectangle(L, 0, false, &view);
  latch_items_finish(&check_menu(L)->items, (size_t)count, has_view ? &view : NULL);
  return 0;
}

/* core.item_near(controls, item, number) takes one that has gone, and where it was. */
static int item_near(lua_State *L) {
  latch_item_fields gone = {0};
  int number = latch_check_integer(L, 3, "number", 0, LATCH_MAX_ITEMS);
  int columns = check_menu(L)->items.columns;
  push_field_names(L);
  lua_pushvalue(L, 2);
  if (number) read_item(L, number, &gone);
  if (number && columns) gone.drawn = latch_grid_cell(number - 1, columns);
  return push_item(L, latch_item_near(&check_menu(L)->items, number ? &gone.drawn : NULL));
}

/* core.item_at(controls, x, y) gives an enabled item or nil, and whether the view has the point. */
static int item_at(lua_State *L) {
  const latch_items *items = &check_menu(L)->items;
  latch_vector point = {luaL_checknumber(L, 2), luaL_checknumber(L, 3)};
  int item = latch_item_at(items, point);
  if (item == LATCH_NO_ITEM || items->list.items[item].fields.is_disabled) {
    lua_pushnil(L);
  } else {
    push_item(L, item);
  }
  lua_pushboolean(L, latch_is_in_view(items, point));
  return 2;
}

/* core.item_link(controls, item, direction, kind) */
static int item_link(lua_State *L) {
  int from = check_item(L, 2);
  int direction = latch_check_integer(L, 3, "direction", 0, LATCH_DIRECTIONS - 1);
  int kind = latch_check_integer(L, 4, "kind", 0, LATCH_MOVE_WRAPPING);
  int to = latch_find_link(&check_menu(L)->items, latch_to_handle(L)->controls->allocator, from,
                           direction, (latch_move_kind)kind);
  latch_check_memory(L, to != LATCH_NOT_SEARCHED);
  return push_item(L, to);
}

/* core.scroll_items(controls, x, y, shown) gives where they got to, and which ways they can go. */
static int scroll_items(lua_State *L) {
  latch_items *items = &check_menu(L)->items;
  items->scroll[0] = luaL_checknumber(L, 2);
  items->scroll[1] = luaL_checknumber(L, 3);
  int axes = latch_items_scroll(items, lua_isnoneornil(L, 4) ? LATCH_NO_ITEM : check_item(L, 4));
  latch_push_value(L, (latch_vector){items->scroll[0], items->scroll[1]}, true);
  lua_pushboolean(L, axes & 1);
  lua_pushboolean(L, axes & 2);
  return 4;
}

/* core.open_menu(controls, player, context, pointer_action) */
static int open_menu(lua_State *L) {
  luaL_checktype(L, 3, LUA_TTABLE);
  lua_settop(L, 4);
  latch_context context = {
      .blocks = (latch_device_set)latch_integer_field(L, 3, "blocks", 0, LATCH_ALL_DEVICES)};
  context.blocks_bound = latch_boolean_field(L, 3, "blocks_bound");
  latch_menu *menu = check_menu(L);
  const latch_handle *handle = latch_to_handle(L);
  lua_pushvalue(L, 1);
  lua_pushvalue(L, 2);
  lua_replace(L, 1);
  latch_controls *player = latch_check_self(L, LATCH_ON_CONTROLS)->controls;
  if (player->group.menu || player->signals != handle->controls->signals ||
      (menu->player ? menu->player != player : handle->controls->group.above != NULL))
    latch_raise(L, "a menu lies over one player of its own input");
  int pointer =
      lua_isnil(L, 4) ? 0 : latch_check_integer(L, 4, "pointer", 1, player->schema->action_count);
  if (pointer && player->schema->actions[pointer - 1].type != LATCH_POINTER)
    latch_raise(L, "a menu's `at` must be a pointer");
  handle->controls->group.pointer = pointer;
  latch_moment moment = latch_input_begin_rerouting(handle->session->input, player);
  handle->session->has_menus = true;
  latch_menu_open(handle->controls, player, context, &moment);
  latch_end_change(handle->session);
  return 0;
}

/* core.close_menu(controls) */
static int close_menu(lua_State *L) {
  latch_controls *player = check_menu(L)->player;
  const latch_handle *handle = latch_to_handle(L);
  if (!player) return 0;
  latch_moment moment = latch_input_begin_rerouting(handle->session->input, player);
  latch_menu_close(handle->controls, &moment);
  latch_end_change(handle->session);
  return 0;
}

/* core.menu_has_news(controls) is true while it is closed too, as its player may be. */
static int menu_has_news(lua_State *L) {
  const latch_handle *handle = latch_to_handle(L);
  lua_pushboolean(L, !handle || !latch_is_open(handle, LATCH_ON_CONTROLS) ||
                         !handle->controls->group.menu || latch_menu_has_news(handle->controls));
  return 1;
}

/* core.menu_edge(controls) gives how far the menu has heard. If there is news, it also gives its
 * kind, its cell or text, its source, whether that is a finger, and the pointer's x and y. */
static int menu_edge(lua_State *L) {
  static const char *const kinds[] = {"move", "press", "release", "cancel"};
  if (!check_menu(L)->player) return 0;
  const latch_handle *handle = latch_to_handle(L);
  latch_news news = latch_menu_next(handle->controls);
  lua_pushnumber(L, latch_to_seconds(news.time_ns));
  if (news.kind == LATCH_NO_NEWS) return 1;
  int listed_as = news.kind == LATCH_EDGED ? news.edge.listed_as : 0;
  if (listed_as == LATCH_AS_TEXT) {
    latch_push_typed(L, &handle->controls->devices->text, news.edge.value.x, news.edge.value.y);
    lua_pushliteral(L, "text");
    lua_insert(L, -2);
    return 3;
  }
  lua_Integer cell = listed_as ? news.edge.cell - handle->cells : -1;
  lua_pushstring(L, news.kind == LATCH_POINTER_JUMPED ? "jump" : kinds[listed_as]);
  lua_pushinteger(L, cell);
  lua_pushinteger(L, news.edge.moment.source);
  lua_pushboolean(L, news.is_finger);
  return isnan(news.point.x) ? 5 : 5 + latch_push_value(L, news.point, true);
}

const latch_function latch_menu_functions[] = {
    {"read_items", read_items, LATCH_PRIVATE},     {"item_near", item_near, LATCH_PRIVATE},
    {"item_at", item_at, LATCH_PRIVATE},           {"item_link", item_link, LATCH_PRIVATE},
    {"scroll_items", scroll_items, LATCH_PRIVATE}, {"open_menu", open_menu, LATCH_PRIVATE},
    {"close_menu", close_menu, LATCH_PRIVATE},     {"menu_has_news", menu_has_news, LATCH_PRIVATE},
    {"menu_edge", menu_edge, LATCH_PRIVATE},       {NULL, NULL, 0},
};
