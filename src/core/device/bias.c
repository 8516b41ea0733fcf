#include "core/device/bias.h"

#include <string.h>

#define LEAST_WINDOW_SECONDS 0.5
#define LEAST_WINDOW_SAMPLES 10
#define STILL_SECONDS 2.0
#define EASE_IN_SECONDS 3.0
#define HALF_LIFE_SECONDS 0.1
#define PATIENCE_SECONDS 10.0
#define LENIENCE_PER_SECOND 0.1
#define LENIENCE_LOST_BY_MOTION 0.1

/* A steady turn looks just like a bias. No gyro is this far off, in degrees a second. */
#define LARGEST_BIAS 12.0

/* The bounds of the noise, for the gyro and the accelerometer. Without the lower ones, one window
 * of equal readings would leave nothing still ever again. */
static const double most_noise[] = {1, 0.25};
static const double least_noise[] = {0.125, 0.005};

/* A range beyond these spoils a measurement. */
static const double most_tremor[] = {4, 0.25};

static void restart(latch_bias *bias) {
  memset(&bias->window, 0, sizeof bias->window);
}

static void add_sample(latch_bias *bias, latch_triple speed, latch_triple pull, double seconds) {
  const double sample[LATCH_CHANNELS] = {speed.x, speed.y, speed.z, pull.x, pull.y, pull.z};
  if (bias->window.samples < 1) {
    restart(bias);
    memcpy(bias->window.least, sample, sizeof sample);
    memcpy(bias->window.most, sample, sizeof sample);
  }
  for (int channel = 0; channel < LATCH_CHANNELS; channel++) {
    if (sample[channel] < bias->window.least[channel])
      bias->window.least[channel] = sample[channel];
    if (sample[channel] > bias->window.most[channel]) bias->window.most[channel] = sample[channel];
  }
  bias->window.sum = latch_along(bias->window.sum, speed, 1);
  bias->window.samples++;
  bias->window.seconds += seconds;
}

static latch_triple mean_of(const latch_bias *bias) {
  return latch_times(bias->window.sum, 1 / bias->window.samples);
}

/* Lowers the noise to what the window shows, and says whether every channel is within it. */
static bool is_still(latch_bias *bias) {
  bool is_quiet = true;
  for (int channel = 0; channel < LATCH_CHANNELS; channel++) {
    double range = bias->window.most[channel] - bias->window.least[channel];
    double *noise = &bias->noise[channel];
    if (*noise == 0) *noise = most_noise[channel / 3];
    if (range < *noise) *noise = fmax(range, least_noise[channel / 3]);
    is_quiet &= range <= *noise * (1 + bias->lenience);
  }
  return is_quiet && latch_magnitude(mean_of(bias)) <= LARGEST_BIAS;
}

/* The first estimate counts at once. Later ones ease in, since the player may be aiming slowly. */
static void follow_mean(latch_bias *bias, double seconds) {
  double ease = latch_stretch(bias->window.seconds, STILL_SECONDS, STILL_SECONDS + EASE_IN_SECONDS);
  double kept =
      bias->confidence > 0 ? exp2(-ease * seconds / HALF_LIFE_SECONDS / bias->confidence) : 0;
  bias->bias = latch_along(latch_times(bias->bias, kept), mean_of(bias), 1 - kept);
  bias->confidence = latch_stretch(bias->confidence + seconds, 0, 1);
}

static void learn_by_stillness(latch_bias *bias, double seconds) {
  if (bias->window.seconds < STILL_SECONDS)
    bias->lenience = latch_stretch(bias->lenience + LENIENCE_PER_SECOND * seconds, 0, 1);
  if (bias->window.seconds < LEAST_WINDOW_SECONDS || bias->window.samples < LEAST_WINDOW_SAMPLES)
    return;
  bool is_learning = bias->window.seconds >= STILL_SECONDS;
  if (is_still(bias)) {
    if (is_learning) follow_mean(bias, seconds);
    return;
  }
  if (is_learning) bias->lenience = latch_stretch(bias->lenience - LENIENCE_LOST_BY_MOTION, 0, 1);
  restart(bias);
}

static bool has_moved(const latch_bias *bias) {
  for (int channel = 0; channel < LATCH_CHANNELS; channel++) {
    double range = bias->window.most[channel] - bias->window.least[channel];
    if (range > most_tremor[channel / 3]) return true;
  }
  return latch_magnitude(mean_of(bias)) > LARGEST_BIAS;
}

/* A pad that is never put down has to aim again some time. */
static void measure(latch_bias *bias) {
  if (has_moved(bias)) {
    bias->spoilt_seconds += bias->window.seconds;
    restart(bias);
    if (bias->spoilt_seconds >= PATIENCE_SECONDS) latch_bias_measure(bias, 0);
  } else if (bias->window.seconds >= bias->wanted_seconds - 1e-9) {
    bias->bias = mean_of(bias);
    bias->confidence = 1;
    bias->wanted_seconds = 0;
  }
}

void latch_bias_learn(latch_bias *bias, latch_triple speed, latch_triple pull, double seconds) {
  if (bias->is_manual != 0 && bias->wanted_seconds <= 0) return;
  add_sample(bias, speed, pull, seconds);
  if (bias->is_manual == 0) {
    learn_by_stillness(bias, seconds);
  } else {
    measure(bias);
  }
}

void latch_bias_measure(latch_bias *bias, double seconds) {
  if (seconds == 0 && bias->is_manual == 0) return;
  bias->wanted_seconds = seconds;
  bias->is_manual = seconds > 0;
  bias->spoilt_seconds = 0;
  restart(bias);
}
