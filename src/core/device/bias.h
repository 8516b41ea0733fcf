/* What a gyro reads while it does not turn. It is learnt whenever the pad lies still, or measured
 * on request. */
#ifndef LATCH_CORE_DEVICE_BIAS_H
#define LATCH_CORE_DEVICE_BIAS_H

#include <stdbool.h>

#include "core/base/space.h"

enum { LATCH_CHANNELS = 6 }; /* the gyro's three, and then the accelerometer's */

/* Starts zeroed. It is a part of what a pad remembers. */
typedef struct {
  latch_triple bias;
  double confidence;            /* from 0, before the first estimate, to 1 */
  double wanted_seconds;        /* of a measurement that the script asked for, while that runs */
  double is_manual;             /* the script has asked, so stillness changes nothing */
  double lenience;              /* from 0 to 1: how far above the noise still counts as still */
  double noise[LATCH_CHANNELS]; /* the least range that each has had; 0 before there was one */
  struct {
    double seconds, samples;
    latch_triple sum;
    double least[LATCH_CHANNELS], most[LATCH_CHANNELS];
  } window;
  double spoilt_seconds; /* that the measurement has lost to motion */
} latch_bias;

/* Takes a sample, in degrees a second and in g. */
void latch_bias_learn(latch_bias *bias, latch_triple speed, latch_triple pull, double seconds);

/* Takes the mean of the next seconds in which the pad lies still. With 0, or if it keeps moving, it
 * goes back to learning by stillness. */
void latch_bias_measure(latch_bias *bias, double seconds);

#endif
