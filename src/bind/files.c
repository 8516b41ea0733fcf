/* Reading and replacing settings files from Lua. */
#include "bind/filesystem.h"

#include <errno.h>
#include <string.h>

#include "bind/functions.h"

enum { FIRST_READ_BYTES = 4096 };

/* Gives 0 or an errno. */
static int read_start(const char *path, char *bytes, size_t most, size_t *length) {
  FILE *file = latch_open_file(path, "rb");
  if (!file) return errno;
  *length = fread(bytes, 1, most, file);
  int error = ferror(file) ? errno : 0;
  (void)fclose(file);
  return error;
}

/* core.read_file(path, most) gives at most that many bytes; or nil, a message and whether the file
 * is missing. One that fills its buffer is read again into a larger one, so that none is open while
 * Lua allocates. */
static int read_whole_file(lua_State *L) {
  const char *path = latch_check_text(L, 1, "path");
  size_t most = (size_t)latch_check_integer(L, 2, "most", 1, INT32_MAX);
  char *bytes = NULL;
  size_t room = 0;
  size_t length = 0;
  int error = 0;
  while (!error && length == room && room < most) {
    size_t growth = room + FIRST_READ_BYTES;
    room = growth < most - room ? room + growth : most;
    lua_settop(L, 2);
    bytes = latch_new_userdata(L, room, 0);
    length = 0;
    error = read_start(path, bytes, room, &length);
  }
  if (error) {
    latch_fail(L, "%s: %s", path, strerror(error));
    lua_pushboolean(L, error == ENOENT);
    return 3;
  }
  lua_pushlstring(L, bytes, length);
  return 1;
}

/* core.replace_file(path, contents) */
static int replace_file(lua_State *L) {
  const char *path = latch_check_text(L, 1, "path");
  size_t length;
  const char *contents = latch_check_bytes(L, 2, "contents", &length);
  int error = latch_replace_file(path, contents, length);
  if (error) return latch_fail(L, "%s: %s", path, strerror(error));
  lua_pushboolean(L, true);
  return 1;
}

const latch_function latch_file_functions[] = {
    {"read_file", read_whole_file, LATCH_PRIVATE},
    {"replace_file", replace_file, LATCH_PRIVATE},
    {NULL, NULL, 0},
};
