/* Takes the place of src/backend/sdl in a build that leaves it out. */
#include "backend/platform.h"
#include "backend/presence.h"

#ifdef LATCH_WITHOUT_SDL

const char *latch_platform_find(bool may_load) {
  (void)may_load;
  return "this latch was built without LATCH_WITH_SDL2: use latch.feed";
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
