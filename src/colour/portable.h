/* Marks arithmetic that is written once and compiled as C, as vector code and as CUDA. Such code uses only
 * + − × ÷ √ and selects, which IEEE 754 rounds the same everywhere; contraction and fast-math must be off. */
#pragma once

#include <math.h>
#include <stdint.h>

#ifdef __CUDACC__
#define MOSAIC_SHARED static __host__ __device__ __forceinline__
#else
#define MOSAIC_SHARED static inline __attribute__((always_inline))
#endif

/* A loop compiled for each vector width, and chosen when the program starts. The choice runs before a sanitiser's
 * own start-up, which ThreadSanitizer does not survive. */
#if defined(__x86_64__) && !defined(MOSAIC_LACKS_IFUNC) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define MOSAIC_VECTORISED __attribute__((target_clones("default", "avx2")))
#define MOSAIC_WIDELY_VECTORISED __attribute__((target_clones("default", "avx2", "avx512f")))
#else
#define MOSAIC_VECTORISED
#define MOSAIC_WIDELY_VECTORISED
#endif

MOSAIC_SHARED float mosaic_lesser(float x, float y) {
  return x < y ? x : y;
}

MOSAIC_SHARED float mosaic_greater(float x, float y) {
  return x > y ? x : y;
}
