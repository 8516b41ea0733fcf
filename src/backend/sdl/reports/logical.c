#include "backend/sdl/reports/logical.h"

#include <math.h>

static SDL_Renderer *logical_renderer(Uint32 window_id) {
  SDL_Window *window = SDL_GetWindowFromID(window_id);
  SDL_Renderer *renderer = window ? SDL_GetRenderer(window) : NULL;
  int width = 0;
  if (renderer) SDL_RenderGetLogicalSize(renderer, &width, NULL);
  return width ? renderer : NULL;
}

/* The logical place of a window point, and the logical size of a window unit. */
typedef struct {
  SDL_FPoint point, unit;
} projection;

static projection project(SDL_Renderer *renderer, SDL_Point point) {
  enum { SPAN = 1024 };
  SDL_FPoint here;
  SDL_FPoint there;
  SDL_RenderWindowToLogical(renderer, point.x, point.y, &here.x, &here.y);
  SDL_RenderWindowToLogical(renderer, point.x + SPAN, point.y + SPAN, &there.x, &there.y);
  return (projection){here, {(there.x - here.x) / SPAN, (there.y - here.y) / SPAN}};
}

/* The renderer truncates twice: the bar's width, then the result. */
static bool lands_on(projection projected, int x, int y) {
  return fabsf(projected.point.x - (float)x) <= 1 + projected.unit.x &&
         fabsf(projected.point.y - (float)y) <= 1 + projected.unit.y;
}

static void undo_mouse(latch_report *report, Uint32 window_id, SDL_Point *seen, bool *rewritten) {
  SDL_Renderer *renderer = logical_renderer(window_id);
  if (!renderer) return;
  SDL_Point actual;
  SDL_GetMouseState(&actual.x, &actual.y);
  projection projected = project(renderer, actual);
  if (!lands_on(projected, seen->x, seen->y)) {
    *rewritten = false;
    return;
  }
  if (seen->x != actual.x || seen->y != actual.y) *rewritten = true;
  *seen = actual;
  if (*rewritten && SDL_GetHintBoolean(SDL_HINT_MOUSE_RELATIVE_SCALING, SDL_TRUE)) {
    report->motion_x /= projected.unit.x;
    report->motion_y /= projected.unit.y;
  }
}

static void undo_finger(SDL_TouchFingerEvent *touch) {
  if (!logical_renderer(touch->windowID) || !latch_sdl_knows_touch_device(touch->touchId)) return;
  for (int index = SDL_GetNumTouchFingers(touch->touchId) - 1; index >= 0; index--) {
    const SDL_Finger *finger = SDL_GetTouchFinger(touch->touchId, index);
    if (!finger || finger->id != touch->fingerId) continue;
    touch->x = finger->x;
    touch->y = finger->y;
  }
}

void latch_undo_logical_size(latch_report *report, bool *rewritten) {
  SDL_Event *event = &report->event;
  if (event->type == SDL_MOUSEMOTION) {
    SDL_Point point = {event->motion.x, event->motion.y};
    undo_mouse(report, event->motion.windowID, &point, rewritten);
    event->motion.x = point.x;
    event->motion.y = point.y;
  } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
    SDL_Point point = {event->button.x, event->button.y};
    undo_mouse(report, event->button.windowID, &point, rewritten);
    event->button.x = point.x;
    event->button.y = point.y;
  } else if (event->type == SDL_FINGERDOWN || event->type == SDL_FINGERMOTION) {
    undo_finger(&event->tfinger);
  }
}
