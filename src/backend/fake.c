#include "backend/fake.h"

#include <string.h>

/* 1 / hz is not exact as a double. Landing on a step's end whenever the clock comes within a
 * nanosecond of it keeps that error from ever adding up to a missed step. */
static void snap_to_grid(latch_fake *fake, const latch_grid *grid) {
  int64_t end_ns = latch_grid_end_ns(grid, fake->next_step);
  if (fake->now_ns < end_ns - 1) return;
  if (fake->now_ns > end_ns + 1) {
    fake->next_step = latch_grid_step_at(grid, fake->now_ns + 1);
    end_ns = latch_grid_end_ns(grid, fake->next_step);
  }
  fake->next_step++;
  if (fake->now_ns > end_ns + 1) return;
  fake->now_ns = end_ns;
  fake->remainder_ns = 0;
}

void latch_fake_advance(latch_fake *fake, double seconds) {
  int64_t whole_seconds = (int64_t)seconds;
  double rest_ns = (seconds - (double)whole_seconds) * LATCH_NS_PER_SECOND + fake->remainder_ns;
  int64_t rounded_ns = (int64_t)(rest_ns + 0.5);
  fake->now_ns += whole_seconds * (int64_t)LATCH_NS_PER_SECOND + rounded_ns;
  fake->remainder_ns = rest_ns - (double)rounded_ns;
  snap_to_grid(fake, &fake->backend.input->grid);
}

static int64_t fake_now_ns(latch_backend *backend) {
  return ((const latch_fake *)backend)->now_ns;
}

static void fake_wait(latch_backend *backend, double seconds) {
  latch_fake_advance((latch_fake *)backend, seconds);
}

bool latch_fake_submit(latch_fake *fake, latch_event event) {
  if (!latch_event_is_valid(&event)) return false;
  if (event.kind == LATCH_EVENT_CHARACTER) latch_layout_learn(&fake->layout, &event);
  bool is_locked = fake->mouse_mode == LATCH_MOUSE_LOCKED;
  bool is_of_pointer = event.kind == LATCH_EVENT_POINT || event.kind == LATCH_EVENT_LEAVE;
  if (is_of_pointer && !latch_pointer_follow(&fake->pointer, &event, is_locked)) return true;
  return latch_input_submit(fake->backend.input, &event);
}

latch_answer latch_ideal_answer(const latch_input *input, const latch_request *request) {
  if (latch_is_pad(request->device)) {
    return (latch_answer){.granted = latch_input_is_connected(input, request->device)};
  }
  return (latch_answer){.granted = request->kind != LATCH_FIND_WINDOW};
}

static void warp_fake(latch_fake *fake, const latch_request *request) {
  latch_fake_submit(fake, (latch_event){.time_ns = fake->now_ns,
                                        .kind = LATCH_EVENT_POINT,
                                        .device = LATCH_MOUSE,
                                        .found = true,
                                        .values = {request->values[0], request->values[1]}});
}

latch_answer latch_fake_ask(latch_backend *backend, const latch_request *request) {
  latch_fake *fake = (latch_fake *)backend;
  latch_answer answer = latch_ideal_answer(backend->input, request);
  if (!answer.granted) return answer;
  latch_lights *lights = &fake->lights[request->device];
  switch (request->kind) {
  case LATCH_READ_CLIPBOARD: answer.text = fake->clipboard; break;
  case LATCH_WRITE_CLIPBOARD: fake->clipboard = request->text; break;
  case LATCH_SET_MOUSE_MODE: fake->mouse_mode = (latch_mouse_mode)request->values[0]; break;
  case LATCH_WARP_MOUSE: warp_fake(fake, request); break;
  case LATCH_SET_PLAYER: lights->player = (int)request->values[0]; break;
  case LATCH_SET_LED: memcpy(lights->colour, request->values, sizeof lights->colour); break;
  default: break;
  }
  return answer;
}

static const latch_backend_calls fake_calls = {
    .now_ns = fake_now_ns, .collect = fake_now_ns, .wait = fake_wait, .ask = latch_fake_ask};

void latch_fake_open(latch_fake *fake, latch_input *input) {
  fake->backend = (latch_backend){.calls = &fake_calls, .input = input};
}

latch_fake *latch_as_fake(latch_backend *backend) {
  return backend->calls == &fake_calls ? (latch_fake *)backend : NULL;
}
