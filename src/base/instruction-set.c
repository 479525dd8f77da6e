#include "base/instruction-set.h"

#include <pthread.h>

gboolean mosaic_cpu_supports(MosaicInstructionSet set) {
#ifdef __x86_64__
  if (set == MOSAIC_CPU_AVX2)
    return __builtin_cpu_supports("avx2") != 0;
  if (set == MOSAIC_CPU_AVX512)
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#elif defined(__aarch64__)
  if (set == MOSAIC_CPU_NEON)
    return TRUE;
#endif
  return set == MOSAIC_CPU_PORTABLE;
}

static MosaicInstructionSet best_set;

static void find_best_set(void) {
  static const char *const keys[MOSAIC_CPU_SET_COUNT] = {"portable", "neon", "avx2", "avx512"};
  const char *widest_allowed = g_getenv("MOSAIC_CPU");
  for (MosaicInstructionSet set = MOSAIC_CPU_PORTABLE; set < MOSAIC_CPU_SET_COUNT; set++) {
    if (mosaic_cpu_supports(set))
      best_set = set;
    if (widest_allowed && g_ascii_strcasecmp(widest_allowed, keys[set]) == 0)
      break;
  }
}

MosaicInstructionSet mosaic_cpu_best_set(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, find_best_set);
  return best_set;
}
