#include "cpu/kernels.h"

#include <arm_neon.h>

/* NEON has a minimum of floats and sums across lanes, which the compiler does not find in the shared loop. */
#define HAS_OWN_TAKE_LANES
static unsigned take_lanes(float *restrict bounds, float limit, float *restrict lowest) {
  const float32x4_t gone = vdupq_n_f32(INFINITY);
  float32x4_t least = gone;
  uint32x4_t bits = {1, 2, 4, 8}, taken = vdupq_n_u32(0);
  for (int lane = 0; lane < LANES; lane += 4, bits = vshlq_n_u32(bits, 4)) {
    float32x4_t four = vld1q_f32(bounds + lane);
    uint32x4_t is_taken = vcleq_f32(four, vdupq_n_f32(limit));
    float32x4_t left = vbslq_f32(is_taken, gone, four);
    vst1q_f32(bounds + lane, left);
    least = vminq_f32(least, left);
    taken = vorrq_u32(taken, vandq_u32(bits, is_taken));
  }
  *lowest = vminvq_f32(least);
  return vaddvq_u32(taken);
}

#define KERNELS mosaic_kernels_neon
#include "cpu/kernel-loops.h"
