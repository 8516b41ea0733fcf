/* What every target has: its entry point, the bytes that steer it, and a way to fail. */
#ifndef LATCH_FUZZ_FUZZ_H
#define LATCH_FUZZ_FUZZ_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define EXPECT(condition) expect((condition), #condition, __FILE__, __LINE__)
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define PICK(dice, array) ((array)[roll((dice), COUNT_OF(array))])

static inline void expect(bool holds, const char *condition, const char *file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
  abort();
}

static inline void *zeroed(size_t bytes) {
  void *block = calloc(1, bytes);
  if (!block) abort();
  return block;
}

/* Once its bytes are used up, every roll gives 0. */
typedef struct {
  const uint8_t *bytes;
  size_t left;
} fuzz_dice;

/* From 0 to one less than `sides`, which is at most 256. */
static inline int roll(fuzz_dice *dice, int sides) {
  if (dice->left == 0) return 0;
  dice->left--;
  return *dice->bytes++ % sides;
}

static inline bool one_in(fuzz_dice *dice, int sides) {
  return roll(dice, sides) == sides - 1;
}

static inline void roll_bytes(fuzz_dice *dice, void *bytes, size_t length) {
  for (size_t index = 0; index < length; index++) {
    ((uint8_t *)bytes)[index] = (uint8_t)roll(dice, 256);
  }
}

/* A position in something that has `length` bytes, and at least one. */
static inline size_t roll_position(fuzz_dice *dice, size_t length) {
  uint16_t position;
  roll_bytes(dice, &position, sizeof position);
  return position % length;
}

#endif
