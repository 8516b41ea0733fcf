#include "core/device/debounce.h"

static latch_event release_event(latch_waiting_release release) {
  return (latch_event){.time_ns = release.due_ns,
                       .kind = LATCH_EVENT_RELEASE,
                       .device = release.device,
                       .source = release.source};
}

bool latch_debounce(latch_devices *devices, const latch_event *event) {
  if (event->kind > LATCH_EVENT_REPEAT && event->kind != LATCH_EVENT_HELD) return false;
  if (devices->has_rules_of_1_1 && event->device != LATCH_KEYBOARD) return false;
  bool is_release = event->kind == LATCH_EVENT_RELEASE;
  for (size_t index = 0; index < devices->releases.count; index++) {
    const latch_waiting_release *release = &devices->releases.items[index];
    if (release->device != event->device || release->source != event->source) continue;
    if (!is_release) LATCH_SHIFT_ITEMS(devices->releases, index + 1, index);
    return is_release;
  }
  if (!is_release || !latch_is_down(devices, event->device, event->source) ||
      !LATCH_MAKE_ROOM(devices->allocator, devices->releases))
    return false;
  int64_t due_ns = devices->now.time_ns + devices->debounce_ns;
  devices->releases.items[devices->releases.count++] =
      (latch_waiting_release){due_ns, event->source, event->device};
  devices->deadline_ns = latch_earlier(devices->deadline_ns, due_ns);
  return true;
}

int64_t latch_count_releases(latch_devices *devices) {
  while (devices->releases.count && devices->releases.items[0].due_ns <= devices->now.time_ns) {
    latch_event event = release_event(devices->releases.items[0]);
    latch_device *device = devices->list[event.device];
    LATCH_SHIFT_ITEMS(devices->releases, 1, 0);
    device->calls->hear(device, &event);
  }
  return devices->releases.count ? devices->releases.items[0].due_ns : LATCH_NEVER;
}

void latch_describe_releases(const latch_devices *devices, latch_sink sink) {
  for (size_t index = 0; index < devices->releases.count; index++) {
    latch_event event = release_event(devices->releases.items[index]);
    event.time_ns = 0;
    latch_describe(devices->list[event.device], sink, event);
  }
}
