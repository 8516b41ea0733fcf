/* 32-bit FNV-1a. Recordings and packed steps depend on its exact values. */
#ifndef LATCH_CORE_BASE_HASH_H
#define LATCH_CORE_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

#define LATCH_HASH_SEED UINT32_C(2166136261)

static inline uint32_t latch_hash(uint32_t hash, const void *data, size_t length) {
  const uint8_t *bytes = data;
  for (size_t index = 0; index < length; index++) hash = (hash ^ bytes[index]) * UINT32_C(16777619);
  return hash;
}

#endif
