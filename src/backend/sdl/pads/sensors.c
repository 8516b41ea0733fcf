#include "backend/sdl/pads/sensors.h"

#include "backend/sdl/pads/motors.h"

#define DEGREES_PER_RADIAN (180 / 3.14159265358979323846)

/* A sample also stands for those that were lost just before it. A longer gap is a pause. */
#define LONGEST_SAMPLE_SECONDS 0.1

static const SDL_SensorType sensor_types[LATCH_SENSORS] = {SDL_SENSOR_GYRO, SDL_SENSOR_ACCEL};

static void start_sensing(latch_sdl_sensors *sensors, SDL_GameController *controller) {
  SDL_version version;
  SDL_GetVersion(&version);
  latch_sdl_enable_reports(controller);
  *sensors = (latch_sdl_sensors){
      .are_wanted = true,
      .has_timestamps = version.minor >= 26,
      .rate_hz = SDL_GameControllerGetSensorDataRate(controller, SDL_SENSOR_GYRO)};
}

/* A host or another input may switch them off at any time, so each call looks again. */
void latch_sdl_switch_sensors(latch_sdl_sensors *sensors, SDL_GameController *controller, bool on) {
  if (!on && !sensors->are_wanted) return;
  if (!sensors->are_wanted) start_sensing(sensors, controller);
  sensors->are_wanted = on;
  for (int index = 0; index < LATCH_SENSORS; index++) {
    SDL_SensorType type = sensor_types[index];
    if (on ? SDL_GameControllerIsSensorEnabled(controller, type) : !sensors->switched_on[index])
      continue;
    sensors->switched_on[index] =
        SDL_GameControllerSetSensorEnabled(controller, type, (SDL_bool)on) == 0 && on;
  }
}

static bool is_sample(const latch_report *report, const latch_sdl_pad *pad, SDL_SensorType type) {
  const SDL_ControllerSensorEvent *sample = &report->event.csensor;
  return sample->type == SDL_CONTROLLERSENSORUPDATE && sample->which == pad->plug.instance &&
         sample->sensor == type;
}

/* Drivers carry a pad's clock over its wrap. Some have none, and some pads let theirs stand. */
static double seconds_by_clock(latch_sdl_sensors *sensors, const SDL_Event *event) {
  uint64_t before_us = sensors->timestamp_us;
#if SDL_VERSION_ATLEAST(2, 26, 0)
  if (sensors->has_timestamps) sensors->timestamp_us = event->csensor.timestamp_us;
#else
  (void)event;
#endif
  return before_us ? (double)(sensors->timestamp_us - before_us) / 1e6 : 0;
}

/* The samples of one pump arrive together, and share the time since the pump before. */
static double seconds_by_arrival(latch_sdl_sensors *sensors, const latch_sdl_pad *pad,
                                 latch_batch batch, int index) {
  const latch_report *first = &batch.reports[index];
  if (first->pump == sensors->pump) return sensors->seconds;
  int count = 0;
  for (; index < batch.count && batch.reports[index].pump == first->pump; index++) {
    count += is_sample(&batch.reports[index], pad, SDL_SENSOR_GYRO);
  }
  return sensors->arrival_ns ? latch_to_seconds(first->time_ns - sensors->arrival_ns) / count : 0;
}

static bool is_likely(double seconds) {
  return seconds > 0 && seconds <= LONGEST_SAMPLE_SECONDS;
}

static double time_sample(latch_sdl_sensors *sensors, const latch_sdl_pad *pad, latch_batch batch,
                          int index) {
  const latch_report *report = &batch.reports[index];
  double seconds = seconds_by_clock(sensors, &report->event);
  if (!is_likely(seconds) && sensors->rate_hz > 0) seconds = 1 / sensors->rate_hz;
  if (seconds == 0) seconds = seconds_by_arrival(sensors, pad, batch, index);
  if (is_likely(seconds)) sensors->seconds = seconds;
  if (report->pump != sensors->pump) sensors->arrival_ns = report->time_ns;
  sensors->pump = report->pump;
  return sensors->seconds;
}

static latch_event event_of(const latch_report *report, double scale) {
  const float *data = report->event.csensor.data;
  return (latch_event){.time_ns = report->time_ns,
                       .values = {data[0] * scale, data[1] * scale, data[2] * scale}};
}

static void pull(const latch_sdl_pad *pad, latch_report *report, int64_t time_ns) {
  if (!is_sample(report, pad, SDL_SENSOR_ACCEL)) return;
  latch_event event = event_of(report, 1 / (double)SDL_STANDARD_GRAVITY);
  event.kind = LATCH_EVENT_PULL;
  event.time_ns = time_ns;
  latch_sdl_tell(&pad->plug, event);
  report->event.type = LATCH_SDL_DROPPED;
}

/* SDL sends the gyro's part of a sample first, and the core needs it last. */
void latch_sdl_deliver_sample(latch_sdl_sensors *sensors, const latch_sdl_pad *pad,
                              latch_batch batch, int index) {
  latch_report *report = &batch.reports[index];
  if (!sensors->are_wanted) return;
  pull(pad, report, report->time_ns);
  if (!is_sample(report, pad, SDL_SENSOR_GYRO)) return;
  if (index + 1 < batch.count) pull(pad, report + 1, report->time_ns);
  latch_event event = event_of(report, DEGREES_PER_RADIAN);
  event.kind = LATCH_EVENT_TURN;
  event.values[3] = time_sample(sensors, pad, batch, index);
  latch_sdl_tell(&pad->plug, event);
}
