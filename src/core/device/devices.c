#include "core/device/devices.h"

#include "core/device/calibration.h"
#include "core/device/debounce.h"

#define CLASS(id, name, ...) &latch_##name##_class,
static const latch_device_class *const classes[LATCH_KIND_COUNT] = {LATCH_DEVICE_KINDS(CLASS)};

static latch_device *lay_out_device(latch_devices *devices, int number, latch_arena *arena) {
  const latch_kind *kind = latch_kind_of(number);
  latch_device *device = latch_arena_take(arena, 1, sizeof *device);
  latch_device made = {.all = devices,
                       .calls = classes[kind - latch_kinds],
                       .number = number,
                       .first_source = latch_first_source(kind),
                       .end_source = kind->end_source};
  size_t sources = (size_t)(made.end_source - made.first_source);
  made.cells = latch_arena_take(arena, sources, sizeof(latch_cell));
  made.axes =
      latch_arena_take(arena, latch_is_always_there(number) ? 0 : sources, sizeof(latch_axis));
  made.state = latch_arena_take(arena, 1, made.calls->state_bytes);
  if (device) *device = made;
  return device;
}

void latch_devices_lay_out(latch_devices *devices, latch_arena *arena) {
  for (int number = 0; number < LATCH_DEVICE_COUNT; number++) {
    if (latch_is_always_there(number))
      devices->list[number] = lay_out_device(devices, number, arena);
  }
}

static size_t bytes_of(int number) {
  latch_arena measure = {0};
  lay_out_device(NULL, number, &measure);
  return measure.used_bytes;
}

bool latch_devices_provide(latch_devices *devices, int number, latch_allocator *allocator) {
  char *block = latch_resize(allocator, NULL, 0, bytes_of(number));
  if (!block) return false;
  devices->list[number] =
      lay_out_device(devices, number, &(latch_arena){.block = memset(block, 0, bytes_of(number))});
  return true;
}

void latch_devices_close(latch_devices *devices, latch_allocator *allocator) {
  latch_free_calibrations(devices);
  LATCH_FREE_LIST(allocator, devices->releases);
  for (int number = 0; number < LATCH_DEVICE_COUNT; number++) {
    if (latch_is_always_there(number)) continue;
    devices->list[number] = latch_resize(allocator, devices->list[number], bytes_of(number), 0);
  }
}

void latch_devices_hear(latch_devices *devices, const latch_event *event) {
  devices->now.time_ns = event->time_ns;
  if (devices->debounce_ns && latch_debounce(devices, event)) return;
  latch_device *device = devices->list[event->device];
  device->calls->hear(device, event);
}

void latch_devices_run_timers(latch_devices *devices) {
  if (devices->deadline_ns > devices->now.time_ns) return;
  bool was_recalibrated = devices->is_recalibrated;
  devices->is_recalibrated = false;
  for (int number = 0; was_recalibrated && number < LATCH_DEVICE_COUNT; number++) {
    latch_device *device = devices->list[number];
    if (device && device->connected) device->calls->refresh(device);
  }
  devices->deadline_ns = latch_count_releases(devices);
  if (devices->is_recalibrated) devices->deadline_ns = devices->now.time_ns;
}

static void refresh_all(latch_devices *devices) {
  latch_viewport_update(&devices->viewport);
  for (int number = 0; number < LATCH_DEVICE_COUNT; number++) {
    latch_device *device = devices->list[number];
    if (device && device->calls->refresh) device->calls->refresh(device);
  }
  latch_moment moment = latch_moment_of(devices, LATCH_WINDOW, LATCH_NO_SOURCE);
  if (devices->follows_pointers)
    latch_emit(devices->list[LATCH_WINDOW],
               &(latch_signal){.kind = LATCH_SIGNAL_RESIZE, .moment = &moment});
}

void latch_devices_set_viewport(latch_devices *devices, latch_fit fit, latch_vector logical) {
  latch_viewport *viewport = &devices->viewport;
  bool is_same_size = logical.x == viewport->logical.x && logical.y == viewport->logical.y;
  if (fit == viewport->fit && (is_same_size || fit == LATCH_FIT_NONE)) return;
  viewport->fit = fit;
  viewport->logical = logical;
  devices->now.is_urgent = true;
  refresh_all(devices);
  devices->now.is_urgent = false;
}

void latch_devices_describe(const latch_devices *devices, latch_sink sink) {
  for (int number = 0; number < LATCH_DEVICE_COUNT; number++) {
    const latch_device *device = devices->list[number];
    if (device && device->calls->describe) device->calls->describe(device, sink);
  }
  latch_describe_releases(devices, sink);
}

/* What a script injected is lost too. */
static void lose_focus(latch_device *window) {
  latch_moment moment = latch_moment_of(window->all, LATCH_WINDOW, LATCH_NO_SOURCE);
  latch_device_set lost = 0;
  for (int number = 0; number < LATCH_DEVICE_COUNT; number++) {
    latch_device *device = window->all->list[number];
    if (!device || latch_is_heard(device)) continue;
    lost |= LATCH_DEVICE_BIT(number);
    if (device->calls->cancel) device->calls->cancel(device);
  }
  latch_emit(window, &(latch_signal){.kind = LATCH_SIGNAL_LOST, .moment = &moment, .lost = lost});
}

/* The window's status has in x whether it lacks focus. */
static void hear_window(latch_device *window, const latch_event *event) {
  latch_devices *all = window->all;
  if (event->kind == LATCH_EVENT_FOCUS && event->values[1] != 0) all->has_rules_of_1_1 = false;
  if (event->kind == LATCH_EVENT_RECALL) {
    latch_recall_calibrations(all, event);
  } else if (event->kind == LATCH_EVENT_QUIT) {
    latch_post_status(window, LATCH_NO_SOURCE, LATCH_NOTHING, LATCH_AS_QUIT, LATCH_ZERO);
  } else if (event->kind == LATCH_EVENT_RESIZE) {
    all->viewport.window = latch_event_vector(event, 0);
    all->viewport.pixels = latch_event_vector(event, 2);
    if (!event->found)
      latch_post_status(window, LATCH_NO_SOURCE, LATCH_NOTHING, LATCH_AS_RESIZE, LATCH_ZERO);
    refresh_all(all);
  } else if (all->unfocused != (event->values[0] == 0)) {
    all->unfocused = !all->unfocused;
    latch_post_status(window, LATCH_NO_SOURCE, LATCH_LEVEL,
                      all->unfocused ? LATCH_AS_BLUR : LATCH_AS_FOCUS,
                      (latch_vector){all->unfocused, 0});
    if (all->unfocused) lose_focus(window);
    refresh_all(all);
  }
}

static void describe_window(const latch_device *window, latch_sink sink) {
  latch_vector size = window->all->viewport.window;
  latch_vector pixels = window->all->viewport.pixels;
  latch_describe(
      window, sink,
      (latch_event){.kind = LATCH_EVENT_RESIZE, .values = {size.x, size.y, pixels.x, pixels.y}});
  latch_describe(
      window, sink,
      (latch_event){.kind = LATCH_EVENT_FOCUS,
                    .values = {!window->all->unfocused, !window->all->has_rules_of_1_1}});
  latch_describe_calibrations(window, sink);
}

const latch_device_class latch_window_class = {.hear = hear_window, .describe = describe_window};
const latch_device_class latch_script_class = {0};
