/* Hints for the compiler, on the paths that the benchmark measures. */
#ifndef LATCH_CORE_BASE_HINTS_H
#define LATCH_CORE_BASE_HINTS_H

#ifdef __GNUC__
#define LATCH_COLD __attribute__((cold, noinline))
#define LATCH_INLINE inline __attribute__((always_inline))
#else
#define LATCH_COLD
#define LATCH_INLINE inline
#endif

#endif
