/* Runs a script with latch linked in, and nowhere else to find a module. It is C++ to show that
 * latch.h serves both languages. */
#include <latch.h>

#include <cstdio>
#include <lua.hpp>

int main(int count, char **arguments) {
  if (count != 2) {
    std::fputs("usage: engine SCRIPT\n", stderr);
    return 2;
  }
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  latch_preload(L);
  bool failed =
      luaL_dostring(L, "package.path, package.cpath = '', ''") || luaL_dofile(L, arguments[1]);
  if (failed) std::fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return failed ? 1 : 0;
}
