#include "bind/handle.h"

#include <string.h>

enum { FEW_NAMES = 40 };

#define CLASS_NAME(id, name, ...) #name,
static const char *const class_names[] = {LATCH_CLASSES(CLASS_NAME)};

static const char *describe_classes(lua_State *L, int classes) {
  for (int number = 0; number < LATCH_CLASS_COUNT; number++) {
    if (classes == 1 << number) return lua_pushfstring(L, "a latch %s", class_names[number]);
  }
  return "a latch object that has this method";
}

latch_handle *latch_check_any_self(lua_State *L, int classes) {
  latch_handle *handle = latch_to_handle(L);
  if (handle && (classes >> handle->class_number & 1)) return handle;
  const char *got = handle ? class_names[handle->class_number] : luaL_typename(L, 1);
  latch_raise(L, "self must be %s, got %s (call methods with a colon)",
              describe_classes(L, classes), got);
}

void latch_raise_self(lua_State *L, int classes) {
  const latch_handle *handle = latch_check_any_self(L, classes);
  int closed = handle->open_class ? LATCH_INPUT_NUMBER : handle->class_number;
  latch_raise(L, "attempt to use a closed %s", class_names[closed]);
}

int latch_resolve_name(lua_State *L, const latch_handle *handle, int index) {
  if (lua_type(L, index) != LUA_TSTRING) latch_raise_argument(L, index, "name", "a string");
  latch_push_slot(L, 1, LATCH_SLOT_STATE);
  lua_getfield(L, -1, "resolve");
  lua_pushvalue(L, index);
  lua_call(L, 1, 2);
  if (lua_isstring(L, -1)) latch_raise(L, "%s", lua_tostring(L, -1));
  int cell =
      latch_check_integer(L, lua_gettop(L) - 1, "cell", handle->first_cell, handle->last_cell);
  lua_pop(L, 3);
  return cell;
}

void *latch_new_block(lua_State *L, size_t bytes, int slots) {
  return memset(latch_new_userdata(L, bytes, slots), 0, bytes);
}

static size_t count_entries(lua_State *L, int table) {
  size_t count = 0;
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) count++;
  return count;
}

/* Half full at most, and an action map of the usual size far less: then a search nearly always ends
 * where it starts. */
static uint32_t name_capacity(size_t names) {
  uint32_t capacity = 1;
  while (capacity <= (names <= FEW_NAMES ? 4 : 2) * names) capacity *= 2;
  return capacity;
}

/* Pushes a block for `handle->names`, made from the `cells` of a state. */
static void push_index(lua_State *L, latch_handle *handle, int state) {
  lua_getfield(L, state, "cells");
  int cells = lua_gettop(L);
  size_t count = lua_istable(L, cells) ? count_entries(L, cells) : 0;
  handle->name_mask = name_capacity(count) - 1;
  latch_name *names = latch_new_block(L, (handle->name_mask + 1) * sizeof *names, 0);
  for (lua_pushnil(L); lua_istable(L, cells) && lua_next(L, cells); lua_pop(L, 1)) {
    if (count-- == 0) latch_raise(L, "the names changed while they were read");
    latch_name name = {
        lua_topointer(L, -2),
        latch_check_integer(L, lua_gettop(L), "cell", handle->first_cell, handle->last_cell)};
    uint32_t position = latch_name_position(handle, name.address);
    while (names[position].address) position = (position + 1) & handle->name_mask;
    names[position] = name;
  }
  lua_settop(L, cells + 1);
  lua_remove(L, cells);
}

static void find_names(lua_State *L, latch_handle *handle, int state) {
  lua_getfield(L, state, "index");
  if (!lua_isuserdata(L, -1)) {
    lua_pop(L, 1);
    push_index(L, handle, state);
  }
  handle->names = lua_touserdata(L, -1);
  handle->name_mask = (uint32_t)(lua_rawlen(L, -1) / sizeof(latch_name) - 1);
  lua_pushvalue(L, -1);
  lua_setfield(L, state, "index");
  latch_set_slot(L, lua_gettop(L) - 1, LATCH_SLOT_NAMES);
}

int latch_close_handle(lua_State *L) {
  latch_handle *handle = latch_to_handle(L);
  if (!handle || !handle->open_class) return 0;
  handle->open_class = 0;
  if (handle->release) handle->release(L, handle);
  return 0;
}

static int collect_handle(lua_State *L) {
  latch_handle *handle = latch_to_handle(L);
  if (!handle) return 0;
  handle->is_collected = true;
  return latch_close_handle(L);
}

/* Every handle has a finalizer, so that no freed memory keeps the seal of an open one. */
static void set_metatable(lua_State *L, int class_number, int state) {
  lua_createtable(L, 0, 5);
  lua_getfield(L, state, "methods");
  lua_setfield(L, -2, "__index");
  if (class_number == LATCH_INPUT_NUMBER || class_number == LATCH_CONTROLS_NUMBER) {
    lua_pushcfunction(L, latch_close_handle);
    lua_setfield(L, -2, "__close");
  }
  lua_pushcfunction(L, collect_handle);
  lua_setfield(L, -2, "__gc");
  lua_pushfstring(L, "latch.%s", class_names[class_number]);
  lua_pushvalue(L, -1);
  lua_setfield(L, -3, "__name");
  lua_setfield(L, -2, "__metatable");
  lua_setmetatable(L, -2);
}

latch_handle *latch_new_handle(lua_State *L, int class_number, int state, latch_cell_range range) {
  luaL_checktype(L, state, LUA_TTABLE);
  int slots = class_number == LATCH_INPUT_NUMBER ? LATCH_SLOT_THREAD : LATCH_SLOT_TABLES;
  latch_handle *handle = latch_new_block(L, sizeof *handle, slots);
  handle->seal = latch_seal_of(handle);
  handle->class_number = class_number;
  handle->first_cell = range.first;
  handle->last_cell = range.first + range.count - 1;
  find_names(L, handle, state);
  set_metatable(L, class_number, state);
  lua_pushvalue(L, state);
  latch_set_slot(L, lua_gettop(L) - 1, LATCH_SLOT_STATE);
  return handle;
}

latch_handle *latch_new_member(lua_State *L, int class_number, int state, latch_cell_range range) {
  latch_handle *handle = latch_new_handle(L, class_number, state, range);
  handle->session = latch_to_handle(L)->session;
  lua_pushvalue(L, 1);
  latch_set_slot(L, lua_gettop(L) - 1, LATCH_SLOT_OWNER);
  return handle;
}

/* core.state(handle, classes) */
static int state_of(lua_State *L) {
  latch_check_self(L, (int)luaL_checkinteger(L, 2));
  latch_push_slot(L, 1, LATCH_SLOT_STATE);
  return 1;
}

const latch_function latch_handle_functions[] = {
    {"state", state_of, LATCH_PRIVATE},
    {"guard", latch_guard, LATCH_PRIVATE},
    {"raise", latch_raise_message, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
