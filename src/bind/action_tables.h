/* The plain tables that `action` gives. latch only ever writes to them, and with no metamethod, so
 * nothing that a script does to one can reach it. */
#ifndef LATCH_BIND_ACTION_TABLES_H
#define LATCH_BIND_ACTION_TABLES_H

#include "bind/handle.h"

/* Brings the tables of all its Controls to the tick of the input at index 1. */
void latch_update_tables(lua_State *L, const latch_session *session);

/* The same for the track at index 1. */
void latch_update_track_tables(lua_State *L, const latch_handle *handle);

/* Leaves the tables of the Controls or the input at index 1 at rest, as that closes. */
void latch_end_tables(lua_State *L, const latch_handle *handle);

/* Gives the Controls or track at index 1 what it needs to have tables, unless it has that. */
void latch_provide_tables(lua_State *L, latch_handle *handle);

/* Passes the tables of the Controls at index 1 to those of its cells that `heirs` has in the one at
 * index 2, which has been provided. */
void latch_move_tables(lua_State *L, const latch_handle *old, const latch_handle *fresh,
                       const int *heirs);

#endif
