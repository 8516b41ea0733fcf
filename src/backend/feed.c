#include "backend/feed.h"

#include <string.h>

#include "backend/real_time.h"

/* Hosts limit the length of a rumble, SDL to 65.5 seconds, so a longer one is asked for again. */
#define LONGEST_RUMBLE_NS INT64_C(60000000000)

static int64_t feed_now_ns(latch_backend *backend) {
  return latch_real_time_ns() - ((const latch_feed *)backend)->start_ns;
}

static int64_t feed_collect(latch_backend *backend) {
  latch_feed *feed = (latch_feed *)backend;
  feed->routed = feed->plugged;
  feed->has_event_time = false;
  return feed_now_ns(backend);
}

static void feed_wait(latch_backend *backend, double seconds) {
  int64_t until_ns = feed_now_ns(backend) + latch_to_ns(seconds);
  for (int64_t left_ns; (left_ns = until_ns - feed_now_ns(backend)) > 0;) latch_real_sleep(left_ns);
}

/* Says whether the host has to hear of them. */
static bool sync_motors(latch_fed_motors *motors, const latch_mixer *mixer, int64_t time_ns) {
  latch_rumble level = latch_mixer_level(mixer, time_ns);
  bool is_same = level.low == motors->level.low && level.high == motors->level.high;
  bool is_still = level.low + level.high == 0;
  if (is_same && is_still) return false;
  if (is_same && time_ns < motors->level.end_ns && level.end_ns >= motors->level.end_ns)
    return false;
  level.end_ns = latch_earlier(level.end_ns, time_ns + LONGEST_RUMBLE_NS);
  *motors = (latch_fed_motors){level, is_still ? 0 : latch_to_seconds(level.end_ns - time_ns)};
  return true;
}

static void note_request(latch_fed_device *fed, latch_host_request kind, bool is_needed) {
  fed->waiting |= (unsigned)is_needed << kind;
}

static void sync_device(latch_fed_device *fed, const latch_input *input, int device,
                        int64_t time_ns) {
  const latch_haptics *haptics = latch_input_haptics(input, device);
  note_request(fed, LATCH_HOST_RUMBLE, sync_motors(&fed->motors, &haptics->motors, time_ns));
  note_request(fed, LATCH_HOST_TRIGGER_RUMBLE,
               sync_motors(&fed->trigger_motors, &haptics->trigger_motors, time_ns));
  for (int side = 0; side < LATCH_TRIGGERS; side++) {
    note_request(fed, (latch_host_request)(LATCH_HOST_LEFT_EFFECT + side),
                 !latch_is_same_effect(fed->effects[side], haptics->effects[side]));
    fed->effects[side] = haptics->effects[side];
  }
  note_request(fed, LATCH_HOST_FORCE, !latch_is_same_force(fed->force, haptics->force));
  fed->force = haptics->force;
  bool senses = latch_input_wants_sensors(input, device);
  note_request(fed, LATCH_HOST_SENSORS, fed->senses != senses);
  fed->senses = senses;
}

static void feed_sync(latch_backend *backend) {
  latch_feed *feed = (latch_feed *)backend;
  const latch_input *input = backend->input;
  int64_t time_ns = feed->fake.now_ns = feed_now_ns(backend);
  for (latch_device_set devices = feed->routed; devices;) {
    int device = latch_take_device(&devices);
    sync_device(&feed->devices[device], input, device, time_ns);
  }
  if (input->wants_joysticks && !feed->has_asked_for_joysticks)
    feed->waiting |= 1U << LATCH_HOST_JOYSTICKS;
  feed->has_asked_for_joysticks = input->wants_joysticks;
  if (feed->text_on == latch_input_wants_text(input)) return;
  feed->text_on = !feed->text_on;
  feed->waiting |= 1U << LATCH_HOST_TEXT;
}

static latch_answer ask_pad(latch_feed *feed, const latch_request *request) {
  latch_fed_device *pad = &feed->devices[request->device];
  bool is_led = request->kind == LATCH_SET_LED;
  if (!(is_led ? pad->has_led : pad->has_player)) return (latch_answer){.granted = false};
  latch_answer answer = latch_fake_ask(&feed->fake.backend, request);
  note_request(pad, is_led ? LATCH_HOST_LED : LATCH_HOST_PLAYER, answer.granted);
  return answer;
}

static void note_text_field(latch_feed *feed, const double field[4]) {
  feed->has_text_field = true;
  memcpy(feed->text_field, field, sizeof feed->text_field);
  feed->waiting |= 1U << LATCH_HOST_TEXT;
}

static latch_answer feed_ask(latch_backend *backend, const latch_request *request) {
  latch_feed *feed = (latch_feed *)backend;
  switch (request->kind) {
  case LATCH_SET_LED:
  case LATCH_SET_PLAYER: return ask_pad(feed, request);
  case LATCH_PLACE_TEXT: note_text_field(feed, request->values); break;
  case LATCH_SET_MOUSE_MODE: feed->waiting |= 1U << LATCH_HOST_MOUSE; break;
  case LATCH_WARP_MOUSE:
    memcpy(feed->warp, request->values, sizeof feed->warp);
    latch_pointer_await_warp(&feed->fake.pointer, (latch_vector){feed->warp[0], feed->warp[1]});
    feed->waiting |= 1U << LATCH_HOST_WARP;
    break;
  case LATCH_WRITE_CLIPBOARD:
    feed->copied = request->text;
    feed->waiting |= 1U << LATCH_HOST_CLIPBOARD;
    break;
  default: break;
  }
  return latch_fake_ask(backend, request);
}

static const latch_backend_calls feed_calls = {.now_ns = feed_now_ns,
                                               .collect = feed_collect,
                                               .wait = feed_wait,
                                               .sync = feed_sync,
                                               .ask = feed_ask};

void latch_feed_open(latch_feed *feed, latch_input *input) {
  feed->fake.backend = (latch_backend){.calls = &feed_calls, .input = input};
  feed->start_ns = latch_real_time_ns();
}

latch_feed *latch_as_feed(latch_backend *backend) {
  return backend->calls == &feed_calls ? (latch_feed *)backend : NULL;
}

static latch_host_request take_first(unsigned *waiting) {
  unsigned kind = 0;
  while (!(*waiting >> kind & 1)) kind++;
  *waiting &= ~(1U << kind);
  return (latch_host_request)kind;
}

void latch_feed_plug(latch_feed *feed, int device, const latch_fed_device *plugged) {
  latch_put_devices(&feed->plugged, LATCH_DEVICE_BIT(device), plugged);
  feed->routed &= ~LATCH_DEVICE_BIT(device);
  if (plugged) feed->devices[device] = *plugged;
}

latch_host_request latch_feed_take(latch_feed *feed, int *device) {
  for (latch_device_set devices = feed->plugged; devices;) {
    *device = latch_take_device(&devices);
    if (feed->devices[*device].waiting) return take_first(&feed->devices[*device].waiting);
  }
  return feed->waiting ? take_first(&feed->waiting) : LATCH_NO_HOST_REQUEST;
}
