/* The backend of a host that reports events itself: a fake on the real clock. It cannot call the
 * host, so it keeps the latest request of each kind until the host takes it. */
#ifndef LATCH_BACKEND_FEED_H
#define LATCH_BACKEND_FEED_H

#include "backend/fake.h"

/* What is asked of a pad, and then of the window. */
/* clang-format off */
#define LATCH_ERRANDS(X) \
  X(RUMBLE, "rumble") X(LED, "led") X(PLAYER, "player") \
  X(TEXT, "text") X(MOUSE, "mouse") X(CLIPBOARD, "clipboard")

#define LATCH_ERRAND_ENUMERATOR(id, name) LATCH_ERRAND_##id,
typedef enum { LATCH_ERRANDS(LATCH_ERRAND_ENUMERATOR) LATCH_NO_ERRAND } latch_errand;
/* clang-format on */

typedef struct {
  bool has_led, has_player;
  bool is_routed;   /* until then, the slot's motors are those of the pad before */
  unsigned errands; /* a bit for each that waits */
  latch_rumble motors;
  double seconds; /* that `motors` had left when they were asked for */
} latch_fed_pad;

typedef struct {
  latch_fake fake; /* its time is that of the latest sync */
  int64_t start_ns;
  unsigned errands;
  latch_fed_pad pads[LATCH_PAD_SLOTS];
  bool text_on, has_text_field;
  double text_field[4];
  latch_mouse_mode mouse_mode;
  const char *copied;
} latch_feed;

/* Starts in a zeroed struct; the input's time starts here. */
void latch_feed_open(latch_feed *feed, latch_input *input);

/* The feed that a backend is, or NULL. */
latch_feed *latch_as_feed(latch_backend *backend);

/* Takes an errand that waits, or gives LATCH_NO_ERRAND. `slot` is set for one of a pad. */
latch_errand latch_feed_take(latch_feed *feed, int *slot);

#endif
