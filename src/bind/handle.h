/* The userdata behind every object that scripts hold, and its table of names.
 *
 * A handle anchors whatever it points to. Closing frees only what the core took from the allocator,
 * and leaves no pointer to that. Any allocation can run a finalizer that closes something, so a
 * call that changes the core looks at its handle again after the last one. */
#ifndef LATCH_BIND_HANDLE_H
#define LATCH_BIND_HANDLE_H

#include "bind/check.h"
#include "bind/session.h"
#include "core/step/track.h"

/* clang-format off */
#define LATCH_CLASSES(X) \
  X(INPUT, input, 0, 0, 0, false) X(CONTROLS, controls, 0, 0, 0, false) \
  X(TRACK, track, 0, 0, 0, false) X(FAKE, fake, 0, 0, 0, false) LATCH_DEVICE_KINDS(X)

#define LATCH_CLASS_NUMBER(id, ...) LATCH_##id##_NUMBER,
#define LATCH_CLASS_BIT(id, ...) LATCH_ON_##id = 1 << LATCH_##id##_NUMBER,
#define LATCH_IF_PLUGGABLE(id, name, prefix, family, slots, is_pluggable) \
  | ((is_pluggable) ? LATCH_ON_##id : 0)
enum { LATCH_CLASSES(LATCH_CLASS_NUMBER) LATCH_CLASS_COUNT };
enum {
  LATCH_CLASSES(LATCH_CLASS_BIT)
  LATCH_ON_DEVICES = (1 << LATCH_CLASS_COUNT) - LATCH_ON_KEYBOARD,
  LATCH_ON_PLUGGABLE = 0 LATCH_CLASSES(LATCH_IF_PLUGGABLE),
  LATCH_ON_ACTIONS = LATCH_ON_CONTROLS | LATCH_ON_TRACK,
  LATCH_ON_READERS = LATCH_ON_DEVICES | LATCH_ON_ACTIONS,
  LATCH_PRIVATE = 0
};
/* clang-format on */

/* A method of the given classes, or a function of latch.core itself. Lists end with a NULL name. */
typedef struct {
  const char *name;
  lua_CFunction call;
  int classes;
} latch_function;

/* The user values of a handle. Only an input has the last four. */
enum {
  LATCH_SLOT_STATE = 1, /* the table that the Lua side keeps for it */
  LATCH_SLOT_NAMES,     /* the block that holds its `names` */
  LATCH_SLOT_BODY,      /* the block that holds its core object */
  LATCH_SLOT_OWNER,     /* an input's handle, a track's schema, or the bytes of a replay */
  LATCH_SLOT_TABLES,    /* the cache of the tables that `action` has given out */
  LATCH_SLOT_MEMBERS,   /* the set of the bodies of its Controls, and the cache of each latch_tables
                         */
  LATCH_SLOT_CLOSER,
  LATCH_SLOT_ITERATOR,
  LATCH_SLOT_THREAD /* the one that last stepped */
};

/* Lua interns short strings, so a name is found by its address. */
typedef struct {
  const void *address;
  int cell;
} latch_name;

typedef struct latch_handle latch_handle;
struct latch_handle {
  uintptr_t seal;
  int open_class; /* its class's bit, or 0 once it is closed */
  int class_number;
  latch_session *session;  /* NULL for a track */
  const latch_cell *cells; /* NULL for a track, and for a device that comes and goes */
  latch_controls *controls;
  latch_track *track;
  const latch_schema *schema;
  latch_tables *tables;                                /* or NULL */
  void (*release)(lua_State *L, latch_handle *handle); /* the handle is at index 1 */
  int device;
  int first_cell, last_cell; /* that its names stand for; a device's are its sources */
  bool is_collected;
  uint32_t name_mask;
  const latch_name *names;
};

/* Checking a seal takes less than half the time that comparing metatables does. */
static inline uintptr_t latch_seal_of(const latch_handle *handle) {
  return (uintptr_t)handle ^ (uintptr_t)UINT64_C(0x9E3779B97F4A7C15);
}

/* The handle at index 1, open or closed, or NULL. Another userdata may be too small for a seal. */
static inline latch_handle *latch_to_handle(lua_State *L) {
  latch_handle *handle = lua_touserdata(L, 1);
  if (!handle || lua_rawlen(L, 1) < sizeof *handle) return NULL;
  return handle->seal == latch_seal_of(handle) ? handle : NULL;
}

static inline bool latch_is_open(const latch_handle *handle, int classes) {
  int open_class = handle->open_class & classes;
  return open_class && (open_class == LATCH_ON_TRACK || !handle->session->closed);
}

LATCH_COLD _Noreturn void latch_raise_self(lua_State *L, int classes);

/* The open handle at index 1. */
static inline latch_handle *latch_check_self(lua_State *L, int classes) {
  latch_handle *handle = latch_to_handle(L);
  if (!handle || !latch_is_open(handle, classes)) latch_raise_self(L, classes);
  return handle;
}

/* The open Controls or track at index 1, unless a finalizer has given it another schema. */
static inline latch_handle *latch_check_same_schema(lua_State *L, const latch_schema *schema) {
  latch_handle *handle = latch_check_self(L, LATCH_ON_ACTIONS);
  if (handle->schema != schema) latch_raise(L, "the Controls was redeclared during this call");
  return handle;
}

/* The handle at index 1, which may be closed. */
latch_handle *latch_check_any_self(lua_State *L, int classes);

static inline latch_session *latch_check_session(lua_State *L, int classes) {
  return latch_check_self(L, classes)->session;
}

static inline uint32_t latch_name_position(const latch_handle *handle, const void *address) {
  return (uint32_t)((uint64_t)(uintptr_t)address * UINT64_C(0x9E3779B97F4A7C15) >> 40) &
         handle->name_mask;
}

/* The way for long names, other letter cases and mistakes: it asks the state's `resolve`. */
LATCH_COLD int latch_resolve_name(lua_State *L, const latch_handle *handle, int index);

/* The cell that the name at `index` stands for. */
static inline int latch_check_name(lua_State *L, const latch_handle *handle, int index) {
  const void *address = lua_topointer(L, index);
  uint32_t position = latch_name_position(handle, address);
  for (; handle->names[position].address; position = (position + 1) & handle->name_mask) {
    if (handle->names[position].address == address) return handle->names[position].cell;
  }
  return latch_resolve_name(L, handle, index);
}

typedef struct {
  int first, count;
} latch_cell_range;

/* Pushes a handle that counts as closed until latch_open_handle. The table at the positive index
 * `state` has its `methods` and its `cells` by name, if any. Handles of one state share its `index`
 * of those names, which the first one makes. */
latch_handle *latch_new_handle(lua_State *L, int class_number, int state, latch_cell_range range);

/* The same, for a handle that belongs to the input of the handle at index 1. */
latch_handle *latch_new_member(lua_State *L, int class_number, int state, latch_cell_range range);

static inline void latch_open_handle(latch_handle *handle) {
  handle->open_class = 1 << handle->class_number;
}

/* Closes the handle at index 1, unless it is closed already. */
int latch_close_handle(lua_State *L);

/* Pushes a zeroed block. */
void *latch_new_block(lua_State *L, size_t bytes, int slots);

#endif
