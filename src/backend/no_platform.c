/* Takes the place of src/backend/sdl in a build that leaves it out. */
#include "backend/platform.h"

#ifndef LATCH_WITH_SDL2 /* the one C file has both */

const char *latch_platform_find(bool may_load) {
  (void)may_load;
  return "this latch was built without SDL: use latch.feed";
}

size_t latch_platform_bytes(void) {
  return 0;
}

const char *latch_platform_open(latch_backend *block, latch_input *input,
                                const latch_platform_options *options) {
  (void)block, (void)input, (void)options;
  return latch_platform_find(false);
}

#endif
