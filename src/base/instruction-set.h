/* The vector instructions that inner loops are compiled for. */
#pragma once

#include <glib.h>

/* Narrowest first. */
typedef enum {
  MOSAIC_CPU_PORTABLE,
  MOSAIC_CPU_NEON,
  MOSAIC_CPU_AVX2,
  MOSAIC_CPU_AVX512,
  MOSAIC_CPU_SET_COUNT
} MosaicInstructionSet;

gboolean mosaic_cpu_supports(MosaicInstructionSet set);

/* The widest set that this processor runs, unless MOSAIC_CPU names a narrower one: portable, neon, avx2 or avx512. */
MosaicInstructionSet mosaic_cpu_best_set(void);
