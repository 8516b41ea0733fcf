#include "core/action/last_used.h"

/* Less than these is a bump against the desk, or the jitter of a worn stick. */
#define MOUSE_USE_COUNTS 8.0
#define STICK_USE_LEVEL 0.1

#define PAD_REST_NS INT64_C(1000000000)

static bool is_in_use(const latch_last_used *used, int device) {
  return used->last == device + 1 && used->prompted == device + 1;
}

static bool holds_something(const latch_senses *senses, int device) {
  if (latch_is_joystick(device)) return false; /* a pedal at rest is an axis at its end */
  LATCH_EACH_HELD(held, *senses) {
    const latch_position *position = &held->position;
    if (position->device == device && (position->down || position->past)) return true;
  }
  return false;
}

static bool pad_keeps_prompts(latch_last_used *used, const latch_senses *senses, int64_t now_ns) {
  if (!used->prompted || !latch_kind_of(used->prompted - 1)->is_pluggable) return false;
  if (holds_something(senses, used->prompted - 1)) used->busy_ns = now_ns;
  return now_ns - used->busy_ns < PAD_REST_NS;
}

static void use(latch_last_used *used, const latch_moment *moment) {
  *used = (latch_last_used){moment->device + 1, moment->device + 1, moment->time_ns, LATCH_ZERO, 0};
}

static bool is_use(latch_last_used *used, const latch_entry *entry) {
  const latch_moment *moment = &entry->moment;
  if (entry->is_turn) return false; /* a gyro is never quite still */
  if (entry->kind != LATCH_SIGNAL_DELTA) {
    if (used->prompted == moment->device + 1) used->busy_ns = moment->time_ns;
    return entry->edge == LATCH_PRESS;
  }
  if (is_in_use(used, moment->device)) return false;
  used->mouse_travel = latch_sum(used->mouse_travel, entry->delta);
  return moment->source != LATCH_MOTION_WHOLE ||
         latch_square(used->mouse_travel) >= MOUSE_USE_COUNTS * MOUSE_USE_COUNTS;
}

void latch_last_used_hear(latch_last_used *used, const latch_senses *senses,
                          const latch_entry *entry) {
  const latch_moment *moment = &entry->moment;
  if (!is_use(used, entry)) return;
  if (moment->device == LATCH_MOUSE && pad_keeps_prompts(used, senses, moment->time_ns)) {
    *used = (latch_last_used){LATCH_MOUSE + 1, used->prompted, used->busy_ns, LATCH_ZERO, 0};
  } else {
    use(used, moment);
  }
}

/* Jitter adds up to nothing. A stick that is let go does not count, however far it comes back. */
void latch_last_used_push(latch_last_used *used, const latch_moment *moment, double growth) {
  used->stick_travel = growth < -used->stick_travel ? 0 : used->stick_travel + growth;
  if (used->stick_travel >= STICK_USE_LEVEL) use(used, moment);
}

void latch_last_used_keep(latch_last_used *used, latch_device_set kept) {
  if (used->last && !(kept & LATCH_DEVICE_BIT(used->last - 1)))
    *used = (latch_last_used){0, used->prompted, used->busy_ns, LATCH_ZERO, 0};
  if (used->prompted && !(kept & LATCH_DEVICE_BIT(used->prompted - 1))) used->prompted = used->last;
}
