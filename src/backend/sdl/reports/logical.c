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

static void undo_mouse(latch_report *report, Uint32 window_id, Sint32 *x, Sint32 *y,
                       bool *rewritten) {
  SDL_Renderer *renderer = logical_renderer(window_id);
  if (!renderer) return;
  SDL_Point actual;
  SDL_GetMouseState(&actual.x, &actual.y);
  projection projected = project(renderer, actual);
  if (!lands_on(projected, *x, *y)) {
    *rewritten = false;
    return;
  }
  if (*x != actual.x || *y != actual.y) *rewritten = true;
  *x = actual.x;
  *y = actual.y;
  if (*rewritten && SDL_GetHintBoolean(SDL_HINT_MOUSE_RELATIVE_SCALING, SDL_TRUE)) {
    report->motion_x /= projected.unit.x;
    report->motion_y /= projected.unit.y;
  }
}

static void undo_finger(SDL_TouchFingerEvent *touch) {
  if (!logical_renderer(touch->windowID) || !latch_sdl_knows_touch_device(touch->touchId)) return;
  const SDL_Finger *finger = latch_sdl_finger_down(touch->touchId, touch->fingerId);
  if (!finger) return;
  touch->x = finger->x;
  touch->y = finger->y;
}

void latch_undo_logical_size(latch_report *report, bool *rewritten) {
  SDL_Event *event = &report->event;
  if (event->type == SDL_MOUSEMOTION) {
    undo_mouse(report, event->motion.windowID, &event->motion.x, &event->motion.y, rewritten);
  } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
    undo_mouse(report, event->button.windowID, &event->button.x, &event->button.y, rewritten);
  } else if (event->type == SDL_FINGERDOWN || event->type == SDL_FINGERMOTION) {
    undo_finger(&event->tfinger);
  }
}
