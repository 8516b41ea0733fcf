/* latch for engines that link it statically, as the CMake target latch::latch or as latch.c. */
#ifndef LATCH_H
#define LATCH_H

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

/* Puts latch and its modules in package.preload, so that `require "latch"` needs no file.
 * Call it once the standard libraries are open. It runs none of latch and leaves the stack as it
 * was; like luaL_openlibs, it raises a Lua error if memory runs out. */
void latch_preload(struct lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
