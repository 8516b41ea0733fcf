/* The backend of a host that reports events itself: a fake on the real clock. It cannot call the
 * host, so it keeps the latest request of each kind until the host takes it. */
#ifndef LATCH_BACKEND_FEED_H
#define LATCH_BACKEND_FEED_H

#include "backend/fake.h"

/* What is asked of a pad or joystick, and then of the window. */
/* clang-format off */
#define LATCH_HOST_REQUESTS(X) \
  X(RUMBLE, "rumble") X(LED, "led") X(PLAYER, "player") \
  X(TRIGGER_RUMBLE, "trigger_rumble") X(LEFT_EFFECT, "trigger_effect") \
  X(RIGHT_EFFECT, "trigger_effect") X(SENSORS, "sensors") X(FORCE, "force") \
  X(JOYSTICKS, "joysticks") X(TEXT, "text") X(MOUSE, "mouse") X(WARP, "warp") \
  X(CLIPBOARD, "clipboard")

#define LATCH_HOST_ENUMERATOR(id, name) LATCH_HOST_##id,
typedef enum { LATCH_HOST_REQUESTS(LATCH_HOST_ENUMERATOR) LATCH_NO_HOST_REQUEST } latch_host_request;
/* clang-format on */

typedef struct {
  latch_rumble level;
  double seconds; /* that it had left when it was asked for */
} latch_fed_motors;

/* A pad or joystick, with what was last asked of it. */
typedef struct {
  bool has_led, has_player;
  bool senses;
  unsigned waiting; /* a bit for each that waits */
  latch_fed_motors motors, trigger_motors;
  latch_trigger_effect effects[LATCH_TRIGGERS];
  latch_force force;
} latch_fed_device;

typedef struct {
  latch_fake fake; /* its time is that of the latest sync */
  int64_t start_ns;
  int64_t event_ns; /* the time that the host has given its events, until the next poll */
  bool has_event_time;
  unsigned waiting;
  latch_device_set plugged;
  latch_device_set routed; /* until it is, a slot's haptics are those of the device before */
  latch_fed_device devices[LATCH_DEVICE_COUNT];
  bool has_asked_for_joysticks, text_on, has_text_field;
  double text_field[4], warp[2];
  const char *copied;
} latch_feed;

/* Starts in a zeroed struct; the input's time starts here. */
void latch_feed_open(latch_feed *feed, latch_input *input);

/* The feed that a backend is, or NULL. */
latch_feed *latch_as_feed(latch_backend *backend);

/* Starts anew with the device in a slot, or with NULL notes that it has gone. */
void latch_feed_plug(latch_feed *feed, int device, const latch_fed_device *plugged);

/* Takes a waiting request, or gives LATCH_NO_HOST_REQUEST. It sets `device` for a device's. */
latch_host_request latch_feed_take(latch_feed *feed, int *device);

#endif
