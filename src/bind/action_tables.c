#include "bind/action_tables.h"

#include "bind/functions.h"

/* A reader's cache is a table with weak values: the names of the fields, and then by cell the
 * tables that scripts still hold. Its metatable anchors the latch_tables. */
enum { DOWN = 1, PRESSED, RELEASED, CANCELLED, VALUE, VALUE_X, VALUE_Y, FIRST_TABLE };
static const char *const action_fields[] = {"down",  "pressed", "released", "cancelled",
                                            "value", "x",       "y"};
enum { ALL_FLAGS = (1 << VALUE) - (1 << DOWN) };

/* What was last written to one cell's table. */
typedef struct table_entry {
  latch_vector value;
  struct table_entry *next; /* among the watched */
  int flags;                /* a bit for each of the first four fields */
  bool is_vector, has_table, is_watched;
} table_entry;

/* What has been written to the tables of one Controls or track. */
struct latch_tables {
  struct latch_tables *next; /* of the same input */
  const latch_controls *controls;
  table_entry
      *watched; /* those that may differ from a tick to come; of a track, all that have tables */
  table_entry entries[];
};

static LATCH_INLINE int flags_of(const latch_reading *reading) {
  return reading->down << DOWN | (reading->presses > 0) << PRESSED |
         (reading->releases > 0) << RELEASED | reading->cancelled << CANCELLED;
}

static LATCH_INLINE bool is_current(const table_entry *written, const latch_reading *reading) {
  return written->flags == flags_of(reading) && written->value.x == reading->value.x &&
         written->value.y == reading->value.y;
}

static LATCH_INLINE void write_number(lua_State *L, int field, double *written, double number) {
  if (*written == number) return;
  lua_rawgeti(L, -2, field);
  latch_push_value(L, (latch_vector){number, 0}, false);
  lua_rawset(L, -3);
  *written = number;
}

/* With the cache on top, writes the fields that differ. None of these calls runs a finalizer. */
static void write_table(lua_State *L, latch_tables *tables, table_entry *written,
                        const latch_reading *reading) {
  lua_rawgeti(L, -1, FIRST_TABLE + (int)(written - tables->entries));
  written->has_table = lua_istable(L, -1);
  int flags = flags_of(reading);
  for (int field = DOWN; written->has_table && flags != written->flags; field++) {
    if (!((flags ^ written->flags) >> field & 1)) continue;
    lua_rawgeti(L, -2, field);
    lua_pushboolean(L, flags >> field & 1);
    lua_rawset(L, -3);
    written->flags ^= 1 << field;
  }
  if (written->has_table) {
    write_number(L, written->is_vector ? VALUE_X : VALUE, &written->value.x, reading->value.x);
    if (written->is_vector) write_number(L, VALUE_Y, &written->value.y, reading->value.y);
  }
  lua_pop(L, 1);
}

static LATCH_INLINE void watch_entry(latch_tables *tables, table_entry *written) {
  if (!written->has_table || written->is_watched) return;
  written->is_watched = true;
  written->next = tables->watched;
  tables->watched = written;
}

/* Pushes the input's members, and the cache of one of its Controls. */
static void push_cache(lua_State *L, int input, latch_tables *tables) {
  latch_push_slot(L, input, LATCH_SLOT_MEMBERS);
  lua_pushlightuserdata(L, tables);
  lua_rawget(L, -2);
}

/* A cell is at rest once both clocks agree on it, and neither has edges left to clear. */
static bool is_at_rest(const table_entry *written, const latch_cell *cell, latch_clock clock) {
  return !cell->latches[LATCH_FRAME].is_linked && !cell->latches[LATCH_STEP].is_linked &&
         is_current(written, &cell->latches[!clock].current);
}

