/* Time: ticks, and the grid on which steps end. */
#ifndef LATCH_CORE_BASE_CLOCK_H
#define LATCH_CORE_BASE_CLOCK_H

#include <stdint.h>

#define LATCH_NS_PER_SECOND 1e9
#define LATCH_NEVER INT64_MAX
/* About 126 years. The sum of two times still fits in 64 bits. */
#define LATCH_MAX_TIME_NS INT64_C(4000000000000000000)
#define LATCH_MIN_HZ 1.0
#define LATCH_MAX_HZ 10000.0

typedef enum { LATCH_FRAME, LATCH_STEP, LATCH_CLOCKS } latch_clock;

/* A frame or a step: it covers the time after `start_ns`, up to and including `end_ns`. */
typedef struct {
  int64_t start_ns, end_ns;
  int64_t number; /* how many ticks its clock has run */
} latch_tick;

/* The period is split so that no error builds up, however many steps pass. */
typedef struct {
  double hz;
  int64_t whole_ns;
  double fraction_ns;
} latch_grid;

latch_grid latch_grid_at(double hz);

static inline int64_t latch_grid_end_ns(const latch_grid *grid, int64_t step) {
  return step * grid->whole_ns + (int64_t)((double)step * grid->fraction_ns + 0.5);
}

/* The last step that has ended by `time_ns`. */
int64_t latch_grid_step_at(const latch_grid *grid, int64_t time_ns);

/* The whole steps that fit into `seconds`, which is not negative and may be infinite. */
int64_t latch_grid_steps_in(const latch_grid *grid, double seconds);

/* Rounds seconds that are not negative, and stops at LATCH_MAX_TIME_NS. */
int64_t latch_to_ns(double seconds);

static inline double latch_to_seconds(int64_t time_ns) {
  return (double)time_ns / LATCH_NS_PER_SECOND;
}

static inline int64_t latch_earlier(int64_t one_ns, int64_t other_ns) {
  return one_ns < other_ns ? one_ns : other_ns;
}

static inline int64_t latch_later(int64_t one_ns, int64_t other_ns) {
  return one_ns > other_ns ? one_ns : other_ns;
}

#endif
