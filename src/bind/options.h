/* An action's options, between Lua and the core's table of them. */
#ifndef LATCH_BIND_OPTIONS_H
#define LATCH_BIND_OPTIONS_H

#include "bind/check.h"
#include "core/wiring/wiring.h"

/* core.options() gives the table of options by name, and the list of the pairs that clash. */
int latch_push_option_table(lua_State *L);

typedef struct {
  latch_options own, by_prefix[LATCH_KIND_COUNT];
  bool has_prefix[LATCH_KIND_COUNT];
} latch_given_options;

/* Reads the table at the positive `index`, whose keys are such as "scale" and "pad.scale". */
void latch_check_action_options(lua_State *L, int index, latch_type type,
                                latch_given_options *given);

#endif