static void update_controls(lua_State *L, latch_tables *tables, latch_clock clock) {
  const latch_cell *cells = tables->controls->cells;
  bool has_cache = false;
  for (const latch_cell *cell = tables->controls->boards[clock].changed; cell;
       cell = cell->latches[clock].next)
    watch_entry(tables, &tables->entries[cell - cells]);
  for (table_entry **link = &tables->watched, *written; (written = *link);) {
    const latch_cell *cell = &cells[written - tables->entries];
    if (!is_current(written, &cell->latches[clock].current)) {
      if (!has_cache) push_cache(L, 1, tables);
      has_cache = true;
      write_table(L, tables, written, &cell->latches[clock].current);
    }
    written->is_watched = written->has_table && !is_at_rest(written, cell, clock);
    if (written->is_watched) {
      link = &written->next;
    } else {
      *link = written->next;
    }
  }
  if (has_cache) lua_pop(L, 2);
}

void latch_update_tables(lua_State *L, const latch_session *session) {
  latch_clock clock = session->input->clock;
  for (latch_tables *tables = session->first_tables; tables; tables = tables->next) {
    if (tables->watched || tables->controls->boards[clock].changed)
      update_controls(L, tables, clock);
  }
}

void latch_update_track_tables(lua_State *L, const latch_handle *handle) {
  latch_tables *tables = handle->tables;
  latch_push_slot(L, 1, LATCH_SLOT_TABLES);
  for (table_entry *written = tables->watched; written; written = written->next) {
    latch_reading reading = latch_track_read(handle->track, (int)(written - tables->entries));
    if (written->has_table && !is_current(written, &reading))
      write_table(L, tables, written, &reading);
  }
  lua_pop(L, 1);
}

/* Puts the cache at the top among the input's members, or with nil there takes it out. */
static void set_cache(lua_State *L, int input, latch_tables *tables) {
  latch_push_slot(L, input, LATCH_SLOT_MEMBERS);
  lua_pushlightuserdata(L, tables);
  lua_pushvalue(L, -3);
  lua_rawset(L, -3);
  lua_pop(L, 2);
}

static void rest_tables(lua_State *L, int input, latch_tables *tables) {
  push_cache(L, input, tables);
  for (int cell = 0; cell < tables->controls->schema->cell_count; cell++) {
    if (tables->entries[cell].has_table)
      write_table(L, tables, &tables->entries[cell], &(latch_reading){0});
  }
  lua_pop(L, 2);
}

void latch_end_tables(lua_State *L, const latch_handle *handle) {
  latch_push_slot(L, 1, LATCH_SLOT_OWNER);
  int input = handle->controls ? lua_gettop(L) : 1;
  for (latch_tables **link = &handle->session->first_tables, *tables; (tables = *link);) {
    if (handle->controls && tables != handle->tables) {
      link = &tables->next;
      continue;
    }
    *link = tables->next;
    rest_tables(L, input, tables);
    lua_pushnil(L);
    set_cache(L, input, tables);
  }
  lua_pop(L, 1);
}

/* Pushes an empty table with weak keys or values, and its metatable. */
static void push_weak_table(lua_State *L, const char *mode, int items) {
  lua_createtable(L, items, 0);
  lua_createtable(L, 1, 1);
  lua_pushstring(L, mode);
  lua_setfield(L, -2, "__mode");
  lua_pushvalue(L, -1);
  lua_setmetatable(L, -3);
}

void latch_provide_tables(lua_State *L, latch_handle *handle) {
  if (handle->tables) return;
  const latch_schema *schema = handle->schema;
  size_t entries = (size_t)schema->cell_count;
  push_weak_table(L, "v", FIRST_TABLE + handle->schema->cell_count);
  latch_tables *tables = latch_new_block(L, sizeof *tables + entries * sizeof(table_entry), 0);
  lua_rawseti(L, -2, 1);
  lua_pop(L, 1);
  int cache = lua_gettop(L);
  for (int field = DOWN; field < FIRST_TABLE; field++) {
    lua_pushstring(L, action_fields[field - DOWN]);
    lua_rawseti(L, cache, field);
  }
  if (latch_check_same_schema(L, schema)->tables) { /* a finalizer has been quicker */
    lua_pop(L, 1);
    return;
  }
  if (handle->controls) {
    latch_push_slot(L, 1, LATCH_SLOT_OWNER);
    lua_pushvalue(L, cache);
    set_cache(L, cache + 1, tables);
    lua_pop(L, 1);
    *tables = (latch_tables){handle->session->first_tables, handle->controls, NULL};
    handle->session->first_tables = tables;
  }
  latch_set_slot(L, 1, LATCH_SLOT_TABLES);
  handle->tables = tables;
}

