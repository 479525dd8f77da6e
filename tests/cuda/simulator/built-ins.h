/* CUDA's built-in functions in plain C++, as far as the kernels use them. One thread runs at a time. */
#pragma once

#include "threads.h"

#include <cmath>
#include <cstring>

// NOLINTBEGIN(bugprone-reserved-identifier): the names are CUDA's.
#define __global__
#define __device__
#define __grid_constant__
#define __launch_bounds__(...)
#define __forceinline__ inline
#define __shared__ static

inline int min(int x, int y) {
  return MIN(x, y);
}

inline unsigned min(unsigned x, unsigned y) {
  return MIN(x, y);
}

inline int max(int x, int y) {
  return MAX(x, y);
}

struct alignas(8) uint2 {
  unsigned x, y;
};

inline void __syncthreads() {
  simulator_meet_block(0);
}

inline int __syncthreads_count(bool vote) {
  return simulator_meet_block(vote);
}

template <typename Number> Number __shfl_xor_sync(unsigned members, Number value, int stride) {
  guint64 bits = 0;
  memcpy(&bits, &value, sizeof value);
  bits = simulator_meet_warp(members, bits)[threadIdx.x % 32 ^ stride];
  memcpy(&value, &bits, sizeof value);
  return value;
}

template <typename Number> Number atomicAdd(Number *to, Number amount) {
  return (*to += amount) - amount;
}

inline void atomicOr(unsigned *to, unsigned bits) {
  *to |= bits;
}

inline void atomicMin(unsigned *to, unsigned value) {
  *to = min(*to, value);
}

inline int __ffs(unsigned bits) {
  return __builtin_ffs((int)bits);
}

inline int __popc(unsigned bits) {
  return __builtin_popcount(bits);
}

inline float __uint_as_float(unsigned bits) {
  return __builtin_bit_cast(float, bits);
}

inline unsigned __float_as_uint(float value) {
  return __builtin_bit_cast(unsigned, value);
}

inline int __float2int_rn(float value) {
  return (int)lrintf(value);
}

inline float rounded_down(long double exact) {
  float nearest = (float)exact;
  return nearest > exact ? nextafterf(nearest, -INFINITY) : nearest;
}

inline float __ll2float_rd(gint64 value) {
  return rounded_down(value);
}

inline float __ll2float_ru(gint64 value) {
  return -rounded_down(-value);
}

inline float __fadd_rn(float x, float y) {
  return x + y;
}

inline float __fadd_rd(float x, float y) {
  return rounded_down((long double)x + y);
}

inline float __fmaf_rd(float x, float y, float z) {
  return rounded_down((long double)x * y + z);
}

inline float __fadd_ru(float x, float y) {
  return -__fadd_rd(-x, -y);
}
// NOLINTEND(bugprone-reserved-identifier)
