/* The system's monotonic clock. */
#ifndef LATCH_BACKEND_REAL_TIME_H
#define LATCH_BACKEND_REAL_TIME_H

#include <stdint.h>

/* It starts anywhere, and never runs backwards. */
int64_t latch_real_time_ns(void);

/* It may wake early. */
void latch_real_sleep(int64_t time_ns);

#endif