/* Pushes a table that keeps the reader at index 1 alive, so that a script need not. */
static void push_new_table(lua_State *L) {
  static const char *const owners = "latch.owners";
  latch_allow_for_weak_key(L);
  lua_createtable(L, 0, VALUE_Y - 1);
  lua_getfield(L, LUA_REGISTRYINDEX, owners);
  if (!lua_istable(L, -1)) {
    lua_pop(L, 1);
    push_weak_table(L, "k", 0);
    lua_pop(L, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, owners);
  }
  lua_pushvalue(L, -2);
  lua_pushvalue(L, 1);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

/* Pushes the cache and a cell's table, and says whether there is one. */
static bool push_table(lua_State *L, int cell) {
  latch_push_slot(L, 1, LATCH_SLOT_TABLES);
  lua_rawgeti(L, -1, FIRST_TABLE + cell);
  return lua_istable(L, -1);
}

/* With the cache on top, writes every field, which undoes whatever a script has put there. */
static void write_anew(lua_State *L, const latch_handle *handle, int cell) {
  latch_reading reading =
      handle->track ? latch_track_read(handle->track, cell) : *latch_current(handle, cell);
  table_entry *written = &handle->tables->entries[cell];
  written->is_vector = latch_dimensions(latch_schema_type(handle->schema, cell)) == 2;
  written->flags = flags_of(&reading) ^ ALL_FLAGS;
  written->value = (latch_vector){NAN, written->is_vector ? NAN : 0};
  write_table(L, handle->tables, written, &reading);
  watch_entry(handle->tables, written);
}

/* A table that has gone to an action of another type is left with its former fields at rest. */
void latch_move_tables(lua_State *L, const latch_handle *old, const latch_handle *fresh,
                       const int *heirs) {
  if (!old->tables) return;
  latch_push_slot(L, 2, LATCH_SLOT_TABLES);
  latch_push_slot(L, 1, LATCH_SLOT_TABLES);
  for (int cell = 0; cell < old->schema->cell_count; cell++) {
    table_entry *written = &old->tables->entries[cell];
    if (!written->has_table || heirs[cell] < 0) continue;
    write_table(L, old->tables, written, &(latch_reading){0});
    written->has_table = false;
    lua_pushvalue(L, -2);
    lua_rawgeti(L, -2, FIRST_TABLE + cell);
    lua_rawseti(L, -2, FIRST_TABLE + heirs[cell]);
    write_anew(L, fresh, heirs[cell]);
    lua_pop(L, 1);
  }
  lua_pop(L, 2);
}

static int action_table(lua_State *L) {
  latch_handle *handle = latch_check_self(L, LATCH_ON_ACTIONS);
  const latch_schema *schema = handle->schema;
  int cell = latch_check_name(L, handle, 2);
  latch_provide_tables(L, latch_check_same_schema(L, schema));
  if (!push_table(L, cell)) {
    push_new_table(L);
    latch_check_same_schema(L, schema);
    if (!push_table(L, cell)) {
      lua_pushvalue(L, -3);
      lua_rawseti(L, -3, FIRST_TABLE + cell);
      push_table(L, cell);
    }
  }
  lua_insert(L, -2);
  write_anew(L, handle, cell);
  lua_pop(L, 1);
  return 1;
}

const latch_function latch_action_table_functions[] = {
    {"action", action_table, LATCH_ON_ACTIONS},
    {NULL, NULL, 0},
};
