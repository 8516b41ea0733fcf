/* SDL2 as the platform's backend.
 *
 *   SDL -> reports/ -> collect.c -> desktop/, pads/, joysticks/ -> the core
 *          any thread | the thread that runs Lua
 *
 * lifetime.c holds the parts, and joins and leaves SDL. This file carries out what the script asks.
 */
#include "backend/platform.h"

#include "backend/sdl/collect.h"

static int64_t platform_now_ns(const latch_backend *backend) {
  return latch_stopwatch_read_ns(&((const latch_sdl *)backend)->stopwatch);
}

static int64_t platform_collect(latch_backend *backend) {
  return latch_sdl_collect((latch_sdl *)backend);
}

static void platform_wait(latch_backend *backend, double seconds) {
  latch_sdl_wait((latch_sdl *)backend, platform_now_ns(backend) + latch_to_ns(seconds));
}

static void platform_sync(latch_backend *backend) {
  latch_sdl *sdl = (latch_sdl *)backend;
  if (!latch_sdl_is_joined(sdl)) return;
  latch_sdl_switch_text(&sdl->desktop.text, &sdl->shares, latch_input_wants_text(backend->input));
  latch_sdl_sync_plugs(&sdl->plugs, &sdl->stopwatch);
}

static latch_answer unless(const char *problem) {
  return (latch_answer){.granted = !problem, .text = problem};
}

static bool has_clipboard(latch_sdl *sdl) {
  return latch_sdl_is_joined(sdl) && SDL_WasInit(SDL_INIT_VIDEO);
}

static latch_answer read_clipboard(latch_sdl *sdl) {
  SDL_free(sdl->clipboard);
  sdl->clipboard = has_clipboard(sdl) ? SDL_GetClipboardText() : NULL;
  return (latch_answer){.granted = true, .text = sdl->clipboard ? sdl->clipboard : ""};
}

static latch_answer set_system_clipboard(latch_sdl *sdl, const char *text) {
  if (!has_clipboard(sdl)) return unless("there is no clipboard without a window");
  return unless(SDL_SetClipboardText(text) == 0 ? NULL : SDL_GetError());
}

static SDL_Window *window_of(latch_sdl *sdl) {
  return latch_sdl_is_joined(sdl) ? latch_sdl_current_window(&sdl->desktop) : NULL;
}

static latch_answer find_window(latch_sdl *sdl) {
  SDL_Point size = {0, 0};
  SDL_Window *window = window_of(sdl);
  if (window) SDL_GetWindowSize(window, &size.x, &size.y);
  return (latch_answer){.granted = window != NULL, .values = {size.x, size.y}, .window = window};
}

static latch_answer set_mouse_mode(latch_sdl *sdl, latch_mouse_mode mode) {
  latch_sdl_mouse *mouse = &sdl->desktop.mouse;
  SDL_Window *window = window_of(sdl);
  if (!window && mode != LATCH_MOUSE_FREE)
    return unless("there is no window to keep the pointer in");
  if (latch_sdl_is_joined(sdl)) return unless(latch_sdl_set_mouse_mode(mouse, window, mode));
  mouse->mode = mode;
  return unless(NULL);
}

static latch_answer warp_mouse(latch_sdl *sdl, latch_vector target) {
  SDL_Window *window = window_of(sdl);
  if (!window) return unless("there is no window to put the pointer in");
  latch_pointer_await_warp(&sdl->desktop.mouse.pointer, target);
  SDL_WarpMouseInWindow(window, (int)target.x, (int)target.y);
  return unless(NULL);
}

static latch_answer place_text(latch_sdl *sdl, const double *values) {
  SDL_Rect field = {(int)values[0], (int)values[1], (int)values[2], (int)values[3]};
  if (latch_sdl_is_joined(sdl)) latch_sdl_place_text(&sdl->desktop.text, field);
  return unless(NULL);
}

static latch_answer set_lights(latch_sdl *sdl, const latch_request *request) {
  SDL_GameController *controller =
      latch_sdl_is_joined(sdl) ? sdl->plugs.slots[request->device].pad.controller : NULL;
  if (!controller) return (latch_answer){.granted = false};
  if (request->kind == LATCH_SET_LED) {
    return (latch_answer){.granted = latch_sdl_set_led(controller, request->values)};
  }
  latch_sdl_set_player(controller, (int)request->values[0]);
  return (latch_answer){.granted = true};
}

static latch_answer platform_ask(latch_backend *backend, const latch_request *request) {
  latch_sdl *sdl = (latch_sdl *)backend;
  switch (request->kind) {
  case LATCH_READ_CLIPBOARD: return read_clipboard(sdl);
  case LATCH_WRITE_CLIPBOARD: return set_system_clipboard(sdl, request->text);
  case LATCH_SET_MOUSE_MODE: return set_mouse_mode(sdl, (latch_mouse_mode)request->values[0]);
  case LATCH_WARP_MOUSE:
    return warp_mouse(sdl, (latch_vector){request->values[0], request->values[1]});
  case LATCH_SET_LED:
  case LATCH_SET_PLAYER: return set_lights(sdl, request);
  case LATCH_PLACE_TEXT: return place_text(sdl, request->values);
  case LATCH_FIND_WINDOW: return find_window(sdl);
  }
  return (latch_answer){.granted = false};
}

static void close_backend(latch_backend *backend) {
  latch_sdl_close((latch_sdl *)backend);
}

static const latch_backend_calls platform_calls = {
    platform_now_ns, platform_collect, platform_wait, platform_sync, platform_ask, close_backend};

size_t latch_platform_bytes(void) {
  return sizeof(latch_sdl);
}

const char *latch_platform_open(latch_backend *block, latch_input *input,
                                const latch_platform_options *options) {
  *block = (latch_backend){.calls = &platform_calls, .input = input};
  return latch_sdl_open((latch_sdl *)block, options);
}
