#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library reads it, for clock_gettime */
#include "backend/real_time.h"

enum { SECOND_NS = 1000000000, MILLISECOND_NS = 1000000 };

#ifdef _WIN32

#include <windows.h>

int64_t latch_real_time_ns(void) {
  LARGE_INTEGER count;
  LARGE_INTEGER rate;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&rate);
  return count.QuadPart / rate.QuadPart * SECOND_NS +
         count.QuadPart % rate.QuadPart * SECOND_NS / rate.QuadPart;
}

void latch_real_sleep(int64_t time_ns) {
  Sleep((DWORD)((time_ns < SECOND_NS ? time_ns : SECOND_NS) / MILLISECOND_NS));
}

#else

#include <time.h>

int64_t latch_real_time_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * SECOND_NS + now.tv_nsec;
}

void latch_real_sleep(int64_t time_ns) {
  nanosleep(&(struct timespec){.tv_nsec = time_ns < SECOND_NS ? (long)time_ns : SECOND_NS - 1},
            NULL);
}

#endif
