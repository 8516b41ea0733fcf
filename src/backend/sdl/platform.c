/* SDL2 as the platform's backend. */
#include "backend/platform.h"

#include <math.h>

#include "backend/sdl/state.h"

static int64_t now_ns(const latch_backend *backend) {
  return latch_sdl_now_ns((const latch_sdl *)backend);
}

static int64_t collect(latch_backend *backend) {
  return latch_sdl_collect((latch_sdl *)backend);
}

static void pass_time(latch_backend *backend, double seconds) {
  latch_sdl_wait((latch_sdl *)backend, now_ns(backend) + latch_to_ns(seconds));
}

static void sync_outputs(latch_backend *backend) {
  latch_sdl_sync((latch_sdl *)backend);
}

static latch_answer unless(const char *problem) {
  return (latch_answer){.granted = !problem, .text = problem};
}

static latch_answer set_led(latch_sdl *sdl, const latch_request *request) {
  uint8_t colour[3];
  for (int part = 0; part < 3; part++) colour[part] = (uint8_t)lround(request->values[part] * 255);
  return (latch_answer){.granted =
                            latch_sdl_set_led(sdl, request->device - LATCH_FIRST_PAD, colour)};
}

static latch_answer find_window(latch_sdl *sdl) {
  int width = 0;
  int height = 0;
  void *window = latch_sdl_window(sdl, &width, &height);
  return (latch_answer){.granted = window != NULL, .values = {width, height}, .window = window};
}

static latch_answer ask(latch_backend *backend, const latch_request *request) {
  latch_sdl *sdl = (latch_sdl *)backend;
  const double *values = request->values;
  switch (request->kind) {
  case LATCH_READ_CLIPBOARD:
    return (latch_answer){.granted = true, .text = latch_sdl_clipboard(sdl)};
  case LATCH_WRITE_CLIPBOARD: return unless(latch_sdl_set_clipboard(sdl, request->text));
  case LATCH_SET_MOUSE_MODE:
    return unless(latch_sdl_set_mouse_mode(sdl, (latch_mouse_mode)values[0]));
  case LATCH_SET_LED: return set_led(sdl, request);
  case LATCH_SET_PLAYER:
    return (latch_answer){
        .granted = latch_sdl_set_player(sdl, request->device - LATCH_FIRST_PAD, (int)values[0])};
  case LATCH_PLACE_TEXT:
    latch_sdl_place_text(
        sdl, (latch_rectangle){(int)values[0], (int)values[1], (int)values[2], (int)values[3]});
    return unless(NULL);
  case LATCH_FIND_WINDOW: return find_window(sdl);
  }
  return (latch_answer){.granted = false};
}

static void close_backend(latch_backend *backend) {
  latch_sdl_close((latch_sdl *)backend);
}

static const latch_backend_calls calls = {now_ns,       collect, pass_time,
                                          sync_outputs, ask,     close_backend};

size_t latch_platform_bytes(void) {
  return sizeof(latch_sdl);
}

const char *latch_platform_open(latch_backend *block, latch_input *input,
                                const latch_platform_options *options) {
  *block = (latch_backend){.calls = &calls, .input = input};
  return latch_sdl_open((latch_sdl *)block, input, options);
}
