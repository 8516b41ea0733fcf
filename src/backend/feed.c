#include "backend/feed.h"

#include <string.h>

#include "backend/real_time.h"

/* Hosts limit the length of a rumble, SDL to 65.5 seconds, so a longer one is asked for again. */
#define LONGEST_RUMBLE_NS INT64_C(60000000000)

static int64_t now_ns(const latch_backend *backend) {
  return latch_real_time_ns() - ((const latch_feed *)backend)->start_ns;
}

static int64_t collect(latch_backend *backend) {
  latch_feed *feed = (latch_feed *)backend;
  for (int slot = 0; slot < LATCH_PAD_SLOTS; slot++) feed->pads[slot].is_routed = true;
  return now_ns(backend);
}

static void pass_time(latch_backend *backend, double seconds) {
  int64_t until_ns = now_ns(backend) + latch_to_ns(seconds);
  for (int64_t left_ns; (left_ns = until_ns - now_ns(backend)) > 0;) latch_real_sleep(left_ns);
}

static void sync_motors(latch_fed_pad *pad, latch_rumble level, int64_t time_ns) {
  bool is_same = level.low == pad->motors.low && level.high == pad->motors.high;
  if (is_same && level.low + level.high == 0) return;
  if (is_same && time_ns < pad->motors.end_ns && level.end_ns >= pad->motors.end_ns) return;
  level.end_ns = latch_earlier(level.end_ns, time_ns + LONGEST_RUMBLE_NS);
  pad->motors = level;
  pad->seconds =
      level.low + level.high == 0 ? 0 : (double)(level.end_ns - time_ns) / LATCH_NS_PER_SECOND;
  pad->errands |= 1U << LATCH_ERRAND_RUMBLE;
}

static void sync_outputs(latch_backend *backend) {
  latch_feed *feed = (latch_feed *)backend;
  const latch_input *input = backend->input;
  int64_t time_ns = feed->fake.now_ns = now_ns(backend);
  for (int slot = 0; slot < LATCH_PAD_SLOTS; slot++) {
    latch_fed_pad *pad = &feed->pads[slot];
    if (!feed->fake.slots.taken[slot] || !pad->is_routed) continue;
    sync_motors(pad, latch_input_motors(input, LATCH_FIRST_PAD + slot, time_ns), time_ns);
  }
  if (feed->text_on == latch_input_wants_text(input)) return;
  feed->text_on = !feed->text_on;
  feed->errands |= 1U << LATCH_ERRAND_TEXT;
}

static latch_answer ask_pad(latch_feed *feed, const latch_request *request) {
  latch_fed_pad *pad = &feed->pads[request->device - LATCH_FIRST_PAD];
  bool is_led = request->kind == LATCH_SET_LED;
  if (!(is_led ? pad->has_led : pad->has_player)) return (latch_answer){.granted = false};
  latch_answer answer = latch_fake_ask(&feed->fake.backend, request);
  if (answer.granted) pad->errands |= 1U << (is_led ? LATCH_ERRAND_LED : LATCH_ERRAND_PLAYER);
  return answer;
}

/* A game may place its text field in every frame. */
static void place_text(latch_feed *feed, const double field[4]) {
  bool is_same = feed->has_text_field;
  for (int side = 0; side < 4; side++) is_same = is_same && field[side] == feed->text_field[side];
  if (is_same) return;
  feed->has_text_field = true;
  memcpy(feed->text_field, field, sizeof feed->text_field);
  feed->errands |= 1U << LATCH_ERRAND_TEXT;
}

static latch_answer ask(latch_backend *backend, const latch_request *request) {
  latch_feed *feed = (latch_feed *)backend;
  switch (request->kind) {
  case LATCH_SET_LED:
  case LATCH_SET_PLAYER: return ask_pad(feed, request);
  case LATCH_PLACE_TEXT: place_text(feed, request->values); break;
  case LATCH_SET_MOUSE_MODE:
    feed->mouse_mode = (latch_mouse_mode)request->values[0];
    feed->errands |= 1U << LATCH_ERRAND_MOUSE;
    break;
  case LATCH_WRITE_CLIPBOARD:
    feed->copied = request->text;
    feed->errands |= 1U << LATCH_ERRAND_CLIPBOARD;
    break;
  default: break;
  }
  return latch_fake_ask(backend, request);
}

static const latch_backend_calls calls = {
    .now_ns = now_ns, .collect = collect, .wait = pass_time, .sync = sync_outputs, .ask = ask};

void latch_feed_open(latch_feed *feed, latch_input *input) {
  feed->fake.backend = (latch_backend){.calls = &calls, .input = input};
  feed->start_ns = latch_real_time_ns();
}

latch_feed *latch_as_feed(latch_backend *backend) {
  return backend->calls == &calls ? (latch_feed *)backend : NULL;
}

static latch_errand take_first(unsigned *errands) {
  unsigned errand = 0;
  while (!(*errands >> errand & 1)) errand++;
  *errands &= ~(1U << errand);
  return (latch_errand)errand;
}

latch_errand latch_feed_take(latch_feed *feed, int *slot) {
  for (*slot = 0; *slot < LATCH_PAD_SLOTS; ++*slot) {
    latch_fed_pad *pad = &feed->pads[*slot];
    if (pad->errands && feed->fake.slots.taken[*slot]) return take_first(&pad->errands);
  }
  return feed->errands ? take_first(&feed->errands) : LATCH_NO_ERRAND;
}
