/* One connected pad: what model it is, and the news of its buttons, axes, touchpad and battery. */
#ifndef LATCH_SDL_PADS_PAD_H
#define LATCH_SDL_PADS_PAD_H

#include "backend/sdl/plug.h"

typedef struct {
  latch_sdl_plug plug;
  SDL_GameController *controller; /* It is NULL once SDL has quit. */
  latch_pad_model model;
  uint32_t down; /* Each of SDL's buttons has a bit. */
  Sint16 axes[SDL_CONTROLLER_AXIS_MAX];
} latch_sdl_pad;

static inline bool latch_sdl_is_trigger(int axis) {
  return axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT;
}

/* A first report may be junk, so what is down in it is not reported. */
typedef enum { LATCH_NEWS, LATCH_HELD_FIRST, LATCH_HELD_AT_FOCUS } latch_sdl_finding;

/* Reports a change of one of SDL's buttons. */
void latch_sdl_set_pad_button(latch_sdl_pad *pad, int button, bool down, int64_t time_ns,
                              latch_sdl_finding finding);

/* Reports a trigger, or the whole stick that has the axis, as `axes` has it. */
void latch_sdl_submit_pad_axis(const latch_sdl_pad *pad, int axis, int64_t time_ns, bool found);

/* Whether it is a zero or a button-up that SDL may have made up for the pad's removal. */
bool latch_sdl_is_pad_reset(const latch_sdl_pad *pad, const SDL_Event *event);

void latch_sdl_deliver_pad_button(latch_sdl_pad *pad, const latch_report *report);

/* Takes the other axis of the stick out of the batch, if it moved too. */
void latch_sdl_deliver_pad_axis(latch_sdl_pad *pad, latch_batch batch, int index);

latch_pad_model latch_sdl_model_of(SDL_GameController *controller);

/* Gives its latch_features. */
uint32_t latch_sdl_features_of(SDL_GameController *controller);

void latch_sdl_deliver_stroke(const latch_sdl_pad *pad, const latch_report *report);

/* Reports the battery if it is not at `known` any more. */
void latch_sdl_read_battery(const latch_sdl_pad *pad, latch_battery *known, int64_t time_ns);

#endif
