#define KERNELS mosaic_kernels_avx512
#include "cpu/kernel-loops.h"
