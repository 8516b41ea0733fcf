/* Stands in for libFuzzer in the specs: `fuzz_NAME RUNS` feeds a target seeded random bytes. */
#include "fuzz.h"

enum { LONGEST_INPUT_BYTES = 4096 };

static uint32_t next_number(uint64_t *state) {
  *state = *state * UINT64_C(6364136223846793005) + 1;
  return (uint32_t)(*state >> 33);
}

int main(int count, char **arguments) {
  long runs = count == 2 ? strtol(arguments[1], NULL, 10) : 0;
  if (runs <= 0) {
    fprintf(stderr, "usage: %s RUNS\n", arguments[0]);
    return 2;
  }
  uint64_t state = 1;
  for (long run = 0; run < runs; run++) {
    uint8_t input[LONGEST_INPUT_BYTES];
    size_t size = next_number(&state) % sizeof input;
    for (size_t index = 0; index < size; index++) input[index] = (uint8_t)next_number(&state);
    LLVMFuzzerTestOneInput(input, size);
  }
  printf("%ld runs\n", runs);
  return 0;
}
