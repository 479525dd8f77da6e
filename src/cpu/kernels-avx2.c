#define KERNELS mosaic_kernels_avx2
#include "cpu/kernel-loops.h"
